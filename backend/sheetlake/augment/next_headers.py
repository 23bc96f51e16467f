"""Mentions of the columns that a sheet lacks: the other headers of tables like it."""

from collections.abc import Iterator
from operator import eq

import numpy as np

from ..table.arrays import member, places_in_runs
from ..table.grid import Grid
from ..table.keys import shape
from .align import Aligner, IsReal
from .compare import HEADER_FEATURES, SHARED_HEADER_FEATURES, HeaderMatch, shared_headers
from .mentions import Features, LakeMentions, picked
from .query import Query
from .stack import KeySets, Stack

FEATURES = (
    *HEADER_FEATURES, *SHARED_HEADER_FEATURES,
    "same_opening", "keys_found", "keys_found_count", "values_found", "own_overlap", "place", "after_shared",
    "is_next", "distance", "table_columns", "filled", "row_ratio", "same_shapes", "same_spelling",
    "between_shared", "from_end",
)  # fmt: skip
_MOST_HEADERS, _ALIGNED_TABLES, _COUNTED_ROWS = 30, 3, 50
# A column that has this share of a sheet column's values is that column, under another name.
_SAME_COLUMN = 0.6


class NextHeaders:
    def __init__(self, query: Query, stack: Stack, header: HeaderMatch, is_real: IsReal) -> None:
        self._query, self._sheet, self._stack, self._header = query, query.sheet, stack, header
        self._columns = [query.column, *query.other_columns]
        self._shapes = {c: query.shapes_of(c) for c in sorted(self._columns)[:3]}
        values, aligner = KeySets(list(query.sheet.keys[:, self._columns].T)), Aligner(query, [query.column], is_real)
        self._counts = stack.overlap(values)
        for rank, table in enumerate(stack.tables[:_ALIGNED_TABLES]):
            in_keys = self._counts[0, stack.columns(rank)]
            for (_, theirs), rows in aligner.align(table, {query.column: in_keys}.__getitem__).sure().items():
                in_keys[theirs] = min(in_keys[theirs] + rows, values.sizes[0])
        self._shares = self._counts / values.sizes[:, None]

    def mentions(self) -> Iterator[LakeMentions]:
        stack, is_named = self._stack, self._stack.header_keys != 0
        is_ours = member(stack.header_keys, np.sort(np.array(self._sheet.header_keys, np.uint64))) & is_named
        is_ours[self._renamed()] = True
        columns = np.flatnonzero(is_named & ~is_ours)
        columns = columns[places_in_runs(stack.owners[columns]) < _MOST_HEADERS]
        tables, places = stack.owners[columns], stack.places[columns]
        first = stack.by_table(np.minimum, np.where(is_ours, stack.places, len(is_ours)))[tables]
        last = stack.by_table(np.maximum, np.where(is_ours, stack.places, -1))[tables]
        features = picked(self._table_features(), tables) | {
            "own_overlap": self._shares[:, columns].max(0),
            "place": np.log1p(places) / 2,
            "after_shared": places > last,
            "is_next": places == last + 1,
            "distance": np.log1p(np.abs(places - last)) / 2,
            "filled": self._filled(columns),
            "between_shared": (places > first) & (places < last),
            "from_end": 1 / (stack.widths[tables] - places),
        }
        weights = (0.01 + stack.weights[tables]) * (1 + (places > last)) / np.sqrt(1 + np.abs(places - last))
        gaps, keys = np.zeros_like(columns), stack.header_keys[columns]
        yield LakeMentions(gaps, keys, weights, features, stack.hits, tables, gaps - 1, places)

    def _renamed(self) -> np.ndarray:
        """The columns that hold the words of one of ours, in tables that lack its header."""
        sheet, stack = self._sheet, self._stack
        best, ours = stack.best_columns(self._shares), np.arange(len(self._columns))[:, None]
        headers = np.array([sheet.header_keys[column] for column in self._columns], np.uint64)
        may_be = np.array([bool(sheet.headers[column]) and self._query.is_worded[column] for column in self._columns])
        lacked = may_be[:, None] & ~stack.by_table(np.logical_or, headers[:, None] == stack.header_keys)
        return best[lacked & (self._shares[ours, best] >= _SAME_COLUMN) & (self._counts[ours, best] > 1)]

    def _table_features(self) -> Features:
        sheet, stack, header = self._sheet, self._stack, self._header
        shares, ours, width = stack.by_table(np.maximum, self._shares), set(sheet.headers), len(sheet.headers)
        opening = np.array([sum(map(eq, sheet.header_keys, table.header_keys)) for table in stack.tables])
        return shared_headers(sheet, stack) | header.features(stack.best_columns(header.overall())) | {
            "same_opening": opening / np.minimum(stack.widths, width),
            "keys_found": shares[0],
            "keys_found_count": np.log1p(np.minimum(stack.by_table(np.maximum, self._counts[0]), 30)) / 2,
            "values_found": shares.mean(0),
            "table_columns": np.log(stack.widths) / 2,
            "row_ratio": abs(np.log(np.minimum(stack.heights + 1, 21) / min(len(sheet.rows) + 1, 21))),
            "same_shapes": np.array([self._same_shapes(table) for table in stack.tables]),
            "same_spelling": np.array([len(ours.intersection(table.headers)) for table in stack.tables]) / width,
        }  # fmt: skip

    def _filled(self, columns: np.ndarray) -> np.ndarray:
        heights = np.minimum(self._stack.heights[self._stack.owners[columns]], _COUNTED_ROWS)
        lists, _, cells = self._stack.cells(columns, heights)
        return np.bincount(lists, self._stack.keys.take(cells) != 0, len(columns)) / np.maximum(heights, 1)

    def _same_shapes(self, table: Grid) -> float:
        """Whether the first columns look alike, in the table's columns of the same header or else the same place."""
        alike, rows = 0, table.rows[:2]
        for ours, shapes in self._shapes.items():
            key = self._sheet.header_keys[ours]
            theirs = table.header_keys.index(key) if key in table.header_keys else min(ours, len(table.headers) - 1)
            for row in rows:
                alike += shape(row[theirs]) in shapes
        return alike / (2 * len(self._shapes))
