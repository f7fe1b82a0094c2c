#!/usr/bin/env python3
"""Checks that the model here predicts as the engine's does, and that train.py learns and saves one."""

import argparse
import io
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from examples import HEADER_BYTES, Batch, Sizes, read_batches, read_sizes
from model import SIGNATURE, HumanModel, Standardised

HERE = Path(__file__).resolve().parent
EMBEDDED_MODEL = HERE.parent.parent / "engine/src/human/people.bin"
RATING = 1300
# Starting positions and moves. Some positions of the ending have fewer moves than get a closer look.
GAMES = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1": (
        "e2e4 e7e5 g1f3 b8c6 f1c4 g8f6 f3g5 d7d5 e4d5 f6d5 g5f7 e8f7 d1f3 f7e6 b1c3 c6b4 e1g1 c7c6 d2d4 d8f6"
    ),
    "8/5k2/8/1P5p/8/8/6K1/8 w - - 0 50": "b5b6 h5h4 b6b7 h4h3 g2h3 f7e6 b7b8q e6d5",
}
# The engine prints probabilities to six places.
TOLERANCE = 1e-4


def require(holds: bool, fault: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {fault}")


def examples(trainer: str) -> bytes:
    tags = f'[WhiteElo "{RATING}"]\n[BlackElo "{RATING}"]\n'
    games = "".join(f'{tags}[FEN "{fen}"]\n\n{moves} *\n\n' for fen, moves in GAMES.items())
    return subprocess.check_output([trainer, "people"], input=games.encode())


def read_matrices(file: bytes) -> list[Tensor]:
    stream = io.BytesIO(file)
    require(stream.read(len(SIGNATURE)) == SIGNATURE, "a model's file lacks its signature")
    matrices = []
    while header := stream.read(12):
        rows, columns, scale = struct.unpack("<2If", header)
        numbers = torch.frombuffer(bytearray(stream.read(2 * rows * columns)), dtype=torch.int16)
        matrices.append(scale * numbers.view(rows, columns))
    return matrices


def load(file: bytes, sizes: Sizes, sample: Batch) -> HumanModel:
    """Undoes `HumanModel.export`."""
    model = HumanModel(sizes, sample)
    model.requires_grad_(False)
    places = list(model.tables())
    for layer in model.layers():
        if isinstance(layer, Standardised):
            layer.mean.zero_()
            layer.deviation.fill_(1)
        linear = layer.linear if isinstance(layer, Standardised) else layer
        places += [linear.weight.T, linear.bias[None]]
    for place, matrix in zip(places, read_matrices(file), strict=True):
        require(place.shape == matrix.shape, f"a matrix of the file is {matrix.shape}, not {place.shape}")
        place.copy_(matrix)
    return model


def engine_predictions(engine: str) -> list[Tensor]:
    """For each position of the games, the probabilities from the greatest down."""
    script = f"setoption name UCI_Elo value {RATING}\n"
    for fen, text in GAMES.items():
        moves = text.split()
        for ply in range(len(moves)):
            script += f"position fen {fen} moves {' '.join(moves[:ply])}\npolicy\nisready\n"
    answers = subprocess.check_output([engine], input=script, text=True).split("readyok")[:-1]
    return [torch.tensor([float(word) for word in answer.split()[1::2]]) for answer in answers]


def check_twin(engine: str, sizes: Sizes, batch: Batch) -> None:
    file = EMBEDDED_MODEL.read_bytes()
    model = load(file, sizes, batch)
    pairs = zip(read_matrices(model.export()), read_matrices(file), strict=True)
    require(all(torch.allclose(ours, theirs) for ours, theirs in pairs), "exporting changed the model")
    ours = model(batch)[1].softmax(1).sort(1, descending=True).values
    expected = engine_predictions(engine)
    require(len(ours) == len(expected), f"there are {len(ours)} examples of {len(expected)} positions")
    # The examples are shuffled, so each prediction is compared with the nearest.
    gap = max(float((ours[:, : len(row)] - row).abs().amax(1).min()) for row in expected)
    require(gap < TOLERANCE, f"a probability differs from the engine's by {gap}")
    print(f"twin: {len(expected)} predictions are the engine's within {gap:.6f}")


def check_training(stream: bytes, sizes: Sizes, batch: Batch) -> None:
    """It must learn the one batch of a stream by heart."""
    steps = 60
    repeated = stream[:HEADER_BYTES] + steps * stream[HEADER_BYTES:]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "people.bin")
        flags = ["--positions", str(steps * len(batch.played)), "--threads", "1"]
        subprocess.run([sys.executable, HERE / "train.py", path, *flags], input=repeated, check=True)
        model = load(path.read_bytes(), sizes, batch)
    loss = float(functional.cross_entropy(model(batch)[1], batch.played))
    guessing = float(batch.move_counts.log().mean())
    require(loss < guessing / 2, f"training left a log loss of {loss}, and guessing has {guessing}")
    print(f"training: the saved model has a log loss of {loss:.2f}, and guessing has {guessing:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the portcullis binary")
    parser.add_argument("trainer", help="the portcullis-trainer binary")
    arguments = parser.parse_args()
    stream = examples(arguments.trainer)
    sizes = read_sizes(reader := io.BytesIO(stream))
    [batch] = read_batches(reader, sizes)
    check_twin(arguments.engine, sizes, batch)
    check_training(stream, sizes, batch)


if __name__ == "__main__":
    main()
