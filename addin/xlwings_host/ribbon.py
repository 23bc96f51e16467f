"""What each button of the ribbon does."""

import sys
from collections.abc import Sequence

import xlwings as xw

from sheetlake.engine import Engine
from sheetlake.errors import SheetlakeError
from sheetlake.ranges.offers import Offer
from sheetlake.ranges.parts import Part
from sheetlake.ranges.review import Review
from sheetlake.ranges.selection import Selection
from sheetlake.ranges.snapshot import Snapshot

from ..journal import Journal
from ..writing import Change, Outcome, change_for
from . import messages
from .charts import add_chart_sheet, draw, remove_chart
from .engines import engine_for
from .host import BookHost
from .reading import read_selection, source_of

_TITLE = "sheetlake"


def press(button: str, packed_settings: str) -> None:
    """Ribbon.bas calls this with a button's tag, which names a method of Buttons."""
    # Windows may run several Excels, and there xlwings knows which one called.
    app = xw.Book.caller().app if sys.platform == "win32" else xw.apps.active
    if app is None:
        return  # On macOS Python starts in the background, and Excel was closed meanwhile.
    try:
        with app.properties(status_bar="sheetlake: reading the sheet"):
            message, mode = getattr(Buttons(engine_for(packed_settings), app), button)(), "info"
    except (SheetlakeError, OSError) as error:
        message, mode = str(error), "critical"
    if message:
        app.alert(message, _TITLE, mode=mode)


class Buttons:
    """Each returns what to tell the user, which is nothing once they have said no."""

    def __init__(self, engine: Engine, app: xw.App) -> None:
        self._engine, self._app, self._book = engine, app, app.books.active
        self._host, self._source = BookHost(self._book), source_of(self._book)
        self._journal = Journal(engine.settings, self._source)

    def fill(self) -> str:
        selection, review = self._review("blanks")
        if not review.blanks:
            return "There is no blank cell to fill here."
        return messages.filled(review.blanks, self._accept(selection, review.sure()))

    def rows(self) -> str:
        selection, review = self._review("rows")
        return self._offer(selection, review.rows, "row")

    def headers(self) -> str:
        selection, review = self._review("columns")
        return self._offer(selection, review.columns, "header")

    def tags(self) -> str:
        selection, review = self._review("tags")
        return messages.tagged(review.tags, selection.columns.start)

    def chart(self) -> str:
        selection, review = self._review("charts")
        if not review.charts:
            return "This table has no measure to chart, and nothing to count by."
        best, own_sheet = review.charts[0], selection.snapshot.sheet
        sheet = add_chart_sheet(self._book, after=own_sheet)
        self._write(Change(Snapshot(values=[], sheet=sheet.name), None, best.edits))
        draw(sheet, best)
        return f"{best.title}\n\nIt is on {sheet.name}, beside its numbers, from {own_sheet}!{selection.found.area}."

    def undo(self) -> str:
        last, outcome = self._journal.last(), self._journal.undo(self._host)
        # A chart's numbers were written without a header row. A later fill among them has one.
        was_chart = last.header is None and remove_chart(self._book.sheets[last.seen.sheet])
        return messages.undone(outcome, was_chart)

    def _review(self, part: Part) -> tuple[Selection, Review]:
        selection, steps = Selection(read_selection(self._app)), []
        for done in self._engine.review(selection, [part]):
            steps.append(done)
            if step := done.step:
                self._app.status_bar = f"sheetlake: {step.name[:100]} ({step.done + 1} of {step.total})"
        return selection, Review.joined(steps)

    def _offer(self, selection: Selection, offers: Sequence[Offer], noun: str) -> str:
        if not offers:
            return f"There is no likely {noun} to add. {messages.MORE_TO_GO_ON}"
        chosen = self._chosen(offers, noun)
        return messages.added(chosen, noun, self._accept(selection, chosen)) if chosen else ""

    def _chosen(self, offers: Sequence[Offer], noun: str) -> Sequence[Offer]:
        is_one = len(offers) == 1
        answer = self._app.alert(messages.question(offers, noun), _TITLE, "yes_no" if is_one else "yes_no_cancel")
        if answer == "no" and not is_one:
            return [offer for offer in offers if self._chosen([offer], noun)]
        return offers if answer == "yes" else []

    def _accept(self, selection: Selection, offers: Sequence[Offer]) -> Outcome:
        return self._write(change_for(selection.snapshot, selection.header, offers))

    def _write(self, change: Change) -> Outcome:
        outcome = self._journal.apply(self._host, change)
        if outcome.written:
            self._engine.remember(self._source, change.seen.sheet, outcome.written)
        return outcome
