"""CSV and TSV files: read them as people save them, and write a copy in the same dialect."""

import codecs
import csv
import io
import re
from collections import Counter
from functools import cached_property
from itertools import islice
from pathlib import Path

import charset_normalizer
from msgspec.structs import replace

from ..errors import FileError
from ..table.values import CURRENCY_SIGNS, Value, cell_text, parse, parse_number
from .sheet import ERROR_TEXTS, Sheet

csv.field_size_limit(2**31 - 1)

_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_SIGNS = rf"[-+%{CURRENCY_SIGNS}\s]*"
_COMMA_NUMBER = re.compile(rf"{_SIGNS}(?:[1-9]\d{{0,2}}(?:[.\s]\d{{3}})+|\d+)(?:,\d+)?{_SIGNS}")
_SWAP_MARKS = str.maketrans(",.", ".,", " \u00a0\u202f")
_FORMULA_STARTS = ("=", "+", "-", "@")
_MARKS = {codecs.BOM_UTF8: "utf_8", codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}


class DelimitedFile:
    def __init__(self, path: Path, code_page: str) -> None:
        self._name = path.stem
        data = path.read_bytes()
        candidates = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"] if b"\0" in data else ["utf_8", code_page]
        decoded = charset_normalizer.from_bytes(data, cp_isolation=candidates, threshold=1, preemptive_behaviour=False)
        best = next((match for match in decoded if match.encoding == "utf_8" and b"\0" not in data), decoded.best())
        if best is None or "\0" in str(best):
            raise FileError(f"It is not text in UTF-8, UTF-16 or {code_page}. SHEETLAKE_CODE_PAGE names another.")
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        self._encoding = _MARKS.get(self._mark, best.encoding)
        self._lines = io.StringIO(str(best), newline="").readlines()
        declared = _SEPARATOR_LINE.fullmatch(self._lines[0]) if self._lines else None
        # Excel shows no row for a `sep=` line.
        self._preamble = self._lines.pop(0) if declared else ""
        self._delimiter = declared[1] if declared else _delimiter(self._lines, path.suffix.lower() == ".tsv")
        self._records: list[list[str]] = []
        self._first_lines = [0]
        self._split_records()

    def sheet(self) -> Sheet:
        rows = [["" if text in ERROR_TEXTS else text for text in record] for record in self._records]
        sheet = Sheet(self._name, "text", rows)
        for row, record in enumerate(rows if self._comma_columns else []):
            for column in self._comma_columns:
                if column < len(record) and (value := _comma_number(record[column])):
                    sheet.typed[row, column] = value
        return sheet

    def occupied(self) -> set[tuple[int, int]]:
        """Cells that read as blank and are not."""
        return {
            (r, c) for r, record in enumerate(self._records) for c, text in enumerate(record) if text in ERROR_TEXTS
        }

    def filled(self, fills: dict[tuple[int, int], Value]) -> bytes:
        """The file with these cells written in. Lines without one stay as they are."""
        changed = {row: list(self._records[row]) for row, _ in fills}
        for (row, column), value in fills.items():
            changed[row] += [""] * (column + 1 - len(changed[row]))
            changed[row][column] = self._spell(value)
        lines = list(self._lines)
        for row, record in changed.items():
            first, after = self._first_lines[row : row + 2]
            ending = lines[after - 1][len(lines[after - 1].rstrip("\r\n")) :]
            written = io.StringIO()
            csv.writer(written, delimiter=self._delimiter).writerow(record)
            lines[first:after] = [written.getvalue().removesuffix("\r\n") + ending, *[""] * (after - first - 1)]
        text = self._preamble + "".join(lines)
        try:
            return self._mark + text.encode(self._encoding)
        except UnicodeEncodeError:
            return text.encode("utf_8_sig")  # The code page lacks a letter of a filled value.

    def _split_records(self) -> None:
        # An extra last line ends up inside the last field if, and only if, a quote is left open.
        reader = csv.reader([*self._lines, "\n"], delimiter=self._delimiter, skipinitialspace=self._delimiter != " ")
        for record in reader:
            self._records.append(record)
            self._first_lines.append(reader.line_num)
        if self._records.pop():
            raise FileError(f"A quote in line {self._first_lines[-2] + 1 + bool(self._preamble)} is never closed.")

    def _spell(self, value: Value) -> str:
        if value.type == "text":
            return f"'{value.text}" if value.text.lstrip().startswith(_FORMULA_STARTS) else value.text
        shown_whole = parse(value.text).value == value.value or (
            value.text.isdigit() and int(value.text) == value.value
        )
        text = value.text if shown_whole else cell_text(value.value)
        # Where nothing in the file tells, semicolons mean a locale with decimal commas.
        commas = self._comma_columns or (self._delimiter == ";" and not self._has_decimal_points)
        return text.replace(",", "").replace(".", ",") if value.type == "number" and commas else text

    @cached_property
    def _numbers(self) -> list[tuple[int, int, str]]:
        """Row, column and text of the cells that may have a decimal mark."""
        return [
            (row, column, text.strip())
            for row, record in enumerate(self._records)
            for column, text in enumerate(record)
            if ("," in text or "." in text) and any(map(str.isdigit, text[:3]))
        ]

    @cached_property
    def _has_decimal_points(self) -> bool:
        return any(parse_number(text) is not None and not _comma_number(text) for _, _, text in self._numbers)

    @cached_property
    def _comma_columns(self) -> set[int]:
        """The columns that write 12,5 for twelve and a half."""
        readable = [(row, column, text) for row, column, text in self._numbers if _comma_number(text)]
        certain = {column for _, column, text in readable if parse_number(text) is None}
        if self._has_decimal_points or (self._delimiter == "," and not certain):
            return certain if self._delimiter != "," else set()
        if readable and not certain and self._delimiter == ";":
            row, _, text = readable[0]
            raise FileError(
                f"Row {row + 1} has {text}, and nothing in the file tells whether that mark is for decimals or "
                "thousands. Save it as .xlsx."
            )
        return {column for _, column, _ in readable} if certain else set()


def _comma_number(text: str) -> Value | None:
    value = parse(text.translate(_SWAP_MARKS)) if _COMMA_NUMBER.fullmatch(text) else None
    return replace(value, text=text) if value and value.type == "number" else None


def _delimiter(lines: list[str], tabs_first: bool) -> str:
    """The one that splits most of the first rows alike. Commas also stand in names and numbers, so they lose ties."""

    def regular_rows(delimiter: str) -> int:
        widths = [len(record) for record in islice(csv.reader(lines, delimiter=delimiter), 100) if record]
        split = Counter(width for width in widths if width > 1)
        # Rows to be filled may stop after their first cell, which leaves only the header to go by.
        return max(split.values(), default=0) * (2 if widths and widths[0] > 1 else 1)

    best = max("\t;|,", key=regular_rows)
    return best if regular_rows(best) and not (tabs_first and regular_rows("\t")) else "\t" if tabs_first else ","
