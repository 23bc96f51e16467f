"""Mentions of the rows that a sheet lacks: other cells of the lake columns that hold its keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..table.arrays import distinct, member, occurrences, places_in_runs, starts_of
from ..table.grid import Grid
from ..table.keys import BLANK, TOTAL_KEYS, salted
from .align import Aligner, IsReal
from .compare import HEADER_FEATURES, SHARED_HEADER_FEATURES, HeaderMatch, shared_headers
from .mentions import Features, LakeMentions, picked
from .query import Query
from .stack import KeySets, Stack

FEATURES = (
    *HEADER_FEATURES, *SHARED_HEADER_FEATURES,
    "keys_found", "keys_found_count", "keys_adjacent", "keys_first", "other_values_found", "same_shape", "after_keys",
    "distance", "is_next", "like_key_rows", "has_pattern", "shares_values", "times_in_column", "column_variety",
    "table_rows", "same_place", "row_place", "same_column", "keys_in_order",
    "row_in_caption",
)  # fmt: skip
_COLUMNS, _ROWS_WITH_KEYS, _ROWS_WITHOUT, _ALIGNED_TABLES = 2, 40, 15, 5
_NO_ROWS = np.array([BLANK, *TOTAL_KEYS], np.uint64)


@dataclass(eq=False)
class RowMentions(LakeMentions):
    """For each table, `sheets` has the sheet with the table's keys for the names that it spells in another way."""

    sheets: list[Grid]


class _Lists(NamedTuple):
    """The columns that may list the sheet's rows, end to end. For each cell: its list, its row, and its key."""

    columns: np.ndarray
    tables: np.ndarray
    heights: np.ndarray
    of_cell: np.ndarray
    rows: np.ndarray
    keys: np.ndarray
    is_ours: np.ndarray


class NextRows:
    def __init__(self, query: Query, stack: Stack, header: HeaderMatch, is_real: IsReal) -> None:
        self._query, self._stack, self._header, keys = query, stack, header, query.sheet.keys
        self._keys, self._others = self._keys_of(query.sheet), keys[:, query.other_columns].ravel()
        self._values, aligner = KeySets([self._keys, self._others]), Aligner(query, [query.column], is_real)
        self._in_keys, self._in_others = stack.overlap(self._values)
        self._sheets = [query.sheet] * len(stack.tables)
        for rank, table in enumerate(stack.tables[:_ALIGNED_TABLES]):
            in_keys = self._in_keys[stack.columns(rank)]
            aligned = aligner.align(table, {query.column: in_keys}.__getitem__)
            for (_, theirs), rows in aligned.sure().items():
                self._sheets[rank], in_keys[theirs] = aligned.sheet, min(in_keys[theirs] + rows, len(self._keys))

    def mentions(self) -> Iterator[LakeMentions]:
        stack, height = self._stack, len(self._query.sheet.rows)
        fit = 3 * self._in_keys / self._values.sizes[0] + self._header.overall()
        lists = self._lists(fit)
        cells, times, variety = self._new_cells(lists)
        numbers, rows, tables = lists.of_cell[cells], lists.rows[cells], lists.tables[lists.of_cell[cells]]
        about, last_rows, ours = self._places_of_ours(lists)
        likeness, about["has_pattern"] = self._likeness(lists, ours)
        like, last = likeness[cells], last_rows[numbers]
        distance = np.log1p(np.minimum(np.abs(rows - last), 300))
        in_caption = np.minimum(stack.count_in_rows(self._query.caption_keys, tables, rows), 2)
        worth = (0.1 + fit[lists.columns]) * (0.02 + stack.weights[lists.tables])
        weights = worth[numbers] * (1 + 2 * like) * (1 + (rows > last)) / (2 + distance) * (1 + in_caption)
        most = np.where(ours > 0, _ROWS_WITH_KEYS, _ROWS_WITHOUT)[numbers]
        kept = np.lexsort((-weights, numbers))[places_in_runs(numbers) < most]
        numbers, rows, tables, last = numbers[kept], rows[kept], tables[kept], last[kept]
        features = picked({**about, **self._list_features(lists, variety)}, numbers) | {
            "after_keys": rows > last,
            "distance": distance[kept] / 2,
            "is_next": rows == last + 1,
            "like_key_rows": like[kept],
            "shares_values": np.log1p(stack.count_in_rows(self._others, tables, rows)),
            "times_in_column": np.log(np.minimum(times[kept], 20)),
            "same_place": rows == height,
            "row_in_caption": in_caption[kept],
            "row_place": np.log1p(np.minimum(rows, 300)) / 3,
        }
        keys, columns = lists.keys[cells[kept]], stack.places[lists.columns][numbers]
        yield RowMentions(0 * rows, keys, weights[kept], features, stack.hits, tables, rows, columns, self._sheets)

    def _keys_of(self, sheet: Grid) -> np.ndarray:
        return distinct(sheet.keys[self._query.examples, self._query.column])

    def _lists(self, fit: np.ndarray) -> _Lists:
        """Of each table the column that fits best, and the next one if it has some of our keys."""
        stack = self._stack
        ranked = np.lexsort((-fit, stack.owners))
        columns = ranked[(stack.places == 0) | ((stack.places < _COLUMNS) & (self._in_keys[ranked] > 0))]
        tables = stack.owners[columns]
        of_cell, rows, cells = stack.cells(columns, heights := stack.heights[tables])
        is_ours = member(keys := stack.keys.take(cells), self._keys)
        for rank, sheet in enumerate(self._sheets[:_ALIGNED_TABLES]):
            if sheet is not self._query.sheet:
                own = slice(*of_cell.searchsorted(tables.searchsorted((rank, rank + 1))))
                is_ours[own] = member(keys[own], self._keys_of(sheet))
        return _Lists(columns, tables, heights, of_cell, rows, keys, is_ours)

    def _new_cells(self, lists: _Lists) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """In each list, the first cell of each key that the sheet lacks, and its count. Also counts the list's keys."""
        cells, times = occurrences(salted(lists.of_cell, lists.keys))
        is_lacked = ~lists.is_ours[cells] & ~member(lists.keys[cells], distinct(np.append(self._keys, _NO_ROWS)))
        variety = np.bincount(lists.of_cell[cells], minlength=len(lists.columns))
        return cells[is_lacked], times[cells[is_lacked]], variety

    def _places_of_ours(self, lists: _Lists) -> tuple[dict[str, np.ndarray], np.ndarray, np.ndarray]:
        """For each list: features of where the sheet's keys stand in it, the last of their rows, and their count."""
        query, cells = self._query, np.flatnonzero(lists.is_ours)
        counts = np.bincount(lists.of_cell[cells], minlength=len(lists.columns))
        rows, keys, starts = np.append(lists.rows[cells], 0), np.append(lists.keys[cells], _NO_ROWS), starts_of(counts)
        first, last = rows[starts], rows[starts + counts - 1]
        leading = np.array([sheet.keys[query.examples[:1], query.column].sum() for sheet in self._sheets], np.uint64)
        features = {
            "keys_adjacent": (counts > 1) & (last - first < counts),
            "keys_first": (counts > 0) & (first == 0),
            "keys_in_order": (counts > 1) & (keys[starts] == leading[lists.tables]),
        }
        return features, np.where(counts > 0, last, len(query.sheet.rows) - 1), counts

    def _likeness(self, lists: _Lists, ours: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where the sheet's rows all agree in the table, as in their region, rows that agree too belong with them."""
        likeness, has_pattern, starts = np.zeros(len(lists.keys)), np.zeros(len(ours), bool), starts_of(lists.heights)
        for number in np.flatnonzero(ours > 1).tolist():
            keys = self._stack.tables[lists.tables[number]].keys
            own = slice(starts[number], starts[number] + len(keys))
            rows = keys[lists.is_ours[own]]
            if len(pattern := (rows == rows[0]).all(0).nonzero()[0]):
                likeness[own], has_pattern[number] = (keys[:, pattern] == rows[0, pattern]).sum(1) / len(pattern), True
        return likeness, has_pattern

    def _list_features(self, lists: _Lists, variety: np.ndarray) -> Features:
        query, stack, sizes = self._query, self._stack, self._values.sizes
        in_keys, places = self._in_keys[lists.columns], stack.places[lists.columns]
        columns = zip(lists.tables.tolist(), places.tolist(), strict=True)
        return picked(shared_headers(query.sheet, stack), lists.tables) | self._header.features(lists.columns) | {
            "keys_found": in_keys / sizes[0],
            "keys_found_count": np.log1p(np.minimum(in_keys, 8)),
            "other_values_found": np.minimum(stack.by_table(np.add, self._in_others) / sizes[1], 1)[lists.tables],
            "same_shape": np.array([query.shape_share(stack.tables[table], column) for table, column in columns]),
            "column_variety": variety / np.maximum(lists.heights, 1),
            "table_rows": np.log1p(np.minimum(lists.heights, 300)) / 3,
            "same_column": places == query.column,
        }  # fmt: skip
