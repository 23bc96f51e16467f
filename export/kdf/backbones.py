"""KDF's replaceable backbones. Each gives one vector for each position of each column."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetlake.fields.inputs import FIRST_CELL, POSITIONS
from sheetlake.models.pieces import PADDING

from ..bert import BertNetwork
from ..layers import PieceBag


class BagBackbone(nn.Module):
    """The sum of static word-piece vectors."""

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.bag = PieceBag(config["pieces"], config["width"])

    def forward(self, pieces: Tensor, owners: Tensor) -> Tensor:
        if not self.training:
            return _pooled(self.bag(pieces[..., None]), pieces, owners)
        # The same sums, without a vector for each padding.
        batch, columns, _ = pieces.shape
        places = (owners + torch.arange(batch * columns).reshape(batch, columns, 1) * POSITIONS)[pieces != PADDING]
        starts = torch.searchsorted(places, torch.arange(batch * columns * POSITIONS))
        sums = functional.embedding_bag(pieces[pieces != PADDING], self.bag.weight, starts, mode="sum", sparse=True)
        return sums.reshape(batch, columns, POSITIONS, -1)


class BertBackbone(BertNetwork):
    """Any Hugging Face BERT. It reads each column as one text: the header, the caption, and then the cells."""

    def forward(self, pieces: Tensor, owners: Tensor) -> Tensor:
        ids = functional.pad(pieces.flatten(0, 1), (1, 0), value=self.config["start"])
        segments = functional.pad((owners >= FIRST_CELL).long().flatten(0, 1), (1, 0))
        states = self.states(ids, segments)[:, 1:].reshape(*pieces.shape, -1)
        return _pooled(states, pieces, owners)


def _pooled(states: Tensor, pieces: Tensor, owners: Tensor) -> Tensor:
    owned = functional.one_hot(owners, POSITIONS).float() * (pieces != PADDING).float()[..., None]
    return owned.transpose(2, 3) @ states
