"""Mentions: the places in the lake and the sheet that propose an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from .retrieve import Hit

Features = Mapping[str, float | np.number | np.ndarray]


@dataclass(eq=False)
class Mentions:
    """Parallel arrays. `gaps` count within the query, and are all 0 for rows and headers.

    `weights` is a rough guess that only decides which candidates the reader gets to see.
    A feature is one number for all the mentions, or one for each.
    """

    gaps: np.ndarray
    keys: np.ndarray
    weights: np.ndarray
    features: Features

    def text(self, place: int) -> str:
        raise NotImplementedError


# One mention: its group, and its place in it.
Mention = tuple[Mentions, int]


@dataclass(eq=False)
class LakeMentions(Mentions):
    """Cells of one lake table. Row -1 is its header."""

    hit: Hit
    rows: np.ndarray
    columns: np.ndarray

    def text(self, place: int) -> str:
        table, row = self.hit.table, self.rows[place]
        return (table.headers if row < 0 else table.rows[row])[self.columns[place]]


@dataclass(eq=False)
class SheetMentions(Mentions):
    """Values that the sheet itself implies. `copied` holds the row that each repeats, if it repeats one."""

    texts: Sequence[str]
    reasons: Sequence[str]
    copied: Sequence[int] = ()
    # Whether the rule holds in every row that can test it, and enough rows do.
    is_proven: bool = False

    def text(self, place: int) -> str:
        return self.texts[place]


def from_column(
    hit: Hit, column: int, rows: np.ndarray, gaps: np.ndarray | int, weights: np.ndarray, features: Features
) -> LakeMentions:
    keys = hit.table.keys[rows, column]
    return LakeMentions(np.zeros_like(rows) + gaps, keys, weights, features, hit, rows, np.full(len(rows), column))
