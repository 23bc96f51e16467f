"""How joined tables answer the rows that the user has filled already."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..table.arrays import is_new, places_in_runs
from ..table.grid import Grid
from ..table.keys import salted
from .matches import Matches
from .query import Query

# A few of many examples may be the user's own overrides.
_MUST_AGREE, _SPELLINGS_COMPARED = 0.9, 3


class Examples(NamedTuple):
    """Each has an item for every look-up. `rows` are the table's that repeat an example."""

    agree: np.ndarray
    disagree: np.ndarray
    variety: np.ndarray
    same_spelling: np.ndarray
    rows: list[np.ndarray]

    @property
    def accuracy(self) -> np.ndarray:
        return self.agree / np.maximum(self.agree + self.disagree, 1)

    @property
    def confirm(self) -> np.ndarray:
        return self.accuracy >= _MUST_AGREE


def compare_examples(query: Query, found: Matches, targets: Sequence[tuple[Grid, int]]) -> Examples:
    """`targets` has the table and column of each look-up."""
    sheet, count = query.sheet, len(targets)
    is_same = found.values == sheet.keys[found.our_rows, query.column]
    rows = (is_first := is_new(found.lookups) | is_new(found.our_rows)).cumsum() - 1
    is_tested = np.bincount(rows, (found.values != 0) & query.is_telling[found.our_rows]) > 0
    disagree = np.bincount(found.lookups[is_first][is_tested & (np.bincount(rows, is_same) == 0)], minlength=count)
    same = found.only(is_same)
    agree, order = np.bincount(same.lookups, minlength=count), (values := salted(same.lookups, same.values)).argsort()
    variety, same_spelling = np.bincount(same.lookups[order[is_new(values[order])]], minlength=count), agree > 0
    for lookup, ours, theirs in np.transpose(same[:3])[places_in_runs(same.lookups) < _SPELLINGS_COMPARED].tolist():
        table, target = targets[lookup]
        if sheet.rows[ours][query.column] != table.rows[theirs][target]:
            same_spelling[lookup] = False
    ends = pairwise([0, *agree.cumsum().tolist()])
    return Examples(agree, disagree, variety, same_spelling, [same.their_rows[start:end] for start, end in ends])
