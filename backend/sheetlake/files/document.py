"""The table of a file that the user is working on, and its filled copy."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

from ..errors import FileError
from ..settings import Region
from ..table.a1 import Area
from ..table.found import FoundTable
from ..table.request import Origin
from ..table.values import Value, cell_text, parse
from .found_cells import as_table, gaps_of, is_code
from .growth import Growth
from .picking import parse_place, pick_table
from .read import OPEN_XML, TEXT, read_for_editing
from .saving import check_target, save

if TYPE_CHECKING:
    from .text.delimited import DelimitedFile
    from .xlsx.editing import WorkbookFile


class Document:
    """One table of a file: the first, or the one at `cells`. Of several cells, only their blanks are gaps.

    Gaps count within the table, and all other rows and columns within the sheet.
    """

    def __init__(self, path: Path, region: Region, sheet: str | None = None, cells: str | None = None) -> None:
        self.path, self._suffix = path, path.suffix.lower()
        sheet, self._chosen = parse_place(sheet, cells)
        self._version = _version(path)
        try:
            self.tables, self._text = read_for_editing(path, region)
            self.found = pick_table(self.tables, sheet, self._chosen)
        except FileError as error:
            raise FileError(f"{path}: {error}") from error
        self._data = path.read_bytes() if self._suffix in OPEN_XML else b""
        self.origin = Origin(str(path.resolve()), self.found.sheet, str(self.found.area))
        self.table = as_table(self.found)

    @cached_property
    def gaps(self) -> list[tuple[int, int]]:
        return gaps_of(self.found, self._chosen, self._workbook.sheet.is_blank if self._workbook else _always)

    def others_with_gaps(self) -> Iterator[tuple[FoundTable, int]]:
        """The file's other tables that have gaps, and how many."""
        others = (own for own in self.tables if own is not self.found)
        # A sheet's tables come together, so only one sheet is held at a time.
        blank_test = lru_cache(1)(self._blank_test)
        for table in others:
            if any("" in row for row in table.rows) and (gaps := gaps_of(table, None, blank_test(table.sheet))):
                yield table, len(gaps)

    def plain_rows(self) -> list[list[str]]:
        """With the headers, as text that alone tells each value: 24,50 is 24.5. A blank that is no gap is a space."""
        found, gaps = self.found, set(self.gaps)

        def plain(row: int, column: int) -> str:
            own = found.value(row, column)
            if own.type == "text" or parse(own.text).value == own.value or is_code(own, None):
                return own.text or " " * ((row, column) not in gaps)
            return cell_text(own.value)

        columns = range(len(found.headers))
        return [found.headers, *([plain(row, column) for column in columns] for row in range(len(found.rows)))]

    def check_target(self, target: Path) -> None:
        self._check_format()
        if target.suffix.lower() != self._suffix:
            raise FileError(f"{target}: the copy keeps the file's format, so its name must end in {self.path.suffix}.")
        check_target(target, self.path)

    def is_blank(self, row: int, column: int) -> bool:
        if self._workbook:
            return self._workbook.sheet.is_blank(row, column)
        sheet = self._text_file.sheet
        return row >= len(sheet.rows) or not (sheet.text(row, column) or (row, column) in sheet.errors)

    def refusal(self, row: int, column: int, value: Value) -> str | None:
        """Why a blank cell cannot take this value."""
        return self._workbook.refusal(row, column, value) if self._workbook else None

    def obstacle(self, room: Area) -> str | None:
        """Why the table cannot grow into these cells, even if they are blank."""
        return self._workbook.table.obstacle(room) if self._workbook else None

    def formula(self, row: int, column: int) -> str | None:
        """For a cell of a new row, if its column is calculated."""
        return self._workbook.table.formula(row, column) if self._workbook else None

    def write_copy(self, cells: dict[tuple[int, int], Value], target: Path, growth: Growth | None = None) -> None:
        self.check_target(target)
        if workbook := self._workbook:
            del self._workbook  # It becomes the copy, so the next use starts from the file again.
            with self._parsing():
                data = workbook.filled(cells, growth or Growth())
        else:
            data = self._text_file.filled(cells)
        if _version(self.path) != self._version:
            raise FileError(f"{self.path} was changed after it was read, so no copy was written. Try again.")
        save(data, target, self.path)

    def _check_format(self) -> None:
        if self._suffix not in (*TEXT, *OPEN_XML):
            raise FileError(
                f"{self.path}: only xlsx, xlsm, csv, tsv and txt files can be filled. Save it as one of them."
            )

    @cached_property
    def _workbook(self) -> "WorkbookFile | None":
        if not self._data:
            return None
        from .xlsx.editing import WorkbookFile  # A text file needs no XML.

        with self._parsing():
            return WorkbookFile(self._data, self.found)

    def _blank_test(self, sheet: str) -> Callable[[int, int], bool]:
        if not self._data:
            return _always
        from .xlsx.book import Book
        from .xlsx.sheet import SheetXml

        with self._parsing():
            return SheetXml(Book(self._data), sheet).is_blank

    @contextmanager
    def _parsing(self) -> Iterator[None]:
        """Finding the tables does not read every part that editing needs."""
        try:
            yield
        except (SyntaxError, ValueError, TypeError, BadZipFile, zlib.error) as error:
            raise FileError(f"{self.path}: It is damaged ({error}).") from error

    @property
    def _text_file(self) -> "DelimitedFile":
        self._check_format()
        assert self._text
        return self._text


def _always(row: int, column: int) -> bool:
    """A text file has no cell that only looks blank."""
    return True


def _version(path: Path) -> tuple[int, int] | None:
    return ((about := path.stat()).st_mtime_ns, about.st_size) if path.exists() else None
