"""The one facade. The server, the CLI and Python users call only this.

Only the lake is imported here. What answers questions is imported on use, so that a command such as `lake sync` does
not wait for it.
"""

from __future__ import annotations

import copy
import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from .errors import RequestError
from .files.google_link import Link, is_url
from .lake.graph import GraphSize
from .lake.lake import Lake
from .lake.records import TableEntry
from .lake.report import Progress, SyncReport, quietly
from .lake.shared import SharedLake
from .models.bundle import Models
from .ranges.parts import PARTS, Part
from .reports import Advice, Inventory, Status, status_of
from .settings import Settings
from .table.limits import MAX_LIMIT
from .table.request import Choice, Correction, Origin, Table

if TYPE_CHECKING:
    from .augment.replies import Cells, Suggestions
    from .fields.charts import Charts
    from .fields.interfaces import Embeddings, Questions, Sentences
    from .fields.tags import Fields
    from .files.document import Document
    from .inquiry import Advisor, Inquiry
    from .ranges.formula import Call, Spill
    from .ranges.plan import Filled, Plan
    from .ranges.review import Review
    from .ranges.selection import Selection
    from .ranges.snapshot import Edit

PathLike = str | os.PathLike[str]
_Answer = TypeVar("_Answer")


class Engine:
    """One lake and one set of models. Threads may share it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._models = Models(self.settings.weights(), self.settings.device)
        self._lake = Lake(self.settings, self._models.retriever)

    def within(self, *folders: str) -> Engine:
        """An engine that answers from these folders and the starter lake alone, and does not say where they are."""
        shared = copy.copy(self)
        shared._lake = SharedLake(self._lake, folders)
        vars(shared).pop("_advisor", None)  # It knows the whole lake.
        return shared

    @property
    def is_shared(self) -> bool:
        return isinstance(self._lake, SharedLake)

    def add(self, *paths: PathLike, progress: Progress = quietly) -> SyncReport:
        """Put files, folders or the addresses of Google spreadsheets into the lake."""
        local, links = _paths_and_links(paths)
        return self._lake.add(local, progress, links)

    def remove(self, *paths: PathLike, progress: Progress = quietly) -> SyncReport:
        """Take files, folders or Google spreadsheets out of the lake. They themselves stay."""
        local, links = _paths_and_links(paths)
        return self._lake.remove(local, progress, links)

    def sync(self, progress: Progress = quietly) -> SyncReport:
        """Read what is new or changed in the lake's folders and Google spreadsheets, and drop what is gone."""
        return self._lake.sync(progress)

    def watch(self) -> Callable[[], None]:
        """Keep the lake equal to its folders in the background, until the function that is returned is called."""
        return self._lake.watch()

    def add_graph(self, folder: PathLike) -> GraphSize:
        """Link cells to a knowledge graph too, in place of any graph that was added before."""
        return self._lake.graph.replace(_absolute([folder])[0])

    def remove_graph(self) -> bool:
        """Whether there was one. Its own files stay."""
        return self._lake.graph.remove()

    def tables(self) -> list[TableEntry]:
        return self._lake.entries()

    def inventory(self) -> Inventory:
        return Inventory(self._lake.folders(), self._lake.files(), self.is_shared)

    def status(self) -> Status:
        return status_of(self._lake, self._models, self.settings)

    def headers(self, table: Table, *, limit: int = 10, origin: Origin | None = None) -> Suggestions:
        """Columns that the table lacks."""
        return self._inquiry(table, origin).headers(_checked_limit(limit))

    def rows(self, table: Table, *, limit: int = 10, origin: Origin | None = None) -> Suggestions:
        """Rows that the table lacks."""
        return self._inquiry(table, origin).rows(_checked_limit(limit))

    def cells(
        self,
        table: Table,
        gaps: Sequence[tuple[int, int]] | None = None,
        *,
        limit: int = 10,
        origin: Origin | None = None,
        prefer: Sequence[Choice] = (),
    ) -> Cells:
        """Values for the gaps, given as (row, column). By default every blank is a gap."""
        inquiry = self._inquiry(table, origin, prefer)
        return inquiry.cells(inquiry.checked_gaps(gaps), _checked_limit(limit))

    def fields(self, table: Table, *, origin: Origin | None = None) -> Fields:
        """A tag for every column."""
        return self._inquiry(table, origin).tags().reply

    def correct(self, table: Table, *corrections: Correction, origin: Origin | None = None) -> Fields:
        """Set tags for this table, and for every later one with its headers."""
        self._advisor.correct(table, corrections)
        return self.fields(table, origin=origin)

    def charts(self, table: Table, *, limit: int = 10, origin: Origin | None = None) -> Charts:
        """Charts, best first, and a pivot table."""
        return self._inquiry(table, origin).charts(_checked_limit(limit)).reply

    def embeddings(self, table: Table, *, origin: Origin | None = None) -> Embeddings:
        from .fields.interfaces import embeddings

        return embeddings(self._inquiry(table, origin).tags())

    def sentences(self, table: Table, *, origin: Origin | None = None) -> Sentences:
        from .fields.interfaces import sentences

        return sentences(self._inquiry(table, origin).tags())

    def questions(self, table: Table, *, origin: Origin | None = None) -> Questions:
        from .fields.interfaces import questions

        return questions(self._inquiry(table, origin).tags())

    def open(self, path: PathLike, sheet: str | None = None, range: str | None = None) -> Document:
        """The first table of a file or of one of its sheets, or the table at a range, for `suggest` and `fill`.

        `range` is such as C4, A1:C9 or Sheet!A1:C9. If it has several cells, only their blanks are filled.
        """
        from .files.document import Document

        return Document(Path(path), self.settings.region, sheet, range)

    def suggest(
        self, file: PathLike | Document | Selection, *, limit: int = 10, prefer: Sequence[Choice] = ()
    ) -> Advice:
        from .ranges.filled import filled_before

        target, limit = self.open(file) if isinstance(file, str | os.PathLike) else file, _checked_limit(limit)

        def advice() -> Advice:
            asked = self._inquiry(target.table, target.origin, prefer)
            cells = asked.cells(target.gaps, limit, filled_before(self._lake, target))
            return Advice(asked.headers(limit), asked.rows(limit), cells, asked.tags().reply, asked.charts(limit).reply)

        return self._from_current_files(advice)

    def plan(
        self,
        target: Document | Selection,
        *,
        prefer: Sequence[Choice] = (),
        add_rows: Sequence[str] = (),
        add_columns: Sequence[str] = (),
    ) -> Plan:
        """What `fill` would write: every safe fill, and the suggested rows and columns with these keys and headers."""
        from .ranges.plan import Plan

        keys, headers = ([own] if isinstance(own, str) else own for own in (add_rows, add_columns))
        return self._from_current_files(
            lambda: Plan(target, self._inquiry(target.table, target.origin, prefer), keys, headers)
        )

    def fill(
        self,
        file: PathLike | Document,
        out: PathLike,
        *,
        prefer: Sequence[Choice] = (),
        add_rows: Sequence[str] = (),
        add_columns: Sequence[str] = (),
    ) -> Filled:
        """Write a copy of the file with its `plan` in it. The file itself is never changed."""
        from .ranges.filled import filled_in_copy

        document = self._opened(file)
        document.check_target(Path(out))
        plan = self.plan(document, prefer=prefer, add_rows=add_rows, add_columns=add_columns)
        filled, entries = plan.write_copy(document, Path(out))
        self.remember(str(Path(out).resolve()), document.found.sheet, filled_in_copy(self._lake, document, entries))
        return filled

    def chart(self, file: PathLike | Document, out: PathLike, *, rank: int = 1, limit: int = 3) -> Charts:
        """Write the chart of this rank as a picture, or a workbook with `limit` from it on, and the pivot table."""
        from .chart_file import write_charts

        document, skipped = self._opened(file), _checked_limit(rank, "rank") - 1
        inquiry = self._inquiry(document.table, document.origin)
        return write_charts(inquiry, document.path, Path(out), skipped, _checked_limit(limit))

    def review(
        self,
        selection: Selection,
        parts: Collection[Part] = PARTS,
        *,
        limit: int = 5,
        prefer: Sequence[Choice] = (),
        corrections: Sequence[Correction] = (),
    ) -> Iterator[Review]:
        """What a host may write into a selected table, a step at a time. The corrections hold for this call alone."""
        from .ranges.review import Reviewer

        inquiry = self._inquiry(selection.table, selection.origin, prefer, corrections)
        inquiry.tags()  # A bad correction is refused before the first step.
        return Reviewer(selection, inquiry, _checked_limit(limit)).steps(parts)

    def augment(self, call: Call) -> Spill:
        """What =AUGMENT() spills."""
        from .ranges.formula import Formula

        return Formula(self._advisor).spill(call)

    def remember(self, source: str, sheet: str, edits: Iterable[Edit]) -> None:
        """Note what was written into a sheet, so that it is no second vote for its source if that joins the lake."""
        spellings = ((edit, text) for edit in edits for text in {edit.text, edit.plain_text()})
        self._lake.remember_fills(source, sheet, ((edit.row, edit.column, text) for edit, text in spellings if text))

    def warm_up(self) -> None:
        """Load now what the first request would otherwise wait for."""
        self._lake.index()
        _ = self._advisor.tagger, self._advisor.models.query.session.pieces

    @cached_property
    def _advisor(self) -> Advisor:
        from .inquiry import Advisor

        return Advisor(self._lake, self._models)

    def _inquiry(
        self, table: Table, origin: Origin | None, prefer: Sequence[Choice] = (), corrections: Sequence[Correction] = ()
    ) -> Inquiry:
        from .inquiry import Inquiry

        return Inquiry(self._advisor, table, origin, prefer, corrections)

    def _from_current_files(self, answer: Callable[[], _Answer]) -> _Answer:
        """With no server watching, a source may have changed since it was read. Then the answer is made again."""
        reply = answer()
        return answer() if not self.is_shared and self._lake.catch_up() else reply

    def _opened(self, file: PathLike | Document) -> Document:
        return self.open(file) if isinstance(file, str | os.PathLike) else file


def _absolute(paths: Iterable[PathLike]) -> list[Path]:
    return [Path(path).expanduser().resolve() for path in paths]


def _paths_and_links(places: Iterable[PathLike]) -> tuple[list[Path], list[Link]]:
    names = [os.fspath(place) for place in places]
    return _absolute(name for name in names if not is_url(name)), [Link.parse(name) for name in names if is_url(name)]


def _checked_limit(limit: int, name: str = "limit") -> int:
    if not 1 <= limit <= MAX_LIMIT:
        raise RequestError(f"{name} is {limit}; it must be 1 to {MAX_LIMIT}.")
    return limit
