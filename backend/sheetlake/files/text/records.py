"""The records of a text file, and a copy of it in which only some fields differ."""

import codecs
import csv
import io
import math
import re
from collections import Counter
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from charset_normalizer import from_bytes

from ...errors import FileError
from ..limits import check_size
from .delimiters import DELIMITERS, SAMPLE, find_delimiter

csv.field_size_limit(2**31 - 1)

_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?\1*\s*', re.IGNORECASE)
_MARKS = {codecs.BOM_UTF8: "utf_8", codecs.BOM_UTF16_LE: "utf_16_le", codecs.BOM_UTF16_BE: "utf_16_be"}
_INNER_NUL = re.compile(rf'\0[^\0\r\n"{DELIMITERS}]'.encode())
_CTRL_Z, _LINE_ENDS = "\x1a", "\r\n"
_MOSTLY = 0.8


class Field(NamedTuple):
    text: str
    is_text: bool = False


class _Quoting(NamedTuple):
    """What a file quotes without need."""

    text: bool
    values: bool
    blanks: bool


class Records:
    def __init__(self, path: Path, code_page: str) -> None:
        data = path.read_bytes()
        self._mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        text, self._encoding = _decoded(data[len(self._mark) :], _MARKS.get(self._mark), code_page)
        body = text.rstrip(_CTRL_Z)
        self._postamble = text[len(body) :]
        # Counted before splitting, which takes many times the memory.
        check_size(path.stem, rows=max(map(body.count, _LINE_ENDS)))
        self._lines = io.StringIO(body, newline="").readlines()
        declared = _SEPARATOR_LINE.fullmatch(self._lines[0]) if self._lines else None
        # Excel shows no row for a `sep=` line.
        self._preamble = self._lines.pop(0) if declared else ""
        self.delimiter = declared[1] if declared else find_delimiter(self._lines, path.suffix.lower() != ".csv")
        check_size(path.stem, cells=body.count(self.delimiter))
        self.rows: list[list[str]] = []
        self._first_lines = [0]
        self._split()
        check_size(path.stem, columns=max(map(len, self.rows), default=0))

    def edited(self, fields: dict[int, dict[int, Field]]) -> bytes:
        """The file with these fields, by row and column. Those beyond its edges make it grow."""
        lines = ["".join(self._lines[first:after]) for first, after in pairwise(self._first_lines[:-1])]
        self._lengthen(lines, max(fields, default=-1) + 1)
        widths = Counter(len(row) for row in self.rows if row)
        usual = max(widths, key=widths.__getitem__, default=0)
        is_rectangular = len(widths) <= 1
        width = max([usual, *(max(own) + 1 for own in fields.values())]) if is_rectangular else usual
        for row, line in enumerate(lines):
            had = len(self.rows[row]) if row < len(self.rows) else 0
            is_new = row >= len(self.rows) or (row in fields and not had)
            is_padded = is_new or (is_rectangular and 0 < had < width)
            if is_padded or row in fields:
                lines[row] = self._spliced(line, fields.get(row, {}), width if is_padded else 0)
        text = self._preamble + "".join(lines) + self._postamble
        try:
            return self._mark + text.encode(self._encoding)
        except UnicodeEncodeError:
            return text.encode("utf_8_sig")  # The code page lacks a letter of a filled value.

    def _split(self) -> None:
        # An extra last line ends up inside the last field if, and only if, a quote is left open.
        lines = [line.replace("\0", "") for line in [*self._lines, "\n"]]
        reader = csv.reader(lines, delimiter=self.delimiter, skipinitialspace=self.delimiter != " ")
        for record in reader:
            self.rows.append([*map(str.strip, record)])
            self._first_lines.append(reader.line_num)
        if self.rows.pop():
            raise FileError(f"A quote in line {self._first_lines[-2] + 1 + bool(self._preamble)} is never closed.")

    def _lengthen(self, lines: list[str], count: int) -> None:
        if count <= len(lines):
            return
        ending = next(filter(None, map(_ending, [*lines[-2:], self._preamble])), _LINE_ENDS)
        is_open = bool(lines) and not _ending(lines[-1])
        if is_open:
            lines[-1] += ending
        lines += [ending] * (count - len(lines) - 1)
        lines.append("" if is_open else ending)

    def _spliced(self, line: str, fields: dict[int, Field], width: int) -> str:
        raw = self._raw_fields(line)
        if (lacking := max(width - 1, *fields, 0) + 1 - len(raw)) > 0:
            raw += [self._quoted(Field(""))] * lacking
        for column, field in fields.items():
            raw[column] = self._quoted(field)
        return self.delimiter.join(raw) + _ending(line)

    def _raw_fields(self, line: str) -> list[str]:
        body = line.rstrip(_LINE_ENDS)
        return self._raw_field.findall(body + self.delimiter) if body else []

    @cached_property
    def _raw_field(self) -> re.Pattern[str]:
        mark, padding = re.escape(self.delimiter), " *" * (self.delimiter != " ")
        return re.compile(rf'((?:{padding}"(?:[^"]|"")*+")?[^{mark}]*){mark}')

    def _quoted(self, field: Field) -> str:
        style = self._quoting
        is_usual = (style.text if field.is_text else style.values) if field.text else style.blanks
        is_needed = not self._special.isdisjoint(field.text)
        return '"' + field.text.replace('"', '""') + '"' if is_usual or is_needed else field.text

    @cached_property
    def _special(self) -> frozenset[str]:
        """Bare, another delimiter could pass for the file's own when it is next read. Commas lose such ties."""
        return frozenset(f'"{_LINE_ENDS}{_CTRL_Z}{self.delimiter}{DELIMITERS.replace(",", "")}')

    @cached_property
    def _quoting(self) -> _Quoting:
        spans = list(pairwise(self._first_lines[:-1][:SAMPLE]))
        # Some programs quote everything but the header.
        lines = ["".join(self._lines[first:after]) for first, after in spans[len(spans) > 1 :]]
        raw = [field.strip() for line in lines for field in self._raw_fields(line)]
        quoted = [field[1:-1] for field in raw if field[:1] == '"']
        bare = [field for field in raw if field[:1] != '"']
        needless = sum(bool(text) and not set(text) & set(f'"{_LINE_ENDS}{DELIMITERS}') for text in quoted)
        words = sum(text[:1].isalpha() and text.upper() not in ("TRUE", "FALSE", "NA") for text in bare)
        quotes_text = needless > _MOSTLY * (needless + words)
        return _Quoting(quotes_text, quotes_text and not any(bare), quotes_text and not bare)


def _decoded(data: bytes, marked: str | None, code_page: str) -> tuple[str, str]:
    """The text, and its encoding."""
    candidates = [marked] if marked else ["utf_16_le", "utf_16_be"] if _is_wide(data) else ["utf_8", code_page]
    # However odd its characters, text that decodes is text.
    decoded = from_bytes(data, cp_isolation=candidates, threshold=math.inf, preemptive_behaviour=False)
    best = next((match for match in decoded if match.encoding == "utf_8"), decoded.best())
    if best is None or _is_wide(str(best).encode()):
        raise FileError(f"It is not text in UTF-8, UTF-16 or {code_page}. SHEETLAKE_CODE_PAGE names another.")
    return str(best), best.encoding


def _is_wide(data: bytes) -> bool:
    """Whether it has NULs as UTF-16 does. Those that pad the end of a field do not count."""
    return data[:1] == b"\0" or bool(_INNER_NUL.search(data))


def _ending(line: str) -> str:
    return line[len(line.rstrip(_LINE_ENDS)) :]
