"""The fast reader: a small transformer with one position for each candidate, and one for "no answer"."""

from itertools import pairwise
from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from sheetlake.models.retriever import TASKS

from ..layers import RULED_OUT, Encoder, Network, Switched

_HEADS, _TEXT_WIDTH, _TEXT_DROPOUT, _VOTES = 4, 24, 0.2, 16
_BENDS = (0.0, 1.5, 3.0, 4.5)


class Reader(Network):
    """As in RATA, a mention's score is weighted by its table's retrieval score, and summed for its candidate.

    Here there are several such votes, and the transformer weighs them with what else is known of the candidate.
    """

    outputs = ("confidence",)
    axes: ClassVar = {
        "features": {0: "batch", 1: "candidates"},
        "vectors": {0: "batch", 1: "candidates"},
        "context": {0: "batch"},
        "present": {0: "batch", 1: "candidates"},
        "mentions": {0: "mentions"},
        "owners": {0: "mentions"},
        "task": {},
    }
    calibration: Tensor

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        width, vector, features = config["width"], config["vector_width"], config["features"]
        self.inputs, self.mention_inputs = len(features["candidate"]), max(len(features[task]) for task in TASKS)
        self.retrieval = features[TASKS[0]].index("table_score")
        self.mention = Switched(len(TASKS), self.mention_inputs, 3 * width // 2)
        self.vote = Switched(len(TASKS), 3 * width // 2, _VOTES + width)
        self.trust = nn.Parameter(torch.linspace(0, 3, _VOTES))
        self.match = Switched(len(TASKS), self.inputs + 2 * _VOTES + width, 2 * width)
        self.narrow = nn.Linear(2 * width, width)
        self.text, self.topic = (Switched(len(TASKS), vector, _TEXT_WIDTH) for _ in range(2))
        self.meaning = nn.Linear(3 * _TEXT_WIDTH, width)
        self.dropout = nn.Dropout(_TEXT_DROPOUT)
        self.no_answer = nn.Embedding(len(TASKS), width)
        self.encoder = Encoder(width, config["layers"], _HEADS)
        self.score = Switched(len(TASKS), width, 1)
        self.height = features["candidate"].index("sheet_rows")
        self.register_buffer("calibration", torch.zeros(len(TASKS), len(_BENDS) + 3))

    def scores(
        self,
        features: Tensor,
        vectors: Tensor,
        context: Tensor,
        present: Tensor,
        mentions: Tensor,
        owners: Tensor,
        task: Tensor,
    ) -> Tensor:
        """The log odds of each candidate against "no answer". `owners` count through the candidates of the batch."""
        text = self.text(self.dropout(vectors), task) * 3
        topic = self.topic(self.dropout(context), task)[:, None].expand_as(text) * 3
        known = torch.cat([features, self._pooled(present, mentions, owners, task)], -1)
        states = self.narrow(self.match(known, task).relu()) + self.meaning(torch.cat([text, topic, text * topic], -1))
        states = torch.cat([self.no_answer(task).expand_as(states[:, :1]), states], 1)
        states = self.encoder(states, torch.cat([torch.ones_like(present[:, :1]), present], 1))
        scores = self.score(states, task).squeeze(-1)
        return scores[:, 1:] - scores[:, :1] + (1 - present) * RULED_OUT

    def _pooled(self, present: Tensor, mentions: Tensor, owners: Tensor, task: Tensor) -> Tensor:
        """Each candidate's votes, their shares of the gap's, and a description of the mentions that count most."""
        own = self.vote(self.mention(mentions, task).relu(), task)
        votes = (6 * (own[:, :_VOTES] / 6).tanh() + self.trust * mentions[:, self.retrieval, None]).exp()
        weights = votes[:, : _VOTES : _VOTES // 4]
        described = (weights[..., None] * own[:, _VOTES:].unflatten(1, (4, -1))).flatten(1)
        summed = torch.cat([votes, described], 1)
        totals = summed.new_zeros(present.numel(), summed.shape[1]).scatter_add(
            0, owners[:, None].expand_as(summed), summed
        )
        totals = totals.reshape(*present.shape, -1)
        votes = totals[..., :_VOTES] + 1e-6
        described = totals[..., _VOTES:].unflatten(-1, (4, -1)) / votes[..., : _VOTES : _VOTES // 4, None]
        return torch.cat([votes.log() / 4, (votes / votes.sum(1, keepdim=True)).sqrt() * 2, described.flatten(2)], -1)

    def forward(
        self,
        features: Tensor,
        vectors: Tensor,
        context: Tensor,
        present: Tensor,
        mentions: Tensor,
        owners: Tensor,
        task: Tensor,
    ) -> Tensor:
        """A cell has one right value, so its candidates compete. Many rows or headers can be right at once."""
        scores = self.scores(features, vectors, context, present, mentions, owners, task)
        scores = calibrated(scores, features[..., self.height], self.calibration.index_select(0, task)[0])
        return torch.where(task == TASKS.index("cells"), with_no_answer(scores).softmax(-1)[:, 1:], scores.sigmoid())

    def example(self, size: int) -> dict[str, Tensor]:
        batch, vector = max(size - 1, 1), self.config["vector_width"]
        mentions = torch.rand(2 * batch * size + 1, self.mention_inputs)
        return {
            "features": torch.rand(batch, size, self.inputs),
            "vectors": torch.randn(batch, size, vector) * vector**-0.5,
            "context": torch.randn(batch, vector) * vector**-0.5,
            "present": torch.ones(batch, size),
            "mentions": mentions * (torch.rand_like(mentions) < 0.3),
            "owners": torch.arange(len(mentions)) % (batch * size),
            "task": torch.tensor([size % len(TASKS)]),
        }


def calibrated(scores: Tensor, heights: Tensor, curve: Tensor) -> Tensor:
    """A rising broken line, so the order stays. Two rows say less of a list than ten, so the sheet's height shifts it.

    `curve` holds an offset, the weight of the height, and the log of each stretch's slope. Zeros change nothing.
    """
    ends = pairwise([None, *_BENDS, None])
    stretches = [scores.clamp(low, high) - (low or 0) for low, high in ends]
    return curve[0] + curve[1] * heights + torch.stack(stretches, -1) @ curve[2:].exp()


def with_no_answer(scores: Tensor) -> Tensor:
    return torch.cat([torch.zeros_like(scores[:, :1]), scores], -1)
