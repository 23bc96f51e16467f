"""Write a table's charts as a picture or a workbook."""

from pathlib import Path

from .errors import FileError
from .fields.charts import Charts
from .files.chart_book import chart_book
from .files.picture import PICTURES, picture
from .files.saving import save
from .inquiry import Inquiry


def write_charts(inquiry: Inquiry, source: Path, target: Path, skipped: int, limit: int) -> Charts:
    """The table is from the file `source`. A picture holds one chart, and a workbook `limit` and the pivot table."""
    if (suffix := target.suffix.lower()) not in (*PICTURES, ".xlsx"):
        raise FileError(f"{target}: a chart's file name must end in {', '.join(PICTURES)} or .xlsx.")
    drawn = inquiry.charts(skipped + (1 if suffix in PICTURES else limit))
    if not (charts := drawn.reply.charts[skipped:]):
        found = f"only {len(drawn.charts)} to choose from" if drawn.charts else "no measure, and nothing to count by"
        raise FileError(f"{source}: no chart was written, because its table has {found}.")
    if suffix in PICTURES:
        save(picture(charts[0].spec, suffix), target, source)
        return Charts(charts, None)
    kinds = [chart.type for chart in charts]
    save(chart_book(list(zip(kinds, drawn.charts[skipped:], strict=True)), drawn.pivot), target, source)
    return Charts(charts, drawn.reply.pivot)
