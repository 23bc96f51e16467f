"""Run the serving code on cut queries, and keep what the reader would see."""

import os
import pickle
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise, starmap
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from sheetlake.augment.reader import FEATURES, reader_inputs
from sheetlake.augment.suggest import find_candidates
from sheetlake.lake.derive import recipe
from sheetlake.models.bundle import Models
from sheetlake.table.keys import hash_text

from ..plan import Run
from ..practice import Practice

_SHARD = 5000
_GAPS_KEPT = 4
# Each worker holds the corpus and a lake, which take about 3 GB.
_MOST_WORKERS = 4


class Example(NamedTuple):
    task: str
    features: np.ndarray
    vectors: np.ndarray
    context: np.ndarray
    right: np.ndarray


class _Shard(NamedTuple):
    path: Path
    start: int
    size: int
    unaided: bool


def examples(run: Run) -> list[Example]:
    """Made in shards, side by side, and kept: this takes longer than the training does."""
    made_by = hash_text(f"{recipe(Models(run.models).retriever)} {FEATURES} {run.seed}")
    mixed, shards = run.preset.reader_queries, []
    for first, end, unaided in ((0, mixed, False), (mixed, mixed + run.preset.unaided_lookups, True)):
        for start in range(first, end, _SHARD):
            size, name = min(_SHARD, end - start), "unaided" if unaided else "reader"
            shards.append(_Shard(run.out / f"{name}-{made_by:x}-{start}-{size}.pickle", start, size, unaided))
    missing = [shard for shard in shards if not shard.path.exists()]
    workers = min(len(missing), os.cpu_count() or 1, _MOST_WORKERS)
    if workers > 1:
        Practice(run)  # The lakes are built once, before the workers open them.
        with get_context("spawn").Pool(workers) as pool:
            pool.starmap(_write, [(replace(run), missing[worker::workers]) for worker in range(workers)])
    elif missing:
        _write(run, missing)
    return [example for shard in shards for example in starmap(Example, pickle.loads(shard.path.read_bytes()))]


def _write(run: Run, shards: list[_Shard]) -> None:
    practice = Practice(run)
    for path, start, count, unaided in shards:
        made = list(map(tuple, _ask(practice, Random(f"{run.seed} {start}"), count, unaided)))
        path.with_suffix(".draft").write_bytes(pickle.dumps(made))
        path.with_suffix(".draft").replace(path)
        print(f"reader: asked queries {start:,} to {start + count:,}", flush=True)


def _ask(practice: Practice, rng: Random, count: int, unaided: bool) -> Iterator[Example]:
    for cut, lake, hidden in practice.queries(rng, count, unaided):
        candidates = find_candidates(cut.query, lake, practice.models, hidden)
        if not candidates:
            continue
        features, vectors, context = (
            a.astype(np.float16) for a in reader_inputs(cut.query, candidates, practice.models.retriever)
        )
        gaps = [
            (gold, slice(*span))
            for gold, span in zip(cut.gold, pairwise(candidates.starts), strict=True)
            if span[0] < span[1]
        ]
        rng.shuffle(gaps)
        for gold, own in islice(gaps, _GAPS_KEPT):
            right = np.array([key in gold for key in candidates.keys[own].tolist()])
            yield Example(cut.query.task, features[own].copy(), vectors[own].copy(), context, right)
