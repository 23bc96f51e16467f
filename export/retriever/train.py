"""Train the bi-encoder on hard negatives from the word index, with RATA's multiple-instance loss."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from sheetlake.augment.retrieve import word_scores
from sheetlake.lake.index import Index
from sheetlake.lake.parts import parts
from sheetlake.lake.segment import Segment
from sheetlake.lake.terms import table_terms
from sheetlake.models.pieces import PADDING, WordPieces
from sheetlake.models.retriever import ROLES, Passage, passage_ids
from sheetlake.table.arrays import top
from sheetlake.table.grid import Grid

from ..backbone import piece_vectors
from ..cuts import cuts
from ..layers import RULED_OUT, bag_loss
from ..loop import chunks, fit, shuffled, task_batches
from ..plan import Run
from .answers import Answers
from .network import BiEncoder

_SEARCHED, _POSITIVES, _NEGATIVES, _BATCH = 50, 3, 3, 128
_SHARPNESS = 20


class _Example(NamedTuple):
    task: str
    passage: Passage
    group: str
    positives: list[int]
    negatives: list[int]


def train_bi_encoder(run: Run) -> BiEncoder:
    vectors, sources = piece_vectors(run), run.corpus.sources
    pieces = WordPieces(run.checkpoints)
    grids = [Grid.of(stored["caption"], stored["headers"], stored["rows"]) for stored in (s.stored() for s in sources)]
    passages = [parts(grid) for grid in grids]
    examples = _examples(run, grids)
    network = BiEncoder({"roles": list(ROLES), "pieces": len(vectors), "width": vectors.shape[1]})
    network.bag.weight.data = vectors * _rarity(pieces, [own[0] for own in passages], len(vectors))[:, None]

    def encode(texts: list[Passage], role: str) -> torch.Tensor:
        ids = {bag: torch.from_numpy(own) for bag, own in passage_ids(pieces, texts).items()}
        return network(**ids, role=torch.tensor([ROLES.index(role)]))

    def batches(rng: Random) -> list[tuple[Sequence[_Example], Random]]:
        return [(batch, rng) for batch in task_batches(shuffled(examples, rng), _BATCH, rng)]

    def loss_of(drawn: tuple[Sequence[_Example], Random]) -> torch.Tensor:
        batch, rng = drawn
        bags = [shuffled(example.positives, rng)[:_POSITIVES] for example in batch]
        tables = sorted(
            {t for e, bag in zip(batch, bags, strict=True) for t in bag + shuffled(e.negatives, rng)[:_NEGATIVES]}
        )
        right = torch.from_numpy(np.array([np.isin(tables, example.positives) for example in batch]))
        own_group = torch.from_numpy(np.array([e.group for e in batch])[:, None] == [sources[t].group for t in tables])
        queries = encode([example.passage for example in batch], batch[0].task)
        scores = _SHARPNESS * queries @ encode([rng.choice(passages[table]) for table in tables], "part").T
        return bag_loss(scores.masked_fill(own_group & ~right, RULED_OUT), right)

    network.config["losses"] = fit(
        network, batches, loss_of, epochs=run.preset.retriever_epochs, rate=1e-3, piece_rate=5e-3, decay=0,
        seed=run.seed, progress=run.out / "retriever.pt",
    )  # fmt: skip
    return network


def _examples(run: Run, grids: list[Grid]) -> list[_Example]:
    rows = ((number, b"", table_terms(grid).tobytes()) for number, grid in enumerate(grids))
    index = Index(Segment.build(rows, 1), Segment.build([], 1), np.arange(len(grids)))
    groups = np.array([hash(source.group) for source in run.corpus.sources])
    examples = []
    for cut in cuts(run.corpus, "retriever", Random(run.seed), run.preset.retriever_queries):
        scores = word_scores(*index.match(cut.query.term_groups()), index.sizes)
        if cut.hide_source:
            scores[groups == hash(cut.source.group)] = 0
        answers = Answers(cut)
        worth = {int(table): answers.worth(grids[table]) for table in top(scores, _SEARCHED)}
        best = max(worth.values(), default=0)
        positives = [table for table, own in worth.items() if own > best / 2]
        negatives = [table for table, own in worth.items() if own <= best / 4]
        if positives and negatives:
            examples.append(_Example(cut.query.task, cut.query.passage(), cut.source.group, positives, negatives))
    return examples


def _rarity(pieces: WordPieces, passages: list[Passage], size: int) -> torch.Tensor:
    """The inverse document frequency of each word piece, scaled to at most 1."""
    counts = np.zeros(size)
    for batch in chunks(passages, 1024):
        for ids in np.hstack(list(passage_ids(pieces, batch).values())):
            counts[ids] += 1
    rarity = np.log1p(len(passages) / (counts + 5))
    rarity[PADDING] = 0
    return torch.from_numpy(rarity / rarity.max()).float()
