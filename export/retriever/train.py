"""Train the bi-encoder on hard negatives from the word index, with RATA's multiple-instance loss."""

import copy
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from sheetlake.augment.retrieve import word_scores
from sheetlake.lake.index import Index
from sheetlake.lake.parts import part_rows, parts, passage
from sheetlake.lake.segment import Segment
from sheetlake.lake.term_search import TermSearch
from sheetlake.lake.terms import table_terms
from sheetlake.models.passages import Passage
from sheetlake.models.retriever import ROLES
from sheetlake.table.grid import Grid

from ..backbone import piece_rarity, piece_vectors
from ..corpus import share
from ..cuts import cuts
from ..layers import RULED_OUT, Network, bag_loss
from ..loop import fit, shuffled, task_batches
from ..plan import Run
from .answers import Answers
from .encoding import Encoding
from .guesses import Guess, guess_loss, guesses
from .network import SHARPNESS, BagEncoder, BertEncoder

_SEARCHED, _KEPT = 50, 10
_GUESS_BATCH = 256


class _Example(NamedTuple):
    """A positive is a table and a row of it that holds an answer."""

    task: str
    passage: Passage
    group: str
    positives: dict[int, int]
    negatives: list[int]


def train_bi_encoder(run: Run) -> dict[str, Network]:
    sources, stage = run.corpus.sources, run.preset.retriever
    grids = [Grid.of(stored["caption"], stored["headers"], stored["rows"]) for stored in (s.stored() for s in sources)]
    examples = _examples(run, grids)
    query, part = (Encoding(network, run.checkpoints) for network in _untrained(run, grids))
    # Every part that a BERT draws costs a pass through it.
    drawn, side_task = (3, guesses(run)) if run.preset.kind == "bags" else (1, [])

    def batches(rng: Random) -> list[tuple[Sequence[_Example | Guess], Random]]:
        own = task_batches(shuffled(examples, rng), stage.batch, rng)
        own += task_batches(shuffled(side_task, rng), _GUESS_BATCH, rng)
        return [(batch, rng) for batch in shuffled(own, rng)]

    def loss_of(step: tuple[Sequence, Random]) -> torch.Tensor:
        batch, rng = step
        if isinstance(batch[0], Guess):
            return guess_loss(part, batch, rng)
        rows = {t: rng.randrange(len(grids[t].rows) or 1) for e in batch for t in shuffled(e.negatives, rng)[:drawn]}
        rows |= dict(pair for example in batch for pair in shuffled(list(example.positives.items()), rng)[:drawn])
        right = torch.tensor([[table in example.positives for table in rows] for example in batch])
        own_group = torch.from_numpy(np.array([e.group for e in batch])[:, None] == [sources[t].group for t in rows])
        passages = [passage(grids[table], part_rows(grids[table], row)) for table, row in rows.items()]
        scores = SHARPNESS * query([e.passage for e in batch], batch[0].task) @ part(passages, "part").T
        return bag_loss(scores.masked_fill(own_group & ~right, RULED_OUT), right)

    both = torch.nn.ModuleList([query.network, part.network])
    losses = fit(both, batches, loss_of, stage, piece_rate=5e-3, seed=run.seed, progress=run.out / "retriever.pt")
    query.network.config["losses"] = part.network.config["losses"] = losses
    return {"retriever": part.network, "query": query.network}


def _untrained(run: Run, grids: list[Grid]) -> tuple[Network, Network]:
    """The encoders for queries and for parts. Bags are one network until the end-to-end step."""
    config = {"roles": list(ROLES), "parts": run.preset.parts}
    if run.preset.kind == "bert":
        assert run.preset.backbone
        bert = BertEncoder.pretrained(run.preset.backbone, config)
        return bert, copy.deepcopy(bert)
    vectors = piece_vectors(run, run.preset.width)
    network = BagEncoder(config | {"kind": "bags", "pieces": len(vectors), "width": vectors.shape[1]})
    network.bag.weight.data = vectors * piece_rarity(run, [parts(grid, 1)[0] for grid in grids], len(vectors))[:, None]
    return network, network


def _examples(run: Run, grids: list[Grid]) -> list[_Example]:
    rows = ((number, b"", table_terms(grid).tobytes()) for number, grid in enumerate(grids))
    index = Index(Segment.build(rows, 1), Segment.build([], 1), np.arange(len(grids)))
    groups = np.array([hash(source.group) for source in run.corpus.sources])
    pages, lists = share(run.corpus.pages, "retriever"), share(run.corpus.lookup_sources, "retriever")
    examples = []
    for cut in cuts(pages, lists, Random(run.seed), run.preset.retriever.queries):
        hidden = np.flatnonzero(cut.hide_source & (groups == hash(cut.source.group)))
        search, answers = TermSearch(index, cut.query.term_groups(), hidden), Answers(cut)
        by_words = partial(word_scores, search.totals)
        found = search.best([(by_words, _SEARCHED)])
        scores = dict(zip(found.tolist(), by_words(search.rarity(found), index.sizes[found]), strict=True))
        worth = {table: answers.worth(grids[table]) for table in scores}
        best = max(worth.values(), default=0)
        ranked = sorted(worth, key=lambda table: (-worth[table], -scores[table]))
        positives = {table: answers.row(grids[table]) for table in ranked[:_KEPT] if worth[table] > best / 2}
        negatives = [table for table in ranked if worth[table] <= best / 4]
        if positives and negatives:
            examples.append(_Example(cut.query.task, cut.query.passage(), cut.source.group, positives, negatives))
    return examples
