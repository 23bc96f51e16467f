"""Turn a sheet and a task into what the two indexes are searched with."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..lake import terms
from ..lake.parts import PART_ROWS, passage
from ..models.passages import Passage
from ..table.arrays import distinct, member
from ..table.grid import Grid, spread
from ..table.keys import PLACEHOLDERS, cell_key, shape

TERM_GROUPS = ("caption", "headers", "header_words", "keys", "key_words", "values", "target", "examples")
_MOST_KEY_ROWS, _MOST_OTHER_ROWS, _MOST_COLUMNS = 400, 20, 24
_FEW_GAPS = 3


@dataclass(eq=False)
class Query:
    """`column` names the rows, except for cells, where it is the column with the `gaps`, which are blank.

    `chosen` holds the ids of the tables that the user wants the answers from.
    """

    task: str
    sheet: Grid
    column: int
    gaps: list[int] = field(default_factory=list)
    chosen: frozenset[int] = frozenset()

    @property
    def may_guess(self) -> bool:
        """Values that are merely likely in the column help with a few gaps, and are noise for many."""
        return len(self.gaps) <= _FEW_GAPS

    @cached_property
    def examples(self) -> np.ndarray:
        """The rows that have a value in the column."""
        return self.sheet.keys[:, self.column].nonzero()[0]

    @cached_property
    def gap_numbers(self) -> np.ndarray:
        """For each row, its place among the gaps, or -1."""
        numbers = np.full(len(self.sheet.rows), -1)
        numbers[self.gaps] = np.arange(len(self.gaps))
        return numbers

    @cached_property
    def is_telling(self) -> np.ndarray:
        """For each row, whether its cell can speak against a source. Neither "tbd" nor a formula kept as text can."""
        keys, rows = self.sheet.keys[:, self.column], self.sheet.rows
        telling = (keys != 0) & ~member(keys, PLACEHOLDERS)
        telling[[row for row in self.examples.tolist() if rows[row][self.column].startswith("=")]] = False
        return telling

    @cached_property
    def other_columns(self) -> list[int]:
        """Of a wide sheet, the first columns and those nearest to `column`."""
        others = [column for column in range(len(self.sheet.headers)) if column != self.column]
        return sorted(sorted(others, key=lambda c: 0 if c < 8 else abs(c - self.column))[:_MOST_COLUMNS])

    @cached_property
    def is_worded(self) -> dict[int, bool]:
        return {column: self.sheet.has_words(column) for column in [self.column, *self.other_columns]}

    @cached_property
    def caption_keys(self) -> np.ndarray:
        """Sorted keys of the caption's runs of words: "1975 Dallas Cowboys season" may name a cell's team."""
        own = self.sheet.caption.split()[:16]
        runs = (" ".join(own[start : start + size]) for start in range(len(own)) for size in range(1, 5))
        return distinct(np.fromiter(filter(None, map(cell_key, runs)), np.uint64))

    def shape_share(self, table: Grid, column: int) -> float:
        """How much of a table's column looks like the cells of this one."""
        cells = table.sample(column, 4)
        return sum(shape(text) in self.shapes for text in cells) / max(len(cells), 1)

    @cached_property
    def shapes(self) -> set[str]:
        return self.shapes_of(self.column)

    def shapes_of(self, column: int) -> set[str]:
        return {shape(text) for text in self.sheet.sample(column, 10)}

    def name(self, column: int) -> str:
        return self.sheet.headers[column] or f"column {column + 1}"

    def passage(self, gaps: list[int] | None = None) -> Passage:
        rows = [*(gaps or self.gaps)[:PART_ROWS], *self.examples[:PART_ROWS]][:PART_ROWS]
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
        key_texts = [sheet.rows[row][column] for row in spread(rows, _MOST_OTHER_ROWS) for column in columns]
        return [
            terms.caption_terms(sheet.caption),
            terms.header_terms(sheet.headers),
            terms.header_word_terms(sheet.headers),
            terms.value_terms(np.append(sheet.keys[rows][:, columns], terms.unpadded_terms(key_texts))),
            terms.cell_word_terms(key_texts),
            terms.value_terms(sheet.keys[examples][:, self.other_columns]),
            np.concatenate([terms.header_terms(target), terms.header_word_terms(target)]),
            terms.value_terms(sheet.keys[examples, self.column]),
        ]
