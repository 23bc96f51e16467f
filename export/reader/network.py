"""The reader: a small transformer with one position for each candidate, and one for "no answer"."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from sheetlake.models.retriever import TASKS

from ..layers import RULED_OUT, Encoder, Network, Switched

_HEADS, _TEXT_WIDTH, _TEXT_DROPOUT = 4, 24, 0.2


class Reader(Network):
    outputs = ("confidence",)
    axes: ClassVar = {
        "features": {0: "batch", 1: "candidates"},
        "vectors": {0: "batch", 1: "candidates"},
        "context": {0: "batch"},
        "present": {0: "batch", 1: "candidates"},
        "task": {},
    }

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        width, vector = config["width"], config["vector_width"]
        self.inputs = max(map(len, config["features"].values()))
        self.match = Switched(len(TASKS), self.inputs, 2 * width)
        self.narrow = nn.Linear(2 * width, width)
        self.text, self.topic = (Switched(len(TASKS), vector, _TEXT_WIDTH) for _ in range(2))
        self.meaning = nn.Linear(3 * _TEXT_WIDTH, width)
        self.dropout = nn.Dropout(_TEXT_DROPOUT)
        self.no_answer = nn.Embedding(len(TASKS), width)
        self.encoder = Encoder(width, config["layers"], _HEADS)
        self.score = Switched(len(TASKS), width, 1)

    def scores(self, features: Tensor, vectors: Tensor, context: Tensor, present: Tensor, task: Tensor) -> Tensor:
        """The log odds of each candidate against "no answer"."""
        text = self.text(self.dropout(vectors), task) * 3
        topic = self.topic(self.dropout(context), task)[:, None].expand_as(text) * 3
        states = self.narrow(self.match(features, task).relu()) + self.meaning(
            torch.cat([text, topic, text * topic], -1)
        )
        states = torch.cat([self.no_answer(task).expand_as(states[:, :1]), states], 1)
        states = self.encoder(states, torch.cat([torch.ones_like(present[:, :1]), present], 1))
        scores = self.score(states, task).squeeze(-1)
        return scores[:, 1:] - scores[:, :1] + (1 - present) * RULED_OUT

    def forward(self, features: Tensor, vectors: Tensor, context: Tensor, present: Tensor, task: Tensor) -> Tensor:
        """A cell has one right value, so its candidates compete. Many rows or headers can be right at once."""
        scores = self.scores(features, vectors, context, present, task)
        return torch.where(task == TASKS.index("cells"), with_no_answer(scores).softmax(-1)[:, 1:], scores.sigmoid())

    def example(self, size: int) -> dict[str, Tensor]:
        batch, vector = max(size - 1, 1), self.config["vector_width"]
        return {
            "features": torch.rand(batch, size, self.inputs) * (torch.rand(batch, size, self.inputs) < 0.3),
            "vectors": torch.randn(batch, size, vector) * vector**-0.5,
            "context": torch.randn(batch, vector) * vector**-0.5,
            "present": torch.ones(batch, size),
            "task": torch.tensor([size % len(TASKS)]),
        }


def with_no_answer(scores: Tensor) -> Tensor:
    return torch.cat([torch.zeros_like(scores[:, :1]), scores], -1)
