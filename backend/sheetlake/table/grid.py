"""A table ready to be compared with others."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from .arrays import distinct_places
from .headers import LEVEL_MARK
from .keys import BLANK, cell_key
from .names import Names

_LONG = 300
_Made = TypeVar("_Made")


@dataclass(eq=False)
class Grid:
    """Rectangular text, with the key of every cell in `keys`."""

    caption: str
    headers: list[str]
    rows: list[list[str]]
    keys: np.ndarray

    @classmethod
    def of(cls, caption: str, headers: list[str], rows: list[list[str]]) -> "Grid":
        return cls(caption, headers, rows, key_matrix(rows, len(headers)))

    @cached_property
    def header_keys(self) -> list[int]:
        return [cell_key(header) for header in self.headers]

    @cached_property
    def short_header_keys(self) -> list[int]:
        """Of the lowest level of a stacked header, where that alone tells its column from the others."""
        lowest = [cell_key(header.rpartition(LEVEL_MARK)[2]) for header in self.headers]
        counts = Counter(lowest)
        return [short if counts[short] == 1 else whole for short, whole in zip(lowest, self.header_keys, strict=True)]

    def without(self, rows: Sequence[int], column: int) -> "Grid":
        """With these cells of one column blank."""
        texts, keys = list(self.rows), self.keys.copy()
        for row in rows:
            texts[row], keys[row, column] = [*texts[row][:column], "", *texts[row][column + 1 :]], 0
        return Grid(self.caption, self.headers, texts, keys)

    def column(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def sample(self, column: int, count: int) -> list[str]:
        """Up to `count` cells of a column that are not blank, from top to bottom."""
        return [self.rows[row][column] for row in self._kept(_spread_rows, column, count)]

    def sorted_keys(self, column: int) -> np.ndarray:
        return self._kept(_sorted_keys, column)

    def names(self, column: int) -> Names:
        return self._kept(_names, column)

    def _kept(self, make: Callable[..., _Made], *arguments: int) -> _Made:
        """For a long table only: for short ones these things are quick to make, and would crowd the memory."""
        if len(self.rows) <= _LONG:
            return make(self, *arguments)
        if (key := (make, arguments)) not in self._made:
            self._made[key] = make(self, *arguments)
        return cast(_Made, self._made[key])

    @cached_property
    def _made(self) -> dict[object, object]:
        return {}

    def has_words(self, column: int) -> bool:
        return any(map(str.isalpha, "".join(self.sample(column, 3))))


def _spread_rows(grid: Grid, column: int, count: int) -> list[int]:
    rows = grid.keys[:, column].nonzero()[0]
    return [rows.item(place) for place in spread(range(len(rows)), count)]


def _sorted_keys(grid: Grid, column: int) -> np.ndarray:
    return np.sort(grid.keys[:, column])


def _names(grid: Grid, column: int) -> Names:
    keys, texts = grid.keys[:, column].copy(), grid.column(column)
    rows = distinct_places(keys)
    rows = rows[keys[rows] != BLANK]
    return Names(texts if len(rows) == len(texts) else [texts[row] for row in rows.tolist()], rows)


def key_matrix(rows: list[list[str]], width: int) -> np.ndarray:
    keys = np.fromiter((cell_key(text) for row in rows for text in row), np.uint64, len(rows) * width)
    return keys.reshape(len(rows), width)


def spread(items: Sequence[Any] | np.ndarray, count: int) -> list[Any]:
    """At most `count` evenly spaced items, starting with the first."""
    if len(items) <= count:
        return list(items)
    return [items[step * len(items) // count] for step in range(count)]
