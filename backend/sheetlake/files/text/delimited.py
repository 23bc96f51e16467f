"""CSV and TSV files: read them as people save them, and write a copy in the same dialect."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path

from ...errors import FileError
from ...settings import Region
from ...table.values import Value, parse
from ..sheet import Sheet
from .columns import Column, split_columns
from .dates import DateColumn, settle_orders, usual_dates
from .decimals import NumberColumn, settle_marks
from .guards import guarded_like, unguarded
from .languages import boolean_words, is_error
from .records import Field, Records

# How an error or a guarded text starts.
_SPECIAL = ("#", "Err", "Fehler", "'", '="')
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")


class DelimitedFile:
    def __init__(self, path: Path, region: Region) -> None:
        self._name = path.stem
        self._records = Records(path, region.code_page)
        has_tabs = self._records.delimiter == "\t" and any(len(row) > 1 for row in self._records.rows)
        if path.suffix.lower() == ".txt" and not has_tabs:
            raise FileError("It is not a table with tabs between its columns. If it has commas, name it .csv.")
        self._errors: set[tuple[int, int]] = set()
        self._declared_texts: dict[tuple[int, int], Value] = {}
        self._marked_codes: dict[int, str] = {}
        self._columns = [self._column(place, *own) for place, own in enumerate(split_columns(self._records.rows))]
        # The last stands for every new column.
        self._columns.append(Column([], []))
        self._booleans = [boolean_words(own.distinct) for own in self._columns]
        self._dates = [DateColumn(own) for own in self._columns]
        settle_orders(self._dates, region.date_order)
        self._numbers = [NumberColumn(own) for own in self._columns]
        is_continental = any("." in own.runs for own in self._dates)
        settle_marks(self._numbers, self._records.delimiter, is_continental, region.decimal_mark)
        self._usual_booleans = next(filter(None, self._booleans), ["FALSE", "TRUE"])
        self._usual_dates = usual_dates(self._dates)

    @cached_property
    def sheet(self) -> Sheet:
        sheet = Sheet(self._name, "text", self._records.rows, self._declared_texts, self._errors)
        for place, column in enumerate(self._columns):
            booleans = (Value(word, bool(n), "boolean") for n, word in enumerate(self._booleans[place] or ()))
            values = chain(
                self._numbers[place].values(),
                self._dates[place].values(),
                (own for own in booleans if own != parse(own.text)),
            )
            if known := {own.text: own for own in values}:
                cells = zip(column.rows, map(known.get, column.texts), strict=True)
                sheet.typed.update({(row, place): own for row, own in cells if own})
            if notice := self._dates[place].notice():
                sheet.notices[place] = notice
        return sheet

    def filled(self, fills: dict[tuple[int, int], Value]) -> bytes:
        """The file with these cells written in, also beyond its edges. Every other character stays as it is."""
        fields: dict[int, dict[int, Field]] = defaultdict(dict)
        for (row, column), value in fills.items():
            fields[row][column] = Field(self._spell(value, min(column, len(self._columns) - 1)), value.type == "text")
        return self._records.edited(fields)

    def _column(self, place: int, texts: list[str], rows: Sequence[int]) -> Column:
        """Without its errors and the cells that are marked as text, which say nothing of how values are spelled."""
        for number in [number for number, text in enumerate(texts) if text.startswith(_SPECIAL)]:
            row, text = rows[number], texts[number]
            if is_error(text):
                self._errors.add((row, place))
                self._records.rows[row][place] = texts[number] = ""
            elif (bare := unguarded(text)) is not None:
                self._records.rows[row][place] = bare
                # Other programs guard negative numbers too.
                texts[number] = bare if text.startswith("'-") else ""
                if not bare:
                    self._errors.add((row, place))
                elif not texts[number]:
                    self._declared_texts[row, place] = Value(bare, bare)
                    if bare.isdigit():
                        self._marked_codes[place] = text
        return Column(texts, rows)

    def _spell(self, value: Value, column: int) -> str:
        dates = self._dates[column] or self._usual_dates
        if value.type == "number":
            return self._numbers[column].spell(value)
        if value.type == "date":
            return dates.spell(value)
        if value.type == "boolean":
            return (self._booleans[column] or self._usual_booleans)[bool(value.value)]
        text = _UNWRITABLE.sub("\ufffd", value.text)
        if text[:1].isdigit() and dates.would_misread(text):
            return f"'{text}"
        return guarded_like(text, self._marked_codes.get(column, ""))
