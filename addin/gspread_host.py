"""A Google spreadsheet as a host, through the Sheets API."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby

import msgspec
from gspread.exceptions import IncorrectCellLabel
from gspread.utils import a1_range_to_grid_range

from sheetlake.errors import HostError
from sheetlake.files.google_grid import GridCell, GridRange, Tab, serial
from sheetlake.files.google_link import Link
from sheetlake.files.google_sheets import Run, Spreadsheet
from sheetlake.files.layout import find_tables
from sheetlake.files.picking import first_table
from sheetlake.ranges.selection import Selection
from sheetlake.ranges.snapshot import Dated, Edit, HostCell, Snapshot
from sheetlake.settings import Settings
from sheetlake.table.a1 import Area
from sheetlake.table.found import FoundTable
from sheetlake.table.values import Cell

from .writing import runs


class GspreadHost:
    def __init__(self, link: Link, settings: Settings) -> None:
        self._link, self._book = link, Spreadsheet(link, settings.google_key_file())
        self._seen: dict[str, Tab] = {}

    def select(self, sheet: str | None) -> Selection:
        """The table at the link's range, or else the first: of this tab, of the link's tab, or of any that is shown."""
        tabs = self._book.tabs()
        linked = [tab for tab in tabs if str(tab.properties.sheet_id) == self._link.gid]
        if sheet is not None:
            chosen = [tab for tab in tabs if tab.properties.title == sheet]
        else:
            chosen = linked if self._link.gid else [tab for tab in tabs if not tab.properties.hidden]
        if not chosen:
            missing = f"with gid {self._link.gid}" if sheet is None else f"named {sheet!r}"
            raise HostError(f"There is no tab {missing}. The tabs are {', '.join(t.properties.title for t in tabs)}.")
        if self._link.cells and (chosen == linked or not self._link.gid):
            tab = self._fetch(chosen[0].properties.title)
            selected = tab.area(_grid_range(self._link.cells))
        else:
            found = first_table(self._tables(chosen))
            tab, selected = self._seen[found.sheet], Area(found.top, found.left, found.top, found.left)
        used = Area(0, 0, len(tab.rows) - 1, max(map(len, tab.rows), default=0) - 1)
        return Selection(msgspec.structs.replace(self._snapshot(tab, used), selection=selected))

    def read(self, sheet: str, area: Area, formatted: Area | None) -> Snapshot:
        # The whole tab is fetched, since Google refuses a range that is outside the grid.
        return self._snapshot(self._fetch(sheet), area, with_formats=bool(formatted))

    def write(self, sheet: str, edits: list[Edit]) -> None:
        tab, book, columns = self._seen.get(sheet) or self._fetch(sheet), self._book, list(runs(edits))
        book.grow(tab, max(edit.row for edit in edits) + 1, max(edit.column for edit in edits) + 1)
        book.write(tab, (Run(run[0].row, run[0].column, [_raw(edit.value) for edit in run]) for run in columns))
        alike = (list(part) for run in columns for _, part in groupby(run, lambda edit: edit.format))
        ends = ((part[0], part[-1]) for part in alike)
        book.set_formats(tab, ((Area(a.row, a.column, z.row, z.column), a.format) for a, z in ends if a.format))

    def _fetch(self, sheet: str) -> Tab:
        self._seen[sheet] = self._book.tab(sheet)
        return self._seen[sheet]

    def _tables(self, tabs: list[Tab]) -> Iterator[FoundTable]:
        for tab in tabs:
            yield from find_tables(self._fetch(tab.properties.title).sheet(), "")

    def _snapshot(self, tab: Tab, area: Area, with_formats: bool = True) -> Snapshot:
        columns, merged = range(area.left, area.right + 1), tab.merged_cells()
        cells = [[tab.cell(row, column) for column in columns] for row in range(area.top, area.bottom + 1)]
        taken = [(r, c) for r, row in enumerate(cells) for c, cell in enumerate(row) if cell.is_calculated]
        return Snapshot(
            values=[[_host_cell(cell) for cell in row] for row in cells],
            formats=[[cell.format for cell in row] for row in cells] if with_formats else [],
            taken=taken + [(row - area.top, column - area.left) for row, column in merged],
            source=self._link.source,
            sheet=tab.properties.title,
            top=area.top,
            left=area.left,
        )


def _grid_range(cells: str) -> GridRange:
    try:
        return msgspec.convert(a1_range_to_grid_range(cells), GridRange)
    except IncorrectCellLabel:
        raise HostError(f"The address has range={cells}, which is not a range such as A1:C20.") from None


def _host_cell(cell: GridCell) -> HostCell:
    return Dated(moment.isoformat()) if isinstance(moment := cell.native(), dt.datetime) else cell.value


def _raw(value: HostCell) -> Cell:
    return serial(value.date) if isinstance(value, Dated) else "" if value is None else value
