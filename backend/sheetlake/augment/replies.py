"""What the headers, rows and cells endpoints answer."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from ..table.values import Cell, Kind

WhyNot = Literal["not blank", "no evidence", "ambiguous key", "sources disagree", "outdated source", "not sure enough"]


class Evidence(msgspec.Struct):
    """A cell that holds the suggestion's text, with the headers and the row around it.

    `matched` lists the places in `row` that the sheet's row was matched on.
    """

    source: str
    sheet: str
    cell: str
    headers: list[str]
    row: list[str]
    matched: list[int]


class Suggestion(msgspec.Struct):
    """`reason` is set when the basis is the sheet, `row` for a new row, and `values` and `coverage` for a new column.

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
    formats: list[str | None] | UnsetType = UNSET
    cells: list[str | None] | UnsetType = UNSET


class Suggestions(msgspec.Struct):
    suggestions: list[Suggestion]


class CellAnswer(msgspec.Struct):
    """`fill` is safe to write unasked. Without one, `why_not` says why."""

    row: int
    column: int
    fill: Suggestion | None
    suggestions: list[Suggestion]
    why_not: WhyNot | None


class Cells(msgspec.Struct):
    cells: list[CellAnswer]
