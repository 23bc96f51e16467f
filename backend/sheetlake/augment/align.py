"""Give a sheet's loosely typed keys the keys of the lake cells that they mean, so that a plain join finds them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from itertools import islice

import numpy as np

from ..lake.lake import LakeTable
from ..table.arrays import member
from ..table.grid import Grid, spread
from ..table.names import Match, Way, is_name
from .query import Query

# Whether a word is too well known, or its cell's key too well attested in the lake, to be a typo.
IsReal = Callable[[int, str], bool]
_MOST_OURS, _MOST_THEIRS, _PROBED = 3, 4, 12


@dataclass
class Aligned:
    """`sheet` has the table's keys where a match is sure, and `ways` says how each was made, by row and column.

    `doubtful` lists, for a pair of columns, the other matches as a row of the sheet and one of the table.
    """

    sheet: Grid
    ways: np.ndarray | None = None
    doubtful: dict[tuple[int, int], list[tuple[int, Match]]] = field(default_factory=dict)
    # For a pair of columns, the rows of the sheet that matched loosely in any way.
    rows: dict[tuple[int, int], list[int]] = field(default_factory=dict)

    def sure(self) -> dict[tuple[int, int], int]:
        """For a pair of columns, how many rows were given another key."""
        return {pair: len(rows) - len(self.doubtful.get(pair, [])) for pair, rows in self.rows.items()}


class Aligner:
    def __init__(self, query: Query, columns: Iterable[int], is_real: IsReal) -> None:
        self._sheet, self._is_real = query.sheet, cache(is_real)
        self._names = cache(Grid.names)
        self._asked = np.array(query.gaps or range(len(query.sheet.rows)), int)
        kinds = ((column, _kind(query.sheet, column)) for column in columns)
        self._kinds = dict([(column, kind) for column, kind in kinds if kind][:_MOST_OURS])

    def align(self, table: LakeTable, overlap: Callable[[int], np.ndarray]) -> Aligned:
        """`overlap` counts the keys that one of our columns shares with each of the table's."""
        aligned = Aligned(self._sheet)
        for ours in self._kinds:
            theirs = self._counterpart(table, ours, overlap(ours))
            if theirs is None:
                continue
            rows = self._unmatched(table, ours, theirs, np.arange(len(self._sheet.rows)))
            found = list(self._matches(table, ours, theirs, rows))
            if not found:
                continue
            if aligned.ways is None:
                aligned.sheet = replace(self._sheet, keys=self._sheet.keys.copy())
                aligned.ways = np.zeros(self._sheet.keys.shape, np.uint8)
            aligned.rows[ours, theirs] = [row for row, _ in found]
            for row, match in found:
                if Way.DOUBT in match.way:
                    aligned.doubtful.setdefault((ours, theirs), []).append((row, match))
                else:
                    aligned.sheet.keys[row, ours], aligned.ways[row, ours] = table.keys[match.row, theirs], match.way
        return aligned

    def _counterpart(self, table: LakeTable, ours: int, overlap: np.ndarray) -> int | None:
        """The table's column that holds some of the names that are asked about, exactly or loosely."""
        if overlap.any() and len(self._asked) > 1:
            return int(overlap.argmax())
        header = self._sheet.header_keys[ours]
        if overlap.any() or (header and header in table.header_keys):
            choices = [int(overlap.argmax()) if overlap.any() else table.header_keys.index(header)]
        else:
            alike = (c for c in range(len(table.headers)) if _kind(table, c) == self._kinds[ours])
            choices = list(islice(alike, _MOST_THEIRS))
        probed = np.array(spread(self._asked, _PROBED), int)
        counts = {}
        for theirs in choices:
            unmatched = self._unmatched(table, ours, theirs, probed)
            loose = sum(2 - (Way.DOUBT in own.way) for _, own in self._matches(table, ours, theirs, unmatched))
            counts[theirs] = loose + bool(overlap.any() and len(unmatched) < len(probed))
        return max((theirs for theirs in counts if counts[theirs]), key=counts.__getitem__, default=None)

    def _unmatched(self, table: LakeTable, ours: int, theirs: int, rows: np.ndarray) -> list[int]:
        keys = self._sheet.keys[rows, ours]
        return rows[(keys != 0) & ~member(keys, np.sort(table.keys[:, theirs]))].tolist()

    def _matches(self, table: LakeTable, ours: int, theirs: int, rows: list[int]) -> Iterable[tuple[int, Match]]:
        known: dict[str, list[Match]] = {}
        for row in rows:
            if (text := self._sheet.rows[row][ours]) not in known:
                is_real = partial(self._is_real, int(self._sheet.keys[row, ours]))
                known[text] = self._names(table, theirs).match(text, is_real)
            for match in known[text]:
                yield row, match


def _kind(grid: Grid, column: int) -> str:
    """Only names, and numbers that may have lost their zeros, can match loosely."""
    cells = grid.sample(column, 4)
    return "names" if any(map(is_name, cells)) else "digits" if cells and "".join(cells).isdigit() else ""
