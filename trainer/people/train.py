#!/usr/bin/env python3
"""Trains the model of people's moves on what `portcullis-trainer people` pipes into it."""

import argparse
import itertools
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional

from examples import BadStream, Batch, read_batches, read_sizes
from model import HumanModel

MATRIX_RATE = 0.007
TABLE_RATE = 0.003
WEIGHT_DECAY = 0.08
MOMENTUM = 0.9
WARM_UP_STEPS = 40
# The rate holds, and then falls to nothing over this share of the run.
COOLING_SHARE = 0.7
# The glance is also taught on its own, so that it passes the right candidates on.
GLANCE_WEIGHT = 0.2
REPORT_STEPS = 200


def orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with its singular values brought near 1, by Muon's Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    matrix = matrix / (matrix.square().sum().sqrt() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=-4.775, alpha=2.0315), matrix, beta=3.4445)
    return matrix


class Learner:
    """Muon for the hidden layers and AdamW for the rest.

    PyTorch's own Muon works in bfloat16, which most processors emulate very slowly.
    """

    def __init__(self, model: HumanModel) -> None:
        self.model = model
        named = dict(model.named_parameters())
        hidden = {name for name in named if name.endswith("weight") and len(named[name]) > 1}
        self.matrices = [(named[name], torch.zeros_like(named[name])) for name in sorted(hidden)]
        rest = [weights for name, weights in named.items() if name not in hidden]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=WEIGHT_DECAY, fused=True)

    def step(self, batch: Batch, rate: float) -> tuple[float, float]:
        """Learns at a share of the full rate. Gives the log loss and top-1 accuracy from before."""
        glanced, logits = self.model(batch)
        loss = functional.cross_entropy(logits, batch.played)
        self.model.zero_grad()
        torch.autograd.backward(loss + GLANCE_WEIGHT * functional.cross_entropy(glanced, batch.played))
        self.adam.param_groups[0]["lr"] = TABLE_RATE * rate
        self.adam.step()
        with torch.no_grad():
            for weights, momentum in self.matrices:
                assert weights.grad is not None
                momentum.lerp_(weights.grad, 1 - MOMENTUM)
                weights.mul_(1 - MATRIX_RATE * rate * WEIGHT_DECAY)
                weights.sub_(orthogonalised(weights.grad.lerp(momentum, MOMENTUM)), alpha=MATRIX_RATE * rate)
        return loss.item(), (logits.argmax(1) == batch.played).float().mean().item()


def save(model: HumanModel, path: Path) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(model.export())
        draft.replace(path)


def train(model: HumanModel, batches: Iterator[Batch], positions: int, output: Path) -> int:
    """Learns from so many positions, or as many as there are, and says how many that was."""
    learner = Learner(model)
    seen = 0
    results = []
    for step, batch in enumerate(batches, 1):
        rate = min(1.0, step / WARM_UP_STEPS, (1 - seen / positions) / COOLING_SHARE)
        results.append(learner.step(batch, rate))
        seen += len(batch.played)
        if step % REPORT_STEPS == 0:
            loss, accuracy = torch.tensor(results).mean(0)
            print(f"{seen} positions: log loss {loss:.4f}, top-1 {accuracy:.2%}", flush=True)
            results.clear()
            save(model, output)
        if seen >= positions:
            break
    save(model, output)
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="the model's file, replaced as training goes on")
    parser.add_argument("--positions", type=int, required=True, help="how many to learn from")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    arguments = parser.parse_args()
    if min(arguments.positions, arguments.threads) < 1:
        parser.error("--positions and --threads must be at least 1")
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    try:
        sizes = read_sizes(sys.stdin.buffer)
        batches = read_batches(sys.stdin.buffer, sizes)
        first = next(batches, None)
        if first is None:
            raise BadStream("there are no examples")
        model = HumanModel(sizes, first)
        seen = train(model, itertools.chain([first], batches), arguments.positions, arguments.output)
    except (BadStream, OSError) as error:
        sys.exit(f"train.py: {error}")
    if seen < arguments.positions:
        sys.exit(f"train.py: the model is saved, but the examples ended early: use --positions {seen}")


if __name__ == "__main__":
    main()
