"""Give a sheet's loosely typed keys the keys of the lake cells that they mean, so that a plain join finds them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import islice

import numpy as np

from ..lake.lake_table import LakeTable
from ..table.arrays import expand_ranges, member, starts_of
from ..table.grid import Grid, spread
from ..table.name_words import telling_words
from ..table.names import NOTHING, Found
from .query import Query

# For the keys of some cells and a word of each: whether it is too well attested in the lake, or known, to be a typo.
IsReal = Callable[[np.ndarray, list[str]], np.ndarray]
_MOST_OURS, _MOST_THEIRS, _PROBED = 3, 4, 12


@dataclass
class Aligned:
    """`sheet` has the table's keys where a match is sure, and `ways` says how each was made, by row and column.

    `doubtful` has, for a pair of columns, the other matches of the sheet's rows.
    """

    sheet: Grid
    ways: np.ndarray | None = None
    doubtful: dict[tuple[int, int], Found] = field(default_factory=dict)
    # For a pair of columns, the rows of the sheet that matched loosely in any way.
    rows: dict[tuple[int, int], list[int]] = field(default_factory=dict)

    def sure(self) -> dict[tuple[int, int], int]:
        """For a pair of columns, how many rows were given another key."""
        return {pair: len(rows) - len(self.doubtful[pair].rows) for pair, rows in self.rows.items()}


class Aligner:
    def __init__(self, query: Query, columns: Iterable[int], is_real: IsReal) -> None:
        self._sheet, self._is_real = query.sheet, is_real
        self._names = cache(Grid.names)
        self._probed = np.array(spread(query.gaps or range(len(query.sheet.rows)), _PROBED), int)
        kinds = ((column, _kind(query.sheet, column)) for column in columns)
        self._kinds = dict([(column, kind) for column, kind in kinds if kind][:_MOST_OURS])

    def align(self, table: LakeTable, overlap: Callable[[int], np.ndarray]) -> Aligned:
        """`overlap` counts the keys that one of our columns shares with each of the table's."""
        aligned = Aligned(self._sheet)
        for ours in self._kinds:
            theirs = self._counterpart(table, ours, overlap(ours))
            if theirs is None:
                continue
            found = self._matches(table, ours, theirs, np.arange(len(self._sheet.rows)))
            if not len(found.rows):
                continue
            if aligned.ways is None:
                aligned.sheet = replace(self._sheet, keys=self._sheet.keys.copy())
                aligned.ways = np.zeros(self._sheet.keys.shape, np.uint8)
            aligned.rows[ours, theirs] = found.asked.tolist()
            aligned.doubtful[ours, theirs] = found.take(~found.is_sure)
            rows, their_rows, ways = found.take(found.is_sure)
            aligned.sheet.keys[rows, ours], aligned.ways[rows, ours] = table.keys[their_rows, theirs], ways
        return aligned

    def _counterpart(self, table: LakeTable, ours: int, overlap: np.ndarray) -> int | None:
        """The table's column that holds some of the names that are asked about, exactly or loosely."""
        is_shared = overlap.any()
        if is_shared and len(self._probed) > 1:
            return int(overlap.argmax())
        header = self._sheet.header_keys[ours]
        if is_shared or (header and header in table.header_keys):
            choices = [int(overlap.argmax()) if is_shared else table.header_keys.index(header)]
        else:
            alike = (c for c in range(len(table.headers)) if _kind(table, c) == self._kinds[ours])
            choices = list(islice(alike, _MOST_THEIRS))
        counts: dict[int, int] = {}
        for theirs in choices:
            found = self._matches(table, ours, theirs, self._probed)
            counts[theirs] = len(found.rows) + int(np.count_nonzero(found.is_sure))
            if is_shared:
                counts[theirs] += len(self._unmatched(table, ours, theirs, self._probed)) < len(self._probed)
        return max((theirs for theirs in counts if counts[theirs]), key=counts.__getitem__, default=None)

    def _unmatched(self, table: LakeTable, ours: int, theirs: int, rows: np.ndarray) -> np.ndarray:
        keys = self._sheet.keys[rows, ours]
        return rows[(keys != 0) & ~member(keys, table.sorted_keys(theirs))]

    def _matches(self, table: LakeTable, ours: int, theirs: int, rows: np.ndarray) -> Found:
        """Of those among these rows that equal no cell. A text that several have is matched once."""
        if not len(rows := self._unmatched(table, ours, theirs, rows)):
            return NOTHING
        cells, texts = self._sheet.rows, dict[str, int]()
        places = np.array([texts.setdefault(cells[row][ours], len(texts)) for row in rows.tolist()])
        keys = np.empty(len(texts), np.uint64)
        keys[places] = self._sheet.keys[rows, ours]
        found = self._names(table, theirs).match(list(texts), lambda asked, words: self._is_real(keys[asked], words))
        if not len(found.rows):
            return NOTHING
        counts = np.bincount(found.asked, minlength=len(texts))
        own = expand_ranges(starts_of(counts)[places], counts[places])
        return Found(rows.repeat(counts[places]), found.rows[own], found.ways[own])


def _kind(grid: Grid, column: int) -> str:
    """Only names, and numbers that may have lost their zeros, can match loosely."""
    cells = grid.sample(column, 4)
    return "names" if any(map(telling_words, cells)) else "digits" if cells and "".join(cells).isdigit() else ""
