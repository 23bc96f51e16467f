"""Put a native chart on a sheet of its own, and take both away again."""

from itertools import count

import xlwings as xw

from sheetlake.ranges.offers import ChartOffer
from sheetlake.table.a1 import Area, cell_name

from .reading import read_area, used_part

_NAME = "sheetlake chart"
_TYPES = {"bar": "column_clustered", "line": "line", "pie": "pie", "scatter": "xy_scatter"}
_COLUMN_WIDTH, _WIDTH, _HEIGHT = 18, 540, 315


def add_chart_sheet(book: xw.Book, after: str) -> xw.Sheet:
    in_use = {name.lower() for name in book.sheet_names}
    name = next(name for number in count(1) if (name := f"Chart {number}").lower() not in in_use)
    return book.sheets.add(name, after=book.sheets[after])


def draw(sheet: xw.Sheet, offer: ChartOffer) -> None:
    """Beside its numbers, which are already on the sheet."""
    top, left, bottom, right = offer.data
    sheet.range(str(offer.data)).column_width = _COLUMN_WIDTH
    # The labels are given apart: Excel would take years or codes for one more series.
    chart = sheet.charts.add(
        width=_WIDTH,
        height=_HEIGHT,
        chart_type=_TYPES[offer.type],
        source=sheet.range(str(Area(top, left + 1, bottom, right))),
        plot_by="columns",
        name=_NAME,
        anchor=sheet.range(cell_name(top, right + 2)),
        style=None,
    )
    chart.set_x_axis_values(sheet.range(str(Area(top + 1, left, bottom, left))))
    chart.title = _literal(offer.title)
    chart.legend.visible = offer.has_legend
    if offer.type != "pie":
        label_name = next(edit.text for edit in offer.edits if (edit.row, edit.column) == (top, left))
        chart.category_axis.title = _literal(label_name) or None
    if offer.from_zero:
        chart.value_axis.minimum_scale = 0


def remove_chart(sheet: xw.Sheet) -> bool:
    """Whether there was one. Its sheet goes too, unless the user has put something there."""
    if _NAME not in sheet.charts:
        return False
    sheet.charts[_NAME].delete()
    left_over = read_area(sheet, used_part(sheet.used_range), formatted=None)
    is_empty = not left_over.taken and all(cell is None for row in left_over.values for cell in row)
    if is_empty and not len(sheet.shapes) and len(sheet.book.sheets) > 1:
        sheet.delete()
    return True


def _literal(title: str) -> str:
    """Excel takes a title that starts with = for a link to a cell."""
    return f" {title}" if title.startswith("=") else title
