"""The small table behind a chart or a pivot table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .values import FIRST_SOUND_DATE, Value

# XML cannot hold these, and both pictures and workbooks are XML.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_LABEL = 250
# By the length of its ISO text, what completes a date, and the format that shows it.
_DATES = {4: ("-01-01", "yyyy"), 7: ("-01", "mmm yyyy"), 10: ("", "yyyy-mm-dd"), 19: ("", "yyyy-mm-dd hh:mm")}
# On a chart's own sheet, the title comes first and the table starts in this row.
HEADER_ROW = 2


def label_text(text: str) -> str:
    """A cell or a header as one line of a chart."""
    return " ".join(_UNPRINTABLE.sub(" ", text[:_LONGEST_LABEL]).split())


class Summary(NamedTuple):
    """`values` has a row for each label and a column for each series. Labels in time are ISO text."""

    title: str
    label_name: str
    labels: Sequence[str | float]
    series: list[str]
    values: list[list[float | None]]
    formats: list[str | None]
    in_time: bool = False

    def date_format(self) -> str | None:
        """None unless the labels are dates. A workbook has no dates before 1900, so those stay text."""
        has_dates = self.in_time and min(map(str, self.labels)) >= FIRST_SOUND_DATE
        return _DATES[len(str(self.labels[0]))][1] if has_dates else None

    def starts_from_zero(self, chart_type: str) -> bool:
        """Whether the axis of values must. Left to itself, Excel cuts the bottom off bars of like height."""
        return chart_type == "bar" and all((value or 0) >= 0 for row in self.values for value in row)

    def cells(self) -> Iterator[tuple[int, int, Value]]:
        """The row, column and value of each cell of its sheet."""
        yield 0, 0, Value(self.title, self.title)
        for column, header in enumerate([self.label_name, *self.series]):
            yield HEADER_ROW, column, Value(header, header)
        date_format = self.date_format()
        for row, (label, values) in enumerate(zip(self.labels, self.values, strict=True), HEADER_ROW + 1):
            if date_format:
                yield row, 0, Value(day := f"{label}{_DATES[len(str(label))][0]}", day, "date", date_format)
            else:
                yield row, 0, Value(str(label), label, "text" if isinstance(label, str) else "number")
            for column, (value, own) in enumerate(zip(values, self.formats, strict=True), 1):
                if value is not None:
                    yield row, column, Value(str(value), value, "number", own)
