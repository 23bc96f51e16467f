"""RATA's end-to-end step: the reader's loss tunes the query encoder alone, so the index stays as it is."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from sheetlake.augment.search import Search, search
from sheetlake.augment.suggest import confidences
from sheetlake.models.passages import Passage
from sheetlake.models.retriever import TASKS
from sheetlake.table.arrays import stack_padded

from .. import checkpoints
from ..layers import RULED_OUT, Network
from ..loop import fit, shuffled, task_batches
from ..plan import Run
from ..practice import Practice
from .encoding import Encoding
from .network import DENSE_SIGNAL


class _Example(NamedTuple):
    """A row for each retrieved table: its signals, its nearest part, and the reader's share for the right answers."""

    task: str
    passage: Passage
    signals: np.ndarray
    vectors: np.ndarray
    shares: np.ndarray


def tune_query_encoder(run: Run) -> dict[str, Network]:
    network, fusion = (checkpoints.load(run.checkpoints / name) for name in ("query", "fusion"))
    examples, encode, stage = list(_examples(run)), Encoding(network, run.checkpoints), run.preset.end_to_end
    fusion.requires_grad_(False)

    def batches(rng: Random) -> list[Sequence[_Example]]:
        return task_batches(shuffled(examples, rng), stage.batch, rng)

    def loss_of(batch: Sequence[_Example]) -> torch.Tensor:
        tasks, passages, *arrays = zip(*batch, strict=True)
        signals, vectors, shares = (torch.from_numpy(stack_padded(own)).float() for own in arrays)
        padding = ~signals.any(-1)
        signals[..., DENSE_SIGNAL] = (vectors @ encode(passages, tasks[0])[..., None]).squeeze(-1)
        retrieval = fusion(signals, torch.tensor([TASKS.index(tasks[0])])).masked_fill(padding, RULED_OUT)
        return -((retrieval.softmax(-1) * shares).sum(-1) + 1e-9).log().mean()

    progress = run.out / "query.pt"
    network.config["losses"] = fit(
        network, batches, loss_of, stage, piece_rate=5 * stage.rate, seed=run.seed, progress=progress
    )
    return {"query": network}


def _examples(run: Run) -> Iterator[_Example]:
    practice = Practice(run)
    for cut, lake, hidden in practice.queries(Random(run.seed + 2), run.preset.end_to_end.queries):
        if not (found := search(query := cut.query, lake, practice.models, hidden)):
            continue
        shares, hits = _shares(found, confidences(found, practice.models), cut.gold), found.retrieval.hits
        # As in the paper, a query with no right answer among its candidates is skipped.
        if shares.any() and len(hits) > 1:
            vector = practice.models.query.encode([query.passage()], query.task)[0]
            parts = (found.retrieval.index.part_vectors(hit.place) for hit in hits)
            nearest = np.array([own[(own @ vector).argmax()] for own in parts], np.float16)
            yield _Example(query.task, query.passage(), np.array([hit.signals for hit in hits]), nearest, shares)


def _shares(found: Search, confidence: np.ndarray, gold: list[set[int]]) -> np.ndarray:
    """For each table: of the reader's confidence in its candidates, the share that is in right ones."""
    candidates, count = found.candidates, len(found.retrieval.hits)
    right = np.array(
        [key in gold[gap] for gap, key in zip(candidates.gaps.tolist(), candidates.keys.tolist(), strict=True)]
    )
    tables, each = candidates.table_ranks() % (count + 1), confidence.repeat(candidates.counts)
    in_right, in_all = (
        np.bincount(tables, own, count + 1)[:count] for own in (each * right.repeat(candidates.counts), each)
    )
    return in_right / (in_all + 0.01)
