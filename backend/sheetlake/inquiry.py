"""The questions about one table. What several of them need is worked out once, and only if one of them does."""

from collections.abc import Callable, Collection, Sequence
from contextlib import nullcontext
from functools import cached_property

from .augment.replies import Cells, Suggestions
from .augment.suggest import Suggester, check_models
from .errors import RequestError
from .fields.charts import Drawn, suggest_charts
from .fields.corrections import Corrected, Corrections, applied
from .fields.knowledge import Knowledge
from .fields.sample import Sample
from .fields.tags import Tagger, Tags
from .lake.lake import Lake
from .lake.shared import SharedLake
from .models.bundle import Models
from .table.grid import Grid
from .table.request import Choice, Correction, Origin, Table

Gap = tuple[int, int]


class Advisor:
    """What every inquiry draws on. Threads may share it."""

    def __init__(self, lake: Lake, models: Models) -> None:
        self.lake, self._models = lake, models
        self._corrections = Corrections(lake.store)

    @cached_property
    def models(self) -> Models:
        check_models(self._models)
        return self._models

    @cached_property
    def tagger(self) -> Tagger:
        return Tagger(self._models.kdf)

    def correct(self, table: Table, corrections: Sequence[Correction]) -> None:
        self._corrections.add(Sample.of(table).headers, corrections, self.tagger.labels)

    def tag(self, table: Table, hidden: Collection[int], corrections: Sequence[Correction]) -> Tags:
        """The owner's corrections and graph are not shared."""
        sample, listings, is_shared = Sample.of(table), self.lake.listings(hidden), isinstance(self.lake, SharedLake)
        stored: list[Corrected] = [{}] * len(sample.headers) if is_shared else self._corrections.of(sample.headers)
        corrected = applied(stored, corrections, self.tagger.labels)
        with nullcontext() if is_shared else self.lake.graph.open() as graph:
            return self.tagger.tag(sample, Knowledge(listings, graph), corrected)


class Inquiry:
    """For one request. The corrections are not stored."""

    def __init__(
        self,
        advisor: Advisor,
        table: Table,
        origin: Origin | None,
        prefer: Sequence[Choice] = (),
        corrections: Sequence[Correction] = (),
    ) -> None:
        self.advisor, self.table, self.origin, self._corrections = advisor, table, origin, corrections
        self._hidden = advisor.lake.hidden(origin)
        self._chosen = _chosen_tables(advisor.lake, len(table.headers), prefer)
        # Before Python 3.12 a cached_property has one lock for all instances, so requests would wait for each other.
        self._grid: Grid | None = None
        self._tags: Tags | None = None

    def about(self, table: Table) -> "Inquiry":
        """For a table in the same place."""
        return self if table is self.table else Inquiry(self.advisor, table, self.origin)

    def grid(self) -> Grid:
        self._grid = self._grid or self.table.grid()
        return self._grid

    def tags(self) -> Tags:
        self._tags = self._tags or self.advisor.tag(self.table, self._hidden, self._corrections)
        return self._tags

    def key(self) -> int:
        return self.tags().natural_key if self.table.key is None else self.table.key

    def headers(self, limit: int) -> Suggestions:
        return self._suggester(limit).headers(self.key())

    def rows(self, limit: int) -> Suggestions:
        return self._suggester(limit).rows(self.key())

    def cells(self, gaps: Sequence[Gap], limit: int, filled: Collection[Gap] = ()) -> Cells:
        """`filled` cells were written by sheetlake, and are no examples."""
        return self._suggester(limit, filled).cells(gaps, self._chosen)

    def charts(self, limit: int) -> Drawn:
        return suggest_charts(self.table, self.tags(), limit)

    def checked_gaps(self, gaps: Sequence[Gap] | None) -> list[Gap]:
        """By default every blank."""
        keys = self.grid().keys
        if gaps is None:
            rows, columns = (keys == 0).nonzero()
            return list(zip(rows.tolist(), columns.tolist(), strict=True))
        height, width = keys.shape
        for number, (row, column) in enumerate(gaps):
            if not (0 <= row < height and 0 <= column < width):
                raise RequestError(f"gaps[{number}] is [{row}, {column}], outside {height} rows and {width} columns.")
        return [(row, column) for row, column in gaps]

    def _suggester(self, limit: int, filled: Collection[Gap] = ()) -> Suggester:
        return Suggester(self.table, self.grid(), self.advisor.lake, self.advisor.models, self._hidden, limit, filled)


def _chosen_tables(lake: Lake, width: int, prefer: Sequence[Choice]) -> Callable[[int], frozenset[int]]:
    """For each column, the tables that are to settle it."""
    choices = [(choice, lake.tables_at(choice)) for choice in prefer]
    for choice, tables in choices:
        if not tables:
            place = ", ".join(filter(None, [choice.source, choice.sheet, choice.range])) or "a choice with no source"
            raise RequestError(f"prefer: the lake has no table in {place}. `sheetlake lake list` shows its tables.")
        if choice.column is not None and not 0 <= choice.column < width:
            raise RequestError(f"prefer: column is {choice.column}, but the columns are 0 to {width - 1}.")
    return lambda column: frozenset(table for one, own in choices if one.column in (None, column) for table in own)
