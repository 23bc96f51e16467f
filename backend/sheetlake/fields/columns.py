"""Read a table's columns as groups or as numbers, and aggregate them. Only those that are asked for are read."""

from collections.abc import Sequence
from functools import cache, cached_property, reduce
from itertools import compress, repeat
from typing import Any

import numpy as np

from ..table.keys import BLANK, TOTAL_KEYS, cell_key, fold
from ..table.request import Table
from ..table.values import EXCEL_DIGITS, Cell, cell_text, parse_number
from .groups import Groups, nested, ordered
from .sample import Sample

_ROUNDING = 1e-3
_TOO_LONG = 10**EXCEL_DIGITS


class Columns:
    """Each column is parsed once, however many charts use it."""

    def __init__(self, table: Table, sample: Sample) -> None:
        table.check()
        self._rows, self._sample = table.rows, sample
        self._parsed = cache(_number)
        self._read: dict[int, list[Cell]] = {}
        self._unread: dict[int, int] = {}
        self._numbers: dict[int, np.ndarray] = {}
        self._groups: dict[int, Groups] = {}
        # A row of totals would be counted twice. Its label stands in one of the first columns.
        self._counted, self._maybe_totals = np.ones(len(table.rows), bool), np.zeros(len(table.rows), bool)
        for place in range(min(len(table.headers), 2)):
            cells = self._cells(place)
            if named := {cell for cell in set(cells) if isinstance(cell, str) and "total" in cell.lower()}:
                totals = {cell for cell in named if cell_key(cell) in TOTAL_KEYS}
                # Statistics that are filtered to "Sex: Total" say it in every row.
                if not totals.issuperset(cells):
                    self._counted &= [cell not in totals for cell in cells]
                self._maybe_totals |= [cell in named for cell in cells]

    def numbers(self, place: int) -> np.ndarray:
        """NaN where a row has none."""
        if place not in self._numbers:
            cells = self._cells(place)
            sampled: dict[Any, float | None] = self._sample.columns[place].parsed
            # A boolean is no number, and neither is an integer too long for a spreadsheet.
            own = [
                cell
                if type(cell) is float or (type(cell) is int and -_TOO_LONG < cell < _TOO_LONG)
                else sampled.get(cell) or self._parsed(cell)
                for cell in cells
            ]
            numbers = np.array(own, np.float64)
            self._numbers[place] = self._without_totals(numbers)
            others = (cells[row] for row in np.flatnonzero(np.isnan(numbers) & self._counted).tolist())
            self._unread[place] = sum(isinstance(cell, str) and any(map(str.isdigit, cell)) for cell in others)
        return self._numbers[place]

    def caveat(self, places: Sequence[int], codes: np.ndarray | None = None) -> str:
        """For a title, so that a total which lacks a cell such as "about 40" does not pass for whole."""
        has_number = np.any([~np.isnan(self.numbers(place)) for place in places], 0)
        counts = {
            "unreadable number": sum(self._unread[place] for place in places),
            "unlabelled row": 0 if codes is None else int((has_number & (codes < 0)).sum()),
        }
        lacking = " and ".join(f"{count:,} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count)
        return lacking and f" ({lacking} left out)"

    def groups(self, *places: int) -> Groups:
        """By one column, or by one within another. With no column, each row is a group."""
        return reduce(nested, map(self._groups_by, places)) if places else self._each_row

    @cached_property
    def _each_row(self) -> Groups:
        rows = np.arange(len(self._rows))
        return Groups(list(map(str, range(1, len(rows) + 1))), np.where(self._counted, rows, -1), "natural")

    def _groups_by(self, place: int) -> Groups:
        """Labels keep their first spelling."""
        if place not in self._groups:
            labels: list[str] = []
            cells, by_key, by_cell = self._cells(place), {BLANK: -1}, {}
            for cell in dict.fromkeys(compress(cells, self._counted.tobytes())):
                text = cell_text(cell).strip()
                by_cell[cell] = by_key.setdefault(cell_key(text), len(labels))
                if by_cell[cell] == len(labels):
                    labels.append(text)
            codes = np.fromiter(map(by_cell.get, cells, repeat(-1)), np.int64, len(cells))
            self._groups[place] = ordered(Groups(labels, np.where(self._counted, codes, -1)))
        return self._groups[place]

    def _without_totals(self, numbers: np.ndarray) -> np.ndarray:
        """A row named "Total sales" may be a product, so it is left out only where it is the sum of all the others."""
        numbers = np.where(self._counted & np.isfinite(numbers), numbers, np.nan)
        if not self._maybe_totals.any():
            return numbers
        with np.errstate(over="ignore", invalid="ignore"):
            others = np.nansum(numbers[~self._maybe_totals])
            is_total = self._maybe_totals & np.isclose(numbers, others, rtol=_ROUNDING)
        return np.where(is_total, np.nan, numbers) if np.count_nonzero(~np.isnan(numbers)) > 2 else numbers

    def _cells(self, place: int) -> list[Cell]:
        if place not in self._read:
            self._read[place] = [row[place] if place < len(row) else None for row in self._rows]
        return self._read[place]


def aggregate(numbers: np.ndarray, codes: np.ndarray, count: int, function: str) -> np.ndarray:
    """One result for each of `count` groups, and NaN where there is none."""
    kept = (codes >= 0) & ~np.isnan(numbers)
    numbers, codes = numbers[kept], codes[kept]
    sizes = np.bincount(codes, minlength=count).astype(np.float64)
    with np.errstate(all="ignore"):
        sums = np.bincount(codes, numbers, count)
        if function in ("STDEV", "STDEVP"):
            squares = np.bincount(codes, (numbers - (sums / sizes)[codes]) ** 2, count)
            results = np.sqrt(squares / (sizes - (function == "STDEV")))
        elif function in ("MAX", "MIN", "PRODUCT"):
            step, start = {"MAX": (np.maximum, -np.inf), "MIN": (np.minimum, np.inf)}.get(function, (np.multiply, 1))
            step.at(results := np.full(count, float(start)), codes, numbers)
        else:
            results = {"SUM": sums, "AVERAGE": sums / sizes}.get(function, sizes)
    return np.where((sizes > 0) & np.isfinite(results), results, np.nan)


def _number(cell: Cell) -> float | None:
    """Accounts put a loss in brackets."""
    text = fold(cell_text(cell))
    return parse_number(f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text)
