"""The fast encoder's second task: a vector for a query that lies near the text of its answers.

It needs no lake, so it can learn from many more tables than retrieval does. The reader gets the result as a feature.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import torch

from sheetlake.models.passages import Passage
from sheetlake.table.keys import cell_key

from ..corpus import extra_pages, share
from ..cut import Cut
from ..cuts import cuts
from ..layers import RULED_OUT
from ..loop import shuffled
from ..plan import Run
from .encoding import Encoding
from .network import SHARPNESS

# Guesses for each retrieval query, from the retriever's own pages and from the extra ones.
_FROM_PAGES, _FROM_EXTRA = 1, 4
_DRAWN = 2


class Guess(NamedTuple):
    task: str
    passage: Passage
    answers: list[str]


def guesses(run: Run) -> list[Guess]:
    rng, count = Random(run.seed), run.preset.retriever.queries
    pages, lists = share(run.corpus.pages, "retriever"), share(run.corpus.lookup_sources, "retriever")
    extra = extra_pages(run.data, run.preset.limits)
    made = (
        cut
        for own in [(pages, lists, rng, _FROM_PAGES * count), (extra, [], rng, _FROM_EXTRA * count)]
        for cut in cuts(*own)
    )
    return [Guess(cut.query.task, cut.query.passage(), answers) for cut in made if (answers := _answers(cut))]


def _answers(cut: Cut) -> list[str]:
    texts = cut.source.headers if cut.query.task == "headers" else (t for row in cut.source.rows[:24] for t in row)
    return list(dict.fromkeys(text for text in texts if cell_key(text) in cut.gold[0]))


def guess_loss(encoding: Encoding, batch: Sequence[Guess], rng: Random) -> torch.Tensor:
    """Each of a query's answers must beat the answers of the other queries."""
    texts = list(dict.fromkeys(text for guess in batch for text in shuffled(guess.answers, rng)[:_DRAWN]))
    places = {text: place for place, text in enumerate(texts)}
    right = torch.zeros(len(batch), len(texts), dtype=torch.bool)
    pairs = [(row, places[text]) for row, guess in enumerate(batch) for text in guess.answers if text in places]
    right[tuple(torch.tensor(pairs).T)] = True
    queries = encoding([guess.passage for guess in batch], f"{batch[0].task} answer")
    scores = SHARPNESS * queries @ encoding([Passage(rows=[[text]]) for text in texts], "text").T
    rivals = scores.masked_fill(right, RULED_OUT).logsumexp(-1, keepdim=True)
    return ((torch.nn.functional.softplus(rivals - scores) * right).sum(-1) / right.sum(-1)).mean()
