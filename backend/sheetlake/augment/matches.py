"""The rows of joined tables that match the sheet's: by equal keys, by sure loose ones, and by doubtful ones."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..table.arrays import expand_ranges, is_new
from ..table.keys import pair_keys, salted
from .join import Joins, Link
from .join_keys import link_columns

_DECIMAL = re.compile(r"\d+\.\d+")
_MOST_VALUES = 4


class Matches(NamedTuple):
    """Parallel arrays, sorted by look-up. `choices` counts the values of the key, and `ways` is how it matched."""

    lookups: np.ndarray
    our_rows: np.ndarray
    their_rows: np.ndarray
    values: np.ndarray
    choices: np.ndarray
    ways: np.ndarray

    def only(self, kept: np.ndarray) -> "Matches":
        return Matches(*(own[kept] for own in self))


class Matcher:
    """For several look-ups, each with its join, its key and its target: the distinct values that each key has."""

    def __init__(self, joins: Joins, numbers: np.ndarray, keys: list[list[Link]], targets: np.ndarray) -> None:
        self._joins, self._numbers, self._keys = joins, numbers, keys
        self._ours, self._theirs, self._is_link = link_columns(keys)
        lookups, rows = joins.theirs.of(numbers)
        held = self._joint(joins.their_keys, self._theirs, lookups, rows)
        values = joins.their_keys(numbers[lookups], rows, targets[lookups])
        order = np.lexsort((values, held))
        order = order[is_new(held[order]) | is_new(values[order])]
        self._held, self._rows, self._values = held[order], rows[order], values[order]

    def matches(self) -> tuple[Matches, Matches]:
        """Those of the gaps, and those of the examples."""
        query = self._joins.query
        lookups, rows = self._joins.ours.of(self._numbers)
        found = self._find(lookups, rows, np.zeros(len(rows), np.uint8))
        gaps = self._as_spelled(found.only(query.gap_numbers[found.our_rows] >= 0))
        return self._with_loose(gaps), found.only(query.sheet.keys[found.our_rows, query.column] != 0)

    def _joint(
        self,
        read: Callable[..., np.ndarray],
        columns: np.ndarray,
        lookups: np.ndarray,
        rows: np.ndarray,
        anchors: np.ndarray | None = None,
    ) -> np.ndarray:
        """One key for each row of a look-up. `anchors` stand in for the cells of its first column."""
        joins = self._numbers[lookups]
        keys = salted(lookups, read(joins, rows, columns[lookups, 0]) if anchors is None else anchors)
        for place in range(1, columns.shape[1]):
            keys = pair_keys(keys, read(joins, rows, columns[lookups, place]) * self._is_link[lookups, place])
        return keys

    def _find(
        self, lookups: np.ndarray, rows: np.ndarray, ways: np.ndarray, anchors: np.ndarray | None = None
    ) -> Matches:
        keys = self._joint(self._joins.our_keys, self._ours, lookups, rows, anchors)
        starts = self._held.searchsorted(keys)
        choices = self._held.searchsorted(keys, "right") - starts
        taken = np.minimum(choices, _MOST_VALUES)
        asked, found = np.arange(len(rows)).repeat(taken), expand_ranges(starts, taken)
        return Matches(lookups[asked], rows[asked], self._rows[found], self._values[found], choices[asked], ways[asked])

    def _with_loose(self, matches: Matches) -> Matches:
        """Notes how the keys matched, and adds the matches that are in doubt."""
        joins, doubts = self._joins, [np.zeros((0, 4), int)]
        for lookup, join in enumerate(joins.each[number] for number in self._numbers.tolist()):
            if (ways := join.aligned.ways) is not None:
                own = slice(*matches.lookups.searchsorted((lookup, lookup + 1)))
                for link in self._keys[lookup]:
                    matches.ways[own] |= ways[matches.our_rows[own], link.ours]
                doubts.append(np.column_stack([np.full(len(doubtful := join.doubtful()), lookup), doubtful]))
        doubtful = np.concatenate(doubts)
        lookups, rows, their_rows, ways = doubtful[joins.query.gap_numbers[doubtful[:, 1]] >= 0].T
        if not len(rows):
            return matches
        anchors = joins.their_keys(self._numbers[lookups], their_rows, self._theirs[lookups, 0])
        near = self._find(lookups, rows, ways.astype(np.uint8), anchors)
        near = near._replace(choices=self._in_row(near, np.ones(len(near.lookups))))
        both = Matches(*map(np.append, matches, near))
        return both.only(both.lookups.argsort(kind="stable"))

    def _as_spelled(self, matches: Matches) -> Matches:
        """As numbers 5.1 and 5.10 are equal, but as keys they are codes. Only a lost zero is forgiven."""
        joins, sheet, anchors = self._joins, self._joins.query.sheet, self._ours[:, 0].tolist()
        decimals = {column for column in set(anchors) if any(map(_DECIMAL.fullmatch, sheet.sample(column, 20)))}
        if not decimals:
            return matches
        same, lost_zero = np.ones((2, len(matches.lookups)), bool)
        for place, (lookup, ours, theirs) in enumerate(np.transpose(matches[:3]).tolist()):
            join = joins.each[self._numbers.item(lookup)]
            if join.anchor.ours in decimals and _DECIMAL.fullmatch(typed := sheet.rows[ours][join.anchor.ours].strip()):
                same[place] = typed == joins.stack.tables[join.table].rows[theirs][join.anchor.theirs].strip()
                lost_zero[place] = not typed.endswith("0")
        kept = same | (lost_zero & (self._in_row(matches, same) == 0))
        return matches._replace(choices=matches.choices - self._in_row(matches, ~kept)).only(kept)

    def _in_row(self, matches: Matches, counts: np.ndarray) -> np.ndarray:
        """For each match, the sum over those of its look-up and our row."""
        rows = np.unique(matches.lookups * len(self._joins.query.sheet.rows) + matches.our_rows, return_inverse=True)[1]
        return np.bincount(rows, counts).astype(int)[rows]
