"""A1 notation. Rows and columns count from 0 everywhere else."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

_CORNER = r"\$?([A-Za-z]{1,3})\$?([1-9]\d{0,6})"
_AREA = re.compile(rf"{_CORNER}(?::{_CORNER})?")


class Area(NamedTuple):
    """A rectangle of cells, with both corners inside it."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def parse(cls, text: str) -> "Area":
        match = _AREA.fullmatch(text)
        if not match:
            raise ValueError(f"{text!r} is not a range such as A1:C20")
        rows = sorted(int(row) - 1 for row in (match[2], match[4] or match[2]))
        columns = sorted(_column_number(letters) for letters in (match[1], match[3] or match[1]))
        return cls(rows[0], columns[0], rows[1], columns[1])

    @property
    def size(self) -> int:
        return self.shared(self)

    def shared(self, other: "Area") -> int:
        """How many cells are in both."""
        rows = min(self.bottom, other.bottom) - max(self.top, other.top) + 1
        return max(rows, 0) * max(min(self.right, other.right) - max(self.left, other.left) + 1, 0)

    def overlaps(self, other: "Area") -> bool:
        return self.shared(other) > 0

    def spanning(self, *others: "Area") -> "Area":
        tops, lefts, bottoms, rights = zip(self, *others, strict=True)
        return Area(min(tops), min(lefts), max(bottoms), max(rights))

    def cells(self) -> Iterator[tuple[int, int]]:
        return product(range(self.top, self.bottom + 1), range(self.left, self.right + 1))

    def grown(self) -> "Area":
        return Area(self.top - 1, self.left - 1, self.bottom + 1, self.right + 1)

    def __str__(self) -> str:
        return f"{cell_name(self.top, self.left)}:{cell_name(self.bottom, self.right)}"


def cell_name(row: int, column: int) -> str:
    return f"{column_letters(column)}{row + 1}"


@lru_cache(maxsize=1 << 10)
def column_letters(column: int) -> str:
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return letters


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1
