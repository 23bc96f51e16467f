"""What the networks share."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetlake.models.pieces import PADDING

# Added to a score to rule it out. Unlike -inf, it cannot make a NaN.
RULED_OUT = -1e4


class Network(nn.Module):
    """A model that is rebuilt from its `config`, and that can describe its own ONNX graph."""

    outputs: ClassVar[tuple[str, ...]]
    # For each input, in the order that `forward` takes them, the names of its dynamic axes by position.
    axes: ClassVar[dict[str, dict[int, str]]]
    # The text of its tokenizer file, if it does not use the one that the fast models share.
    tokenizer: str | None = None

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.config = config

    def example(self, size: int) -> dict[str, Tensor]:
        """Random inputs, with dynamic axes that grow with `size`."""
        raise NotImplementedError


class PieceBag(nn.Module):
    """The sum of the vectors of some word pieces."""

    def __init__(self, pieces: int, width: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.zeros(pieces, width))

    def forward(self, ids: Tensor) -> Tensor:
        if not self.training:
            return functional.embedding(ids, self.weight).sum(-2)
        # The same sum, several times faster, but with no plain ONNX form.
        sums = functional.embedding_bag(ids.flatten(0, -2), self.weight, mode="sum", padding_idx=PADDING, sparse=True)
        return sums.unflatten(0, ids.shape[:-1])


class Int8PieceBag(nn.Module):
    """A PieceBag in a quarter of the space. These tables are nearly all of the weights."""

    codes: Tensor
    scales: Tensor

    def __init__(self, bag: PieceBag) -> None:
        super().__init__()
        scales = bag.weight.detach().abs().amax(1, keepdim=True) / 127
        self.register_buffer("codes", (bag.weight.detach() / scales.clamp(min=1e-12)).round().to(torch.int8))
        self.register_buffer("scales", scales)

    def forward(self, ids: Tensor) -> Tensor:
        scales = functional.embedding(ids, self.scales).transpose(-1, -2)
        return (scales @ functional.embedding(ids, self.codes).float()).squeeze(-2)


class Encoder(nn.Module):
    """A pre-norm transformer encoder over [batch, positions, width]."""

    def __init__(self, width: int, layers: int, heads: int, dropout: float = 0) -> None:
        super().__init__()
        self.layers = nn.ModuleList(_Layer(width, heads, dropout) for _ in range(layers))
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        bias = ((1 - present) * RULED_OUT)[:, None, None, :]
        for layer in self.layers:
            states = layer(states, bias)
        return self.norm(states)


class _Layer(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads, self.scale = heads, (width // heads) ** -0.5
        self.attend = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Linear(width, width)
        self.feed = nn.Sequential(nn.LayerNorm(width), perceptron(width, 2 * width, width))
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        parts = self.attend(states).chunk(3, -1)
        query, key, value = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts)
        attention = (query @ key.transpose(-1, -2) * self.scale + bias).softmax(-1)
        states = states + self.dropout(self.merge((attention @ value).transpose(1, 2).flatten(2)))
        return states + self.dropout(self.feed(states))


class Switched(nn.Module):
    """A linear layer with its own weights for each task. `choice` holds one index."""

    def __init__(self, choices: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.randn(choices, inputs, outputs) * inputs**-0.5)
        self.bias = nn.Parameter(torch.zeros(choices, outputs))

    def forward(self, states: Tensor, choice: Tensor) -> Tensor:
        return states @ self.weight.index_select(0, choice)[0] + self.bias.index_select(0, choice)[0]


def perceptron(inputs: int, hidden: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))


def unit(vectors: Tensor) -> Tensor:
    """Zeros stay zeros. The ONNX optimiser would drop a tiny added constant as if it were 0, so this clamps."""
    return vectors * vectors.square().sum(-1, keepdim=True).clamp(min=1e-8).rsqrt()


def bag_loss(scores: Tensor, right: Tensor) -> Tensor:
    """RATA's multiple-instance loss: some right item must score well, since others are right only by chance."""
    return (scores.logsumexp(-1) - scores.masked_fill(~right, RULED_OUT).logsumexp(-1)).mean()
