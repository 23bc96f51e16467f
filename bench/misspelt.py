"""Fill a long sheet of misspelt names from a long table, beside rapidfuzz comparing all pairs."""

import csv
import json
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.fuzz import ratio
from rapidfuzz.process import cdist
from serving import SHEETLAKE, environment, post, server_process
from sheetlake.export.generated.cells import word
from sheetlake.export.generated.respelling import typo

_TABLE_ROWS, _SHEET_ROWS, _RIVAL_ROWS, _BLOCK = 200_000, 10_000, 1_024, 256
_GIVEN_NAMES, _SURNAMES = 1_000, 3_000
# `ratio` is the scorer that `cdist` takes by default. Indel is the quickest, and one typo is at most two of its edits.
_RIVALS: dict[str, dict[str, Any]] = {
    "ratio": {"scorer": ratio, "score_cutoff": 80},
    "Indel": {"scorer": Indel.distance, "score_cutoff": 2},
}


class Result(NamedTuple):
    """`right` and `wrong` are shares of the rows. The rest were left empty."""

    seconds: float
    right: float
    wrong: float


class Figures(NamedTuple):
    """Ours are over HTTP, and `first` loads the table too. rapidfuzz is given the column, and is timed on a sample."""

    first: Result
    again: Result
    rivals: dict[str, Result]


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
    variables = environment(folder / f"{kind}-lake", starter=True)
    subprocess.run([*SHEETLAKE, "lake", "add", source], env=variables, check=True, stdout=subprocess.DEVNULL)
    with server_process(variables) as (url, _):
        first, again = (_ours(url, variables, typed, meant) for _ in range(2))
    return Figures(first, again, {name: _rival(name, names, typed, meant) for name in _RIVALS})


def _ours(url: str, variables: dict[str, str], typed: list[str], meant: list[int]) -> Result:
    body = json.dumps({"table": {"headers": ["Customer", "Account"], "rows": [[text, None] for text in typed]}})
    started = time.perf_counter()
    reply = post(url, variables, "cells", body.encode())
    seconds, cells = time.perf_counter() - started, json.loads(reply)["cells"]
    is_right = [cell["fill"]["text"] == f"A{meant[cell['row']]}" for cell in cells if cell["fill"]]
    return Result(seconds, is_right.count(True) / len(typed), is_right.count(False) / len(typed))


def _rival(name: str, names: list[str], typed: list[str], meant: list[int]) -> Result:
    started, found = time.perf_counter(), []
    for first in range(0, _RIVAL_ROWS, _BLOCK):
        scores = cdist(typed[first : first + _BLOCK], names, dtype=np.uint8, workers=-1, **_RIVALS[name])
        best = scores.argmin(1) if name == "Indel" else scores.argmax(1)
        own, cutoff = scores[np.arange(len(best)), best], _RIVALS[name]["score_cutoff"]
        found += np.where(own <= cutoff if name == "Indel" else own >= cutoff, best, -1).tolist()
    seconds = (time.perf_counter() - started) * len(typed) / len(found)
    is_right = [row == own for row, own in zip(found, meant, strict=False) if row >= 0]
    return Result(seconds, is_right.count(True) / len(found), is_right.count(False) / len(found))


def main() -> None:
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as scratch:
            figures = measure(kind, Path(scratch))
        print(f"{_SHEET_ROWS:,} misspelt {kind} in {_TABLE_ROWS:,}:")
        for label, own in {"first": figures.first, "again": figures.again, **figures.rivals}.items():
            print(f"  {label:6}{own.seconds:6.2f} s  {own.right:.2%} right, {own.wrong:.2%} wrong")


if __name__ == "__main__":
    main()
