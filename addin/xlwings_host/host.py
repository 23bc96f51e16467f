"""An open workbook, as the rules for writing need it."""

import sys
from itertools import groupby

import xlwings as xw

from sheetlake.errors import HostError
from sheetlake.ranges.snapshot import Edit, Snapshot
from sheetlake.table.a1 import Area

from ..writing import runs, typed_input
from .reading import read_area


class BookHost:
    def __init__(self, book: xw.Book) -> None:
        self._book = book

    def read(self, sheet: str, area: Area, formatted: Area | None) -> Snapshot:
        if sheet not in self._book.sheet_names:
            raise HostError(f"This workbook no longer has a sheet named {sheet}.")
        return read_area(self._book.sheets[sheet], area, formatted)

    def write(self, sheet: str, edits: list[Edit]) -> None:
        own = self._book.sheets[sheet]
        if _is_on(own, "ProtectContents", "protect_contents"):
            raise HostError(f"{sheet} is protected. Choose Review > Unprotect Sheet, and try again.")
        # Excel misplaces the values of an array that it writes across rows which a filter hides.
        pieces = ([edit] for edit in edits) if _is_on(own, "FilterMode", "filter_mode") else runs(edits)
        with self._book.app.properties(screen_updating=False, calculation="manual"):
            for run in pieces:
                # The format comes first, because it decides how Excel takes what is typed.
                for number_format, alike in groupby(run, lambda edit: edit.format):
                    if number_format:
                        _cells(own, list(alike)).number_format = number_format
                # `value` would cost a dozen more calls, to resize a range that already fits.
                _cells(own, run).raw_value = [[for_excel(typed_input(edit.value))] for edit in run]


def for_excel(value: object) -> object:
    """Excel's numbers are floats. COM and AppleScript send a large integer as a type that it may refuse."""
    return float(value) if type(value) is int else value


def _cells(sheet: xw.Sheet, run: list[Edit]) -> xw.Range:
    return sheet.range(str(Area(run[0].row, run[0].column, run[-1].row, run[-1].column)))


def _is_on(sheet: xw.Sheet, in_com: str, in_applescript: str) -> bool:
    """A property that xlwings does not wrap."""
    return getattr(sheet.api, in_applescript).get() if sys.platform == "darwin" else getattr(sheet.api, in_com)
