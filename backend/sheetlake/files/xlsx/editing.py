"""Fill cells in a copy of an xlsx or xlsm file. Only the parts that must change are touched.

Saving through openpyxl instead would drop cached values, slicers, sparklines and more.
"""

from collections import Counter

from ...table.a1 import Area
from ...table.found import FoundTable
from ...table.values import Value
from ..growth import Growth
from .book import Book
from .growth import GrowingTable
from .sheet import SheetXml
from .values import LONGEST_TEXT, fits, write

# So many of a column's cells tell its format.
_SAMPLE = 200


class WorkbookFile:
    """One table of a workbook."""

    def __init__(self, data: bytes, found: FoundTable) -> None:
        self._data, self._found, self._book = data, found, Book(data)
        self.sheet = SheetXml(self._book, found.sheet)
        self.table = GrowingTable(self._book, self.sheet, found)

    def refusal(self, row: int, column: int, value: Value) -> str | None:
        if not fits(value.text):
            return f"a cell holds at most {LONGEST_TEXT:,} characters"
        is_locked = self.sheet.is_protected and self._book.styles.is_locked(self.sheet.style(row, column))
        return "the sheet is protected" if is_locked else None

    def filled(self, cells: dict[tuple[int, int], Value], growth: Growth) -> bytes:
        """It uses up this object, whose XML then is the copy's."""
        if not cells:
            return self._data
        usual = {column: self._usual_format(column) for column in {column for _, column in cells}}
        cells = self.table.grow(growth, cells)
        for (row, column), value in cells.items():
            write(self._book, self.sheet.cell(row, column), value, usual.get(column))
        rows, columns = zip(*cells, strict=True)
        self.sheet.include(Area(min(rows), min(columns), max(rows), max(columns)))
        self._book.changed[self.sheet.part] = self.sheet.root
        return self._book.saved()

    def _usual_format(self, column: int) -> str | None:
        found, place = self._found, column - self._found.left
        rows = [row for row, texts in enumerate(found.rows) if place < len(texts) and texts[place]]
        styles = (self.sheet.style(found.sheet_row(row), column) for row in rows[:: len(rows) // _SAMPLE + 1])
        return next((code for code, _ in Counter(map(self._book.styles.format, styles)).most_common(1)), None)
