"""The commands that suggest and write cells."""

from pathlib import Path

import click

from ..engine import Engine
from ..files.document import Document
from ..files.google_link import Link
from ..ranges.selection import Selection
from ..settings import Settings
from ..table.limits import MAX_LIMIT
from ..table.request import Choice
from . import advice, options


@click.command()
@options.file_or_url
@options.sheet
@options.cells
@click.option("--limit", type=click.IntRange(1, MAX_LIMIT), default=10, show_default=True, help="Suggestions per list.")
@options.source
@options.as_json
def suggest(
    file: Path | Link, sheet: str | None, cells: str | None, limit: int, sources: tuple[str, ...], as_json: bool
) -> None:
    """Show cells, rows, columns, tags and charts for a table of a file or a Google spreadsheet."""
    engine = Engine()
    table: Document | Selection
    if isinstance(file, Link):
        from . import in_place

        table = in_place.select(file, engine.settings, sheet, cells)[1]
    else:
        table = engine.open(file, sheet, cells)
    reply = engine.suggest(table, limit=limit, prefer=_choices(sources))
    if as_json:
        options.print_json(reply)
    else:
        advice.show_advice(file.source if isinstance(file, Link) else str(file), table.found, reply)
    advice.show_notices(table)


@click.command()
@options.file_or_url
@click.option(
    "-o", "--out", type=click.Path(dir_okay=False, path_type=Path), help="The copy to write. A FILE needs it."
)
@options.sheet
@options.cells
@options.source
@click.option("--add-row", "keys", multiple=True, metavar="KEY", help="Add this suggested row. May be repeated.")
@click.option(
    "--add-column",
    "headers",
    multiple=True,
    metavar="HEADER",
    help="Add this suggested column, or give an unnamed one this suggested header. May be repeated.",
)
@options.as_json
def fill(
    file: Path | Link,
    out: Path | None,
    sheet: str | None,
    cells: str | None,
    sources: tuple[str, ...],
    keys: tuple[str, ...],
    headers: tuple[str, ...],
    as_json: bool,
) -> None:
    """Fill in the sure values of a table: in a copy of a file, or in a Google spreadsheet itself.

    If OUT exists and differs, it is kept as OUT.1.bak, OUT.2.bak and so on.
    `sheetlake undo URL` takes back what was written into a Google spreadsheet.
    """
    table: Document | Selection
    if isinstance(file, Link):
        if out:
            raise click.UsageError("A Google spreadsheet is filled in place, so leave out -o.")
        from . import in_place

        engine, source = Engine(), file.source
        host, table = in_place.select(file, engine.settings, sheet, cells)
        plan = engine.plan(table, prefer=_choices(sources), add_rows=keys, add_columns=headers)
        filled = in_place.fill(engine, host, table, plan)
    else:
        if not out:
            raise click.UsageError("Missing option '-o' / '--out'. A file is never changed, so name the copy to write.")
        engine, source = Engine(), str(file)
        table = engine.open(file, sheet, cells)
        filled = engine.fill(table, out, prefer=_choices(sources), add_rows=keys, add_columns=headers)
    if as_json:
        options.print_json(filled)
    else:
        advice.show_filled(source, table.found, filled, out)
    advice.show_notices(table, filled)


@click.command()
@click.argument("url")
@options.as_json
def undo(url: str, as_json: bool) -> None:
    """Take back the last fill of a Google spreadsheet. What was changed since then stays."""
    from . import in_place

    undone = in_place.undo(Link.parse(url), Settings())
    if as_json:
        options.print_json(undone)
    else:
        in_place.show_undone(undone)


def _choices(sources: tuple[str, ...]) -> list[Choice]:
    chosen = []
    for source in sources:
        name, mark, sheet = (source, "", "") if Path(source).exists() else source.partition("!")
        chosen.append(Choice(str(Path(name).resolve()) if Path(name).exists() else name, sheet if mark else None))
    return chosen
