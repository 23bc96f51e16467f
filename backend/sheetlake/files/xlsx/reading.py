"""Read the sheets of an xlsx or xlsm file.

python-calamine gives no number formats. openpyxl refuses strict files, and others that Excel opens, for a stray
attribute in a style or a part's name in lower case. So the cells are streamed here, and openpyxl tells the dates.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from ...table.a1 import Area
from ...table.values import Value, typed
from ..limits import check_size
from ..sheet import BLANK, Described, Sheet, described
from .book import Book
from .xml import Element, column_of

_ESCAPED = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")
_REMEMBERED_VALUES = 50_000


def read_open_xml(data: bytes) -> Iterator[Sheet]:
    book = Book(data)
    reader = _Reader(book)
    for entry in book.root.iterfind("{*}sheets/{*}sheet"):
        if entry.get("state", "visible") == "visible" and book.package.has_sheet(entry.get("name")):
            yield reader.sheet(entry.get("name"))


class _Reader:
    def __init__(self, book: Book) -> None:
        self._package = book.package
        self._bold = set(map(str, book.styles.bold()))
        strings = [_text(item) for item in book.shared_strings()]
        self._cell = lru_cache(_REMEMBERED_VALUES)(partial(_described, book, strings))

    def sheet(self, name: str) -> Sheet:
        sheet, number = Sheet(name, declared=self._package.tables(name)), -1
        for element in self._package.stream(self._package.sheet_part(name), "row", "mergeCell"):
            if (tag := element.tag).endswith("mergeCell"):
                sheet.merges.append(Area.parse(element.get("ref")))
                continue
            # A row or cell that does not name its place follows the one before it.
            number = int(element.get(b"r", number + 2)) - 1
            if cells := self._row(element, _tags(tag), number, sheet):
                if number < len(sheet.rows):
                    raise ValueError(f"row {number + 1} of {name} is out of order")
                if number > len(sheet.rows):
                    check_size(name, rows=number + 1)
                    sheet.rows += [[] for _ in range(number - len(sheet.rows))]
                sheet.append_described(cells)
        return sheet

    def _row(self, row: Element, tags: list[str], number: int, sheet: Sheet) -> list[Described]:
        """Up to its last value, since formats often reach far beyond.

        lxml takes half the time to slice an element as to iterate it, and to find an attribute by bytes as by text.
        """
        cells: list[Described] = []
        column, (plain, stored, formula, inline) = -1, tags
        for cell in row.iterchildren(plain):
            place = cell.get(b"r")
            column = column_of(place) if place else column + 1
            kind, text, has_formula = cell.get(b"t", "n"), None, False
            for part in cell[:]:
                if (tag := part.tag) == stored:
                    text = part.text
                elif tag == inline:
                    kind, text = "inlineStr", _text(part)
                elif tag == formula:
                    has_formula = True
            if kind == "e" or (has_formula and not text):
                sheet.errors.add((number, column))
            elif text:
                own = self._cell(kind, text, style := cell.get(b"s", "0"))
                if column == len(cells):
                    cells.append(own)
                else:
                    cells += [BLANK] * (column + 1 - len(cells))
                    cells[column] = own
                if style in self._bold:
                    sheet.bold.add((number, column))
        return cells


@lru_cache(8)
def _tags(row_tag: str) -> list[str]:
    return [row_tag.removesuffix("row") + name for name in ("c", "v", "f", "is")]


def _described(book: Book, strings: list[str], kind: str, text: str, style: str) -> Described:
    if kind == "b":
        return described(typed(text.strip() in ("1", "true")))
    if kind not in ("n", "d"):
        text = strings[int(text)] if kind == "s" else _unescaped(text) if kind == "str" else text
        return described(Value(text, text))
    number_format = book.styles.format(int(style)) if style.isdecimal() else None
    if kind == "d":
        from openpyxl.utils.datetime import from_ISO8601

        return described(typed(from_ISO8601(text), number_format))
    number = int(text) if text.lstrip("-").isdigit() else float(text)
    return described(_reading(number_format, book.from_1904)(number) if number_format else typed(number))


@lru_cache(1024)
def _reading(number_format: str, from_1904: bool) -> Callable[[float], Value]:
    """What a number with this format is."""
    from openpyxl.styles.numbers import is_date_format, is_timedelta_format  # A plain workbook never gets here.
    from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

    epoch, is_duration = MAC_EPOCH if from_1904 else WINDOWS_EPOCH, is_timedelta_format(number_format)

    def moment(serial: float) -> Value:
        try:
            return typed(from_excel(serial, epoch, is_duration), number_format)
        except (OverflowError, ValueError):
            return typed(serial)  # Excel shows such a date as ####.

    return moment if is_date_format(number_format) else partial(typed, number_format=number_format)


def _text(item: Element) -> str:
    """Of a plain or a rich text, without the readings that Japanese cells carry."""
    if len(item) == 1 and not len(only := item[0]):
        return _unescaped(only.text or "")
    return _unescaped("".join(own.text or "" for own in [*item.iterfind("{*}t"), *item.iterfind("{*}r/{*}t")]))


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text) if "_x" in text else text
