"""Write a new workbook with native charts, each on a sheet beside its numbers."""

import datetime as dt
import io
from collections.abc import Sequence
from typing import Any

from ..table.summary import HEADER_ROW, Summary

_TYPES = {"bar": "column", "line": "line", "pie": "pie", "scatter": "scatter"}


def chart_book(charts: Sequence[tuple[str, Summary]], pivot: Summary | None) -> bytes:
    import xlsxwriter  # It would slow every other command.

    written = io.BytesIO()
    with xlsxwriter.Workbook(written, {"in_memory": True}) as book:
        # With no time of writing in it, the same charts make the same file.
        book.set_properties({"created": dt.datetime(2000, 1, 1)})
        for number, (kind, summary) in enumerate(charts, 1):
            sheet = _sheet(book, f"Chart {number}", summary)
            sheet.insert_chart(HEADER_ROW, len(summary.series) + 2, _chart(book, sheet.name, kind, summary))
        if pivot:
            _sheet(book, "Pivot", pivot)
    return written.getvalue()


def _sheet(book: Any, name: str, summary: Summary) -> Any:
    """Text is written as text, so that a label such as =A1 is never a formula."""
    sheet = book.add_worksheet(name)
    sheet.set_column(0, len(summary.series), 18)
    for row, column, cell in summary.cells():
        look = {
            "bold": row <= HEADER_ROW,
            "align": "right" if column else "left",
            "num_format": cell.format or "General",
        }
        if cell.type == "date":
            sheet.write_datetime(row, column, dt.datetime.fromisoformat(cell.text), book.add_format(look))
        else:
            write = sheet.write_string if cell.type == "text" else sheet.write_number
            write(row, column, cell.value, book.add_format(look))
    return sheet


def _chart(book: Any, sheet: str, kind: str, summary: Summary) -> Any:
    """Names refer to cells: given as text, one that looks like a reference would be taken for one."""
    chart, last = book.add_chart({"type": _TYPES[kind]}), HEADER_ROW + len(summary.labels)
    for column in range(1, len(summary.series) + 1):
        cells = {
            "categories": [sheet, HEADER_ROW + 1, 0, last, 0],
            "values": [sheet, HEADER_ROW + 1, column, last, column],
        }
        marks = {"marker": {"type": "circle", "size": 5}} if kind == "scatter" else {}
        chart.add_series({"name": [sheet, HEADER_ROW, column]} | cells | marks)
    chart.set_title({"name": [sheet, 0, 0], "name_font": {"size": 14}})
    chart.set_size({"width": 720, "height": 420})
    if kind != "pie":
        chart.set_x_axis(_x_axis(sheet, kind, summary))
        chart.set_y_axis(_y_axis(sheet, kind, summary))
        chart.set_legend({"none": len(summary.series) == 1, "position": "bottom"})
    return chart


def _x_axis(sheet: str, kind: str, summary: Summary) -> dict[str, Any]:
    axis = {"name": [sheet, HEADER_ROW, 0], "label_position": "low"}
    if not (date_format := summary.date_format()):
        return axis
    # A date axis has no unit below a day.
    by_date = kind == "line" and "T" not in str(summary.labels[0])
    return axis | {"num_format": date_format, "date_axis": by_date, "text_axis": not by_date}


def _y_axis(sheet: str, kind: str, summary: Summary) -> dict[str, Any]:
    name = [sheet, HEADER_ROW, 1] if len(summary.series) == 1 else None
    return {"name": name, "num_format": summary.formats[0], "min": 0 if summary.starts_from_zero(kind) else None}
