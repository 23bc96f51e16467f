"""The paper's reader: a BERT over the query and one marked part at a time."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from ..bert import BertNetwork
from ..layers import RULED_OUT


class CrossEncoder(BertNetwork):
    outputs = ("confidence",)
    axes: ClassVar = {
        "ids": {0: "parts", 1: "pieces"},
        "segments": {0: "parts", 1: "pieces"},
        "marks": {0: "parts", 1: "marked"},
        "answers": {0: "parts", 1: "marked", 2: "candidates"},
        "retrieval": {0: "parts"},
    }

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        self.score = nn.Linear(2 * config["width"], 1)
        # The paper's reader must choose a cell. Ours may choose [CLS], so that its score can be a confidence.
        self.no_answer = nn.Linear(config["width"], 1)

    def chances(self, ids: Tensor, segments: Tensor, marks: Tensor, answers: Tensor, retrieval: Tensor) -> Tensor:
        """For "no answer" and then each candidate: its share of each part, weighted by retrieval, and summed."""
        states = self.states(ids, segments)
        marked = states.gather(1, marks.flatten(1)[..., None].expand(-1, -1, states.shape[-1]))
        scores = self.score(marked.unflatten(1, (-1, 2)).flatten(2)).squeeze(-1) + (1 - answers.sum(-1)) * RULED_OUT
        shares = torch.cat([self.no_answer(states[:, 0]), scores], -1).softmax(-1) * retrieval.softmax(-1)[:, None]
        return torch.cat([shares[:, :1].sum(0), (shares[:, 1:, None] * answers).sum((0, 1))])

    def forward(self, ids: Tensor, segments: Tensor, marks: Tensor, answers: Tensor, retrieval: Tensor) -> Tensor:
        return self.chances(ids, segments, marks, answers, retrieval)[1:]

    def example(self, size: int) -> dict[str, Tensor]:
        pieces, marked, candidates = size + 5, size + 1, size + 3
        return {
            "ids": self.random_ids(size, pieces),
            "segments": torch.randint(2, (size, pieces)),
            "marks": torch.randint(pieces, (size, marked, 2)),
            "answers": nn.functional.one_hot(torch.randint(candidates, (size, marked)), candidates).float(),
            "retrieval": torch.randn(size),
        }
