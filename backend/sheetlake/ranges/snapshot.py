"""The cells that a host has read, and the cells that it is to write."""

import datetime as dt
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from ..errors import RequestError
from ..files.sheet import BLANK, ERROR_TEXTS, Described, described
from ..table.a1 import Area
from ..table.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Index, SentCell, Text
from ..table.values import Value, cell_text, parse, typed

_Item = TypeVar("_Item")
# Google Sheets spells "General" as the last of these.
_NO_FORMAT = frozenset([None, "", "General", "0.###############"])
_MOST_REMEMBERED = 1 << 16


class Dated(msgspec.Struct, frozen=True):
    """A date in ISO text, as opposed to text that looks like one."""

    date: Text


HostCell = SentCell | Dated


class Edit(msgspec.Struct):
    """A cell to write, counted from 0 in its sheet. Without a `format` it keeps its own, and no `value` clears it."""

    row: Index
    column: Index
    value: HostCell
    format: Text | None = None
    text: Text = ""

    def plain_text(self) -> str:
        """Without its format, which `text` has."""
        return self.value.date if isinstance(self.value, Dated) else cell_text(self.value)


class Snapshot(msgspec.Struct, kw_only=True):
    """A rectangle of a sheet, whose first cell is at `top` and `left`. Short rows end in blanks.

    `taken` lists, by their place in `values`, the cells that hold a formula or lie under a merged cell,
    and `filled` those that hold an accepted fill.
    `selection` is counted in the sheet, and by default it is everything.
    """

    values: Annotated[list[list[HostCell]], Meta(max_length=MAX_ROWS)]
    formats: list[list[Text | None]] = []
    taken: list[tuple[int, int]] = []
    filled: list[tuple[int, int]] = []
    source: Text = ""
    sheet: Text = ""
    top: int = 0
    left: int = 0
    selection: Area | None = None
    date1904: bool = False
    # If the host cannot tell where on its sheet the range is, no table of that sheet is cited.
    is_placed: bool = True

    @property
    def area(self) -> Area:
        """At least one cell."""
        height, width = max(len(self.values), 1), max([1, *map(len, self.values)])
        return Area(self.top, self.left, self.top + height - 1, self.left + width - 1)

    def check(self) -> None:
        if not (0 <= self.top <= MAX_CELLS and 0 <= self.left <= MAX_COLUMNS):
            raise RequestError(f"range starts at row {self.top} and column {self.left}, outside any sheet.")
        if (area := self.area).right - self.left >= MAX_COLUMNS or area.size > MAX_CELLS:
            raise RequestError(f"range has more than {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. Select less.")

    def cell(self, row: int, column: int) -> HostCell:
        """By its place in the sheet. None for a blank, and for whatever was not read."""
        cell = _at(self.values, row - self.top, column - self.left)
        return None if cell == "" else cell

    def taken_cells(self) -> set[tuple[int, int]]:
        """By their places in the sheet."""
        return {(self.top + row, self.left + column) for row, column in self.taken}

    def format(self, row: int, column: int) -> str | None:
        own = _at(self.formats, row - self.top, column - self.left)
        return None if own in _NO_FORMAT else own

    def value(self, row: int, column: int) -> Value | None:
        """As a file with this cell would be read: an error is nothing, and a serial with a date's format a date."""
        cell = self.cell(row, column)
        if cell is None or isinstance(cell, str):
            return None if cell is None or cell in ERROR_TEXTS else parse(cell)
        return _value(cell, self.format(row, column), self.date1904)

    def described_rows(self, top: int) -> Iterator[list[Described]]:
        """From this row of the sheet down. Text needs no parsing here, and a number that repeats needs it once."""

        @lru_cache(maxsize=_MOST_REMEMBERED, typed=True)
        def describe(cell: Dated | float, own_format: str | None) -> Described:
            return described(_value(cell, None if own_format in _NO_FORMAT else own_format, self.date1904))

        start = top - self.top
        for cells, formats in zip(self.values[start:], chain(self.formats[start:], repeat([])), strict=False):
            yield [
                (BLANK if cell is None or cell in ERROR_TEXTS else (cell, None))
                if cell is None or isinstance(cell, str)
                else describe(cell, formats[place] if place < len(formats) else None)
                for place, cell in enumerate(cells)
            ]


def _value(cell: Dated | float, number_format: str | None, date1904: bool) -> Value:
    if isinstance(cell, Dated):
        return msgspec.structs.replace(own := parse(cell.date), format=number_format or own.format)
    if not isinstance(cell, bool) and is_date_format(number_format):
        return typed(_moment(cell, number_format, date1904), number_format)
    return typed(cell, number_format)


@lru_cache(maxsize=1024)
def is_date_format(number_format: str | None) -> bool:
    if not number_format:
        return False
    from openpyxl.styles import numbers  # It would slow every other command.

    return bool(numbers.is_date_format(number_format))


def _moment(serial: float, number_format: str | None, date1904: bool) -> float | dt.datetime | dt.time | dt.timedelta:
    from openpyxl.styles.numbers import is_timedelta_format
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    try:
        return from_excel(serial, MAC_EPOCH if date1904 else WINDOWS_EPOCH, is_timedelta_format(number_format or ""))
    except (OverflowError, ValueError):
        return serial  # The spreadsheet shows no date for it either.


def _at(rows: list[list[_Item]], row: int, column: int) -> _Item | None:
    return rows[row][column] if 0 <= row < len(rows) and 0 <= column < len(rows[row]) else None
