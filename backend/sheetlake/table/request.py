"""What callers send: a table, and where it stands."""

from collections.abc import Sequence
from typing import ClassVar

import msgspec
from msgspec import UNSET, UnsetType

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
        self.check()
        width = len(self.headers)
        rows = [row_texts(row, width) for row in self.rows]
        return Grid.of(self.caption or "", row_texts(self.headers, width), rows)

    def column_formats(self) -> list[str | None]:
        return self.formats or [None] * len(self.headers)

    def check(self, rows: Sequence[int] | None = None) -> None:
        """`rows` are those that will be read, by default all."""
        rows = range(len(self.rows)) if rows is None else rows
        width = len(self.headers)
        if not 1 <= width <= MAX_COLUMNS:
            raise RequestError(f"table.headers has {width} headers; it needs 1 to {MAX_COLUMNS:,}.")
        if width * len(rows) > MAX_CELLS:
            raise RequestError(f"table.rows has more than {MAX_CELLS:,} cells.")
        for number in rows:
            if (cells := len(self.rows[number])) > width:
                raise RequestError(f"table.rows[{number}] has {cells} cells, but there are {width} headers.")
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


class Correction(msgspec.Struct, forbid_unknown_fields=True):
    """The right tags of one column. A tag that is left out stays as it is. `forget` drops earlier corrections."""

    column: int
    role: str | UnsetType = UNSET
    aggregation: str | UnsetType = UNSET
    measure_type: str | UnsetType | None = UNSET
    dimension_type: str | UnsetType | None = UNSET
    natural_key: bool | UnsetType = UNSET
    forget: bool = False


class Request(msgspec.Struct):
    """The body of every API request."""

    table: Table
    gaps: list[tuple[int, int]] | None = None
    limit: int = 10
    origin: Origin | None = None
    prefer: list[Choice] = []
    corrections: list[Correction] = []
