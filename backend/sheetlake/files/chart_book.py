"""Write a new workbook with native charts, each on a sheet beside its numbers."""

import datetime as dt
import io
from collections.abc import Sequence
from typing import Any

from ..table.summary import Summary

_TYPES = {"bar": "column", "line": "line", "pie": "pie", "scatter": "scatter"}
# By the length of its ISO text, what completes a date, and the format that shows it.
_DATES = {4: ("-01-01", "yyyy"), 7: ("-01", "mmm yyyy"), 10: ("", "yyyy-mm-dd"), 19: ("", "yyyy-mm-dd hh:mm")}
_HEADER_ROW = 2
_FIRST_SAFE_DATE = "1900-03"


def chart_book(charts: Sequence[tuple[str, Summary]], pivot: Summary | None) -> bytes:
    import xlsxwriter  # It would slow every other command.

    written = io.BytesIO()
    with xlsxwriter.Workbook(written, {"in_memory": True}) as book:
        # With no time of writing in it, the same charts make the same file.
        book.set_properties({"created": dt.datetime(2000, 1, 1)})
        for number, (kind, summary) in enumerate(charts, 1):
            sheet = _sheet(book, f"Chart {number}", summary)
            sheet.insert_chart(_HEADER_ROW, len(summary.series) + 2, _chart(book, sheet.name, kind, summary))
        if pivot:
            _sheet(book, "Pivot", pivot)
    return written.getvalue()


def _sheet(book: Any, name: str, summary: Summary) -> Any:
    """Text is written as text, so that a label such as =A1 is never a formula."""
    sheet, bold = book.add_worksheet(name), book.add_format({"bold": True})
    sheet.write_string(0, 0, summary.title, bold)
    sheet.write_string(_HEADER_ROW, 0, summary.label_name, bold)
    for column, header in enumerate(summary.series, 1):
        sheet.write_string(_HEADER_ROW, column, header, book.add_format({"bold": True, "align": "right"}))
    sheet.set_column(0, len(summary.series), 18)
    formats = [own and book.add_format({"num_format": own}) for own in summary.formats]
    ending, date_format = _DATES[len(str(summary.labels[0]))] if _has_dates(summary) else ("", "")
    dated = date_format and book.add_format({"num_format": date_format, "align": "left"})
    for row, (label, values) in enumerate(zip(summary.labels, summary.values, strict=True), _HEADER_ROW + 1):
        if dated:
            sheet.write_datetime(row, 0, dt.datetime.fromisoformat(f"{label}{ending}"), dated)
        elif isinstance(label, str):
            sheet.write_string(row, 0, label)
        else:
            sheet.write_number(row, 0, label)
        for column, (value, own) in enumerate(zip(values, formats, strict=True), 1):
            if value is not None:
                sheet.write_number(row, column, value, own or None)
    return sheet


def _has_dates(summary: Summary) -> bool:
    """A workbook has no earlier dates, so those stay text."""
    return summary.in_time and min(map(str, summary.labels)) >= _FIRST_SAFE_DATE


def _chart(book: Any, sheet: str, kind: str, summary: Summary) -> Any:
    """Names refer to cells: given as text, one that looks like a reference would be taken for one."""
    chart, last = book.add_chart({"type": _TYPES[kind]}), _HEADER_ROW + len(summary.labels)
    for column in range(1, len(summary.series) + 1):
        cells = {
            "categories": [sheet, _HEADER_ROW + 1, 0, last, 0],
            "values": [sheet, _HEADER_ROW + 1, column, last, column],
        }
        marks = {"marker": {"type": "circle", "size": 5}} if kind == "scatter" else {}
        chart.add_series({"name": [sheet, _HEADER_ROW, column]} | cells | marks)
    chart.set_title({"name": [sheet, 0, 0], "name_font": {"size": 14}})
    chart.set_size({"width": 720, "height": 420})
    if kind != "pie":
        chart.set_x_axis(_x_axis(sheet, kind, summary))
        chart.set_y_axis(_y_axis(sheet, kind, summary))
        chart.set_legend({"none": len(summary.series) == 1, "position": "bottom"})
    return chart


def _x_axis(sheet: str, kind: str, summary: Summary) -> dict[str, Any]:
    axis = {"name": [sheet, _HEADER_ROW, 0], "label_position": "low"}
    if not _has_dates(summary):
        return axis
    first = str(summary.labels[0])
    # A date axis has no unit below a day.
    by_date = kind == "line" and "T" not in first
    return axis | {"num_format": _DATES[len(first)][1], "date_axis": by_date, "text_axis": not by_date}


def _y_axis(sheet: str, kind: str, summary: Summary) -> dict[str, Any]:
    """Left to itself, Excel cuts the bottom off bars of like height."""
    from_zero = kind == "bar" and all((value or 0) >= 0 for row in summary.values for value in row)
    name = [sheet, _HEADER_ROW, 1] if len(summary.series) == 1 else None
    return {"name": name, "num_format": summary.formats[0], "min": 0 if from_zero else None}
