"""Mentions that a join found, with what the fill rules need to know of them."""

from dataclasses import dataclass, replace

import numpy as np

from .join import Link
from .mentions import LakeMentions

# Standing: 1 for a header that contains the other, more for the same header, and more on top for examples that agree.
SAME_HEADER, CONFIRMED = 2, 3


@dataclass(eq=False)
class JoinMentions(LakeMentions):
    """`standing` is 0 unless the header or the examples show that this is the column meant. Higher is surer.

    `keyed` is where the row's whole key matched and nothing in the row speaks against it, and `ways` how loosely.
    """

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

    @property
    def fit(self) -> tuple[float, ...]:
        """How surely this is the column meant. Examples that agree count most, and without them the header's words."""
        return self.standing, len(self.example_rows) or float(self.features.get("header_shared_words", 1))

    def only(self, kept: np.ndarray) -> "JoinMentions":
        arrays: dict = {name: own[kept] for name, own in vars(self).items() if isinstance(own, np.ndarray)}
        features = {name: own[kept] if isinstance(own, np.ndarray) else own for name, own in self.features.items()}
        return replace(self, **arrays, features=features)
