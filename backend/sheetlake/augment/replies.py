"""What the headers, rows and cells endpoints answer."""

from typing import Literal

import msgspec
from msgspec import UNSET, UnsetType

from ..table.values import Cell, Kind

WhyNot = Literal["not blank", "no evidence", "ambiguous key", "sources disagree", "not sure enough"]


class Evidence(msgspec.Struct):
    """A cell that holds the suggestion's text, with the headers and the row around it."""

    source: str
    sheet: str
    cell: str
    headers: list[str]
    row: list[str]


class Suggestion(msgspec.Struct):
    """`reason` is set when the basis is the sheet, and `row` for a suggested row."""

    text: str
    value: str | bool | int | float
    type: Kind
    format: str | None
    confidence: float
    basis: Literal["lake", "sheet"]
    evidence: list[Evidence]
    reason: str | UnsetType = UNSET
    row: list[Cell] | UnsetType = UNSET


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
