"""The cells in the XML of one sheet: which are free, and making those that are not there yet."""

import bisect
import copy
from contextlib import suppress
from functools import cached_property

from ...table.a1 import Area, cell_name
from .book import Book, has_text, is_true
from .xml import Element, child, column_of, tag_beside

_USUAL_WIDTH = 8.43


class SheetXml:
    def __init__(self, book: Book, name: str) -> None:
        self._book, self.part = book, book.package.sheet_part(name)
        self.root = book.package.parse(self.part)
        self.is_protected = any(is_true(own, "sheet") for own in self.root.iterfind("{*}sheetProtection"))
        pivots = map(book.package.parse, book.package.parts_of_type(self.part, "pivotTable"))
        self.pivots = [Area.parse(own.get("ref")) for pivot in pivots for own in pivot.iterfind("{*}location")]
        self._rows: dict[int, Element] = {}
        number = -1
        for row in self.root.iterfind("{*}sheetData/{*}row"):
            # A row or cell that does not name its place follows the one before it.
            number = int(row.get(b"r", number + 2)) - 1
            self._rows[number] = row
        self._cell_tag = tag_beside(self.root, "c")
        self._numbers = sorted(self._rows)
        self._cells: dict[int, dict[int, Element]] = {}
        self._covered_rows: dict[int, bytearray] = {}
        self._spans: dict[int, Element | None] = {}

    def is_blank(self, row: int, column: int) -> bool:
        """Formulas, errors and spaces may show nothing and are not blank, nor is a cell of a merge, spill or pivot."""
        if self._is_covered(row, column):
            return False
        cell = self.find(row, column)
        if cell is None or not len(cell):
            return True
        if stored := cell.findtext("{*}v"):
            return cell.get("t") == "s" and int(stored) in self._book.empty_strings
        return cell.find("{*}f") is None and not has_text(cell)

    def find(self, row: int, column: int) -> Element | None:
        return self._cells_of(row).get(column)

    def cell(self, row: int, column: int) -> Element:
        """Made in its place among the others, if the sheet lacks it."""
        cells = self._cells_of(row)
        if column not in cells:
            style, parent = self.style(row, column), self.row(row)
            left = column - 1
            while left >= 0 and left not in cells:
                left -= 1
            cell = cells[column] = child(parent, "c", r=cell_name(row, column))
            _place(cell, cells.get(left))
            parent.attrib.pop("spans", None)
            set_style(cell, style)
        return cells[column]

    def row(self, row: int) -> Element:
        if row not in self._rows:
            place = bisect.bisect(self._numbers, row)
            self._rows[row] = child(self.root.find("{*}sheetData"), "row", r=str(row + 1))
            _place(self._rows[row], self._rows[self._numbers[place - 1]] if place else None)
            self._numbers.insert(place, row)
        return self._rows[row]

    def style(self, row: int, column: int) -> int:
        """A cell that the sheet lacks has the style of its row or column."""
        if (cell := self.find(row, column)) is not None:
            return int(cell.get("s", 0))
        if row in self._rows and is_true(self._rows[row], "customFormat"):
            return int(self._rows[row].get("s", 0))
        return 0 if (span := self._span(column)) is None else int(span.get("style", 0))

    def width(self, column: int) -> float:
        spans = [self._span(column), self.root.find("{*}sheetFormatPr")]
        widths = (own.get("width") or own.get("defaultColWidth") for own in spans if own is not None)
        return float(next(filter(None, widths), _USUAL_WIDTH))

    def show_column(self, column: int, width: float) -> None:
        """Its neighbours stay as they are, though one element may have described them all."""
        number, span = column + 1, self._span(column)
        if span is None:
            if (spans := self.root.find("{*}cols")) is None:
                self.root.find("{*}sheetData").addprevious(spans := child(self.root, "cols"))
            before = [own for own in spans.iterfind("{*}col") if int(own.get("max")) < number]
            _place(span := child(spans, "col"), before[-1] if before else None)
        else:
            for end, beside, add in (("max", number - 1, span.addprevious), ("min", number + 1, span.addnext)):
                if int(span.get("min")) <= beside <= int(span.get("max")):
                    add(rest := copy.deepcopy(span))
                    rest.set(end, str(beside))
        span.attrib.update({"min": str(number), "max": str(number), "width": str(width), "customWidth": "1"})
        span.attrib.pop("hidden", None)
        self._spans.clear()

    def include(self, area: Area) -> None:
        """Some readers stop at the sheet's stated size."""
        for size in self.root.iterfind("{*}dimension"):
            size.set("ref", str(area.spanning(*stated_areas(size.get("ref", "")))))

    def _span(self, column: int) -> Element | None:
        if column not in self._spans:
            spans = self.root.iterfind("{*}cols/{*}col")
            around = (own for own in spans if int(own.get("min")) <= column + 1 <= int(own.get("max")))
            self._spans[column] = next(around, None)
        return self._spans[column]

    def _cells_of(self, row: int) -> dict[int, Element]:
        if row not in self._cells:
            cells, column = self._cells.setdefault(row, {}), -1
            for cell in self._rows[row][:] if row in self._rows else ():
                if cell.tag == self._cell_tag:
                    name = cell.get(b"r")
                    column = column_of(name) if name else column + 1
                    cells[column] = cell
        return self._cells[row]

    @cached_property
    def _covers(self) -> list[Area]:
        spans = (own for own in self.root.iter("{*}mergeCell", "{*}f") if own.get("t") != "shared")
        return [*self.pivots, *(area for own in spans for area in stated_areas(own.get("ref", "")))]

    def _is_covered(self, row: int, column: int) -> bool:
        if column not in self._covered_rows:
            areas = [own for own in self._covers if own.left <= column <= own.right]
            marks = self._covered_rows[column] = bytearray(max((own.bottom + 1 for own in areas), default=0))
            for top, _, bottom, _ in areas:
                marks[top : bottom + 1] = b"\1" * (bottom + 1 - top)
        return row < len(marks := self._covered_rows[column]) and bool(marks[row])


def set_style(cell: Element, style: int) -> None:
    if style != int(cell.get("s", 0)):
        cell.set("s", str(style))


def stated_areas(text: str) -> list[Area]:
    """Those of an attribute. What is no range of cells, such as A:A or #REF!, is passed over."""
    areas = []
    for own in text.split():
        with suppress(ValueError):
            areas.append(Area.parse(own))
    return areas


def _place(element: Element, after: Element | None) -> None:
    if after is None:
        element.getparent().insert(0, element)
    else:
        after.addnext(element)
