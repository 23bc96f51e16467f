"""The whole of RATA for one request: from a table to cited suggestions."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np

from ..lake.lake import Lake
from ..models.bundle import Models
from ..table.grid import Grid
from ..table.request import Table
from .citing import in_best_spelling, note, suggestion
from .cross_reader import cross_read
from .mentions import Mention
from .new_columns import NewColumns
from .new_rows import NewRows
from .query import Query
from .reader import FEATURES, read
from .replies import CellAnswer, Cells, Suggestions
from .retrieve import SIGNALS
from .safety import Judge, grounds, is_worth_offering
from .search import Search, search


def check_models(models: Models) -> None:
    """Refuse weights that were trained on other inputs than this code computes."""
    models.fusion.session.require("signals", list(SIGNALS))
    models.reader.require("kind", models.retriever.session.config["kind"])
    if not models.reads_text:
        models.reader.require("features", FEATURES)


def confidences(found: Search, models: Models) -> np.ndarray:
    """For each candidate, the chance that it is right."""
    if models.reads_text:
        return cross_read(found.query, found.candidates, models.reader)
    return read(found, models.retriever, models.reader)


@dataclass
class Suggester:
    """`filled` cells were written by sheetlake. As examples, they would only vouch for their own source."""

    table: Table
    sheet: Grid
    lake: Lake
    models: Models
    hidden: Collection[int]
    limit: int
    filled: Collection[tuple[int, int]] = ()

    def headers(self, key: int) -> Suggestions:
        if not (reading := self._read(Query("headers", self.sheet, key))):
            return Suggestions([])
        found, confidence, (ranked,) = reading
        columns, offers = NewColumns(found), []
        offered = self._offered(found, confidence, filter(columns.is_new, ranked))
        for (mentions, rows), (_, chance) in zip(columns.best_first([own for own, _ in offered]), offered, strict=True):
            offers.append(suggestion(self.table, found.query, mentions, chance))
            columns.complete(offers[-1], mentions[0], rows)
        return Suggestions(offers)

    def rows(self, key: int) -> Suggestions:
        if not (reading := self._read(Query("rows", self.sheet, key))):
            return Suggestions([])
        found, confidence, (ranked,) = reading
        rows, offers = NewRows(found), []
        for mentions, chance in self._offered(found, confidence, filter(rows.belongs, ranked)):
            offers.append(suggestion(self.table, found.query, mentions, chance))
            rows.complete(offers[-1], mentions[0])
        return Suggestions(offers)

    def cells(self, gaps: Sequence[tuple[int, int]], chosen: Callable[[int], frozenset[int]]) -> Cells:
        """A column of gaps is one query. `chosen` gives the tables that the user prefers for a column."""
        columns = defaultdict(set)
        for row, column in gaps:
            if not self.sheet.keys[row, column]:
                columns[column].add(row)
        answers = {
            (answer.row, column): answer
            for column, rows in columns.items()
            for answer in self._column(Query("cells", self._as_typed(column), column, sorted(rows), chosen(column)))
        }
        return Cells([answers.get(gap) or CellAnswer(*gap, None, [], "not blank") for gap in gaps])

    def _as_typed(self, column: int) -> Grid:
        rows = [row for row, own in self.filled if own == column]
        return self.sheet.without(rows, column) if rows else self.sheet

    def _read(self, query: Query) -> tuple[Search, np.ndarray, list[list[int]]] | None:
        """The candidates, their confidences, and for each gap its candidates from the best down."""
        if not (found := search(query, self.lake, self.models, self.hidden)):
            return None
        confidence, candidates = confidences(found, self.models), found.candidates
        order = np.lexsort((-confidence, candidates.gaps)).tolist()
        return found, confidence, [order[start:end] for start, end in pairwise(candidates.starts.tolist())]

    def _column(self, query: Query) -> list[CellAnswer]:
        if not (reading := self._read(query)):
            return [CellAnswer(row, query.column, None, [], "no evidence") for row in query.gaps]
        found, confidence, by_gap = reading
        judge, answers = Judge(found, confidence), []
        for row, ranked in zip(query.gaps, by_gap, strict=True):
            ranked, offers = judge.newest_first(ranked), []
            for mentions, chance in self._offered(found, confidence, ranked):
                offers.append(suggestion(self.table, query, mentions, chance))
                offers[-1].note = note(query, mentions, judge.editions)
            why_not = judge.why_not_fill(ranked)
            answers.append(CellAnswer(row, query.column, None if why_not else offers[0], offers, why_not))
        return answers

    def _offered(
        self, found: Search, confidence: np.ndarray, ranked: Iterable[int]
    ) -> list[tuple[list[Mention], float]]:
        """The grounds and confidence of the best candidates."""
        offers: list[tuple[list[Mention], float]] = []
        for candidate in islice(ranked, self.limit):
            mentions = grounds(found.candidates.mentions(candidate))
            if is_worth_offering(mentions, chance := confidence.item(candidate), offers[0][1] if offers else 0):
                offers.append((in_best_spelling(found.query, mentions), chance))
        return offers
