#!/usr/bin/env python3
"""Builds the emulator, and checks its games against python-chess and its networks against ENGINE.

It also trains for a moment, and runs generations. It needs Linux on x86-64, and no GPU.
"""

import argparse
import random
import re
import statistics
import struct
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import chess
from generations import Generations, Recipe
from learner import EMBEDDED_NETWORK, Answer, Learner, LearnerError, build, quoted, width_for

# As in chess/board.h and search/tunables.h.
GONE = 768
INPUT_BITS = 1023
MAY_CASTLE = 1024
FADE_PLIES = 220
# A position keeps 64 pseudo-legal moves, so one with fewer legal moves may have lost some too.
SURELY_KEPT_MOVES = 56
# Half precision differs from the engine's integers by less than this on average, in centipawns.
MEAN_GAP = 3
LONG_HEADER_BYTES = 56


@dataclass(frozen=True)
class Ply:
    board: chess.Board
    evaluation: int

    @property
    def is_judged_by_network(self) -> bool:
        sides = [self.board.occupied_co[color] for color in chess.COLORS]
        return not self.board.is_check() and all(side.bit_count() > 1 for side in sides)


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {fault}")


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


def with_checksum(data: bytes) -> bytes:
    checksum = 0xCBF29CE484222325
    for byte in data:
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    return data + struct.pack("<Q", checksum)


def without_motif_layer(network: bytes) -> bytes:
    version, width, output_buckets, king_buckets = struct.unpack_from("<4I", network, 8)
    if version < 3:
        return network
    rows = 768 * king_buckets + 1 + 2 * output_buckets
    end = LONG_HEADER_BYTES + 2 * width * rows + 4 * output_buckets
    return with_checksum(network[:8] + struct.pack("<I", 2) + network[12:end])


def check_network(program: Path, engine: Path, network: Path, games: int) -> None:
    """Motifs aside, it must judge as the engine does, and save a network that does too."""
    saved = program.with_name("saved copy.nnue")
    plain = program.with_name("plain.nnue")
    plain.write_bytes(without_motif_layer(network.read_bytes()))
    with Learner(program) as learner:
        learner.ask("seed 1")
        print(f"{network.name}, as {learner.ask(f'load a {quoted(network)}').line}")
        learner.ask(f"save a {quoted(saved)}")
        learner.ask("trace")
        trace = learner.ask(f"games a 100 {games}").traced_plies
    plies = [ply for ply in check_rules(trace) if ply.is_judged_by_network]
    expected = engine_evaluations(engine, plain, plies)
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


def check_training(program: Path, network: Path) -> None:
    """A random network must learn from the games of a good one."""
    with Learner(program) as learner:
        for command in ["seed 1", f"load a {quoted(network)}", "games a 20 12", "new b"]:
            learner.ask(command)
        learner.ask("batch 256")
        trained = learner.ask("train b 6 1 0.02 0.15")
    print(f"training: {trained.line}")
    before, after = trained.numbers("loss # -> #")
    require(after < 0.7 * before, "the loss did not fall")


def check_generations(program: Path, network: Path) -> None:
    """Only winners are kept. Two games would decide by chance, so the results are dictated."""
    folder = program.with_name("kept networks")
    folder.mkdir()
    earlier = folder / "generation-007.nnue"
    earlier.write_bytes(b"of an earlier run")
    results = ["+1 =0 -1", "+2 =0 -0", "+0 =1 -1"]
    with Learner(program) as learner:

        def ask(command: str) -> Answer:
            answer = learner.ask(command)
            if not command.startswith("match"):
                return answer
            return Answer(re.sub(r"\+\d+ =\d+ -\d+", results.pop(0), answer.line), [])

        generations = Generations(ask, folder, Recipe(nodes=1, batch=128, match_nodes=1))
        generations.run(network, 0)
        while results:
            generations.run_one(0.2)
    kept = folder / "generation-008.nnue"
    require(sorted(folder.iterdir()) == [earlier, kept], "it did not keep just the winner")
    require(earlier.read_bytes() == b"of an earlier run", "it replaced an earlier network")
    require(width_for(kept) == width_for(network), "the network that it kept has another width")
    print("generations: of a draw, a win and a loss, the win was kept")


def check_refusals(program: Path, network: Path) -> None:
    damaged = program.with_name("damaged.nnue")
    data = bytearray(network.read_bytes())
    data[1000] ^= 1
    damaged.write_bytes(data)
    for plan, cause in [
        (f"load a {quoted(damaged)}", "checksum"),
        (f"load a {quoted(program)}", "not a Portcullis network"),
        ("play a 100 1", "no network is called a"),
        ("new a\ngames a many 1", "'many' is not a number"),
        ("new a\ntrain a 1 1 0.001 0", "too few positions"),
    ]:
        run = subprocess.run([program], input=plan, capture_output=True, text=True)
        require(run.returncode == 1 and cause in run.stderr, f"'{plan}' got '{run.stderr}'")
    print("refusals: each names its cause")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path, help="the portcullis binary")
    parser.add_argument("network", type=Path, nargs="?", default=EMBEDDED_NETWORK)
    parser.add_argument("--games", type=int, default=4, help="for each of two warps [4]")
    arguments = parser.parse_args()
    engine = arguments.engine.resolve()
    network = arguments.network
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "emulated")
        build(program, width_for(network), emulated=True)
        check_network(program, engine, network, arguments.games)
        odd = Path(scratch, "odd.nnue")
        write_odd_network(odd)
        check_network(program, engine, odd, 1)
        check_training(program, network)
        check_generations(program, network)
        check_refusals(program, network)


if __name__ == "__main__":
    try:
        main()
    except (LearnerError, OSError) as error:
        sys.exit(f"FAILED: {error}")
