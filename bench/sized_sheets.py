"""Generated sheets of several sizes, the lake that fills them, and what the right answers are."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

Rows = list[list[Any]]

MISSING_HEADER = "Colour"
_ITEMS, _SITES, _READINGS = 200_000, 500, 299
_COLOURS = ("Red", "Green", "Blue", "Black", "White")


@dataclass
class Sized:
    """`whole` is `rows` with every gap filled that the lake can fill.

    `spare` holds the keys that a next row may have: the lake's others, and the next in the sheet's own sequence.
    """

    name: str
    headers: list[Any]
    rows: Rows
    whole: Rows
    spare: set[str]

    @property
    def values(self) -> Rows:
        return [self.headers, *self.rows]

    def filled(self, cells: Iterable[tuple[int, int, Any]]) -> Rows:
        rows = [list(row) for row in self.rows]
        for row, column, value in cells:
            rows[row][column] = value
        return rows

    def is_right(self, feature: str, answer: Sequence[Any]) -> bool:
        """The answer is the filled rows, the suggested keys or headers, the tagged headers, or the charts."""
        if feature == "rows":
            return bool(answer) and answer[0] in self.spare
        if feature == "headers":
            return MISSING_HEADER in answer
        if feature == "fields":
            return answer == self.headers
        if feature == "charts":
            return bool(answer)
        return list(map(_texts, answer)) == list(map(_texts, self.whole))


class Sources:
    def __init__(self) -> None:
        rng = Random(0)
        self._items: Rows = [[f"S{n:07}", rng.randrange(100, 1000), rng.choice(_COLOURS)] for n in range(_ITEMS)]
        self._site_headers = ["Site", *(f"Reading {n}" for n in range(1, _READINGS + 1))]
        self._sites: Rows = [
            [f"T{n:04}", *(rng.randrange(10_000) for _ in range(_READINGS)), rng.choice(_COLOURS)]
            for n in range(_SITES)
        ]

    def write(self, folder: Path) -> list[Path]:
        return [
            write_csv(folder / "items.csv", [["SKU", "Weight g", MISSING_HEADER], *self._items]),
            write_csv(folder / "sites.csv", [[*self._site_headers, MISSING_HEADER], *self._sites]),
        ]

    def orders(self, name: str, count: int) -> Sized:
        """Every row has a gap."""
        weights = {sku: weight for sku, weight, _ in self._items}
        skus = [f"S{2 * n:07}" for n in range(count)]
        whole = [[sku, "NSEW"[n % 4], 1 + n * 7 % 23, weights.get(sku)] for n, sku in enumerate(skus)]
        rows = [[*row[:-1], None] for row in whole]
        spare = (weights.keys() - skus) | {f"S{2 * count:07}"}
        return Sized(name, ["SKU", "Region", "Qty", "Weight g"], rows, whole, spare)

    def readings(self, name: str, count: int) -> Sized:
        """Every third column has a gap in every fifth row."""
        whole = [row[:-1] for row in self._sites[:count]]
        rows = [
            [None if column % 3 == 2 and (number + column) % 5 == 0 else cell for column, cell in enumerate(row)]
            for number, row in enumerate(whole)
        ]
        return Sized(name, self._site_headers, rows, whole, {row[0] for row in self._sites[count:]})


def write_csv(path: Path, rows: Rows) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return path


def read_csv(path: Path) -> Rows:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.reader(file))


def _texts(row: Sequence[Any]) -> list[str]:
    return ["" if cell is None else str(cell).removesuffix(".0") for cell in row]
