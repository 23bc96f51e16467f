"""Turn a sheet and a task into what the two indexes are searched with."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..lake import terms
from ..lake.parts import PART_ROWS, passage
from ..models.retriever import Passage
from ..table.grid import Grid, spread
from ..table.keys import shape

TERM_GROUPS = ("caption", "headers", "header_words", "keys", "key_words", "values", "target", "examples")
_MOST_KEY_ROWS, _MOST_OTHER_ROWS, _MOST_COLUMNS = 400, 20, 24
_FEW_GAPS = 3


@dataclass(eq=False)
class Query:
    """`column` names the rows, except for cells, where it is the column with the `gaps`, which are blank."""

    task: str
    sheet: Grid
    column: int
    gaps: list[int] = field(default_factory=list)

    @property
    def may_guess(self) -> bool:
        """Values that are merely likely in the column help with a few gaps, and are noise for many."""
        return len(self.gaps) <= _FEW_GAPS

    @cached_property
    def examples(self) -> np.ndarray:
        """The rows that have a value in the column."""
        return self.sheet.keys[:, self.column].nonzero()[0]

    @cached_property
    def other_columns(self) -> list[int]:
        """Of a wide sheet, the first columns and those nearest to `column`."""
        others = [column for column in range(len(self.sheet.headers)) if column != self.column]
        return sorted(sorted(others, key=lambda c: 0 if c < 8 else abs(c - self.column))[:_MOST_COLUMNS])

    def shape_share(self, table: Grid, column: int) -> float:
        """How much of a table's column looks like the cells of this one."""
        cells = table.sample(column, 4)
        return sum(shape(text) in self._shapes for text in cells) / max(len(cells), 1)

    @cached_property
    def _shapes(self) -> set[str]:
        return {shape(text) for text in self.sheet.sample(self.column, 10)}

    def name(self, column: int) -> str:
        return self.sheet.headers[column] or f"column {column + 1}"

    def passage(self) -> Passage:
        rows = [*self.gaps[:PART_ROWS], *self.examples[:PART_ROWS]][:PART_ROWS]
        return passage(self.sheet, rows, None if self.task == "headers" else self.column)

    def term_groups(self) -> list[np.ndarray]:
        """In the order of TERM_GROUPS. "keys" are the cells that say which rows are meant."""
        sheet = self.sheet
        examples = spread(self.examples, _MOST_OTHER_ROWS)
        if self.task == "cells":
            rows, columns = spread(self.gaps, _MOST_KEY_ROWS), self.other_columns
        else:
            rows, columns = spread(self.examples, _MOST_KEY_ROWS), [self.column]
        target = [sheet.headers[self.column]]
        return [
            terms.caption_terms(sheet.caption),
            terms.header_terms(sheet.headers),
            terms.header_word_terms(sheet.headers),
            terms.value_terms(sheet.keys[rows][:, columns]),
            terms.cell_word_terms(sheet.rows[row][c] for row in spread(rows, _MOST_OTHER_ROWS) for c in columns),
            terms.value_terms(sheet.keys[examples][:, self.other_columns]),
            np.concatenate([terms.header_terms(target), terms.header_word_terms(target)]),
            terms.value_terms(sheet.keys[examples, self.column]),
        ]
