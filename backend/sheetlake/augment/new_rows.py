"""Complete a suggested row with its other cells."""

from collections import defaultdict
from functools import cache

import numpy as np

from ..table.arrays import member
from ..table.grid import Grid
from .citing import describe
from .mentions import LakeMentions, Mention
from .next_rows import RowMentions
from .query import Query
from .replies import Suggestion
from .search import Search

_TELLING_ROWS, _ROWS_COMPARED = 3, 100


class NewRows:
    def __init__(self, found: Search) -> None:
        self._query, self._matching = found.query, cache(_matching_columns)
        self._names = found.query.sheet.names(found.query.column)
        self._candidates = found.candidates
        shares = (own.features["keys_found"] for own in found.candidates.groups if isinstance(own, RowMentions))
        self._is_from_one_list = len(found.query.examples) >= _TELLING_ROWS and any(np.any(own == 1) for own in shares)

    def belongs(self, candidate: int) -> bool:
        """Not a row that the sheet spells another way, nor one of a list that shares a name with it by chance."""
        if self._names.same_words(self._candidates.texts[candidate]):
            return False
        return not self._is_from_one_list or any(
            not isinstance(own, RowMentions)
            or own.feature("keys_found", place) >= 0.5
            or own.feature("header_same", place)
            for own, place in self._candidates.mentions(candidate)
        )

    def complete(self, offer: Suggestion, mention: Mention) -> None:
        (group, place), query = mention, self._query
        columns = range(len(query.sheet.headers))
        if not isinstance(group, LakeMentions):
            offer.row = [offer.value if column == query.column else None for column in columns]
            offer.formats = [offer.format if column == query.column else None for column in columns]
            offer.cells = [None for _ in columns]
            return
        hit, row, key_column = group.cell(place)
        theirs = {query.column: key_column}
        if isinstance(group, RowMentions):
            theirs = self._matching(query, group.sheets[hit.rank], hit.table, key_column)
        offer.row = describe(offer, hit.table, [(row, theirs[c]) if c in theirs else None for c in columns])


def _matching_columns(query: Query, sheet: Grid, table: Grid, key_column: int) -> dict[int, int]:
    """For each column of the sheet, the table's column that repeats its values in the rows that they share."""
    keys = sheet.keys[query.examples, query.column]
    shared = table.keys[member(table.keys[:, key_column], np.sort(keys))]
    _, our_rows, their_rows = np.intersect1d(keys, shared[:, key_column], return_indices=True)
    ours, theirs = sheet.keys[query.examples[our_rows[:_ROWS_COMPARED]]], shared[their_rows[:_ROWS_COMPARED]]
    columns, named = {query.column: key_column}, defaultdict(list)
    for column, keys_of_header in enumerate(zip(table.header_keys, table.short_header_keys, strict=True)):
        for key in set(keys_of_header):
            named[key].append(column)
    for column in (own for own in range(len(sheet.headers)) if own != query.column and len(ours)):
        filled, alike = np.flatnonzero(ours[:, column])[:, None], np.array(named[sheet.header_keys[column]], int)
        agreeing = alike[(theirs[filled, alike] == ours[filled, column]).all(0)]
        # Seeking every column of a wide sheet by its values would take the square of its width.
        if not len(agreeing) and len(filled) > 1 and column in query.other_columns:
            agreeing = np.flatnonzero((theirs[filled[:, 0]] == ours[filled, column]).all(0))
            agreeing = agreeing if len(agreeing) == 1 else agreeing[:0]
        if len(agreeing):
            columns[column] = agreeing.item(0)
    return columns
