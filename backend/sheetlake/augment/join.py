"""Join the rows of a sheet to those of several lake tables at once. The cost is that of sorting them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..table.arrays import expand_ranges, member, starts_of
from ..table.grid import Grid
from ..table.keys import pair_keys, salted
from ..table.names import NOTHING
from .align import Aligned
from .query import Query
from .stack import KeySets, Stack

_PERIOD = re.compile(r"(1[89]|2[01])\d\d(-\d\d.*)?|Q[1-4].*")


class Link(NamedTuple):
    """A column of the sheet and one of the table that hold the same thing, in this share of the joined rows."""

    ours: int
    theirs: int
    agreement: float = 1.0
    is_period: bool = False


class Join(NamedTuple):
    """`anchor` is the pair of columns whose values first tie the sheet to a table of the stack.

    `shared` has the other pairs that may hold the same thing, by their headers or their values.
    """

    table: int
    aligned: Aligned
    anchor: Link
    shared: list[tuple[int, int]]

    def doubtful(self) -> np.ndarray:
        """A row for each doubtful match of the anchor: the sheet's row, the table's, and the Way."""
        return np.column_stack(self.aligned.doubtful.get(self.anchor[:2], NOTHING))


class Rows:
    """Some rows for each join. `joins` is sorted."""

    def __init__(self, count: int, joins: np.ndarray, rows: np.ndarray) -> None:
        self.counts, self._rows = np.bincount(joins, minlength=count), rows
        self._starts = starts_of(self.counts)

    def of(self, joins: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of each of these joins in turn: for each, its join's place among them, and the row."""
        counts = self.counts[joins]
        return np.arange(len(joins)).repeat(counts), self._rows.take(expand_ranges(self._starts[joins], counts))


class Joins:
    """`ours` and `theirs` are the rows on each side whose anchor the other side has, and `joined` marks ours."""

    def __init__(self, query: Query, stack: Stack, joins: Sequence[Join]) -> None:
        self.query, self.stack, self.each = query, stack, joins
        self.tables, self.our_anchors, self.their_anchors = np.array([(own.table, *own.anchor[:2]) for own in joins]).T
        self._first_cells, self._widths = stack.first_cells[self.tables], stack.widths[self.tables]
        sheets: dict[Grid, int] = {}
        self._sheets = np.array([sheets.setdefault(own.aligned.sheet, len(sheets)) for own in joins])
        self._our_cells = np.stack([own.keys for own in sheets]) if len(sheets) > 1 else next(iter(sheets)).keys[None]

        anchors = self._our_cells[self._sheets, :, self.our_anchors]
        ours = salted(np.arange(len(joins))[:, None], anchors)
        wanted = [ours[anchors != 0]]
        for number, join in enumerate(joins):
            if join.aligned.doubtful:
                keys = stack.tables[join.table].keys[join.doubtful()[:, 1], join.anchor.theirs]
                wanted.append(salted(np.full(len(keys), number), keys))
        columns = stack.first_columns[self.tables] + self.their_anchors
        owners, rows, cells = stack.cells(columns, stack.heights[self.tables])
        theirs = salted(owners, stack.keys.take(cells))
        held, _ = KeySets([np.concatenate(wanted)]).find(theirs)
        self.joined = member(ours, np.sort(theirs[held]))
        self.ours, self.theirs = Rows(len(joins), *self.joined.nonzero()), Rows(len(joins), owners[held], rows[held])

    def our_keys(self, joins: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """As each join's table spells them."""
        return self._our_cells[self._sheets[joins], rows, columns]

    def their_keys(self, joins: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        return self.stack.keys.take(self._first_cells[joins] + rows * self._widths[joins] + columns)

    def agreement(self, joins: np.ndarray, ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        """For each pair of columns: of its join's rows with a value, the share that some row of the table repeats."""
        pairs, rows = self.theirs.of(joins)
        anchors = self.their_keys(own := joins[pairs], rows, self.their_anchors[own])
        held = np.sort(pair_keys(salted(pairs, anchors), self.their_keys(own, rows, theirs[pairs])))
        pairs, rows = self.ours.of(joins)
        anchors = self.our_keys(own := joins[pairs], rows, self.our_anchors[own])
        is_filled = (values := self.our_keys(own, rows, ours[pairs])) != 0
        agrees = member(pair_keys(salted(pairs, anchors), values), held) & is_filled
        return np.bincount(pairs, agrees, len(joins)) / np.maximum(np.bincount(pairs, is_filled, len(joins)), 1)

    def links(self) -> list[list[Link]]:
        """For each join, the other columns that the two share. Those that agree most come first."""
        sheet, pairs = (
            self.query.sheet,
            [(number, *pair) for number, own in enumerate(self.each) for pair in own.shared],
        )
        periods = {ours for ours in {pair[1] for pair in pairs} if _holds_periods(sheet, ours)}
        shares = self.agreement(*np.array(pairs, int).reshape(-1, 3).T).tolist()
        links: list[list[Link]] = [[] for _ in self.each]
        for (number, ours, theirs), share in sorted(zip(pairs, shares, strict=True), key=lambda own: -own[1]):
            table = self.stack.tables[self.each[number].table]
            is_period = ours in periods and _holds_periods(table, theirs)
            if share >= 0.5 or is_period or 0 != sheet.header_keys[ours] == table.header_keys[theirs]:
                links[number].append(Link(ours, theirs, share, is_period))
        return links


def _holds_periods(grid: Grid, column: int) -> bool:
    return all(map(_PERIOD.fullmatch, grid.sample(column, 3) or [""]))
