"""Show suggestions for a table, each with its source."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import click
from msgspec import UNSET

from ..augment.replies import CellAnswer, Suggestion
from ..engine import Advice
from ..files.document import Document
from ..files.picking import place_of, some
from ..ranges.plan import Filled, Sourced
from ..ranges.selection import Selection
from ..table.a1 import column_letters
from ..table.found import FoundTable
from ..table.values import cell_text
from ..wording import count
from .tagging import show_charts, show_tags
from .terminal import heading, plain, say, short_path, table

_MOST_CELLS, _MOST_CHARTS, _MOST_NAMED, _WIDEST = 40, 3, 10, 30
_SEE_JSON = "--json lists them all."


def show_advice(source: str, found: FoundTable, advice: Advice) -> None:
    answers = advice.cells.cells
    _show_place(source, found, answers)
    _show_fills(found, answers)
    _show_doubts(found, answers)
    _show_rows("Next rows", found, [own for own in advice.rows.suggestions if own.is_likely])
    _show_columns("New columns", found, [own for own in advice.headers.suggestions if own.is_likely])
    heading("Tags")
    show_tags(advice.fields)
    heading("Charts")
    show_charts(advice.charts, _MOST_CHARTS)


def show_filled(source: str, found: FoundTable, filled: Filled, out: Path | None) -> None:
    """Every written cell is listed with its source. Without `out`, they were written in place."""
    _show_place(source, found, filled.cells)
    _show_fills(found, filled.cells, "They follow below.")
    if filled.rows:
        _show_rows("Added rows", found, filled.rows)
    if filled.headers:
        _show_columns("Added columns", found, filled.headers)
    if others := filled.sources[min(sum(bool(own.fill) for own in filled.cells), _MOST_CELLS) :]:
        _show_sources("Other written cells" if len(others) < len(filled.sources) else "Written cells", others)
    _show_doubts(found, filled.cells)
    heading(f"Wrote {count(len(filled.written), 'cell')}" + (f" into {out}" if out else ""))
    for name, number in Counter(own.source or "the sheet itself" for own in filled.sources).most_common():
        say(f"{count(number, 'cell')} from {short_path(name)}")
    for name in filled.present:
        say(f"{name} is already in the table.")
    if filled.written and not out:
        say(f"To take it back: sheetlake undo {source}")


def show_notices(table: Document | Selection, filled: Filled | None = None) -> None:
    """On stderr, so that they are seen beside --json too."""
    found = table.found
    for why in found.notices.values():
        _notice(why)
    for why, cells in filled.why_skipped.items() if filled else ():
        _notice(f"Left {count(len(cells), 'cell')} alone, because {why}: {some(cells, _MOST_NAMED)}")
    if isinstance(table, Document) and (others := list(table.others_with_gaps())):
        places = [f"{place_of(own)} ({gaps:,})" for own, gaps in others]
        then = "run fill on the copy with" if filled else "add"
        _notice(f"Other tables have blank cells too: {some(places, _MOST_NAMED)}.")
        _notice(f'To pick one, {then} --sheet "{others[0][0].sheet}" --range {others[0][0].area}')


def _show_rows(title: str, found: FoundTable, rows: list[Suggestion]) -> None:
    _show_suggestions(title, found.headers, [([*map(cell_text, own.row or [])], own) for own in rows])


def _show_columns(title: str, found: FoundTable, headers: list[Suggestion]) -> None:
    _show_suggestions(title, ["Header", "Rows", "Values"], [(_preview(found, own), own) for own in headers])


def _show_place(source: str, found: FoundTable, answers: list[CellAnswer]) -> None:
    size = f"{count(len(found.rows), 'row')}, {count(len(answers), 'blank cell')}"
    say(f"{short_path(source)}, {place_of(found)}: {size}", "bold")


def _show_fills(found: FoundTable, answers: list[CellAnswer], more: str = _SEE_JSON) -> None:
    fills = [(own, own.fill) for own in answers if own.fill]
    rows = ([*_labels(found, own), fill.text, *_grounds(fill)] for own, fill in fills)
    _show_some("Filled cells", ["Cell", "Row", "Column", "Value", "Sure", "Source"], rows, len(fills), more)


def _show_doubts(found: FoundTable, answers: list[CellAnswer]) -> None:
    empty = [own for own in answers if not own.fill]
    rows = ([*_labels(found, own), str(own.why_not), _maybe(own)] for own in empty)
    _show_some("Left empty", ["Cell", "Row", "Column", "Why", "Maybe"], rows, len(empty))
    noted = [(c, c.fill or c.suggestions[0]) for c in answers if c.suggestions and c.why_not != "sources disagree"]
    notes = [[found.cell_name(c.row, c.column), own.note] for c, own in noted if own.note]
    _show_some("Worth a look", ["Cell", "Note"], notes, len(notes))
    if any(own.why_not in ("sources disagree", "outdated source") for own in answers):
        say("To settle a column, choose its source: --source FILE")


def _show_sources(title: str, sources: list[Sourced]) -> None:
    """As plain lines: drawing a table of 100,000 rows would take minutes."""
    heading(f"{title} ({len(sources):,})")
    names = {source: short_path(source) for source in {own.source for own in sources} if source}
    cell_width, width = max(len(own.cell) for own in sources), min(max(len(own.text) for own in sources), _WIDEST)
    cited = (f"{names[own.source]}, {own.sheet}!{own.source_cell}" if own.source else own.reason for own in sources)
    lines = (f"{own.cell:{cell_width}}   {own.text:{width}}   {at}" for own, at in zip(sources, cited, strict=True))
    click.echo("\n".join(map(plain, lines)))


def _notice(text: str) -> None:
    say(text, "yellow", err=True)


def _labels(found: FoundTable, answer: CellAnswer) -> list[str]:
    label = next((text for text in found.rows[answer.row] if text), "")
    return [found.cell_name(answer.row, answer.column), label, found.headers[answer.column]]


def _preview(found: FoundTable, header: Suggestion) -> list[str]:
    title = header.name
    if header.column is not UNSET:
        title += f" (names column {column_letters(found.left + header.column)})"
    values = header.values or []
    known = [cell_text(value) for value in values if value is not None]
    return [title, f"{len(known):,} of {len(values):,}", ", ".join(known[:3]) + ", ..." * (len(known) > 3)]


def _show_some(title: str, headers: list[str], rows: Iterable[list[str]], total: int, more: str = _SEE_JSON) -> None:
    if total:
        heading(f"{title} ({total:,})")
        table(headers, islice(rows, _MOST_CELLS))
    if total > _MOST_CELLS:
        say(f"... and {total - _MOST_CELLS:,} more. {more}")


def _show_suggestions(title: str, headers: list[str], rows: list[tuple[list[str], Suggestion]]) -> None:
    heading(title)
    if rows:
        table([*headers, "Sure", "Source"], [[*cells, *_grounds(own)] for cells, own in rows])
    else:
        say("Nothing likely. `sheetlake lake add FOLDER` gives sheetlake more to go on.")


def _maybe(cell: CellAnswer) -> str:
    return " or ".join(f"{own.text} ({_grounds(own)[1]})" for own in cell.likely()[:2])


def _grounds(suggestion: Suggestion) -> tuple[str, str]:
    """The confidence and the source."""
    cited = [f"{short_path(own.source)}, {own.sheet}!{own.cell}" for own in suggestion.evidence]
    return f"{min(suggestion.confidence, 0.99):.0%}", cited[0] if cited else str(suggestion.reason)
