"""The retriever's two networks."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from sheetlake.models.retriever import MOST_PIECES, ROLES, TASKS

from ..layers import Network, PieceBag, Switched, unit


class BiEncoder(Network):
    """A bag of word pieces for each field. Every role has its own map from the bags to the vector."""

    outputs = ("vector",)
    axes: ClassVar = {bag: {0: "batch", 1: f"{bag}_pieces"} for bag in MOST_PIECES} | {"role": {}}

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        width = config["width"]
        self.bag = PieceBag(config["pieces"], width)
        self.mix = Switched(len(ROLES), len(MOST_PIECES) * width, width)
        self.mix.weight.data[:] = torch.eye(width).repeat(len(MOST_PIECES), 1)

    def forward(self, caption: Tensor, headers: Tensor, cells: Tensor, focus: Tensor, role: Tensor) -> Tensor:
        bags = torch.cat([unit(self.bag(ids)) for ids in (caption, headers, cells, focus)], -1)
        return unit(self.mix(bags, role))

    def example(self, size: int) -> dict[str, Tensor]:
        ids = {bag: torch.randint(self.config["pieces"], (size, size + n)) for n, bag in enumerate(MOST_PIECES, 1)}
        return ids | {"role": torch.tensor([size % len(ROLES)])}


class FusionNetwork(Network):
    """Scores a table from its signals, and from how they compare with the best in the pool."""

    outputs = ("score",)
    axes: ClassVar = {"signals": {0: "tables"}, "task": {}}

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        self.first = Switched(len(TASKS), 2 * len(config["signals"]), 64)
        self.rest = nn.Sequential(nn.ReLU(), nn.Linear(64, 32), nn.ReLU(), nn.Linear(32, 1))

    def forward(self, signals: Tensor, task: Tensor) -> Tensor:
        behind = signals - signals.amax(-2, keepdim=True)
        return self.rest(self.first(torch.cat([signals, behind], -1) * 3, task)).squeeze(-1)

    def example(self, size: int) -> dict[str, Tensor]:
        return {"signals": torch.rand(size, len(self.config["signals"])), "task": torch.tensor([size % len(TASKS)])}
