"""Suggestions as a host needs them: each with the cells that accepting it writes."""

from typing import Literal, NamedTuple

import msgspec
from msgspec import UNSET

from ..augment.replies import CellAnswer, Evidence, Suggestion, Suggestions, WhyNot
from ..fields.charts import Chart
from ..lake import starter
from ..table.a1 import Area, cell_name
from ..table.found import FoundTable
from ..table.summary import HEADER_ROW, Summary
from ..table.values import Cell, Value, typed
from ..wording import source_name
from .selection import Selection, typed_edit
from .snapshot import Edit, is_date_format

# It is broad enough to know some names of any table: North and South are regions of Cameroon.
_LEAST_FROM_STARTER = 0.5


class Entry(NamedTuple):
    """A value for a cell of the sheet. It is from the cell `cited` in the first evidence of its suggestion."""

    row: int
    column: int
    value: Value
    suggestion: Suggestion
    cited: str | None


class Offer(msgspec.Struct, omit_defaults=True):
    """A new row or column `grows` the table. Its edits are for the first free one, whose `room` must be blank."""

    text: str
    confidence: float
    evidence: list[Evidence]
    edits: list[Edit]
    reason: str | None = None
    note: str | None = None
    grows: Literal["down", "right"] | None = None
    room: Area | None = None

    def cited(self) -> str:
        """Its first source, or else its rule."""
        return next((f"{source_name(own.source)}, {own.sheet}!{own.cell}" for own in self.evidence), self.reason or "")


class Blank(msgspec.Struct):
    """`column` counts within the table, and `label` names the row. Without `why_not`, its one offer is safe."""

    cell: str
    column: int
    label: str
    why_not: WhyNot | None
    offers: list[Offer]


class ChartOffer(msgspec.Struct):
    """`edits` fill a new sheet, where `data` is the headers, a column of labels and a column for each series."""

    type: str
    title: str
    edits: list[Edit]
    data: Area
    has_legend: bool
    from_zero: bool
    svg: str = ""


def blank(selection: Selection, answer: CellAnswer, key: int) -> Blank:
    row, column, texts = selection.rows[answer.row], selection.columns[answer.column], selection.found.rows[answer.row]
    offers = [cell_offer(selection, answer, own) for own in answer.likely()]
    label = texts[key] or next(filter(None, texts), "")
    return Blank(cell_name(row, column), answer.column, label, answer.why_not, offers)


def cell_offer(selection: Selection, answer: CellAnswer, own: Suggestion) -> Offer:
    return _offer(own, [selection.edit(selection.rows[answer.row], selection.columns[answer.column], value_of(own))])


def row_offers(selection: Selection, reply: Suggestions) -> list[Offer]:
    row, columns, offers = selection.next_row, selection.columns, []
    for own in reply.suggestions:
        if entries := row_entries(selection.found, own, row):
            offers.append(_offer(own, edits_for(selection, entries)))
            offers[-1].grows, offers[-1].room = "down", Area(row, columns[0], row, columns[-1])
    return offers


def column_offers(selection: Selection, reply: Suggestions) -> list[Offer]:
    """The best header for each unnamed column, and then the new columns. At a sheet's top no header fits."""
    header, new = selection.header, selection.next_column
    names: dict[int, Offer] = {}
    offers = []
    for own in reply.suggestions:
        edits = edits_for(selection, column_entries(selection.found, own, new, selection.rows))
        if own.column is not UNSET:
            if header is None or selection.is_blank(header, selection.columns[own.column]):
                names.setdefault(own.column, _offer(own, edits))
        elif edits:
            offers.append(_offer(own, edits))
    for offer in offers:
        offer.grows, offer.room = "right", Area(selection.found.top, new, selection.found.area.bottom, new)
    return [*(names[column] for column in sorted(names)), *offers]


def row_entries(found: FoundTable, own: Suggestion, row: int) -> list[Entry]:
    """Empty if it is not worth offering."""
    places = [(row, found.left + place) for place in range(len(found.headers))]
    return _entries(own, places, own.row or []) if own.is_likely else []


def column_entries(found: FoundTable, own: Suggestion, column: int, rows: list[int]) -> list[Entry]:
    """Empty if it is not worth offering. A header for an unnamed column goes above that, and not into `column`."""
    column = column if own.column is UNSET else found.left + own.column
    title = [Entry(found.sheet_row(-1), column, Value(own.name, own.name), own, own.evidence[0].cell)]
    title = title if found.header_rows else []
    if own.column is not UNSET:
        return title
    if own.confidence < _LEAST_FROM_STARTER and own.evidence[0].source == starter.SOURCE:
        return []
    values = _entries(own, [(row, column) for row in rows], own.values or [])
    return title + values if values or own.is_likely else []


def edits_for(selection: Selection, entries: list[Entry]) -> list[Edit]:
    return [selection.edit(own.row, own.column, own.value) for own in entries]


def value_of(own: Suggestion) -> Value:
    return Value(own.text, own.value, own.type, own.format)


def chart_offer(chart: Chart, summary: Summary) -> ChartOffer:
    data = Area(HEADER_ROW, 0, HEADER_ROW + len(summary.labels), len(summary.series))
    has_legend = chart.type == "pie" or len(summary.series) > 1
    edits = [typed_edit(*cell) for cell in summary.cells()]
    return ChartOffer(chart.type, chart.title, edits, data, has_legend, summary.starts_from_zero(chart.type))


def _offer(own: Suggestion, edits: list[Edit]) -> Offer:
    return Offer(own.name, own.confidence, own.evidence, edits, own.reason or None, own.note or None)


def _entries(own: Suggestion, places: list[tuple[int, int]], cells: list[Cell]) -> list[Entry]:
    described = zip(places, cells, own.formats or [], own.cells or [], strict=True)
    return [Entry(*place, _value(cell, form), own, cited) for place, cell, form, cited in described if cell is not None]


def _value(cell: Cell, number_format: str | None) -> Value:
    """Among a suggestion's values, only its format tells a date from text."""
    if isinstance(cell, str) and is_date_format(number_format):
        return Value(cell, cell, "date", number_format)
    return typed(cell, number_format)
