"""The retrieved tables side by side. They are small and many, so an array step is taken once for them all."""

from collections.abc import Sequence

import numpy as np

from ..table.arrays import distinct, expand_ranges, starts_of
from .retrieve import Hit


class KeySets:
    """Some sets of keys, such as the columns of a sheet, ready to be sought in many cells."""

    def __init__(self, groups: Sequence[np.ndarray]) -> None:
        self._keys = distinct(np.concatenate([*groups, np.zeros(1, np.uint64)]))
        self.members = np.zeros((len(self._keys), len(groups)), bool)
        for number, keys in enumerate(groups):
            self.members[self._keys.searchsorted(keys), number] = True
        self.members[0] = False  # The blank.
        self.sizes = np.maximum(self.members.sum(0), 1)

    def find(self, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The places of the keys that are in some set, and for each its row of `members`."""
        # A look at the low bits of a key rules out most, far faster than a search does.
        low_bits = np.zeros(2**16, bool)
        low_bits[self._keys[1:].astype(np.uint16)] = True
        places = np.flatnonzero(low_bits.take(keys.astype(np.uint16)))
        rows = self._keys.searchsorted(keys := keys.take(places))
        is_held = self._keys.take(rows, mode="clip") == keys
        return places[is_held], rows[is_held]


class Stack:
    """Columns and cells are numbered through all the tables, and a table by its rank. There is at least one.

    For each column, `owners` has its table and `places` its place in that.
    """

    def __init__(self, hits: Sequence[Hit]) -> None:
        self.hits, self.tables = hits, [hit.table for hit in hits]
        self.heights, self.widths = np.array([table.keys.shape for table in self.tables]).T
        self.first_columns, self.first_cells = starts_of(self.widths), starts_of(self.heights * self.widths)
        self.owners = np.arange(len(hits)).repeat(self.widths)
        self.places = np.arange(len(self.owners)) - self.first_columns[self.owners]
        self.weights = np.array([hit.weight for hit in hits])
        self.header_keys = np.array([key for table in self.tables for key in table.header_keys], np.uint64)
        self.keys = np.concatenate([table.keys for table in self.tables], axis=None)

    def columns(self, table: int) -> slice:
        first = self.first_columns.item(table)
        return slice(first, first + self.widths.item(table))

    def by_table(self, step: np.ufunc, values: np.ndarray) -> np.ndarray:
        """Reduce the last axis, which has a value for each column, to one for each table."""
        return step.reduceat(values, self.first_columns, axis=-1)

    def best_columns(self, values: np.ndarray) -> np.ndarray:
        """For each table, the first column with its highest value."""
        is_best = values == self.by_table(np.maximum, values)[..., self.owners]
        return self.by_table(np.minimum, np.where(is_best, np.arange(len(self.owners)), len(self.owners)))

    def cells(self, columns: np.ndarray, heights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """So many cells from the top of each column: which of the columns each is in, its row, and its number."""
        lists, tables = np.arange(len(columns)).repeat(heights), self.owners[columns]
        rows, tops = expand_ranges(np.zeros_like(heights), heights), self.first_cells[tables] + self.places[columns]
        return lists, rows, tops.take(lists) + rows * self.widths[tables].take(lists)

    def overlap(self, sets: KeySets) -> np.ndarray:
        """[set, column]: how many distinct keys of the set that column has."""
        cells, keys = sets.find(self.keys)
        tables, width = self.first_cells.searchsorted(cells, "right") - 1, len(self.owners)
        columns = self.first_columns[tables] + (cells - self.first_cells[tables]) % self.widths[tables]
        keys, columns = np.divmod(distinct(keys * width + columns), width)
        pairs, numbers = sets.members[keys].nonzero()
        return np.bincount(numbers * width + columns[pairs], minlength=len(sets.sizes) * width).reshape(-1, width)

    def count_in_rows(self, keys: np.ndarray, tables: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """How many cells of each of these rows have one of the keys."""
        if not len(keys):
            return np.zeros(len(rows), int)
        cells, widths = KeySets([keys]).find(self.keys)[0], self.widths[tables]
        starts = self.first_cells[tables] + rows * widths
        return cells.searchsorted(starts + widths) - cells.searchsorted(starts)
