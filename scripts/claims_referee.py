"""What it takes for a claim of the coach's to be upheld. `claims_reader.py` reads the claims."""

import math
import shelve
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import chess
import chess.engine

from claims_themes import VALUES, Scene, exchange, has_shape, played, yield_of

# Each is tried only if the one before leaves a doubt.
NODES = [15_000, 150_000, 1_500_000]
# Where everything wins, Stockfish is slow to find a long mate.
MATE_NODES = 15_000_000
# A gain must come within so many plies, and last for so many more.
HORIZON = 16
HOLD = 4
# A sacrifice offers so many pawns, and gives away less than a mistake does, in points of 100.
LEAST_SACRIFICE = 2
MISTAKE = 10
# A side that is so many centipawns behind is lost, and may as well take what it can.
LOST = 700
# These themes must win something. Any other need only be sound.
WINNING_THEMES = ["skewer", "trap"]
LICHESS_SLOPE = 0.00368208
Verdict = tuple[chess.engine.Score, list[chess.Move]]


class Claim(NamedTuple):
    """What the side to move is said to achieve with the first of `moves`."""

    kind: str
    text: str
    board: chess.Board
    moves: list[chess.Move]
    # For a mate, its moves. Otherwise the balance of material that is reached, or None for a threat of mate.
    goal: int | None
    # For a theme, the words that name it.
    theme: str = ""


def balance(board: chess.Board, side: chess.Color) -> int:
    return sum(VALUES[it.piece_type] * (1 if it.color == side else -1) for it in board.piece_map().values())


def reaches(board: chess.Board, line: list[chess.Move], goal: int) -> bool:
    """Whether the side to move has that balance at a quiet point of the line, and at those that soon follow."""
    side, board = board.turn, board.copy(stack=False)
    rests = []
    for ply, (move, reply) in enumerate(zip(line, [*line[1:], None], strict=True), 1):
        board.push(move)
        if reply is None or not (board.is_check() or board.is_capture(reply) or reply.promotion):
            rests.append((ply, balance(board, side)))
    return any(
        all(held >= goal for later, held in rests if ply <= later <= ply + HOLD) for ply, _ in rests if ply <= HORIZON
    )


class Referee:
    def __init__(self, stockfish: chess.engine.SimpleEngine, cache: MutableMapping[str, Verdict]) -> None:
        self.stockfish = stockfish
        self.cache = cache
        stockfish.configure({"Hash": 8})

    def search(self, board: chess.Board, nodes: int) -> Verdict:
        """The score of the side to move, and its line from the last iteration that was finished."""
        key = f"{board.epd()} {nodes}"
        if key not in self.cache:
            with self.stockfish.analysis(chess.Board(board.fen()), chess.engine.Limit(nodes=nodes)) as analysis:
                infos = [info for info in analysis if "score" in info]
            exact = [info for info in infos if not info.get("lowerbound") and not info.get("upperbound")]
            last = (exact or infos)[-1]
            self.cache[key] = (last["score"].relative, last.get("pv", []))
        return self.cache[key]

    def doubt(self, claim: Claim) -> str | None:
        """Why the claim is not upheld, if it is not."""
        if claim.kind == "line":
            return None if claim.moves else "It cannot be played."
        is_of_mate = claim.kind == "mate" or claim.kind == "threat" and claim.goal is None
        if not claim.moves and not is_of_mate:
            return "It names no such move."
        for nodes in NODES + [MATE_NODES] * is_of_mate:
            score, line = self.best_defence(claim, nodes)
            if self.upholds(claim, score, line, nodes):
                return None
        return f"Stockfish: {score} {claim.board.variation_san(line[:HORIZON])}"

    def best_defence(self, claim: Claim, nodes: int) -> Verdict:
        """The attacker keeps to the claim's moves for as long as Stockfish defends as the claim expects."""
        if not claim.moves:
            return self.search(claim.board, nodes)
        plies = 1
        while True:
            score, line = self.search(played(claim.board, claim.moves[:plies]), nodes)
            is_expected = line[:1] == claim.moves[plies : plies + 1] and plies + 2 <= len(claim.moves)
            if claim.kind == "mate" or nodes == NODES[0] or not is_expected:
                return -score, claim.moves[:plies] + line
            plies += 2

    def upholds(self, claim: Claim, score: chess.engine.Score, line: list[chess.Move], nodes: int) -> bool:
        mate = score.mate() if score > chess.engine.Cp(0) else None
        if claim.kind == "sacrifice":
            after = played(claim.board, claim.moves)
            taken = balance(after, claim.board.turn) - balance(claim.board, claim.board.turn)
            is_offered = exchange(after, claim.moves[0].to_square) - taken >= LEAST_SACRIFICE
            return is_offered and chances(self.search(claim.board, nodes)[0]) - chances(score) < MISTAKE
        if claim.theme:
            return self.upholds_theme(claim, score, line, nodes)
        if claim.goal is None:
            return mate is not None
        if claim.kind == "mate":
            return mate is not None and mate + bool(claim.moves) <= claim.goal
        if score.is_mate():
            return mate is not None or self.is_last_grab(claim, claim.goal, score, nodes)
        return reaches(claim.board, line, claim.goal)

    def upholds_theme(self, claim: Claim, score: chess.engine.Score, line: list[chess.Move], nodes: int) -> bool:
        """It has its shape on the board, and its move wins something or at least is no mistake."""
        board = claim.board
        if not has_shape(claim.theme, Scene(board, claim.moves[0], fallen(board, line[:HORIZON]))):
            return False
        wins = score > chess.engine.Cp(0) if score.is_mate() else reaches(board, line, balance(board, board.turn) + 1)
        if wins or claim.kind in WINNING_THEMES:
            return wins
        return chances(self.search(board, nodes)[0]) - chances(score) < MISTAKE

    def is_last_grab(self, claim: Claim, goal: int, score: chess.engine.Score, nodes: int) -> bool:
        """A side that is mated in the end still wins a piece, if it was lost anyway and is not mated at once."""
        board = claim.board
        is_won = balance(board, board.turn) + yield_of(board, claim.moves[0]) >= goal
        return is_won and score > chess.engine.Mate(-1) and self.search(board, nodes)[0] <= chess.engine.Cp(-LOST)

    def is_mistake(self, board: chess.Board, move: chess.Move, nodes: int) -> bool:
        """By Lichess's rules, under which a mate that is missed or allowed counts unless ten pawns are left."""
        best, line = self.search(board, nodes)
        if line[:1] == [move]:
            return False
        achieved = -self.search(played(board, [move]), nodes)[0]
        if best.is_mate() != achieved.is_mate() and best > achieved:
            return abs(best.score() or achieved.score() or 0) < 1000
        return chances(best) - chances(achieved) >= MISTAKE


@contextmanager
def open_referee(stockfish: str, cache: Path | None) -> Iterator[Referee]:
    with (
        chess.engine.SimpleEngine.popen_uci(stockfish, timeout=None) as engine,
        shelve.open(cache) if cache else shelve.Shelf({}) as searches,
    ):
        yield Referee(engine, searches)


def fallen(board: chess.Board, line: list[chess.Move]) -> chess.SquareSet:
    """Where the pieces stand, after the first move, that are captured in the rest of the line."""
    origins = {square: square for square in played(board, line[:1]).piece_map()}
    taken = chess.SquareSet()
    for move in line[1:]:
        if move.to_square in origins:
            taken.add(origins[move.to_square])
        origins[move.to_square] = origins.pop(move.from_square, move.from_square)
    return taken


def chances(score: chess.engine.Score) -> float:
    return 50 + 50 * math.tanh(LICHESS_SLOPE / 2 * score.score(mate_score=100_000))


def ask_play(engine: str, board: chess.Board, commands: list[str]) -> str:
    """What the coach says in a game between two people."""
    with tempfile.TemporaryDirectory() as folder:
        command = [str(Path(engine).resolve()), "play", "--side", "both", "--coach", "--fen", board.fen()]
        typed = "\n".join(commands) + "\n"
        return subprocess.run(command, input=typed, capture_output=True, text=True, cwd=folder, check=True).stdout


def print_shares(passed: Counter[str], tried: Counter[str]) -> None:
    for kind, count in tried.most_common():
        print(f"{kind:36} {passed[kind]:5} of {count:5} {passed[kind] / count:7.1%}")
