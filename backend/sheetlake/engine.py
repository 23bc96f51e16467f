"""The one facade. The server, the CLI and Python users call only this."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from importlib.metadata import version
from pathlib import Path

import msgspec

from .augment.replies import Cells, Suggestions
from .augment.suggest import Suggester, check_models
from .errors import RequestError
from .fields.charts import Charts, suggest_charts
from .fields.knowledge import Knowledge
from .fields.tags import Fields, Tagger
from .files.document import Document
from .lake.lake import Lake
from .lake.segment import search_method
from .lake.store import FORMAT_VERSION, TableEntry
from .lake.sync import Progress, SyncReport
from .models.bundle import Models
from .settings import Settings
from .table.grid import Grid
from .table.request import MAX_LIMIT, Choice, Origin, Table
from .table.values import Value

PathLike = str | os.PathLike[str]


class Advice(msgspec.Struct):
    """The reply of each endpoint for one table."""

    headers: Suggestions
    rows: Suggestions
    cells: Cells
    fields: Fields
    charts: Charts


class Status(msgspec.Struct):
    version: str
    home: str
    format_version: int
    tables: int
    folders: list[str]
    skipped: dict[str, str]
    starter: bool
    search: str
    provider: str
    models: str


def _quietly(step: str, done: float, total: float) -> None:
    """Progress that nobody is watching."""


class Engine:
    """One lake and one set of models. Threads may share it."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or Settings()
        self._models = Models(self.settings.weights(), self.settings.device)
        self._lake = Lake(self.settings, self._models.retriever)

    def add(self, *paths: PathLike, progress: Progress = _quietly) -> SyncReport:
        """Put files or folders into the lake."""
        return self._lake.add(_absolute(paths), progress)

    def remove(self, *paths: PathLike, progress: Progress = _quietly) -> SyncReport:
        """Take files or folders out of the lake. The files themselves stay."""
        return self._lake.remove(_absolute(paths), progress)

    def sync(self, progress: Progress = _quietly) -> SyncReport:
        """Read what is new or changed in the lake's folders, and drop what is gone."""
        return self._lake.sync(progress)

    def tables(self) -> list[TableEntry]:
        return self._lake.entries()

    def status(self) -> Status:
        store = self._lake.store
        return Status(
            version=version("sheetlake"),
            home=str(self.settings.home),
            format_version=FORMAT_VERSION,
            tables=len(set(store.table_ids()) - self._lake.hidden(None)),
            folders=sorted(str(root) for root, included in store.roots().items() if included),
            skipped=store.problems(),
            starter=self.settings.starter,
            search=search_method(),
            provider=self._models.retriever.session.provider,
            models=str(self._models.folder),
        )

    def headers(self, table: Table, *, limit: int = 10, origin: Origin | None = None) -> Suggestions:
        """Columns that the table lacks."""
        grid = table.grid()
        return self._suggester(table, grid, limit, origin).headers(self._key(table, grid))

    def rows(self, table: Table, *, limit: int = 10, origin: Origin | None = None) -> Suggestions:
        """Rows that the table lacks."""
        grid = table.grid()
        return self._suggester(table, grid, limit, origin).rows(self._key(table, grid))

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
        grid = table.grid()
        return self._suggester(table, grid, limit, origin).cells(_checked_gaps(grid, gaps), self._chosen(grid, prefer))

    def fields(self, table: Table) -> Fields:
        """A tag for every column."""
        return self._tagger.tag(table.grid(), table.column_formats()).reply

    def charts(self, table: Table, *, limit: int = 10) -> Charts:
        grid = table.grid()
        return suggest_charts(grid, self._tagger.tag(grid, table.column_formats()), _checked_limit(limit))

    def open(self, path: PathLike, sheet: str | None = None) -> Document:
        """The first table of a file, or of one of its sheets, for `suggest` and `fill`."""
        return Document(Path(path), self.settings.code_page, sheet)

    def suggest(self, file: PathLike | Document, *, limit: int = 10, prefer: Sequence[Choice] = ()) -> Advice:
        document = file if isinstance(file, Document) else self.open(file)
        table, grid = document.table, document.table.grid()
        tags = self._tagger.tag(grid, table.column_formats())
        suggester = self._suggester(table, grid, limit, document.origin)
        headers, rows = suggester.headers(tags.natural_key), suggester.rows(tags.natural_key)
        cells = suggester.cells(document.gaps, self._chosen(grid, prefer))
        return Advice(headers, rows, cells, tags.reply, suggest_charts(grid, tags, limit))

    def fill(self, file: PathLike | Document, out: PathLike, *, prefer: Sequence[Choice] = ()) -> Cells:
        """Write a copy of the file with every safe fill in it. The file itself is never changed."""
        document = file if isinstance(file, Document) else self.open(file)
        document.check_target(Path(out))
        reply = self.cells(document.table, document.gaps, limit=3, origin=document.origin, prefer=prefer)
        fills = {
            (c.row, c.column): Value(c.fill.text, c.fill.value, c.fill.type, c.fill.format)
            for c in reply.cells
            if c.fill
        }
        document.write_copy(fills, Path(out))
        self._lake.remember_fills(Path(out).resolve(), document.found, fills)
        return reply

    def warm_up(self) -> None:
        """Load now what the first request would otherwise wait for."""
        self._lake.index()
        _ = self._tagger, self._models.query
        check_models(self._models)

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger(self._models, Knowledge({table.found.sheet: table for table in self._lake.starter_tables()}))

    def _key(self, table: Table, grid: Grid) -> int:
        return self._tagger.tag(grid, table.column_formats()).natural_key if table.key is None else table.key

    def _chosen(self, grid: Grid, prefer: Sequence[Choice]) -> Callable[[int], frozenset[int]]:
        tables = [self._lake.tables_at(choice) for choice in prefer]
        for choice, own in zip(prefer, tables, strict=True):
            if not own:
                place = (
                    ", ".join(filter(None, [choice.source, choice.sheet, choice.range])) or "a choice with no source"
                )
                raise RequestError(f"prefer: the lake has no table in {place}. `sheetlake lake list` shows its tables.")
            if choice.column is not None and not 0 <= choice.column < len(grid.headers):
                raise RequestError(
                    f"prefer: column is {choice.column}, but the columns are 0 to {len(grid.headers) - 1}."
                )
        choices = list(zip(prefer, tables, strict=True))
        return lambda column: frozenset(table for one, own in choices if one.column in (None, column) for table in own)

    def _suggester(self, table: Table, grid: Grid, limit: int, origin: Origin | None) -> Suggester:
        check_models(self._models)
        return Suggester(table, grid, self._lake, self._models, self._lake.hidden(origin), _checked_limit(limit))


def _absolute(paths: Iterable[PathLike]) -> list[Path]:
    return [Path(path).expanduser().resolve() for path in paths]


def _checked_limit(limit: int) -> int:
    if not 1 <= limit <= MAX_LIMIT:
        raise RequestError(f"limit is {limit}; it must be 1 to {MAX_LIMIT}.")
    return limit


def _checked_gaps(grid: Grid, gaps: Sequence[tuple[int, int]] | None) -> list[tuple[int, int]]:
    if gaps is None:
        rows, columns = (grid.keys == 0).nonzero()
        return list(zip(rows.tolist(), columns.tolist(), strict=True))
    height, width = grid.keys.shape
    for number, (row, column) in enumerate(gaps):
        if not (0 <= row < height and 0 <= column < width):
            raise RequestError(f"gaps[{number}] is [{row}, {column}], outside {height} rows and {width} columns.")
    return [(row, column) for row, column in gaps]
