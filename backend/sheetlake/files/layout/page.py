"""What a reader sees on a sheet: which cells are filled or merged, and which hold words or numbers."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, product

from ..sheet import Sheet

# How many rows are looked at to judge a column.
SAMPLE = 20

_NO_VALUE = re.compile(r"[-–—.?*x]+|n\.?/?a\.?|nan|null|none|tb[cd]|unknown", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)\d\d")
_MOSTLY = 0.8
_MOST_MERGED_CELLS = 2_000_000


class Page:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.text = sheet, sheet.text
        self.width = max(map(len, sheet.rows), default=0)
        self._numbers: dict[tuple[int, int], bool] = {}
        self.errors: dict[int, list[int]] = {}
        for row, column in sorted(sheet.errors):
            self.errors.setdefault(row, []).append(column)
        # For each cell of a merged area with a text, the cell that holds that.
        self.anchors: dict[tuple[int, int], tuple[int, int]] = {}
        for top, left, bottom, right in sheet.merges:
            if top < len(sheet.rows) and sheet.text(top, left) and len(self.anchors) < _MOST_MERGED_CELLS:
                rows, columns = range(top, min(bottom + 1, len(sheet.rows))), range(left, min(right + 1, self.width))
                self.anchors |= dict.fromkeys(product(rows, columns), (top, left))

    def filled(self, row: int, columns: range) -> list[int]:
        cells = self.sheet.rows[row][columns.start : columns.stop]
        return [column for column, text in enumerate(cells, columns.start) if text and not text.isspace()]

    def texts(self, row: int, columns: range) -> list[str]:
        return self.rectangle([row], columns)[0]

    def rectangle(self, rows: Iterable[int], columns: range) -> list[list[str]]:
        cut, width = self.cut(rows, columns), len(columns)
        if any(map(str.isspace, chain.from_iterable(cut))):
            cut = [["" if text.isspace() else text for text in cells] for cells in cut]
        return [cells if len(cells) == width else cells + [""] * (width - len(cells)) for cells in cut]

    def cut(self, rows: Iterable[int], columns: range) -> list[list[str]]:
        """Copies of these rows as they are stored: with their spaces, and perhaps short."""
        stored, span = self.sheet.rows, slice(columns.start, columns.stop)
        return [stored[row][span] for row in rows]

    def anchor(self, row: int, column: int) -> tuple[int, int]:
        return self.anchors.get((row, column), (row, column))

    def shown(self, row: int, column: int) -> str:
        """A merged cell shows its text in all its places."""
        return self.text(*self.anchor(row, column))

    def is_number(self, row: int, column: int) -> bool:
        """Or a date, or anything else that no header would be."""
        if (known := self._numbers.get((row, column))) is None:
            value = self.sheet.value(row, column)
            known = self._numbers[row, column] = value.type != "text" or value.text.strip().isdigit()
        return known

    def is_word(self, row: int, column: int) -> bool:
        """What people type for "no value" is neither a word nor a number."""
        text = self.text(row, column).strip()
        return bool(text) and not self.is_number(row, column) and not _NO_VALUE.fullmatch(text)

    def is_period(self, row: int, column: int) -> bool:
        value = self.sheet.value(row, column)
        return value.type == "date" or bool(_YEAR.fullmatch(value.text.strip()))

    def numeric(self, rows: Sequence[int], columns: Iterable[int]) -> list[int]:
        """The columns that hold mostly numbers in these rows."""

        def is_numeric(column: int) -> bool:
            numbers = words = 0
            for left, row in zip(range(len(rows) - 1, -1, -1), rows, strict=True):
                if self.is_number(row, column):
                    numbers += 1
                else:
                    words += self.is_word(row, column)
                # The rows that are left may be too few to change the answer.
                if numbers + left < _MOSTLY * (numbers + left + words):
                    return False
                if numbers and numbers >= _MOSTLY * (numbers + left + words):
                    return True
            return False

        return list(filter(is_numeric, columns))

    def has_only_periods(self, row: int, columns: Iterable[int]) -> bool:
        """Whether the numbers of a row are years or dates, as headers may be."""
        numbers = [column for column in columns if self.is_number(row, column)]
        return bool(numbers) and all(self.is_period(row, column) for column in numbers)
