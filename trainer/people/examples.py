"""Reads the stream of examples that `portcullis-trainer people` writes."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

import torch
from torch import Tensor

SIGNATURE = b"PORTEXMP"
HEADER_BYTES = len(SIGNATURE) + 16


class BadStream(Exception):
    """The input is not a whole stream of examples."""


@dataclass(frozen=True)
class Sizes:
    """How many features of each kind the engine has."""

    position_measures: int
    position_tokens: int
    move_measures: int
    move_tokens: int


@dataclass(frozen=True)
class Batch:
    """Positions, with the tokens of them all in one run and their moves in another."""

    measures: Tensor
    tokens: Tensor
    token_counts: Tensor
    move_measures: Tensor
    move_tokens: Tensor
    move_counts: Tensor
    played: Tensor


def read_sizes(stream: BinaryIO) -> Sizes:
    header = stream.read(HEADER_BYTES)
    if len(header) < HEADER_BYTES or not header.startswith(SIGNATURE):
        raise BadStream("the input is not from `portcullis-trainer people`")
    return Sizes(*struct.unpack("<4I", header.removeprefix(SIGNATURE)))


def read_batches(stream: BinaryIO, sizes: Sizes) -> Iterator[Batch]:
    def read(dtype: torch.dtype, *shape: int) -> Tensor:
        tensor = torch.empty(shape, dtype=dtype)
        if stream.readinto(tensor.numpy()) != tensor.nbytes:  # type: ignore[attr-defined]
            raise BadStream("the examples are cut short")
        return tensor

    while header := stream.read(12):
        if len(header) < 12:
            raise BadStream("the examples are cut short")
        positions, tokens, moves = struct.unpack("<3I", header)
        token_counts, move_counts, played = read(torch.int32, positions, 3).long().unbind(1)
        yield Batch(
            token_counts=token_counts,
            move_counts=move_counts,
            played=played,
            tokens=read(torch.int16, tokens).long(),
            move_tokens=read(torch.int16, moves, 2).long(),
            measures=read(torch.int8, positions, sizes.position_measures).float(),
            move_measures=read(torch.int8, moves, sizes.move_measures).float(),
        )
