"""Knowledge fusion: each position attends to the entities that it may see, and takes them in beside its vector."""

import math

import torch
from torch import Tensor, nn

from ..layers import RULED_OUT

HALF_VISIBLE = 0.5


class KnowledgeFusion(nn.Module):
    """A = softmax(TOK W1 ENT' + ln M) ENT W2, H = (A + ENT) W3, and then concat(TOK, H), projected."""

    def __init__(self, width: int, entity_width: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.ask = nn.Linear(width, entity_width, bias=False)
        self.gather = nn.Linear(entity_width, entity_width, bias=False)
        self.describe = nn.Linear(entity_width, hidden, bias=False)
        self.project = nn.Linear(width + hidden, outputs)
        # Starts by passing its input on, which a stack of these needs in order to learn quickly.
        nn.init.eye_(self.project.weight[:, :width])

    def forward(self, states: Tensor, entities: Tensor, present: Tensor) -> Tensor:
        """Over [tables, columns, width]. Every column sees every other."""
        scores = self.ask(states) @ entities.transpose(1, 2) + ((1 - present) * RULED_OUT)[:, None]
        return self._joined(states, scores.softmax(-1) @ entities, entities)

    def cells(self, states: Tensor, entities: Tensor, present: Tensor) -> Tensor:
        """Over [tables, columns, rows, width]. M is 1 for a cell itself, a half in its row and column, and else 0.

        Only the parts of M that are not 0 are computed.
        """
        asked, absent = self.ask(states), (1 - present) * RULED_OUT
        columns, rows = torch.ones_like(present[0, :, 0]).cumsum(0), torch.ones_like(present[0, 0]).cumsum(0)
        half = math.log(HALF_VISIBLE)
        down = asked @ entities.transpose(2, 3) + absent[:, :, None] + (rows[:, None] != rows).float() * half
        by_row = entities.transpose(1, 2)
        across = asked.transpose(1, 2) @ by_row.transpose(2, 3) + absent.transpose(1, 2)[:, :, None] + half
        across = (across + (columns[:, None] == columns).float() * RULED_OUT).transpose(1, 2)
        attention = torch.cat([down, across], -1).softmax(-1)
        in_column, in_row = attention[..., : rows.shape[0]], attention[..., rows.shape[0] :]
        seen = in_column @ entities + (in_row.transpose(1, 2) @ by_row).transpose(1, 2)
        return self._joined(states, seen, entities)

    def _joined(self, states: Tensor, seen: Tensor, entities: Tensor) -> Tensor:
        return self.project(torch.cat([states, self.describe(self.gather(seen) + entities)], -1))
