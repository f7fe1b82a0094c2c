"""The emulator's games against python-chess, and its evaluations against the engine's."""

import random
import re
import statistics
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

import chess
from checks import require, with_checksum
from learner import Learner, quoted

# As in chess/board.h and search/tunables.h.
GONE = 768
INPUT_BITS = 1023
MAY_CASTLE = 1024
FADE_PLIES = 220
# A position keeps 64 pseudo-legal moves, so one with fewer legal moves may have lost some too.
SURELY_KEPT_MOVES = 56
# Half precision differs from the engine's integers by less than this on average, in centipawns.
MEAN_GAP = 3


@dataclass(frozen=True)
class Ply:
    board: chess.Board
    evaluation: int

    @property
    def is_judged_by_network(self) -> bool:
        sides = [self.board.occupied_co[color] for color in chess.COLORS]
        return not self.board.is_check() and all(side.bit_count() > 1 for side in sides)


def board_of(men: list[int]) -> chess.Board:
    board = chess.Board(None, chess960=True)
    for man in men:
        if man & INPUT_BITS < GONE:
            board.set_piece_at(man & 63, chess.Piece((man >> 7 & 7) + 1, not man & 64))
    board.castling_rights = sum(1 << (man & 63) for man in men if man & MAY_CASTLE)
    return board


def check_rules(trace: list[str]) -> list[Ply]:
    """Replays the games: every position, move and count of moves must be python-chess's."""
    plies = []
    counts = 0
    castlings = 0
    board = chess.Board()
    for line in trace:
        ply, count, move, _, _, evaluation, *men = map(int, line.split())
        theirs = board_of(men)
        if ply == 0:
            board = theirs
        require(board.piece_map() == theirs.piece_map(), f"the men differ in {board.fen()}")
        rights = board.clean_castling_rights()
        require(rights == theirs.castling_rights, f"the castling rights differ in {board.fen()}")
        legal = {
            (choice.from_square, choice.to_square): choice
            for choice in board.legal_moves
            if choice.promotion in (None, chess.QUEEN)
        }
        if count >= 0 and len(legal) < SURELY_KEPT_MOVES:
            require(count == len(legal), f"it counts {count} moves in {board.fen()}")
            counts += 1
        plies.append(Ply(board.copy(stack=False), evaluation))
        if move:
            squares = (men[move >> 6] & 63, move & 63)
            require(squares in legal, f"it plays {squares} in {board.fen()}")
            castlings += board.is_castling(legal[squares])
            board.push(legal[squares])
    require(counts > 0, "no count of moves was traced")
    print(f"rules: {len(plies)} plies, {castlings} castlings and {counts} counts of moves agree")
    return plies


def engine_evaluations(engine: Path, network: Path, plies: list[Ply]) -> list[int]:
    """For the side to move."""
    script = f"setoption name UCI_Chess960 value true\nsetoption name EvalFile value {network}\n"
    script += "".join(f"position fen {ply.board.shredder_fen()}\neval\n" for ply in plies)
    said = subprocess.run([engine], input=script, capture_output=True, text=True, check=True).stdout
    errors = re.findall("error.*", said)
    require(not errors, f"the engine says {errors[:1]}")
    totals = map(int, re.findall(r"Total: (-?\d+)", said))
    return [total if ply.board.turn else -total for ply, total in zip(plies, totals, strict=True)]


def check_network(program: Path, engine: Path, network: Path, games: int, scratch: Path) -> None:
    """It must judge as the engine does, and save a network that does too."""
    saved = scratch / "saved copy.nnue"
    with Learner(program) as learner:
        learner.ask("seed 1")
        print(f"{network.name}, as {learner.ask(f'load a {quoted(network)}').line}")
        learner.ask(f"save a {quoted(saved)}")
        learner.ask("trace")
        trace = learner.ask(f"games a 100 {games}").traced_plies
    plies = [ply for ply in check_rules(trace) if ply.is_judged_by_network]
    expected = engine_evaluations(engine, network.resolve(), plies)
    gaps = [
        abs(total * (FADE_PLIES - ply.board.halfmove_clock) / FADE_PLIES - ply.evaluation)
        for ply, total in zip(plies, expected, strict=True)
    ]
    mean = statistics.mean(gaps)
    print(f"evaluation: {len(gaps)} positions, mean gap {mean:.1f} cp, greatest {max(gaps):.0f}")
    require(mean < MEAN_GAP, "it does not judge as the engine does")
    again = engine_evaluations(engine, saved, plies)
    moved = max(abs(new - old) for new, old in zip(again, expected, strict=True))
    require(moved <= 1, f"loading and saving moved an evaluation by {moved} cp")


def write_odd_network(path: Path) -> None:
    """Random weights, in buckets that the usual ones cannot stand for."""
    width = 32
    output_buckets = 3
    king_buckets = 19
    generator = random.Random(1)
    hidden = [generator.randint(-30, 40) for _ in range((768 * king_buckets + 1) * width)]
    output = [generator.randint(-20, 20) for _ in range(2 * output_buckets * width)]
    data = b"PORTNNUE" + struct.pack("<4I", 2, width, output_buckets, king_buckets)
    data += bytes(place % king_buckets for place in range(32))
    data += struct.pack(f"<{len(hidden) + len(output)}h3i", *hidden, *output, -4000, 0, 4000)
    path.write_bytes(with_checksum(data))
