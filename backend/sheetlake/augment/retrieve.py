"""Find the lake tables that may answer a query, by words, exact values and meaning together."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..lake.index import Index
from ..lake.lake import Lake, LakeTable
from ..models.bundle import Models
from ..table.arrays import member, softmax, top
from .query import TERM_GROUPS, Query

SIGNALS = (
    *(f"{group}_share" for group in TERM_GROUPS),
    *(f"{group}_rarity" for group in TERM_GROUPS),
    "cosine",
    "size",
)
MOST_TABLES = {"rows": 40, "headers": 30, "cells": 40}
_BY_WORDS, _BY_JOIN, _BY_MEANING = 150, 80, 150
_KEYS, _TARGET, _EXAMPLES = map(TERM_GROUPS.index, ("keys", "target", "examples"))


class Pool(NamedTuple):
    """Tables that one of the searches found, with their SIGNALS."""

    table_ids: np.ndarray
    signals: np.ndarray


@dataclass(eq=False)
class Hit:
    """`weight` is the table's share of the retrieval scores."""

    table: LakeTable
    rank: int
    score: float
    weight: float
    signals: np.ndarray


def word_scores(rarity: np.ndarray, totals: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """BM25-like: no group of terms drowns the others, and a huge table pays for matching by chance."""
    return (1 / np.sqrt(totals + 1)) @ rarity / (1 + 0.1 * np.log1p(sizes / 200))


def gather(query: Query, index: Index, vector: np.ndarray, hidden: Collection[int]) -> Pool:
    rarity, totals = index.match(query.term_groups())
    visible = index.live & ~member(index.table_ids, np.sort(np.fromiter(hidden, np.int64))) if hidden else index.live
    # Hundreds of tables share the same keys. Only the header or an example tells them apart.
    joinable = np.sqrt(rarity[_KEYS]) * (rarity[_TARGET] + rarity[_EXAMPLES])
    nearest = index.nearest(vector, _BY_MEANING)
    by_words = top(word_scores(rarity, totals, index.sizes) * visible, _BY_WORDS)
    places = np.unique(np.concatenate([by_words, top(joinable * visible, _BY_JOIN), nearest[visible[nearest]]]))
    found = rarity[:, places]
    signals = [
        found / np.maximum(totals, 1)[:, None],
        np.log1p(found) / 3,
        index.similarity(vector, places),
        np.log1p(index.sizes[places]) / 5,
    ]
    return Pool(index.table_ids[places], np.vstack(signals).T.astype(np.float32))


def retrieve(query: Query, lake: Lake, models: Models, hidden: Collection[int]) -> list[Hit]:
    """The best tables first. Copies of a table count once."""
    vector = models.retriever.encode([query.passage()], query.task)[0]
    pool = gather(query, lake.index(), vector, hidden)
    if not len(pool.table_ids):
        return []
    scores = models.fusion.scores(pool.signals, query.task)
    weights = softmax(scores)
    hits: dict[tuple[int, ...], Hit] = {}
    for place in np.argsort(-scores, kind="stable"):
        table = lake.table(int(pool.table_ids[place]))
        if table and table.digest not in hits:
            score = float(scores[place] - scores.max())
            hits[table.digest] = Hit(table, len(hits), score, float(weights[place]), pool.signals[place])
            if len(hits) == MOST_TABLES[query.task]:
                break
    return list(hits.values())
