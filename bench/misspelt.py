"""Fill a long sheet of misspelt names from a long table, beside rapidfuzz comparing all pairs."""

import csv
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist
from sheetlake.export.generated.cells import word
from sheetlake.export.generated.respelling import typo

from sheetlake import Engine, Settings, Table

_TABLE_ROWS, _SHEET_ROWS, _RIVAL_ROWS, _BLOCK = 200_000, 10_000, 1_024, 256
_GIVEN_NAMES, _SURNAMES = 1_000, 3_000
# Indel is rapidfuzz's quickest scorer, and one typo is at most two of its edits.
_CUTOFF = 2


class Result(NamedTuple):
    """`right` and `wrong` are shares of the rows. The rest were left empty."""

    seconds: float
    right: float
    wrong: float


class Figures(NamedTuple):
    """`first` reads the table into memory too. The rival is given the column, and is timed on a sample."""

    first: Result
    again: Result
    rival: Result


def companies(rng: Random) -> Callable[[], str]:
    """Nearly as many distinct words as names."""
    return lambda: f"{word(rng)} {word(rng)} Ltd"


def people(rng: Random) -> Callable[[], str]:
    """A few thousand words, each in many names."""
    given, surnames = ([word(rng) for _ in range(count)] for count in (_GIVEN_NAMES, _SURNAMES))
    return lambda: f"{rng.choice(given)} {rng.choice(surnames)}"


KINDS = {"companies": companies, "people": people}


def measure(kind: str, folder: Path) -> Figures:
    """Builds a lake of its own in the folder."""
    rng, distinct = Random(0), dict[str, None]()
    make = KINDS[kind](rng)
    while len(distinct) < _TABLE_ROWS:
        distinct[make()] = None
    names, meant = list(distinct), rng.sample(range(_TABLE_ROWS), _SHEET_ROWS)
    typed, source = [typo(names[row], rng) for row in meant], folder / f"{kind}.csv"
    with source.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("Customer", "Account"), *((name, f"A{row}") for row, name in enumerate(names))])
    settings = Settings(folder / f"{kind}-lake")
    Engine(settings).add(source)
    engine = Engine(settings)
    engine.warm_up()
    return Figures(_ours(engine, typed, meant), _ours(engine, typed, meant), _rival(names, typed, meant))


def _ours(engine: Engine, typed: list[str], meant: list[int]) -> Result:
    sheet = Table(["Customer", "Account"], [[text, None] for text in typed])
    started = time.perf_counter()
    cells = engine.cells(sheet).cells
    seconds = time.perf_counter() - started
    is_right = [cell.fill.text == f"A{meant[cell.row]}" for cell in cells if cell.fill]
    return Result(seconds, is_right.count(True) / len(typed), is_right.count(False) / len(typed))


def _rival(names: list[str], typed: list[str], meant: list[int]) -> Result:
    started, found = time.perf_counter(), []
    for first in range(0, _RIVAL_ROWS, _BLOCK):
        block = typed[first : first + _BLOCK]
        distances = cdist(block, names, scorer=Indel.distance, score_cutoff=_CUTOFF, dtype=np.uint8, workers=-1)
        best = distances.argmin(1)
        found += np.where(distances[np.arange(len(block)), best] <= _CUTOFF, best, -1).tolist()
    seconds = (time.perf_counter() - started) * len(typed) / len(found)
    is_right = [row == own for row, own in zip(found, meant, strict=False) if row >= 0]
    return Result(seconds, is_right.count(True) / len(found), is_right.count(False) / len(found))


def main() -> None:
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as scratch:
            figures = measure(kind, Path(scratch))
        print(f"{_SHEET_ROWS:,} misspelt {kind} in {_TABLE_ROWS:,}:")
        for label, own in figures._asdict().items():
            ratio = figures.rival.seconds / own.seconds
            print(f"  {label:6}{own.seconds:6.2f} s {ratio:5.1f}x  {own.right:.2%} right, {own.wrong:.2%} wrong")


if __name__ == "__main__":
    main()
