"""What callers send: a table, and where it stands."""

from typing import ClassVar

import msgspec

from ..errors import RequestError
from .a1 import Area
from .grid import Grid
from .values import Cell, row_texts

MAX_COLUMNS = 16_384
MAX_CELLS = 10_000_000
MAX_LIMIT = 100


class Table(msgspec.Struct):
    """A range with its headers. None and "" are blank, a date is ISO text, and short rows end in blanks."""

    headers: list[Cell]
    rows: list[list[Cell]]
    caption: str | None = None
    formats: list[str | None] | None = None
    key: int | None = None

    def grid(self) -> Grid:
        self._check()
        width = len(self.headers)
        rows = [row_texts(row, width) for row in self.rows]
        return Grid.of(self.caption or "", row_texts(self.headers, width), rows)

    def column_formats(self) -> list[str | None]:
        return self.formats or [None] * len(self.headers)

    def _check(self) -> None:
        width = len(self.headers)
        if not 1 <= width <= MAX_COLUMNS:
            raise RequestError(f"table.headers has {width} headers; it needs 1 to {MAX_COLUMNS:,}.")
        if width * len(self.rows) > MAX_CELLS:
            raise RequestError(f"table.rows has more than {MAX_CELLS:,} cells.")
        for number, row in enumerate(self.rows):
            if len(row) > width:
                raise RequestError(f"table.rows[{number}] has {len(row)} cells, but there are {width} headers.")
        if self.formats and len(self.formats) != width:
            raise RequestError(f"table.formats has {len(self.formats)} formats, but there are {width} headers.")
        if self.key is not None and not 0 <= self.key < width:
            raise RequestError(f"table.key is {self.key}, but the columns are 0 to {width - 1}.")


class Origin(msgspec.Struct):
    """Where a table is, so that it is not cited for itself. A part that is left out matches anything."""

    field: ClassVar[str] = "origin"

    source: str | None = None
    sheet: str | None = None
    range: str | None = None

    def area(self) -> Area | None:
        try:
            return Area.parse(self.range.rpartition("!")[2]) if self.range else None
        except ValueError as error:
            raise RequestError(f"{self.field}.range: {error}.") from None


class Choice(Origin):
    """A source that is to settle one column, or else every column that it has."""

    field: ClassVar[str] = "prefer"

    column: int | None = None


class Request(msgspec.Struct):
    """The body of every API request."""

    table: Table
    gaps: list[tuple[int, int]] | None = None
    limit: int = 10
    origin: Origin | None = None
    prefer: list[Choice] = []
