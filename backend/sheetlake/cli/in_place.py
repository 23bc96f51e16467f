"""Fill a Google spreadsheet where it is, and undo that. Import it on use: gspread would slow every other command."""

import msgspec

from ..addin.gspread_host import GspreadHost
from ..addin.journal import Journal
from ..addin.writing import Change
from ..engine import Engine
from ..files.google_api import UnreachableError
from ..files.google_link import Link
from ..files.picking import parse_place
from ..ranges.offers import edits_for
from ..ranges.plan import Filled, Plan
from ..ranges.selection import Selection
from ..settings import Settings
from ..wording import count
from .terminal import say


class Undone(msgspec.Struct):
    cleared: int
    kept: int


def select(link: Link, settings: Settings, sheet: str | None, cells: str | None) -> tuple[GspreadHost, Selection]:
    """A range that is given replaces that of the address."""
    sheet, area = parse_place(sheet, cells)
    if area:
        link = link._replace(gid=link.gid if sheet is None else None, cells=str(area))
    host = GspreadHost(link, settings)
    return host, host.select(sheet)


def fill(engine: Engine, host: GspreadHost, selection: Selection, plan: Plan) -> Filled:
    seen = selection.snapshot
    change = Change(seen, selection.header, edits_for(selection, plan.entries), plan.rooms)
    try:
        outcome = Journal(engine.settings, seen.source).apply(host, change)
    except UnreachableError as error:
        raise UnreachableError(f"{error} Some cells may have been written. `sheetlake undo` clears those.") from error
    engine.remember(seen.source, seen.sheet, outcome.written)
    written = {(edit.row, edit.column) for edit in outcome.written}
    return plan.report({own[:2]: "the sheet changed meanwhile" for own in plan.entries if own[:2] not in written})


def undo(link: Link, settings: Settings) -> Undone:
    outcome = Journal(settings, link.source).undo(GspreadHost(link, settings))
    return Undone(len(outcome.written), outcome.skipped)


def show_undone(undone: Undone) -> None:
    say(f"Cleared {count(undone.cleared, 'cell')}.")
    if undone.kept:
        say(f"Kept {count(undone.kept, 'cell')}, because the sheet has changed there since.", "yellow")
