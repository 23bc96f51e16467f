"""Mentions that a join found, with what the fill rules need to know of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .join import Link
from .mentions import LakeMentions
from .retrieve import Hit

# Standing: 1 for a header that contains the other, more for the same header, and more on top for examples that agree.
SAME_HEADER, CONFIRMED = 2, 3


@dataclass(eq=False)
class JoinMentions(LakeMentions):
    """Of one column of the table `hit`.

    `standing` is 0 unless the header or the examples show that this is the column meant. Higher is surer.
    `keyed` is where the row's whole key matched and nothing in the row speaks against it, and `ways` how loosely.
    """

    hit: Hit
    keyed: np.ndarray
    choices: np.ndarray
    ways: np.ndarray
    # Where a column of words that the two tables share has something else in the row.
    differs: np.ndarray
    standing: int
    rows_joined: int
    key: list[Link]
    target: int
    # The table's rows that repeat the user's examples.
    example_rows: list[int]

    @property
    def schema(self) -> tuple[int, int]:
        """The table's headers for the key and for the value."""
        return self.hit.table.header_keys[self.key[0].theirs], self.hit.table.header_keys[self.target]

    @property
    def is_confirmed(self) -> bool:
        return self.standing >= CONFIRMED

    @cached_property
    def fit(self) -> tuple[float, ...]:
        """How surely this is the column meant. Examples that agree count most, and without them the header's words."""
        return self.standing, len(self.example_rows) or self.feature("header_shared_words", 0)
