"""The commands that tag and chart a file's table."""

from pathlib import Path
from typing import Any

import click

from ..engine import Engine
from ..table.limits import MAX_LIMIT
from . import options, tagging
from .terminal import say


@click.command()
@options.file
@click.option(
    "-o", "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A png, svg, pdf or xlsx file."
)
@options.sheet
@click.option("--rank", type=click.IntRange(1, MAX_LIMIT), default=1, help="Start from this suggestion, not the best.")
@click.option("--limit", type=click.IntRange(1, MAX_LIMIT), default=3, show_default=True, help="Charts in a workbook.")
@options.as_json
def chart(file: Path, out: Path, sheet: str | None, rank: int, limit: int, as_json: bool) -> None:
    """Draw the best chart as a picture, or write a new workbook with native charts.

    If OUT exists and differs, it is kept as OUT.1.bak, OUT.2.bak and so on.
    """
    engine = Engine()
    reply = engine.chart(engine.open(file, sheet), out, rank=rank, limit=limit)
    if as_json:
        options.print_json(reply)
    else:
        tagging.show_charts(reply, limit, rank)
        say(f"Wrote {out}")


@click.command()
@options.file
@click.argument("column", required=False)
@options.sheet
@click.option("--role", metavar="measure|dimension")
@click.option("--aggregation", help="Such as SUM or AVERAGE.")
@click.option("--measure-type", help="Such as Money or Ratio, or none.")
@click.option("--dimension-type", help="Such as location.country, or none.")
@click.option("--key/--no-key", "natural_key", default=None, help="Whether the column names the rows.")
@click.option("--forget", is_flag=True, help="Drop the column's corrections.")
@options.as_json
def tag(file: Path, column: str | None, sheet: str | None, as_json: bool, **tags: Any) -> None:
    """Show the tags of a file's first table, or correct those of one COLUMN.

    COLUMN is a header or a column's letter. A correction holds for every table with these headers.
    """
    if bool(column) != (tags != dict.fromkeys(tags) | {"forget": False}):
        raise click.UsageError("A correction needs a COLUMN and a tag, as in: sheetlake tag FILE ZIP --role dimension")
    engine = Engine()
    document = engine.open(file, sheet)
    if column:
        reply = engine.correct(document.table, tagging.correction(document, column, **tags), origin=document.origin)
    else:
        reply = engine.fields(document.table, origin=document.origin)
    if as_json:
        options.print_json(reply)
    else:
        tagging.show_tags(reply)
