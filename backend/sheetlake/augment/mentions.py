"""Mentions: the places in the lake and the sheet that propose an answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .retrieve import Hit

Features = Mapping[str, float | np.number | np.ndarray]


class FeatureTable(Mapping[str, np.ndarray]):
    """Features as the rows of one array, with a column for each mention."""

    def __init__(self, names: tuple[str, ...], array: np.ndarray) -> None:
        self.names, self.array = names, array

    @classmethod
    def of(cls, features: Features, count: int) -> "FeatureTable":
        if isinstance(features, FeatureTable):
            return features
        array = np.empty((len(features), count), np.float32)
        for row, value in enumerate(features.values()):
            array[row] = value
        return cls(tuple(features), array)

    def only(self, kept: slice | np.ndarray) -> "FeatureTable":
        return FeatureTable(self.names, self.array[:, kept])

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self.names:
            raise KeyError(name)
        return self.array[self.names.index(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)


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

    def feature(self, name: str, place: int) -> float:
        """0 where the group lacks it, as the reader sees it too."""
        value = self.features.get(name, 0)
        return value.item(place) if isinstance(value, np.ndarray) else float(value)

    def table_ranks(self) -> np.ndarray:
        """For each mention, the rank of its table, or -1 for the sheet."""
        return np.full(len(self.keys), -1)


# One mention: its group, and its place in it.
Mention = tuple[Mentions, int]


@dataclass(eq=False)
class LakeMentions(Mentions):
    """Cells of the tables that `ranks` picks from `hits`. Row -1 is a header."""

    hits: Sequence[Hit]
    ranks: np.ndarray
    rows: np.ndarray
    columns: np.ndarray

    def cell(self, place: int) -> tuple[Hit, int, int]:
        return self.hits[self.ranks.item(place)], self.rows.item(place), self.columns.item(place)

    def text(self, place: int) -> str:
        hit, row, column = self.cell(place)
        return (hit.table.headers if row < 0 else hit.table.rows[row])[column]

    def table_ranks(self) -> np.ndarray:
        return self.ranks

    def only(self, kept: np.ndarray) -> Self:
        arrays: dict = {name: own[kept] for name, own in vars(self).items() if isinstance(own, np.ndarray)}
        return replace(self, **arrays, features=FeatureTable.of(self.features, len(self.keys)).only(kept))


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


def picked(features: Features, places: np.ndarray) -> dict[str, float | np.number | np.ndarray]:
    return {name: own[places] if isinstance(own, np.ndarray) else own for name, own in features.items()}
