"""What the headers, rows and cells endpoints answer."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from ..table.values import Cell, Kind

WhyNot = Literal["not blank", "no evidence", "ambiguous key", "sources disagree", "outdated source", "not sure enough"]
# Less likely suggestions are in the API's replies, but are not put before a user.
PLAUSIBLE = 0.15


class Evidence(msgspec.Struct, gc=False):
    """A cell that holds the suggestion's text, with the headers and the row around it.

    `matched` lists the places in `row` that the sheet's row was matched on.
    """

    source: str
    sheet: str
    cell: str
    headers: list[str]
    row: list[str]
    matched: list[int]


class Suggestion(msgspec.Struct, gc=False):
    """`reason` is set when the basis is the sheet, `row` for a new row, and `values` and `coverage` for a new column.

    `column` is set where a header names a column that the table has, but without a header.
    `formats` and `cells` give each cell of `row` or `values` its number format and its address in the first evidence.
    """

    text: str
    value: str | bool | int | float
    type: Kind
    format: str | None
    confidence: float
    basis: Literal["lake", "sheet"]
    evidence: list[Evidence]
    reason: str | UnsetType = UNSET
    note: str | UnsetType = UNSET
    row: list[Cell] | UnsetType = UNSET
    values: list[Cell] | UnsetType = UNSET
    coverage: float | UnsetType = UNSET
    column: int | UnsetType = UNSET
    formats: list[str | None] | UnsetType = UNSET
    cells: list[str | None] | UnsetType = UNSET

    @property
    def name(self) -> str:
        """What a user knows it by: its text, or all the levels of a stacked header."""
        return str(self.value) if self.type == "text" else self.text

    @property
    def is_likely(self) -> bool:
        return self.confidence >= PLAUSIBLE


class Suggestions(msgspec.Struct):
    suggestions: list[Suggestion]


class CellAnswer(msgspec.Struct, gc=False):
    """`fill` is safe to write unasked. Without one, `why_not` says why."""

    row: int
    column: int
    fill: Suggestion | None
    suggestions: list[Suggestion]
    why_not: WhyNot | None

    def likely(self) -> list[Suggestion]:
        """The fill, or else what is worth a look. In a dispute that is every side."""
        in_doubt = self.why_not in ("ambiguous key", "sources disagree", "outdated source")
        return [self.fill] if self.fill else [own for own in self.suggestions if in_doubt or own.is_likely]


class Cells(msgspec.Struct):
    cells: list[CellAnswer]
