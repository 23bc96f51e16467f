"""Join the rows of a sheet to the rows of a lake table. The cost is that of sorting them."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..table.arrays import expand_ranges, member
from ..table.grid import Grid
from ..table.keys import joint_keys, pair_keys

_PERIOD = re.compile(r"(1[89]|2[01])\d\d(-\d\d.*)?|Q[1-4].*")
# A table may repeat a few keys by mistake. More than this share means that the key needs another column.
_STRAY_CONFLICTS = 0.1
_MOST_VALUES = 4


class Link(NamedTuple):
    """A column of the sheet and one of the table that hold the same thing, in this share of the joined rows."""

    ours: int
    theirs: int
    agreement: float = 1.0


class Matches(NamedTuple):
    """Parallel arrays: a place among the rows asked for, a row of the table, and how many values that key has."""

    asked: np.ndarray
    rows: np.ndarray
    choices: np.ndarray


class Lookup:
    """The distinct values that a table has in one column for each key."""

    def __init__(self, table: Grid, key: list[Link], target: int) -> None:
        self.key = key
        keys = joint_keys(table.keys[:, [link.theirs for link in key]])
        values = table.keys[:, target]
        order = np.lexsort((values, keys))
        keys, values = keys[order], values[order]
        new_key = np.concatenate([[True], keys[1:] != keys[:-1]])
        distinct = new_key | np.concatenate([[True], values[1:] != values[:-1]])
        self._keys, self._rows = keys[distinct], order[distinct]
        self.distinct_keys = int(new_key.sum())
        self.conflicts = (len(self._keys) - self.distinct_keys) / self.distinct_keys
        self.repeats = len(keys) - len(self._keys)

    def find(self, sheet: Grid, rows: np.ndarray, anchors: np.ndarray | None = None) -> Matches:
        """`anchors` stand in for the rows' own keys in the first column of the key."""
        cells = sheet.keys[rows[:, None], [link.ours for link in self.key]]
        if anchors is not None:
            cells[:, 0] = anchors
        keys = joint_keys(cells)
        starts = self._keys.searchsorted(keys)
        choices = (self._keys.searchsorted(keys, "right") - starts) * (cells[:, 0] != 0)
        taken = np.minimum(choices, _MOST_VALUES)
        return Matches(
            np.arange(len(rows)).repeat(taken), self._rows[expand_ranges(starts, taken)], choices.repeat(taken)
        )


@dataclass
class Join:
    """`anchor` is the pair of columns whose values first tie the two tables."""

    sheet: Grid
    table: Grid
    anchor: Link

    def __post_init__(self) -> None:
        ours, theirs = self.sheet.keys[:, self.anchor.ours], self.table.keys[:, self.anchor.theirs]
        self.joined = member(ours, np.sort(theirs)) & (ours != 0)
        self._their_cells = self.table.keys[member(theirs, np.sort(ours)) & (theirs != 0)]

    def agreement(self, ours: list[int], theirs: list[int], rows: np.ndarray) -> np.ndarray:
        """For each pair of columns: of these joined rows with a value, the share that some row of the table repeats."""
        own = self.sheet.keys[rows[self.joined[rows]]]
        salts = np.arange(len(ours), dtype=np.uint64)
        wanted = pair_keys(own[:, [self.anchor.ours]] + salts, own[:, ours])
        held = pair_keys(self._their_cells[:, [self.anchor.theirs]] + salts, self._their_cells[:, theirs])
        filled = own[:, ours] != 0
        return (member(wanted, np.sort(held, axis=None)) & filled).sum(0) / np.maximum(filled.sum(0), 1)

    def links(self, columns: list[int], overlap: np.ndarray) -> list[Link]:
        """The other columns that the two share, by header or by value. `overlap` has a row for each of `columns`."""
        pairs, named = [], []
        for ours, shared, likeliest in zip(columns, overlap.max(1), overlap.argmax(1).tolist(), strict=True):
            key = self.sheet.header_keys[ours]
            same = key != 0 and key in self.table.header_keys
            theirs = self.table.header_keys.index(key) if same else likeliest
            if (same or shared) and ours != self.anchor.ours and theirs != self.anchor.theirs:
                pairs.append((ours, theirs))
                named.append(same or (self.is_period(Link(ours, theirs))))
        if not pairs:
            return []
        shares = self.agreement([a for a, _ in pairs], [b for _, b in pairs], self.joined.nonzero()[0])
        links = [
            Link(*pair, share) for pair, share, same in zip(pairs, shares, named, strict=True) if same or share >= 0.5
        ]
        return sorted(links, key=lambda link: -link.agreement)

    def lookup(self, links: list[Link], target: int) -> Lookup:
        """Add columns to the key until it decides the target."""
        best = Lookup(self.table, [self.anchor], target)
        for link in links:
            if best.conflicts > (0 if link.agreement >= 0.8 else _STRAY_CONFLICTS):
                wider = Lookup(self.table, [*best.key, link], target)
                best = wider if wider.conflicts < best.conflicts else best
        return best

    def is_period(self, link: Link) -> bool:
        sides = (self.sheet, link.ours), (self.table, link.theirs)
        return all(all(map(_PERIOD.fullmatch, grid.sample(column, 3) or [""])) for grid, column in sides)
