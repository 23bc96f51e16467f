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

from sheetlake.augment.cross_reader import cross_inputs
from sheetlake.augment.reader import FEATURES, reader_inputs
from sheetlake.augment.search import Search, search
from sheetlake.lake.derive import recipe
from sheetlake.models.bundle import Models
from sheetlake.models.pieces import WordPieces
from sheetlake.table.keys import fold, hash_text

from ..bert import word_pieces_of
from ..corpus import Source
from ..plan import Run
from ..practice import Practice

_SHARD = 5000
_GAPS_KEPT = 3
# Each worker holds the corpus and a lake, which take about 3 GB.
_MOST_WORKERS = 4
_PER_HELD_OUT, _PER_DRILL = 8, 6


class Example(NamedTuple):
    """One gap, or one query for rows or headers: the reader's inputs, and which candidates are right.

    `as_spelled` is where a new row or header is right to the letter. It is None if the sheet's source is in the lake.
    """

    task: str
    inputs: dict[str, np.ndarray]
    right: np.ndarray
    as_spelled: np.ndarray | None = None


class _Shard(NamedTuple):
    path: Path
    start: int
    size: int
    share: str


def examples(run: Run, tokenizer: str | None) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and those from held-out pages.

    They are made in shards, side by side, and kept: this takes longer than the training does.
    """
    made_by = hash_text(f"{recipe(Models(run.models).retriever)} {FEATURES} {tokenizer} {run.seed}")
    queries = run.preset.reader.queries
    counts = {"held out": queries // _PER_HELD_OUT, "reader": queries, "drills": queries // _PER_DRILL}
    shards = [
        _Shard(run.out / f"{share[:4]}-{made_by:x}-{start}-{size}.pickle", start, size, share)
        for share, count in counts.items()
        for start in range(0, count, _SHARD)
        for size in [min(_SHARD, count - start)]
    ]
    missing = [shard for shard in shards if not shard.path.exists()]
    workers = min(sum(shard.size for shard in missing) // _SHARD, os.cpu_count() or 1, _MOST_WORKERS)
    if workers > 1:
        Practice(run)  # The lakes are built once, before the workers open them.
        with get_context("spawn").Pool(workers) as pool:
            pool.starmap(_write, [(replace(run), tokenizer, missing[worker::workers]) for worker in range(workers)])
    elif missing:
        _write(run, tokenizer, missing)
    held_out, learnt, drills = (
        [example for s in shards if s.share == share for example in starmap(Example, pickle.loads(s.path.read_bytes()))]
        for share in counts
    )
    return learnt + drills, held_out


def _write(run: Run, tokenizer: str | None, shards: list[_Shard]) -> None:
    practice, pieces = Practice(run), word_pieces_of(tokenizer) if tokenizer else None
    for path, start, count, share in shards:
        made = list(map(tuple, _ask(practice, pieces, Random(f"{run.seed} {share} {start}"), count, share)))
        path.with_suffix(".draft").write_bytes(pickle.dumps(made))
        path.with_suffix(".draft").replace(path)
        print(f"{share}: asked queries {start:,} to {start + count:,}", flush=True)


def _ask(practice: Practice, pieces: WordPieces | None, rng: Random, count: int, share: str) -> Iterator[Example]:
    for cut, lake, hidden in practice.queries(rng, count, share):
        if not (found := search(cut.query, lake, practice.models, hidden)):
            continue
        candidates = found.candidates
        gaps = list(cross_inputs(cut.query, candidates, pieces) if pieces else _feature_inputs(found, practice.models))
        rng.shuffle(gaps)
        for gap, inputs in islice(gaps, _GAPS_KEPT):
            keys = candidates.keys[candidates.starts[gap] : candidates.starts[gap + 1]]
            right = np.array([key in cut.gold[gap] for key in keys.tolist()])
            is_hard = cut.hide_source and cut.query.task != "cells"
            yield Example(cut.query.task, inputs, right, right & _spelled_alike(found, cut.source) if is_hard else None)


def _spelled_alike(found: Search, source: Source) -> np.ndarray:
    spellings = {fold(text) for row in [source.headers, *source.rows] for text in row}
    return np.array([fold(text) in spellings for text in found.candidates.texts])


def _feature_inputs(found: Search, models: Models) -> Iterator[tuple[int, dict[str, np.ndarray]]]:
    inputs = reader_inputs(found, models.retriever)
    for gap, (start, end) in enumerate(pairwise(found.candidates.starts)):
        if start < end:
            own = {
                "features": inputs.features[start:end],
                "vectors": inputs.vectors[start:end],
                "context": inputs.context,
                "mentions": inputs.mentions_of(np.arange(start, end)),
            }
            yield (
                gap,
                {name: array.astype(np.float16) for name, array in own.items()} | {"counts": inputs.counts[start:end]},
            )
