"""The whole of RATA for one request: from a table to cited suggestions."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from ..lake.lake import Lake
from ..models.bundle import Models
from ..table.grid import Grid
from ..table.request import Table
from ..table.values import Cell, Value, parse
from .candidates import Candidates, gather_mentions, pool
from .mentions import LakeMentions, Mention, Mentions, SheetMentions
from .next_rows import matching_columns
from .query import Query
from .reader import read
from .replies import CellAnswer, Cells, Evidence, Suggestion, Suggestions
from .retrieve import retrieve
from .safety import grounds, is_worth_offering, prefer_own_tables, why_not_fill

_MOST_EVIDENCE = 3


def find_candidates(query: Query, lake: Lake, models: Models, hidden: Collection[int]) -> Candidates | None:
    groups = prefer_own_tables(gather_mentions(query, retrieve(query, lake, models, hidden), models.retriever))
    return pool(query, groups) if groups else None


class Suggester:
    def __init__(
        self, table: Table, sheet: Grid, lake: Lake, models: Models, hidden: Collection[int], limit: int
    ) -> None:
        self._table, self._sheet, self._limit = table, sheet, limit
        self._lake, self._models, self._hidden = lake, models, hidden
        self._matching: dict[LakeMentions, dict[int, int]] = {}

    def headers(self, key: int) -> Suggestions:
        return self._listed(Query("headers", self._sheet, key))

    def rows(self, key: int) -> Suggestions:
        return self._listed(Query("rows", self._sheet, key))

    def cells(self, gaps: Sequence[tuple[int, int]]) -> Cells:
        """A column of gaps is one query."""
        columns = defaultdict(set)
        for row, column in gaps:
            if not self._sheet.keys[row, column]:
                columns[column].add(row)
        answers = {
            (answer.row, column): answer
            for column, rows in columns.items()
            for answer in self._column(Query("cells", self._sheet, column, sorted(rows)))
        }
        return Cells([answers.get(gap) or CellAnswer(*gap, None, [], "not blank") for gap in gaps])

    def _read(self, query: Query) -> tuple[Candidates, np.ndarray, list[list[int]]] | None:
        """The candidates, their confidences, and for each gap its candidates from the best down."""
        candidates = find_candidates(query, self._lake, self._models, self._hidden)
        if not candidates:
            return None
        confidence = read(query, candidates, self._models.retriever, self._models.reader)
        order, starts = np.lexsort((-confidence, candidates.gaps)).tolist(), candidates.starts.tolist()
        return candidates, confidence, [order[start:end] for start, end in pairwise(starts)]

    def _listed(self, query: Query) -> Suggestions:
        if not (reading := self._read(query)):
            return Suggestions([])
        candidates, confidence, (ranked,) = reading
        return Suggestions(self._offers(query, candidates, confidence, ranked))

    def _column(self, query: Query) -> list[CellAnswer]:
        if not (reading := self._read(query)):
            return [CellAnswer(row, query.column, None, [], "no evidence") for row in query.gaps]
        candidates, confidence, by_gap = reading
        answers = []
        for row, ranked in zip(query.gaps, by_gap, strict=True):
            offers, why_not = (
                self._offers(query, candidates, confidence, ranked),
                why_not_fill(candidates, ranked, confidence),
            )
            answers.append(CellAnswer(row, query.column, None if why_not else offers[0], offers, why_not))
        return answers

    def _offers(
        self, query: Query, candidates: Candidates, confidence: np.ndarray, ranked: list[int]
    ) -> list[Suggestion]:
        offers = []
        for candidate in ranked[: self._limit]:
            mentions = grounds(candidates.mentions(candidate))
            if is_worth_offering(mentions, confidence[candidate]):
                offers.append(self._suggestion(query, mentions, confidence[candidate]))
                if query.task == "rows":
                    offers[-1].row = self._whole_row(query, *mentions[0], offers[-1].value)
        return offers

    def _suggestion(self, query: Query, mentions: list[Mention], confidence: float) -> Suggestion:
        group, place = mentions[0]
        confidence = round(float(confidence), 4)
        if isinstance(group, SheetMentions):
            own = self._sheet_value(query.column, group, place)
            return Suggestion(own.text, own.value, own.type, own.format, confidence, "sheet", [], group.reasons[place])
        assert isinstance(group, LakeMentions)
        own = group.hit.table.found.value(int(group.rows[place]), int(group.columns[place]))
        return Suggestion(own.text, own.value, own.type, own.format, confidence, "lake", _evidence(mentions, own.text))

    def _sheet_value(self, column: int, group: SheetMentions, place: int) -> Value:
        value = parse(group.text(place))
        if group.copied and value.type != "date":
            cell = self._table.rows[group.copied[place]][column]
            if isinstance(cell, str):
                return Value(cell, cell)
        return (
            value
            if value.type == "text"
            else replace(value, format=self._table.column_formats()[column] or value.format)
        )

    def _whole_row(self, query: Query, group: Mentions, place: int, key: Cell) -> list[Cell]:
        row: list[Cell] = [None] * len(self._sheet.headers)
        row[query.column] = key
        if isinstance(group, LakeMentions):
            table = group.hit.table
            if group not in self._matching:
                self._matching[group] = matching_columns(query, table, int(group.columns[place]))
            for ours, theirs in self._matching[group].items():
                own = table.found.value(int(group.rows[place]), theirs)
                row[ours] = own.value if own.text.strip() else None
        return row


def _evidence(mentions: list[Mention], text: str) -> list[Evidence]:
    """One cell for each table that spells the value this way."""
    evidence: dict[int, Evidence] = {}
    for group, place in mentions:
        if isinstance(group, LakeMentions) and group.hit.rank not in evidence and group.text(place) == text:
            table, row = group.hit.table, int(group.rows[place])
            cell = table.found.cell_name(row, int(group.columns[place]))
            around = table.rows[row] if row >= 0 else table.headers
            evidence[group.hit.rank] = Evidence(
                table.source, table.found.sheet, cell, list(table.headers), list(around)
            )
            if len(evidence) == _MOST_EVIDENCE:
                break
    return list(evidence.values())
