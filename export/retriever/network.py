"""The retriever's networks: an encoder and a fusion for each preset."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from sheetlake.augment.retrieve import SIGNALS
from sheetlake.models.passages import MOST_PIECES
from sheetlake.models.retriever import ROLES, TASKS

from ..bert import BertNetwork
from ..layers import Network, PieceBag, Switched, unit

# A score is this many times the dot product of two vectors.
SHARPNESS = 20
DENSE_SIGNAL = SIGNALS.index("cosine")


class BagEncoder(Network):
    """A bag of word pieces for each field. Every role has its own map from the bags to the vector."""

    outputs = ("vector",)
    axes: ClassVar = {bag: {0: "batch", 1: f"{bag}_pieces"} for bag in MOST_PIECES} | {"role": {}}

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        width = config["width"]
        self.bag = PieceBag(config["pieces"], width)
        self.mix = Switched(len(ROLES), len(MOST_PIECES) * width, width)
        self.mix.weight.data[:] = torch.eye(width).repeat(len(MOST_PIECES), 1)
        # What follows "Date, Tournament" is not the sum of what follows each.
        self.combine = nn.Linear(len(MOST_PIECES) * width, 2 * width)
        self.refine = Switched(len(ROLES), 2 * width, width)
        self.refine.weight.data[:] = 0
        self.dropout = nn.Dropout(0.1)

    def forward(self, caption: Tensor, headers: Tensor, cells: Tensor, focus: Tensor, role: Tensor) -> Tensor:
        bags = self.dropout(torch.cat([unit(self.bag(ids)) for ids in (caption, headers, cells, focus)], -1))
        return unit(self.mix(bags, role) + self.refine(self.combine(bags * 4).relu(), role))

    def example(self, size: int) -> dict[str, Tensor]:
        ids = {bag: torch.randint(self.config["pieces"], (size, size + n)) for n, bag in enumerate(MOST_PIECES, 1)}
        return ids | {"role": torch.tensor([size % len(ROLES)])}


class BertEncoder(BertNetwork):
    """The [CLS] vector, scaled so that a score is the paper's raw dot product. The text itself says the role."""

    outputs = ("vector",)
    axes: ClassVar = {"ids": {0: "batch", 1: "pieces"}, "role": {}}

    def forward(self, ids: Tensor, role: Tensor) -> Tensor:
        return self.states(ids, torch.zeros_like(ids) * role)[:, 0] * SHARPNESS**-0.5

    def example(self, size: int) -> dict[str, Tensor]:
        return {"ids": self.random_ids(size, size + 2), "role": torch.tensor([size % len(ROLES)])}


class DenseScore(Network):
    """The paper's ranking of tables, by the dot product alone."""

    outputs = ("score",)
    axes: ClassVar = {"signals": {0: "tables"}, "task": {}}

    def forward(self, signals: Tensor, task: Tensor) -> Tensor:
        return signals[..., DENSE_SIGNAL] * SHARPNESS + task * 0

    def example(self, size: int) -> dict[str, Tensor]:
        return {"signals": torch.rand(size, len(self.config["signals"])), "task": torch.tensor([size % len(TASKS)])}


class FusionNetwork(DenseScore):
    """Scores a table from all its signals, and from how they compare with the best in the pool."""

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        self.first = Switched(len(TASKS), 2 * len(config["signals"]), 64)
        self.rest = nn.Sequential(nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, signals: Tensor, task: Tensor) -> Tensor:
        behind = signals - signals.amax(-2, keepdim=True)
        return self.rest(self.first(torch.cat([signals, behind], -1) * 3, task)).squeeze(-1)
