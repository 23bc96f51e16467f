"""Find the lake tables that may answer a query, by words, exact values and meaning together."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..lake.index import Index
from ..lake.lake import Lake
from ..lake.lake_table import LakeTable
from ..lake.postings import Lists
from ..lake.term_search import TermSearch
from ..models.bundle import Models
from ..table.arrays import distinct, member, softmax, top
from .query import TERM_GROUPS, Query

SIGNALS = (
    *(f"{group}_share" for group in TERM_GROUPS),
    *(f"{group}_rarity" for group in TERM_GROUPS),
    "cosine",
    "size",
)
_MOST_TABLES = {"rows": 48, "headers": 36, "cells": 40}
# The answers to a column of gaps may be spread over many tables. More than these do not help with a few gaps.
_TABLES_FOR_FEW_GAPS = 20
_BY_WORDS, _BY_JOIN, _BY_MEANING = 100, 60, 80
_HEADERS, _KEYS, _TARGET, _EXAMPLES = map(TERM_GROUPS.index, ("headers", "keys", "target", "examples"))
_NAMED = {"headers": _HEADERS, "rows": _KEYS, "cells": _TARGET}


class Pool(NamedTuple):
    """Tables that one of the searches found, with their SIGNALS.

    `hidden` and `alike` are places in the whole index. Alike tables have all that the query names.
    """

    places: np.ndarray
    signals: np.ndarray
    hidden: np.ndarray
    alike: np.ndarray


@dataclass(eq=False)
class Hit:
    """`weight` is the table's share of the retrieval scores, and `place` its place in the index."""

    table: LakeTable
    rank: int
    score: float
    weight: float
    signals: np.ndarray
    place: int
    is_chosen: bool


@dataclass
class Retrieval:
    """The best tables first, and what the rest of the lake can say about a term."""

    hits: list[Hit]
    index: Index
    pool: Pool

    def holders(self, lists: Lists) -> np.ndarray:
        """For each term, how many of the tables that are not hidden hold it."""
        return np.maximum(self.index.frequency(lists) - self.index.holders(lists, self.pool.hidden), 0)


def word_scores(totals: np.ndarray, rarity: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """BM25-like: no group of terms drowns the others, and a huge table pays for matching by chance."""
    return (1 / np.sqrt(totals + 1)) @ rarity / (1 + 0.1 * np.log1p(sizes.astype(np.float32) / 200))


def gather(query: Query, index: Index, vector: np.ndarray, hidden_ids: Collection[int]) -> Pool:
    groups, hidden = query.term_groups(), index.places_of(hidden_ids)
    search = TermSearch(index, groups, hidden)
    alike = index.having_all(groups[_NAMED[query.task]])
    alike, by_words = alike[~member(alike, hidden)], partial(word_scores, search.totals)
    found = [search.best([(by_words, _BY_WORDS), (_joinable, _BY_JOIN)], alike), index.nearest(vector, _BY_MEANING)]
    if len(chosen := index.places_of(query.chosen)):
        found.append(chosen[top(by_words(search.rarity(chosen), index.sizes[chosen]) + 1, _BY_JOIN)])
    places = distinct(np.concatenate(found))
    rarity = search.rarity(places := places[~member(places, hidden)])
    signals = [
        rarity / np.maximum(search.totals, 1)[:, None],
        np.log1p(rarity) / 3,
        index.similarity(vector, places),
        np.log1p(index.sizes[places]) / 5,
    ]
    return Pool(places, np.vstack(signals).T.astype(np.float32), hidden, alike)


def retrieve(query: Query, lake: Lake, models: Models, hidden: Collection[int]) -> Retrieval:
    """Copies of a table count once, under the shortest name. Tables that the user chose come first."""
    index = lake.index()
    pool = gather(query, index, models.query.encode([query.passage()], query.task)[0], hidden)
    if not len(pool.places):
        return Retrieval([], index, pool)
    scores, ids = models.fusion.scores(pool.signals, query.task), index.table_ids[pool.places].tolist()
    scores -= scores.max()
    weights, chosen = softmax(scores), np.array([table_id in query.chosen for table_id in ids])
    most = _TABLES_FOR_FEW_GAPS if query.gaps and query.may_guess else _MOST_TABLES[query.task]
    hits: dict[int, Hit] = {}
    with lake.store.reading():  # Each statement would otherwise take the file's lock anew.
        for n in np.lexsort((-scores, ~chosen)).tolist():
            if not (table := lake.table(ids[n])):
                continue
            if twin := hits.get(table.digest):
                if len(table.source) < len(twin.table.source) and chosen[n] == twin.is_chosen and not table.is_starter:
                    twin.table = table
            elif len(hits) < most:
                own = scores.item(n), weights.item(n), pool.signals[n], pool.places.item(n), chosen.item(n)
                hits[table.digest] = Hit(table, len(hits), *own)
            else:
                break
    return Retrieval(list(hits.values()), index, pool)


def _joinable(rarity: np.ndarray, _sizes: np.ndarray) -> np.ndarray:
    """Hundreds of tables share the same keys. Only the header or an example tells them apart."""
    return np.sqrt(rarity[_KEYS] + 2) * (rarity[_TARGET] + rarity[_EXAMPLES])
