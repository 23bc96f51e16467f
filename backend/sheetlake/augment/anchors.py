"""Choose the columns on which to join a sheet to each retrieved table."""

from collections.abc import Iterator, Mapping

import numpy as np

from ..table.arrays import places_in_runs
from .align import Aligned, Aligner, IsReal
from .join import Join, Joins, Link
from .query import Query
from .stack import KeySets, Stack

_ANCHORS = 2
# Joins are made together until their tables and the sheet add up to this many cells, which bounds the memory.
_CELLS_AT_ONCE = 300_000


class Anchors:
    """`in_examples` counts, for each column of the stack, the distinct values of the examples that it has."""

    def __init__(self, query: Query, stack: Stack, is_real: IsReal) -> None:
        self._query, self._stack, self._columns = query, stack, query.other_columns
        self._aligner, keys, width = Aligner(query, self._columns, is_real), query.sheet.keys, len(self._columns)
        ours = keys[:, self._columns]
        values = KeySets([*ours.T, *ours[query.gaps].T, keys[query.examples, query.column]])
        overlap = stack.overlap(values)
        self._in_rows, self._in_gaps, self.in_examples = overlap[:width], overlap[width:-1], overlap[-1]
        self.example_share = self.in_examples / values.sizes[-1]

    def joins(self, loosely: Mapping[int, bool]) -> Iterator[Joins]:
        """Of the tables that are named, and for each whether its names may match loosely."""
        query, stack, exactly = self._query, self._stack, Aligned(self._query.sheet)
        aligned = {table: self._align(table) if is_loose else exactly for table, is_loose in loosely.items()}
        batch: list[Join] = []
        cells = 0
        for join in self._joins(aligned):
            table = stack.tables[join.table].keys
            size = table.size + len(query.sheet.rows) * (table.shape[1] + len(query.sheet.headers))
            if batch and cells + size > _CELLS_AT_ONCE:
                yield Joins(query, stack, batch)
                batch, cells = [], 0
            batch.append(join)
            cells += size
        if batch:
            yield Joins(query, stack, batch)

    def _align(self, table: int) -> Aligned:
        own, place = self._stack.columns(table), self._columns.index
        in_rows, in_gaps = self._in_rows[:, own], self._in_gaps[:, own]
        aligned = self._aligner.align(self._stack.tables[table], lambda column: in_rows[place(column)])
        for (ours, theirs), rows in aligned.rows.items():
            in_rows[place(ours), theirs] += len(set(rows))
            in_gaps[place(ours), theirs] += len(set(rows).intersection(self._query.gaps))
        return aligned

    def _joins(self, aligned: Mapping[int, Aligned]) -> Iterator[Join]:
        """On the pairs of columns that share the most keys. Words tie rows more surely than numbers do."""
        query, stack = self._query, self._stack
        if not self._in_gaps.any():
            return
        headers = np.array([query.sheet.header_keys[column] for column in self._columns], np.uint64)[:, None]
        is_text = np.array([query.is_worded[column] for column in self._columns])[:, None]
        is_same = headers == stack.header_keys
        scores = (self._in_gaps > 0) * self._in_rows * (1 + 2 * is_text) * (1 + is_same)
        ours, theirs = scores.nonzero()
        order = np.lexsort((-scores[ours, theirs], stack.owners[theirs]))
        ours, theirs, tables = ours[order], theirs[order], stack.owners[theirs[order]]
        is_good = scores[ours, theirs] * 6 >= stack.by_table(np.maximum, scores.max(0))[tables]
        kept = np.flatnonzero((places_in_runs(tables) < _ANCHORS) & is_good)
        counterparts = self._counterparts(is_same & (headers != 0))
        for table, place, column in np.array([tables[kept], ours[kept], stack.places[theirs[kept]]]).T.tolist():
            if table in aligned:
                anchor, pairs = Link(self._columns[place], column), zip(self._columns, counterparts[table], strict=True)
                shared = [(a, b) for a, b in pairs if b >= 0 and a != anchor.ours and b != anchor.theirs]
                yield Join(table, aligned[table], anchor, shared)

    def _counterparts(self, is_same: np.ndarray) -> list[list[int]]:
        """For each table and each of our columns: its column of that header, or else with the most values, or -1."""
        stack = self._stack
        scores = np.where(is_same, self._in_rows.max() + 1, self._in_rows)
        return np.where(stack.by_table(np.maximum, scores), stack.places[stack.best_columns(scores)], -1).T.tolist()
