"""Read cells through xlwings, in as few calls to Excel as their formats allow."""

import datetime as dt
import sys
from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import pairwise, product
from typing import Any

import xlwings as xw

from sheetlake.errors import HostError
from sheetlake.ranges.snapshot import Dated, HostCell, Snapshot
from sheetlake.table.a1 import Area
from sheetlake.table.limits import MAX_CELLS
from sheetlake.table.values import DAY_ZERO, typed

_LAST_ROW, _LAST_COLUMN = 1_048_575, 16_383
# xlwings names seven errors. The newer ones, such as #SPILL!, arrive as their COM codes.
_ERROR_CODES = range(-2146826288, -2146826188)


def read_selection(app: xw.App) -> Snapshot:
    """The selection and the table that it touches, with a margin in which to look for headers and free cells."""
    # `app.selection` counts the cells, which overflows in Excel when a whole sheet is selected.
    if (selected := app.impl.selection) is None:
        raise HostError("No cells are selected. Select a table with its headers, or one cell of it.")
    chosen = xw.Range(impl=selected)
    both = used_part(chosen).spanning(_area_of(chosen.current_region))
    snapshot = read_area(chosen.sheet, both.grown(), formatted=both.grown())
    snapshot.selection = _area_of(chosen)
    return snapshot


def used_part(cells: xw.Range) -> Area:
    """A whole column is a million cells, nearly all of them empty."""
    (top, left, bottom, right), used = _area_of(cells), _area_of(cells.sheet.used_range)
    return Area(top, left, max(top, min(bottom, used.bottom)), max(left, min(right, used.right)))


def read_area(sheet: xw.Sheet, area: Area, formatted: Area | None) -> Snapshot:
    """With the formats of the part `formatted`."""
    area = _on_sheet(area)
    if area.size > MAX_CELLS:
        raise HostError(f"{area} has more than {MAX_CELLS:,} cells. Select less.")
    values, taken = _contents(sheet.range(str(area)))
    formats = _formats(sheet, area, _on_sheet(formatted)) if formatted and formatted.overlaps(area) else []
    for part, is_merged in _uniform_parts(sheet, area, lambda cells: cells.merge_cells):
        taken += _places(part, area) if is_merged else ()
    source, top, left = source_of(sheet.book), area.top, area.left
    return Snapshot(values=values, formats=formats, taken=taken, source=source, sheet=sheet.name, top=top, left=left)


def source_of(book: xw.Book) -> str:
    try:
        return book.fullname
    except xw.XlwingsError:
        return book.name  # It is on OneDrive or SharePoint, and xlwings found no copy on this computer.


def host_cell(value: Any) -> HostCell:
    if isinstance(value, dt.datetime):
        is_time_alone = value.year < 1900
        return (value - DAY_ZERO) / dt.timedelta(days=1) if is_time_alone else Dated(typed(value).text)
    if isinstance(value, Decimal):
        return float(value)
    return "#ERROR!" if isinstance(value, int) and value in _ERROR_CODES else value


def _contents(cells: xw.Range) -> tuple[list[list[HostCell]], list[tuple[int, int]]]:
    """The values, and the places that belong to a formula."""
    # On macOS, err_to_str fails on more than one row. There an error is known by its formula instead.
    read = cells.options(ndim=2, err_to_str=sys.platform != "darwin").value
    values, taken = [list(map(host_cell, row)) for row in read], []
    for row, column, formula in _each(cells.formula):
        value = values[row][column]
        if formula.startswith("=") and formula != value:  # The text "=x" is given as its own formula.
            taken.append((row, column))
        elif formula and value is None:
            values[row][column] = formula
    # A spilled "" has no formula. Only COM tells of spills, and it answers None for a range that is partly one.
    if getattr(cells.api, "HasSpill", False) is not False:
        taken += [(row, column) for row, column, raw in _each(cells.raw_value) if raw == ""]
    return values, taken


def _on_sheet(area: Area) -> Area:
    return Area(max(area.top, 0), max(area.left, 0), min(area.bottom, _LAST_ROW), min(area.right, _LAST_COLUMN))


def _formats(sheet: xw.Sheet, area: Area, formatted: Area) -> list[list[str | None]]:
    formats: list[list[str | None]] = [[None] * (area.right - area.left + 1) for _ in range(area.top, area.bottom + 1)]
    for part, number_format in _uniform_parts(sheet, formatted, lambda cells: cells.number_format):
        for row, column in _places(part, area):
            formats[row][column] = number_format
    return formats


def _each(raw: Any) -> Iterator[tuple[int, int, Any]]:
    """Excel gives one cell bare, and on macOS one row flat."""
    rows = raw if isinstance(raw, list | tuple) else [raw]
    for row, cells in enumerate(rows if isinstance(rows[0], list | tuple) else [rows]):
        for column, cell in enumerate(cells):
            yield row, column, cell


def _bands(area: Area) -> list[Area]:
    """A table's body seldom shares its formats with its header, or with the margins above and below."""
    starts = sorted({area.top, area.top + 1, area.top + 2, area.bottom}.intersection(range(area.top, area.bottom + 1)))
    return [area._replace(top=top, bottom=end - 1) for top, end in pairwise([*starts, area.bottom + 1])]


def _halves(area: Area) -> list[Area]:
    """Columns first."""
    row, column = (area.top + area.bottom) // 2, (area.left + area.right) // 2
    if area.left < area.right:
        return [area._replace(right=column), area._replace(left=column + 1)]
    return [area._replace(bottom=row), area._replace(top=row + 1)]


def _uniform_parts(
    sheet: xw.Sheet, area: Area, ask: Callable[[xw.Range], Any], split: Callable[[Area], list[Area]] = _bands
) -> Iterator[tuple[Area, Any]]:
    """Excel answers for a whole range only if its cells agree. Where they differ, ask of each part."""
    answer = ask(sheet.range(str(area)))
    if isinstance(answer, str | bool):
        yield area, answer
    elif area.size > 1:
        for part in split(area):
            yield from _uniform_parts(sheet, part, ask, _halves)


def _places(part: Area, whole: Area) -> Iterator[tuple[int, int]]:
    rows = range(part.top - whole.top, part.bottom - whole.top + 1)
    return product(rows, range(part.left - whole.left, part.right - whole.left + 1))


def _area_of(cells: xw.Range) -> Area:
    top, left, (height, width) = cells.row - 1, cells.column - 1, cells.shape
    return Area(top, left, top + height - 1, left + width - 1)
