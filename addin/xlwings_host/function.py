"""=AUGMENT(range, what, count). It only returns values, and Excel spills them."""

import datetime as dt
from typing import Any

import xlwings as xw

from sheetlake.errors import RequestError, SheetlakeError
from sheetlake.ranges.formula import Call
from sheetlake.ranges.snapshot import Dated, HostCell, Snapshot
from sheetlake.table.values import FIRST_SOUND_DATE, Cell

from .engines import engine_for
from .host import for_excel
from .reading import host_cell, read_area, used_part


# xlwings takes an argument's annotation for its converter, unless it is given one.
@xw.func
@xw.arg("cells", "range")
@xw.arg("array", ndim=2, err_to_str=True)
def augment(
    packed_settings: str, cells: xw.Range | None, array: Any, what: Any = None, count: Any = None
) -> list[list[object]]:
    """Function.bas passes a reference as `cells`, whose place says which table not to cite, and else an `array`."""
    try:
        if cells is None:
            snapshot = Snapshot(values=[list(map(host_cell, row)) for row in array])
        else:
            snapshot = read_area(cells.sheet, area := used_part(cells), formatted=area)
        spill = engine_for(packed_settings).augment(Call(snapshot, _single(what, "what"), _single(count, "count")))
    except (SheetlakeError, OSError) as error:
        return [[f"sheetlake: {error}"]]  # An error value of VBA's has no room for a message.
    return [list(map(_result, row)) for row in spill]


def _single(value: Any, name: str) -> Cell:
    cell = host_cell(value)
    if isinstance(cell, list | Dated):
        raise RequestError(f"{name} must be one text or number.")
    return cell


def _result(cell: HostCell) -> object:
    """A function's result is not typed input, so text needs no apostrophe."""
    if isinstance(cell, Dated):
        return dt.datetime.fromisoformat(cell.date) if cell.date >= FIRST_SOUND_DATE else cell.date
    return for_excel(cell)
