"""Mentions for a column of gaps: choose the tables to join, and their columns to copy from."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np

from ..table.arrays import expand_ranges, occurrences, places_in_runs, starts_of
from ..table.grid import Grid
from ..table.keys import salted
from . import joined
from .align import IsReal
from .anchors import Anchors
from .compare import HEADER_FEATURES, SHARED_HEADER_FEATURES, HeaderMatch, shared_headers
from .join import Joins
from .join_mentions import SAME_HEADER, JoinMentions
from .joined import JoinedColumns
from .mentions import Features, LakeMentions, picked
from .query import Query
from .stack import Stack

FEATURES = (
    *HEADER_FEATURES, *SHARED_HEADER_FEATURES, *joined.FEATURES,
    "column_overlap", "column_overlap_count", "same_shape", "table_rows", "key_is_text", "target_behind",
    "target_is_best", "unjoined",
)  # fmt: skip

_TARGETS, _UNJOINED_TABLES, _UNJOINED_VALUES = 2, 12, 8
_RELATED = 0.25
# Loose matching costs more than a join, so only a few tables get it, whose header or values fit well.
# With many examples, the right table is among the first. With few, any table that holds them all may be.
_FEW_EXAMPLES = 3
_ALIGNED_TABLES, _ALIGNED_GIVEN_EXAMPLES, _WORTH_ALIGNING = 10, 3, 0.6


class Lookups:
    def __init__(self, query: Query, stack: Stack, header: HeaderMatch, is_real: IsReal) -> None:
        self._query, self._stack, self._header, self._anchors = query, stack, header, Anchors(query, stack, is_real)
        self._likeness = header.overall() + self._anchors.example_share
        self._shared, self._shape_share = shared_headers(query.sheet, stack), cache(query.shape_share)

    def mentions(self) -> Iterator[LakeMentions]:
        related = self._related()
        found = [own for joins in self._anchors.joins(related) for own in self._joined(joins)]
        yield from found
        # A table that answers by key has nothing to say through its other rows.
        answering = {own.hit.rank for own in found if own.is_confirmed}
        tables = [rank for rank in related if rank < _UNJOINED_TABLES and rank not in answering]
        if tables and self._query.may_guess and len(self._query.examples):
            yield from self._unjoined(np.array(tables))

    def _related(self) -> dict[int, bool]:
        """The tables that have a column like ours, and for each whether its names may match loosely."""
        stack, examples = self._stack, len(self._query.examples)
        best = stack.by_table(np.maximum, self._likeness) * (stack.heights > 0)
        is_loose = best >= _WORTH_ALIGNING
        is_loose &= is_loose.cumsum() <= (_ALIGNED_GIVEN_EXAMPLES if examples > _FEW_EXAMPLES else _ALIGNED_TABLES)
        if 1 < examples <= _FEW_EXAMPLES:
            is_loose |= stack.by_table(np.maximum, self._anchors.in_examples) == examples
        return {rank: is_loose.item(rank) for rank in np.flatnonzero(best >= _RELATED).tolist()}

    def _joined(self, joins: Joins) -> Iterator[JoinMentions]:
        stack, query, widths = self._stack, self._query, self._stack.widths[joins.tables]
        numbers, starts = np.arange(len(widths)).repeat(widths), starts_of(widths)
        columns = expand_ranges(stack.first_columns[joins.tables], widths)
        agreement = joins.agreement(numbers, np.full(len(numbers), query.column), stack.places[columns])
        fit = self._likeness[columns] + 3 * agreement
        fit[starts + joins.their_anchors] = 0
        fit[[starts[number] + column for number, column in self._spoken_for(joins)]] = 0
        best = np.maximum.reduceat(fit, starts)[numbers]
        chosen = np.lexsort((-fit, numbers))[stack.places[columns] < _TARGETS]
        chosen = chosen[fit[chosen] >= np.maximum(_RELATED, best[chosen] / 2)]
        if not len(chosen):
            return
        is_best = (fit == best) & (np.add.reduceat(fit == best, starts, dtype=int) == 1)[numbers]
        numbers, columns = numbers[chosen], columns[chosen]
        features = {
            **self._describe(columns),
            "key_is_text": np.array([query.is_worded[column] for column in joins.our_anchors[numbers].tolist()]),
            "target_behind": (best - fit)[chosen],
            "target_is_best": is_best[chosen],
        }
        named = np.where(self._header.same[columns], SAME_HEADER, self._header.contained[columns]).astype(int)
        yield from JoinedColumns(joins, numbers, stack.places[columns]).mentions(features, named)

    def _spoken_for(self, joins: Joins) -> Iterator[tuple[int, int]]:
        """Each join's columns that stand for our others: with "Price" in both, that is no source for "Sale price".

        Repeated headers match in their order. Examples may show otherwise, unless both repeat ours equally often.
        """
        sheet, has_examples = self._query.sheet, bool(len(self._query.examples))
        others = _numbered(sheet)
        key, _ = others.pop(self._query.column)
        spoken_for = {own for own in others if own[0] and (own[0] == key or not has_examples)}
        for number, join in enumerate(joins.each if spoken_for else ()):
            table = self._stack.tables[join.table]
            if not has_examples or sheet.header_keys.count(key) == table.header_keys.count(key):
                yield from ((number, column) for column, own in enumerate(_numbered(table)) if own in spoken_for)

    def _describe(self, columns: np.ndarray) -> Features:
        stack, tables = self._stack, self._stack.owners[columns]
        places = zip(tables.tolist(), stack.places[columns].tolist(), strict=True)
        return {
            **picked(self._shared, tables),
            **self._header.features(columns),
            "table_rows": np.log1p(np.minimum(stack.heights[tables], 300)) / 3,
            "column_overlap": self._anchors.example_share[columns],
            "column_overlap_count": joined.capped_log(self._anchors.in_examples[columns]),
            "same_shape": np.array([self._shape_share(stack.tables[table], place) for table, place in places]),
        }

    def _unjoined(self, tables: np.ndarray) -> Iterator[LakeMentions]:
        """Of each table's column that is most like ours: the commonest values, and the one in the gap's own row."""
        stack, heights = self._stack, self._stack.heights[tables]
        columns = stack.best_columns(self._likeness)[tables]
        lists, rows, cells = stack.cells(columns, heights)
        firsts, times = occurrences(salted(lists, keys := stack.keys.take(cells)))
        ranked = firsts[np.argsort(lists[firsts] * len(keys) - times[firsts], kind="stable")]
        common, about = ranked[places_in_runs(lists[ranked]) < _UNJOINED_VALUES], self._describe(columns)
        for number, gap in enumerate(self._query.gaps):
            beside, keys_beside = np.flatnonzero(rows == gap), np.zeros(len(tables), np.uint64)
            keys_beside[lists[beside]] = keys[beside]
            own = np.append(common[keys[common] != keys_beside[lists[common]]], beside)
            own = np.sort(own[keys[own] != 0])
            frequency, is_beside, ranks = times[own] / heights[lists[own]], rows[own] == gap, tables[lists[own]]
            weights = self._likeness[columns[lists[own]]] * stack.weights[ranks] * (frequency + 0.2 * is_beside)
            features = picked(about, lists[own]) | {"unjoined": 1, "frequency": frequency, "same_place": is_beside}
            gaps, places = np.full(len(own), number), stack.places[columns[lists[own]]]
            yield LakeMentions(gaps, keys[own], weights, features, stack.hits, ranks, rows[own], places)


def _numbered(grid: Grid) -> list[tuple[int, int]]:
    """The key of each header, and how often that has come so far."""
    seen: Counter[int] = Counter()
    numbered = []
    for key in grid.header_keys:
        seen[key] += 1
        numbered.append((key, seen[key]))
    return numbered
