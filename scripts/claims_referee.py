"""What it takes for a claim of the coach's to be upheld. `claims.py` reads the claims."""

import math
from collections.abc import MutableMapping
from typing import NamedTuple

import chess
import chess.engine

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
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
Verdict = tuple[chess.engine.Score, list[chess.Move]]


class Claim(NamedTuple):
    """What the side to move is said to achieve with the first of `moves`."""

    kind: str
    text: str
    board: chess.Board
    moves: list[chess.Move]
    # For a mate, its moves. Otherwise the balance of material that is reached, or None for a threat of mate.
    goal: int | None


def balance(board: chess.Board, side: chess.Color) -> int:
    return sum(VALUES[man.piece_type] * (1 if man.color == side else -1) for man in board.piece_map().values())


def played(board: chess.Board, moves: list[chess.Move]) -> chess.Board:
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


def exchange(board: chess.Board, square: chess.Square) -> int:
    """The most that the side to move can win by captures on one square."""
    captures = [move for move in board.legal_moves if move.to_square == square]
    prize = VALUES[board.piece_type_at(square) or chess.KING]
    return max([0, *(prize - exchange(played(board, [move]), square) for move in captures)])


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
        if claim.goal is None:
            return mate is not None
        if claim.kind == "mate":
            return mate is not None and mate + bool(claim.moves) <= claim.goal
        return mate is not None or not score.is_mate() and reaches(claim.board, line, claim.goal)


def chances(score: chess.engine.Score) -> float:
    return 50 + 50 * math.tanh(0.001841 * score.score(mate_score=100_000))
