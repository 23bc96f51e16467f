"""The heads for what authors pick: keys, breakdowns, measures, pairs and charts.

Under a thousand tables have such labels, so the heads are small and read a few clues.
"""

from typing import Any

import torch
from torch import Tensor, nn

from sheetlake.fields.vocabulary import PICKS

from ..layers import perceptron
from .clues import CHART_CLUES, COLUMN_CLUES, PAIR_CLUES

# Beside the picks: how apt a column is as an x, as a y, as a y with no x, and as the only y.
_OUTPUTS = len(PICKS) + 4
_HIDDEN = 48


class UsageHeads(nn.Module):
    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__()
        self.columns = nn.Linear(COLUMN_CLUES, _OUTPUTS)
        self.combined = perceptron(COLUMN_CLUES, _HIDDEN, _OUTPUTS)
        self.header = nn.Linear(config["width"], _OUTPUTS, bias=False)
        self.meaning = nn.Linear(config["column_width"], _OUTPUTS, bias=False)
        self.pairs = nn.Linear(PAIR_CLUES, 1)
        self.charts = nn.Linear(CHART_CLUES, 1, bias=False)

    def forward(self, clues: dict[str, Tensor]) -> dict[str, Tensor]:
        scores = self.columns(clues["columns"]) + self.combined(clues["columns"])
        scores = scores + self.header(clues["header"]) + self.meaning(clues["embeddings"] / 8)
        x, y, no_x, alone = (scores[..., len(PICKS) + place] for place in range(4))
        places = torch.arange(scores.shape[1])
        same = (places[:, None] == places).float()
        charted = x[:, :, None] * (1 - same) + no_x[:, None] * same + y[:, None] + self.charts(clues["charts"])[..., 0]
        comparable = self.pairs(clues["pairs"])[..., 0]
        return {"picks": scores[..., : len(PICKS)], "comparable": comparable, "charted": charted, "alone": alone}
