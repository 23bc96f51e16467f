"""Complete a suggested header with its values. A new column is a column of gaps, whose table and header are known."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from ..table.grid import Grid
from ..table.headers import header_words, one_contains_other
from .anchors import Anchors
from .citing import describe
from .join_mentions import SAME_HEADER, JoinMentions
from .joined import JoinedColumns
from .mentions import LakeMentions, Mention
from .query import Query
from .replies import Suggestion
from .retrieve import Hit
from .search import Search
from .stack import Stack

_TABLES_TRIED, _LIKELY_TABLES = 3, 5
_SAME_CELLS = 0.6
# A column of a retrieved table.
_Source = tuple[Hit, int]


class NewColumns:
    def __init__(self, found: Search) -> None:
        self._found, self._sheet, self._key = found, found.query.sheet, found.query.column

    def is_new(self, candidate: int) -> bool:
        """Not one of the sheet's headers in other words, nor the source of a column that is waiting to be filled."""
        sheet, header = self._sheet, self._found.candidates.texts[candidate]
        hit, column = _source(self._found.candidates.mentions(candidate)[0])
        return hit.table.short_header_keys[column] not in sheet.header_keys and not any(
            one_contains_other(header, own)
            and (header_words(header) == header_words(own) or not sheet.keys[:, n].any())
            for n, own in enumerate(sheet.headers)
        )

    def best_first(self, offers: Sequence[list[Mention]]) -> list[tuple[list[Mention], np.ndarray]]:
        """Each offer's mentions, led by the one whose table has a value for the most of our rows.

        With them goes that table's row for each of ours, or -1.
        """
        tried = [[own for own in mentions if _may_join(own)][:_TABLES_TRIED] for mentions in offers]
        rows = self._joined_rows(dict.fromkeys(_source(own) for mentions in tried for own in mentions))
        nothing, led = np.full(len(self._sheet.rows), -1), []
        for mentions, joinable in zip(offers, tried, strict=True):
            choices = [(mentions[0], nothing), *((own, rows.get(_source(own), nothing)) for own in joinable)]
            best, its_rows = max(choices, key=lambda choice: np.count_nonzero(choice[1] >= 0))
            led.append(([best, *mentions], its_rows))
        return led

    def complete(self, offer: Suggestion, mention: Mention, rows: np.ndarray) -> None:
        hit, column = _source(mention)
        offer.values = describe(offer, hit.table, [(row, column) if row >= 0 else None for row in rows.tolist()])
        offer.coverage = round(1 - offer.values.count(None) / len(rows), 4) if len(rows) else 0
        if (unnamed := self._unnamed_column(hit.table.keys[:, column], rows)) is not None:
            offer.column = unnamed

    def _unnamed_column(self, theirs: np.ndarray, rows: np.ndarray) -> int | None:
        """The one whose cells equal this header's row by row or, where the rows cannot be joined, are among them."""
        sheet, shares = self._sheet, {}
        for column in (column for column, key in enumerate(sheet.header_keys) if not key):
            ours = sheet.keys[:, column]
            if (is_compared := (rows >= 0) & (ours != 0)).any():
                shares[column] = np.mean(theirs[rows[is_compared]] == ours[is_compared])
            elif sheet.has_words(column):
                shares[column] = np.isin(ours[ours != 0], theirs).mean()
        return max((column for column in shares if shares[column] >= _SAME_CELLS), key=shares.__getitem__, default=None)

    def _joined_rows(self, sources: Collection[_Source]) -> dict[_Source, np.ndarray]:
        if not sources:
            return {}
        query, hits = self._as_gaps(), list(dict.fromkeys(hit for hit, _ in sources))
        anchors = Anchors(query, Stack(hits), self._found.is_real)
        targets = [[column for own, column in sources if own is hit] for hit in hits]
        found: dict[_Source, np.ndarray] = {}
        for joins in anchors.joins({table: hit.rank < _LIKELY_TABLES for table, hit in enumerate(hits)}):
            lookups = [
                (number, target)
                for number, join in enumerate(joins.each)
                for target in targets[join.table]
                if target != join.anchor.theirs and (hits[join.table], target) not in found
            ]
            if lookups:
                for own in JoinedColumns(joins, *np.array(lookups).T).mentions({}, np.full(len(lookups), SAME_HEADER)):
                    if (own.hit, own.target) not in found and (rows := self._sure_rows(query, own)) is not None:
                        found[own.hit, own.target] = rows
        return found

    def _as_gaps(self) -> Query:
        sheet = self._sheet
        keys = np.column_stack([sheet.keys, np.zeros(len(sheet.rows), np.uint64)])
        wider = Grid(sheet.caption, [*sheet.headers, ""], [[*row, ""] for row in sheet.rows], keys)
        gaps = list(range(len(sheet.rows)))
        return replace(self._found.query, task="cells", sheet=wider, column=len(sheet.headers), gaps=gaps)

    def _sure_rows(self, query: Query, own: JoinMentions) -> np.ndarray | None:
        """The key must name the rows of one of the two, as a product does in a catalogue but not in orders."""
        if not (key := next((link for link in own.key if link.ours == self._key or link.theirs == 0), None)):
            return None
        sure, rows = own.keyed & (own.choices == 1), np.full(len(query.gaps), -1)
        if key.ours != self._key or not query.is_worded[key.ours]:
            sure &= ~own.differs
        if not query.is_worded[key.ours]:  # Every table has a row 1.
            sure &= query.sheet.header_keys[key.ours] == own.hit.table.header_keys[key.theirs]
        rows[own.gaps[sure]] = own.rows[sure]
        return rows


def _source(mention: Mention) -> _Source:
    group, place = mention
    assert isinstance(group, LakeMentions)
    hit, _, column = group.cell(place)
    return hit, column


def _may_join(mention: Mention) -> bool:
    is_likely = _source(mention)[0].rank < _LIKELY_TABLES
    return bool(mention[0].feature("values_found" if is_likely else "keys_found", mention[1]))
