"""A table as it was found in a file."""

import re
from functools import cached_property

import msgspec
import numpy as np

from .a1 import Area, cell_name
from .grid import key_matrix
from .keys import cell_key
from .values import Value, cell_text, parse

_PADDED = re.compile(r"0\d+|\d{16,}")


class FoundTable(msgspec.Struct, dict=True):
    """The lake stores these fields, so a change to them needs a new format version."""

    sheet: str
    caption: str
    headers: list[str]
    rows: list[list[str]]
    # The sheet's row and column of the first header, or of the first cell where there are no headers.
    top: int = 0
    left: int = 0
    # The sheet's row for each of `rows`. Empty when they directly follow the header.
    sheet_rows: list[int] = []
    # By position in reading order, the cells whose type or format cannot be told from their text.
    typed: dict[int, Value] = {}
    # By position too, the sheet's row and column of text that stands elsewhere: in a merged cell or a lower header.
    elsewhere: dict[int, tuple[int, int]] = {}
    header_rows: int = 1
    # The positions of error cells. They read as blank, and are no gaps.
    errors: list[int] = []
    # By column, why its cells were kept as text, such as dates that read both ways.
    notices: dict[int, str] = {}

    @property
    def area(self) -> Area:
        return Area(self.top, self.left, self.sheet_row(len(self.rows) - 1), self.left + len(self.headers) - 1)

    def sheet_row(self, row: int) -> int:
        """Row -1 is the last row of the header."""
        return self.sheet_rows[row] if self.sheet_rows and row >= 0 else self.top + self.header_rows + row

    def cell_name(self, row: int, column: int) -> str:
        if self.elsewhere and (place := self.elsewhere.get(row * len(self.headers) + column)):
            return cell_name(*place)
        return cell_name(self.sheet_row(row), self.left + column)

    def moved(self, down: int, right: int) -> "FoundTable":
        return msgspec.structs.replace(
            self,
            top=self.top + down,
            left=self.left + right,
            sheet_rows=[row + down for row in self.sheet_rows],
            elsewhere={position: (row + down, column + right) for position, (row, column) in self.elsewhere.items()},
        )

    def value(self, row: int, column: int) -> Value:
        """The text of a stacked header is that of its lowest cell, and its value joins all its levels."""
        if known := self.typed.get(row * len(self.headers) + column):
            return known
        if row < 0:
            return Value(self.headers[column], self.headers[column])
        text = self.rows[row][column]
        return Value(text, text) if text.isdigit() and self._holds_codes(column) else parse(text)

    def column(self, column: int) -> list[str]:
        return [row[column] for row in self.rows]

    def keys(self) -> np.ndarray:
        """Keys follow the value, not its display: 0.125 shown as 13% is still 0.125."""
        keys = key_matrix(self.rows, len(self.headers))
        for position, known in self.typed.items():
            if known.type != "text" and not _PADDED.fullmatch(known.text):
                keys.flat[position] = cell_key(cell_text(known.value))
        return keys

    def _holds_codes(self, column: int) -> bool:
        """Beside 00123, 45678 is a code too."""
        if column not in (known := self._code_columns):
            known[column] = any(map(_PADDED.fullmatch, set(self.column(column))))
        return known[column]

    @cached_property
    def _code_columns(self) -> dict[int, bool]:
        return {}
