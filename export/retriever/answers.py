"""Whether a table holds the answer to a query."""

import numpy as np

from sheetlake.table.arrays import member
from sheetlake.table.grid import Grid

from ..cut import Cut


class Answers:
    def __init__(self, cut: Cut) -> None:
        query = cut.query
        self._task = query.task
        self._gold_set = set().union(*cut.gold)
        self._gold = np.array(sorted(self._gold_set), np.uint64)
        self._header = query.sheet.header_keys[query.column]
        self._row_keys = np.array(sorted({*query.sheet.keys[query.gaps].ravel().tolist(), *cut.meant} - {0}), np.uint64)

    def row(self, table: Grid) -> int:
        """The first row that holds an answer. Every part holds the headers."""
        return int(member(table.keys, self._gold).any(1).argmax()) if table.rows else 0

    def worth(self, table: Grid) -> float:
        """From 0 to 1. A cell counts most in a row like the gap's, and under the gap's header."""
        if self._task == "headers":
            return len(self._gold_set.intersection(table.header_keys)) / max(len(self._gold), 1)
        rows, columns = member(table.keys, self._gold).nonzero()
        if not len(rows):
            return 0
        found = len(set(table.keys[rows, columns].tolist()))
        if self._task == "rows":
            return min(found / min(len(self._gold), 10), 1)
        in_like_row = member(table.keys[rows], self._row_keys).any(1)
        under_header = np.array(table.header_keys, np.uint64)[columns] == self._header
        return (
            float((0.4 * in_like_row + 0.1 * under_header + 0.5 * (in_like_row & under_header)).max())
            * found
            / len(self._gold)
        )
