"""The human model. `engine/src/human/model.rs` is its twin, and reads what `export` writes."""

import struct

import torch
from torch import Tensor, nn
from torch.nn import functional

from examples import Batch, Sizes

SIGNATURE = b"PORTHUMN"
BOARD_WIDTH = 192
GLANCE_WIDTH = 32
WIDTH = 96
BLOCKS = 2
CANDIDATES = 7
# The logit of a place in a row that holds no move.
ABSENT = -1e4


class Standardised(nn.Module):  # type: ignore[misc]
    """A linear layer on measures that it first brings to mean 0 and deviation 1."""

    def __init__(self, sample: Tensor, outputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(sample.shape[1], outputs)
        self.mean = sample.mean(0)
        # The floor keeps a rare flag from being blown up.
        self.deviation = sample.std(0, correction=0).clamp(min=0.25)

    def folded(self) -> tuple[Tensor, Tensor]:
        """The weight and bias of the same layer on the raw measures."""
        weight = self.linear.weight / self.deviation
        return weight, self.linear.bias - weight @ self.mean

    def forward(self, measures: Tensor) -> Tensor:
        return functional.linear(measures, *self.folded())


class Block(nn.Module):  # type: ignore[misc]
    """A residual block, in which each candidate also sees the mean of them all."""

    def __init__(self) -> None:
        super().__init__()
        self.own = nn.Linear(WIDTH, WIDTH)
        self.rivals = nn.Linear(WIDTH, WIDTH)
        self.out = nn.Linear(WIDTH, WIDTH)
        nn.init.zeros_(self.out.weight)

    def forward(self, state: Tensor, shares: Tensor) -> Tensor:
        active = state.relu()
        pooled = (active * shares).sum(1, keepdim=True)
        change: Tensor = self.out((self.own(active) + self.rivals(pooled)).relu_())
        return state + change


def table(rows: int, width: int, deviation: float) -> nn.Parameter:
    return nn.Parameter(torch.randn(rows, width) * deviation)


def look_up(rows: Tensor, tokens: Tensor) -> Tensor:
    """The sum of the rows of each move's two tokens."""
    return rows.index_select(0, tokens[:, 0]) + rows.index_select(0, tokens[:, 1])


class HumanModel(nn.Module):  # type: ignore[misc]
    """A glance gives each move a logit, and a closer look corrects those of the likeliest few."""

    def __init__(self, sizes: Sizes, sample: Batch) -> None:
        super().__init__()
        self.board_tokens = table(sizes.position_tokens, BOARD_WIDTH, 0.05)
        self.board_measures = Standardised(sample.measures, BOARD_WIDTH)
        self.board_hidden = nn.Linear(BOARD_WIDTH, BOARD_WIDTH)
        self.board_out = nn.Linear(BOARD_WIDTH, GLANCE_WIDTH + 2 * WIDTH)
        self.glance_tokens = table(sizes.move_tokens, GLANCE_WIDTH, 0.05)
        self.glance_measures = Standardised(sample.move_measures, GLANCE_WIDTH)
        self.glance_out = nn.Linear(GLANCE_WIDTH, 1)
        self.look_tokens = table(sizes.move_tokens, WIDTH, 0.05)
        self.look_gates = table(sizes.move_tokens, WIDTH, 0.2)
        self.look_measures = Standardised(sample.move_measures, WIDTH)
        self.blocks = nn.ModuleList(Block() for _ in range(BLOCKS))
        self.look_out = nn.Linear(WIDTH, 1)

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The logits after the glance and after the closer look, a row for each position."""
        for_glance, for_look, gates = self.board(batch).split([GLANCE_WIDTH, WIDTH, WIDTH], 1)
        glanced = self.glance(batch, for_glance)
        best, places = glanced.detach().topk(CANDIDATES)
        counts = batch.move_counts[:, None]
        rows = (counts.cumsum(0) - counts + places.minimum(counts - 1)).flatten()
        tokens = batch.move_tokens[rows]
        shape = (-1, CANDIDATES, WIDTH)
        state = self.look_measures(batch.move_measures.index_select(0, rows))
        state = (state + look_up(self.look_tokens, tokens)).view(shape) + for_look[:, None]
        state = state.addcmul(look_up(self.look_gates, tokens).view(shape), gates[:, None])
        shares = best.softmax(1)[:, :, None]
        for block in self.blocks:
            state = block(state, shares)
        return glanced, glanced.scatter_add(1, places, self.look_out(state.relu()).squeeze(2))

    def board(self, batch: Batch) -> Tensor:
        starts = batch.token_counts.cumsum(0) - batch.token_counts
        men = functional.embedding_bag(batch.tokens, self.board_tokens, starts, mode="sum")
        first = (men + self.board_measures(batch.measures)).relu_()
        context: Tensor = self.board_out(first + self.board_hidden(first).relu_())
        return context

    def glance(self, batch: Batch, context: Tensor) -> Tensor:
        owners = torch.repeat_interleave(batch.move_counts)
        hidden = self.glance_measures(batch.move_measures) + context.index_select(0, owners)
        logits = self.glance_out((hidden + look_up(self.glance_tokens, batch.move_tokens)).relu_())
        places = torch.arange(max(CANDIDATES, int(batch.move_counts.max())))
        is_move = places < batch.move_counts[:, None]
        return torch.full(is_move.shape, ABSENT).masked_scatter(is_move, logits)

    def tables(self) -> list[nn.Parameter]:
        return [self.board_tokens, self.glance_tokens, self.look_tokens, self.look_gates]

    def layers(self) -> list[Standardised | nn.Linear]:
        measuring = [self.board_measures, self.glance_measures, self.look_measures]
        in_blocks = [layer for layer in self.blocks.modules() if isinstance(layer, nn.Linear)]
        return [*measuring, self.board_hidden, self.board_out, self.glance_out, self.look_out, *in_blocks]

    def export(self) -> bytes:
        """The model's file: the tables, then each layer's weights and bias, with a row for each input."""
        matrices: list[Tensor] = [*self.tables()]
        for layer in self.layers():
            weight, bias = layer.folded() if isinstance(layer, Standardised) else (layer.weight, layer.bias)
            matrices += [weight.T, bias[None]]
        return SIGNATURE + b"".join(quantised(matrix) for matrix in matrices)


def quantised(matrix: Tensor) -> bytes:
    """Rows, columns and a scale, then each number as a 16-bit multiple of that scale."""
    matrix = matrix.detach()
    scale = max(float(matrix.abs().max()), 1e-9) / 32767
    numbers = (matrix / scale).round().to(torch.int16).contiguous()
    return struct.pack("<2If", *matrix.shape, scale) + bytes(numbers.numpy())
