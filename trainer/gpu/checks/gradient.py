"""The motifs against the engine's, and the gradient against finite differences.

Half precision is too coarse to difference. So the loss is written again here in doubles, from
docs/reference/network.md; it must equal the program's, and its differences must equal the
program's gradient.
"""

import random
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import chess
from checks import require, with_checksum

Array = NDArray[np.float64]

# As in network/shape.h, network/motif_families.h and learning/gradient.h.
MOTIFS = 13922
DEEP_UNITS = 32
DEEP_BIAS = MOTIFS + 2 + DEEP_UNITS
MOTIF_ROWS = DEEP_BIAS + 17
MOTIF_WIDTH = 64
SIDE_MOTIFS = MOTIFS // 2
PINS = range(1367, 1751)
PLAIN_WEIGHT = 0.05
# The roles of a side's lanes.
LANES = [chess.PAWN] * 8 + [chess.KNIGHT] * 2 + [chess.BISHOP] * 2 + [chess.ROOK] * 2
LANES += [chess.QUEEN, chess.KING]
VALUES = dict(zip(chess.PIECE_TYPES, [100, 300, 300, 500, 900, 0], strict=True))
BUCKETS = 8
WIDTH = 256
# The share by which half precision may move the gradient of a group of weights.
TOLERANCE = 0.01


@dataclass(frozen=True)
class Sample:
    board: chess.Board
    packed: bytes
    target: float


def scatter(generator: random.Random) -> Sample | None:
    """Men on random squares, where pins abound. Some of the pawns have become queens."""
    board = chess.Board(None)
    board.turn = generator.choice(chess.COLORS)
    presence, promotion = generator.uniform(0.2, 0.9), generator.choice([0, 0.1, 0.5])
    men = bytearray(32)
    for lane, square in enumerate(generator.sample(chess.SQUARES, 32)):
        role = LANES[lane % 16]
        is_promoted = role == chess.PAWN and generator.random() < promotion
        is_stranded = role == chess.PAWN and not is_promoted and not 8 <= square < 56
        if role == chess.KING or generator.random() < presence and not is_stranded:
            board.set_piece_at(square, chess.Piece(chess.QUEEN if is_promoted else role, lane < 16))
            men[lane] = 128 | 64 * is_promoted | square
    if not board.is_valid() or board.is_check():
        return None
    near = generator.randrange(32768)
    return Sample(board, bytes(men) + struct.pack("<I", near << 1 | (not board.turn)), near / 32767)


def scattered(count: int) -> list[Sample]:
    generator = random.Random(1)
    samples: list[Sample] = []
    while len(samples) < count:
        samples += filter(None, [scatter(generator)])
    return samples


def lists_in(lines: list[str]) -> list[list[int]]:
    return [sorted(map(int, line.split())) for line in lines]


def run_probe(
    probe: Path, network: Path, samples: list[Sample]
) -> tuple[list[list[int]], float, Array]:
    """The lists of motifs, the total loss and its gradient."""
    dump, gradient = network.with_suffix(".positions"), network.with_suffix(".gradient")
    dump.write_bytes(b"PORTGPOS" + b"".join(sample.packed for sample in samples))
    *lists, loss = subprocess.check_output([probe, network, dump, gradient], text=True).splitlines()
    return lists_in(lists), float(loss), np.fromfile(gradient, np.float32).astype(np.float64)


def check_motifs(probe: Path, trainer: list[str], network: Path) -> None:
    samples = scattered(1500)
    fens = "".join(f"{sample.board.fen()}\n" for sample in samples)
    said = subprocess.check_output([*trainer, "list-motifs"], input=fens, text=True)
    ours, _, _ = run_probe(probe, network, samples)
    for sample, listed, expected in zip(samples, ours, lists_in(said.splitlines()), strict=True):
        require(listed == expected, f"in {sample.board.fen()} it lists {listed}, not {expected}")
    pinned = sum(any(motif % SIDE_MOTIFS in PINS for motif in listed) for listed in ours)
    promoted = sum(any(man & 64 for man in sample.packed[:32]) for sample in samples)
    require(min(pinned, promoted) > 200, "too few positions have pins or promoted queens")
    print(
        f"motifs: {len(ours)} lists agree, {pinned} with pins and {promoted} with promoted queens"
    )


class Reference:
    """A random network with a king bucket for each rank, in the program's layout and units."""

    def __init__(self) -> None:
        motif_rows = -(-(MOTIF_ROWS + 1) * MOTIF_WIDTH // WIDTH)
        self.numbers = np.zeros((1 + 3 * BUCKETS + motif_rows + 8 * 768) * WIDTH)
        self.parts = self.split(self.numbers)
        generator = np.random.default_rng(1)
        # Each part's integers, and the one that stands for 1. Sums reach both ends of each clamp.
        self.integers = {}
        for name, least, most, one in [
            ("inputs", -45, 45, 255),
            ("biases", 0, 200, 255),
            ("outputs", -12, 12, 128),
            ("output biases", -9000, 9000, 255 * 128),
            ("motifs", -30, 30, 255),
            ("motif bias", -60, 60, 255),
            ("motif lead", -30, 30, 255),
            ("deep weights", -12, 12, 255),
            ("deep biases", 0, 60, 255),
            ("motif outputs", -40, 40, 255),
            ("deep outputs", -40, 40, 255),
        ]:
            self.integers[name] = generator.integers(least, most + 1, self.parts[name].shape)
            self.parts[name][...] = self.integers[name] / one

    @staticmethod
    def split(numbers: Array) -> dict[str, Array]:
        """Views of each group of weights."""
        rows = numbers.reshape(-1, WIDTH)
        layer = rows[1 + 3 * BUCKETS :].reshape(-1, MOTIF_WIDTH)
        return {
            "inputs": rows[-8 * 768 :],
            "biases": rows[0],
            "outputs": rows[1 : 1 + 2 * BUCKETS],
            "output biases": rows[1 + 2 * BUCKETS : 1 + 3 * BUCKETS, 0],
            "motifs": layer[:MOTIFS],
            "motif bias": layer[MOTIFS],
            "motif lead": layer[MOTIFS + 1],
            "deep weights": layer[MOTIFS + 2 : DEEP_BIAS],
            "deep biases": layer[DEEP_BIAS],
            "motif outputs": layer[DEEP_BIAS + 1 :][:BUCKETS],
            "deep outputs": layer[MOTIF_ROWS - BUCKETS : MOTIF_ROWS],
        }

    def save(self, path: Path) -> None:
        data = b"PORTNNUE" + struct.pack("<4I", 4, WIDTH, BUCKETS, 8)
        data += bytes(place // 4 for place in range(32))
        for integers, kind in zip(self.integers.values(), "hhhibbbbbbb", strict=True):
            data += integers.astype("<" + kind).tobytes()
        path.write_bytes(with_checksum(data))

    def evaluations(self, position: "Inputs") -> tuple[float, float]:
        """In centipawns, with the motif layer and without."""
        parts, bucket = self.parts, position.bucket
        hidden = parts["biases"] + parts["inputs"][position.rows].sum(axis=1)
        output = (hidden.clip(0, 1) ** 2 * parts["outputs"][2 * bucket :][:2]).sum()
        plain = position.material + 400 * (output + parts["output biases"][bucket])
        sums = parts["motif bias"] + parts["motifs"][position.motifs].sum(axis=0)
        sums += parts["motif lead"] * min(max(plain / 4, -255), 255) / 64
        squares = sums.clip(-1, 1) ** 2
        deep = (
            255**2 / 8192 * parts["deep weights"] @ squares + 4 * parts["deep biases"][:DEEP_UNITS]
        )
        output = squares @ parts["motif outputs"][bucket]
        output += deep.clip(0, 1) ** 2 @ parts["deep outputs"][bucket, :DEEP_UNITS]
        correction = 400 * 255 / 256 * output
        return plain + correction * min(max(1300 - abs(plain), 0), 512) / 512, plain

    def loss(self, positions: list["Inputs"], plain_weight: float) -> float:
        centipawns = np.array([self.evaluations(position) for position in positions])
        targets = np.array([[position.target] for position in positions])
        errors = 1 / (1 + np.exp(-centipawns / 200)) - targets
        return float((errors**2 @ [1, plain_weight]).sum())

    def measured_slope(self, positions: list["Inputs"], name: str, index: int) -> float:
        step = 1e-5
        part = self.parts[name]
        weight = part.flat[index]
        losses = []
        for shift in [step, -step]:
            part.flat[index] = weight + shift
            losses.append(self.loss(positions, PLAIN_WEIGHT))
        part.flat[index] = weight
        return (losses[0] - losses[1]) / (2 * step)


class Inputs:
    def __init__(self, sample: Sample, motifs: list[int]) -> None:
        board = sample.board
        men = board.piece_map()
        self.target = sample.target
        self.motifs = np.array(motifs)
        self.bucket = (len(men) - 1) // 4
        self.material = sum(
            VALUES[man.piece_type] * (1 if man.color == board.turn else -1) for man in men.values()
        )
        self.rows = np.array(
            [self.perspective(board, side) for side in (board.turn, not board.turn)]
        )

    @staticmethod
    def perspective(board: chess.Board, side: chess.Color) -> list[int]:
        [king] = board.pieces(chess.KING, side)
        flips = (0 if side == chess.WHITE else 56) ^ (7 if king & 4 else 0)
        first = 768 * ((king ^ flips) // 8)
        return [
            first + 64 * (2 * (man.piece_type - 1) + (man.color != side)) + (square ^ flips)
            for square, man in board.piece_map().items()
        ]


def check_gradient(probe: Path, reference: Reference, network: Path) -> None:
    """Positions where the motif layer fades are taken apart, since their slopes are small."""
    samples = scattered(150)
    lists, _, _ = run_probe(probe, network, samples)
    pairs = [
        (sample, Inputs(sample, motifs)) for sample, motifs in zip(samples, lists, strict=True)
    ]
    generator = np.random.default_rng(1)
    for kind, least, most in [("close", 0, 750), ("fading", 820, 1270)]:
        chosen = [pair for pair in pairs if least < abs(reference.evaluations(pair[1])[1]) < most][
            :8
        ]
        positions = [position for _, position in chosen]
        _, loss, gradient = run_probe(probe, network, [sample for sample, _ in chosen])
        require(abs(loss / reference.loss(positions, 0) - 1) < 0.002, f"the {kind} loss differs")
        gaps = []
        for name, part in Reference.split(gradient).items():
            # Some weights that the program says matter, and some of any that it may have missed.
            slopes = part.flatten()
            indices = [
                *generator.choice(slopes.nonzero()[0], 30),
                *generator.choice(len(slopes), 20),
            ]
            measured = np.array([reference.measured_slope(positions, name, at) for at in indices])
            # A sum at the edge of a clamp may be rounded across it, so the worst are set aside.
            errors = np.sort(np.abs(slopes[indices] - measured))[:-2]
            gaps.append(errors.sum() / np.abs(measured).sum())
            require(gaps[-1] < TOLERANCE, f"{kind}: the {name}' gradient is off by {gaps[-1]:.1%}")
        print(f"gradient: in {len(chosen)} {kind} positions, each group is within {max(gaps):.2%}")
