"""All that one `fill` is to write, into a file or a spreadsheet, and the report of what it wrote."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec

from ..augment.replies import CellAnswer, Suggestion
from ..files.document import Document
from ..files.growth import Growth
from ..inquiry import Inquiry
from ..table.a1 import cell_name
from ..table.limits import MAX_LIMIT
from .accepting import Accepted, accept_columns, accept_rows
from .filled import filled_before
from .offers import Entry, value_of
from .room import Target, rooms_for

_FORMULA = "The column's formula"
# How many suggestions the report has for each gap.
_FEW = 3


class Sourced(msgspec.Struct):
    """A written cell, and the cell that its text is from. What the sheet itself gave has a `reason` instead."""

    cell: str
    text: str
    source: str | None = None
    sheet: str | None = None
    source_cell: str | None = None
    reason: str | None = None


class Filled(msgspec.Struct):
    """`rows` and `headers` were added, and those `present` were there already.

    `written` and `skipped` name cells. `sources` has an entry for each that was written, and `why_skipped` lists the
    others by their cause.
    """

    cells: list[CellAnswer]
    rows: list[Suggestion]
    headers: list[Suggestion]
    present: list[str]
    written: list[str]
    skipped: list[str]
    sources: list[Sourced]
    why_skipped: dict[str, list[str]]


class Plan:
    """It cannot be made if the new rows and columns have no room."""

    def __init__(self, target: Target, inquiry: Inquiry, keys: Sequence[str], headers: Sequence[str]) -> None:
        rows = accept_rows(target, keys, lambda table: inquiry.about(table).rows(MAX_LIMIT))
        columns = accept_columns(target, headers, lambda table: inquiry.about(table).headers(MAX_LIMIT), rows.new)
        self.rooms = rooms_for(target, len(rows.new), len(columns.new))
        answers = inquiry.cells(target.gaps, _FEW, filled_before(inquiry.advisor.lake, target)).cells
        self._found, self._answers, self._rows, self._columns = target.found, answers, rows, columns
        fills = [
            Entry(*self._place(own), value_of(fill), fill, fill.evidence[0].cell if fill.evidence else None)
            for own in answers
            if (fill := own.fill)
        ]
        self.entries = [*fills, *rows.entries, *columns.entries]

    def write_copy(self, document: Document, out: Path) -> tuple[Filled, list[Entry]]:
        """With the entries that were written."""
        formulas = self._formulas(document)
        entries = [own for own in self.entries if own[:2] not in formulas]
        refused = {own[:2]: why for own in entries if (why := document.refusal(own.row, own.column, own.value))}
        entries = [own for own in entries if own[:2] not in refused]
        growth = Growth(len(self._rows.new), [own.name for own in self._columns.new], formulas)
        document.write_copy({own[:2]: own.value for own in entries}, out, growth)
        return self.report(refused, formulas), entries

    def report(self, skipped: dict[tuple[int, int], str], formulas: dict[tuple[int, int], str] | None = None) -> Filled:
        """`skipped` says why each cell was not written."""
        formulas = formulas or {}
        sources = [_sourced(own) for own in self.entries if own[:2] not in skipped and own[:2] not in formulas]
        sources += [Sourced(cell_name(*place), text, reason=_FORMULA) for place, text in formulas.items()]
        causes = defaultdict(list)
        for place, why in skipped.items():
            causes[why].append(cell_name(*place))
        return Filled(
            cells=[own for own in self._answers if not (own.fill and self._place(own) in skipped)],
            rows=_added(self._rows, skipped),
            headers=_added(self._columns, skipped),
            present=self._rows.present + self._columns.present,
            written=[own.cell for own in sources],
            skipped=[cell_name(*place) for place in skipped],
            sources=sources,
            why_skipped=dict(causes),
        )

    def _place(self, answer: CellAnswer) -> tuple[int, int]:
        return self._found.sheet_row(answer.row), self._found.left + answer.column

    def _formulas(self, document: Document) -> dict[tuple[int, int], str]:
        """In a new row they replace the lake's values, except for the key that was asked for."""
        area, keys = self._found.area, {own[:2] for own in self._rows.entries if _is_key(own)}
        formulas = {}
        for row, own in enumerate(self._rows.new, area.bottom + 1):
            for column in range(area.left, area.right + 1):
                if (row, column) not in keys and (formula := document.formula(row, column)):
                    formulas[row, column] = formula
                    assert own.row and own.cells and own.formats
                    own.row[column - area.left] = own.cells[column - area.left] = own.formats[column - area.left] = None
        return formulas


def _is_key(entry: Entry) -> bool:
    return entry.value.value == entry.suggestion.value


def _added(accepted: Accepted, skipped: Collection[tuple[int, int]]) -> list[Suggestion]:
    return list({id(own.suggestion): own.suggestion for own in accepted.entries if own[:2] not in skipped}.values())


def _sourced(entry: Entry) -> Sourced:
    cell, text, own = cell_name(entry.row, entry.column), entry.value.text, entry.suggestion
    if entry.cited and own.evidence:
        return Sourced(cell, text, own.evidence[0].source, own.evidence[0].sheet, entry.cited)
    return Sourced(cell, text, reason=own.reason or None)
