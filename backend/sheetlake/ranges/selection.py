"""The table that a selection points at, found as it would be in a file."""

from functools import cached_property
from itertools import count
from pathlib import PureWindowsPath

from msgspec.structs import replace

from ..errors import RequestError
from ..files.found_cells import as_table, gaps_of
from ..files.layout import find_tables
from ..files.sheet import Layout, Sheet
from ..table.a1 import Area
from ..table.found import FoundTable
from ..table.request import Origin
from ..table.values import Value, typed
from .snapshot import Dated, Edit, Snapshot, is_date_format


class Selection:
    """The whole table gives the context. Where several cells are selected, only their blanks are gaps."""

    def __init__(self, snapshot: Snapshot, is_exact: bool = False) -> None:
        """An exact snapshot is one table, with its headers in the first row."""
        snapshot.check()
        self.snapshot = snapshot
        self.found = found = _tables(snapshot, snapshot.top, "records")[0] if is_exact else _selected_table(snapshot)
        self.origin = Origin(
            snapshot.source or None, snapshot.sheet or None, str(found.area) if snapshot.is_placed else None
        )
        self.rows = [found.sheet_row(row) for row in range(len(found.rows))]
        self.columns = range(found.left, found.left + len(found.headers))
        self.header = found.sheet_row(-1) if found.header_rows else None
        self.table = as_table(found)
        places = slice(self.columns.start - snapshot.left, self.columns.stop - snapshot.left)
        for row, cells in zip(self.rows, self.table.rows, strict=True):
            for place, held in enumerate(snapshot.values[row - snapshot.top][places]):
                if isinstance(held, str) and cells[place] != "":
                    cells[place] = held  # What a host holds as text is text, whatever it spells.
        self._taken = snapshot.taken_cells()

    @cached_property
    def gaps(self) -> list[tuple[int, int]]:
        return gaps_of(self.found, self.snapshot.selection, self.is_blank)

    def filled(self) -> set[tuple[int, int]]:
        """By their places in the table."""
        if not self.snapshot.filled:
            return set()
        snapshot, numbers = self.snapshot, {row: number for number, row in enumerate(self.rows)}
        cells = ((snapshot.top + row, snapshot.left + column) for row, column in snapshot.filled)
        return {(numbers[row], at - self.columns.start) for row, at in cells if row in numbers and at in self.columns}

    @cached_property
    def next_row(self) -> int:
        """Below any totals and notes."""
        rows = count(self.found.area.bottom + 1)
        return next(row for row in rows if all(self.is_blank(row, column) for column in self.columns))

    @cached_property
    def next_column(self) -> int:
        rows = range(self.found.top, self.found.area.bottom + 1)
        return next(column for column in count(self.columns.stop) if all(self.is_blank(row, column) for row in rows))

    def is_blank(self, row: int, column: int) -> bool:
        return self.snapshot.cell(row, column) is None and (row, column) not in self._taken

    def edit(self, row: int, column: int, value: Value) -> Edit:
        """The user's format wins, first the cell's and then the column's, unless it would turn a date into a number."""
        own = self.snapshot.format(row, column)
        if value.type == "text" or (own == "@" and value.type != "date"):
            return Edit(row, column, value.text, None, value.text)
        usual = self.table.column_formats()[column - self.columns.start] if column in self.columns else None
        formats = [one for one in (own, usual, value.format) if one and is_date_format(one) == (value.type == "date")]
        return typed_edit(row, column, replace(value, format=next(iter(formats), own and "General")))


def typed_edit(row: int, column: int, value: Value) -> Edit:
    if value.type == "date":
        return Edit(row, column, Dated(str(value.value)), value.format or "yyyy-mm-dd", str(value.value))
    text = typed(value.value, value.format).text if value.type == "number" else value.text
    return Edit(row, column, value.value, value.format, text)


def _selected_table(snapshot: Snapshot) -> FoundTable:
    chosen = snapshot.selection or snapshot.area
    tables = _tables(snapshot, snapshot.top, "page")
    # A cell just outside a table points at it too.
    near = [own for own in tables if own.area.overlaps(chosen.grown())]
    if not near:
        raise RequestError("There is no table here. Select a table with its headers, or one cell of it.")
    found = max(near, key=lambda own: (own.area.shared(chosen), own.area.size))
    reaches_beyond = chosen.left < found.left - 1 or chosen.right > found.area.right + 1
    if reaches_beyond and len({(own.top, own.area.bottom) for own in near}) == 1:
        # An empty column inside a selected table is only a spacer.
        wider = (own for own in _tables(snapshot, snapshot.top, "text") if own.area.overlaps(found.area))
        found = next((own for own in wider if chosen.left <= own.left and own.area.right <= chosen.right), found)
    if chosen.top > found.top and _is_header(snapshot, chosen):
        lower = (own for own in _tables(snapshot, chosen.top, "page") if own.area.overlaps(chosen))
        return next(lower, found)
    return _with_partial_header(found, snapshot)


def _tables(snapshot: Snapshot, top: int, layout: Layout) -> list[FoundTable]:
    """The tables from row `top` down, with their places in the sheet."""
    sheet, left = Sheet(snapshot.sheet or "Sheet", layout), snapshot.left
    for cells in snapshot.described_rows(top):
        sheet.append_described(cells)
    name = "" if "://" in snapshot.source else PureWindowsPath(snapshot.source).stem
    return [own.moved(top, left) for own in find_tables(sheet, name)]


def _is_header(snapshot: Snapshot, chosen: Area) -> bool:
    """Whether a selection starts with words alone, and one of them stands above a number."""
    columns = range(max(chosen.left, snapshot.left), min(chosen.right, snapshot.area.right) + 1)
    pairs = [(snapshot.value(chosen.top, column), snapshot.value(chosen.top + 1, column)) for column in columns]
    is_worded = len(pairs) > 1 and all(
        first and first.type == "text" and first.text[:1].isalpha() for first, _ in pairs
    )
    return is_worded and chosen.bottom > chosen.top and any(below and below.type != "text" for _, below in pairs)


def _with_partial_header(found: FoundTable, snapshot: Snapshot) -> FoundTable:
    """The row above a table without headers is where they belong. With a few of them, it looks like a title."""
    above = [snapshot.value(found.top - 1, found.left + place) for place in range(len(found.headers))]
    if found.header_rows or found.top == 0:
        return found
    return replace(found, top=found.top - 1, header_rows=1, headers=[own.text.strip() if own else "" for own in above])
