"""Mentions that other columns of the same row add, subtract, multiply or divide to."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, permutations

import numpy as np

from ..table.formats import show_number
from ..table.grid import spread
from ..table.keys import cell_key
from ..table.values import parse, parse_number
from .mentions import SheetMentions
from .query import Query

FEATURES = ("computed", "formula_accuracy", "formula_tested", "formula_variety", "formula_terms", "formula_rounds")
_MOST_COLUMNS, _SEARCHED_ROWS, _MOST_FORMULAS, _LEAST_TESTED = 8, 12, 2, 3

# How a formula is written, how it is computed, and whether the order of its terms matters.
_FORMULAS: list[tuple[str, Callable[..., np.ndarray], bool]] = [
    ("{}", lambda a: a, False),
    ("{} + {}", np.add, False),
    ("{} - {}", np.subtract, True),
    ("{} x {}", np.multiply, False),
    ("{} / {}", np.divide, True),
    ("100 x {} / {}", lambda a, b: 100 * a / b, True),
    ("{} + {} + {}", lambda a, b, c: a + b + c, False),
    ("{} - {} - {}", lambda a, b, c: a - b - c, True),
]


def formulas(query: Query) -> Iterator[SheetMentions]:
    sheet, examples = query.sheet, query.examples.tolist()
    searched = spread(examples, _SEARCHED_ROWS)
    if len(examples) < 2 or np.isnan(_numbers(query, searched, [query.column])).mean() > 0.5:
        return
    numeric = ~np.isnan(_numbers(query, searched, query.other_columns)).all(0)
    columns = sorted(np.array(query.other_columns, int)[numeric].tolist(), key=lambda c: abs(c - query.column))
    columns = sorted(columns[:_MOST_COLUMNS])
    values = [parse(sheet.rows[row][query.column]) for row in searched]
    decimals = max(len(f"{value.value:.15g}".partition(".")[2]) for value in values if value.type == "number")
    number_format = Counter(value.format for value in values).most_common(1)[0][0]
    for spelling, compute, terms in _search(query, searched, columns, decimals):
        wanted = _numbers(query, examples, [query.column])[:, 0]
        with np.errstate(all="ignore"):
            results, answers = (compute(*_numbers(query, rows, terms).T) for rows in (examples, query.gaps))
            tested = np.isfinite(results + wanted)
            holds = _close(results, wanted, decimals)
            rounds = bool((holds & ~np.isclose(results, wanted, rtol=1e-9, atol=0)).any())
        gaps = np.flatnonzero(np.isfinite(answers))
        texts = [
            _show(round(answer, decimals if rounds else 10) + 0.0, number_format) for answer in answers[gaps].tolist()
        ]
        variety, accuracy = len(set(wanted[holds].tolist())), holds.sum() / tested.sum()
        features = {
            "computed": 1,
            "formula_accuracy": accuracy,
            "formula_tested": np.log1p(min(tested.sum(), 30)) / 2,
            "formula_variety": np.log1p(min(variety, 30)) / 2,
            "formula_terms": len(terms) / 2,
            "formula_rounds": rounds,
        }
        rule = f"{query.name(query.column)} = {spelling.format(*map(query.name, terms))}"
        yield SheetMentions(
            gaps, np.array(list(map(cell_key, texts)), np.uint64), np.full(len(gaps), 4 * accuracy), features, texts,
            [f"{rule} in {holds.sum()} of {tested.sum()} rows"] * len(gaps),
            is_proven=accuracy == 1 and variety >= _LEAST_TESTED,
        )  # fmt: skip


def _search(
    query: Query, rows: list[int], columns: list[int], decimals: int
) -> list[tuple[str, Callable[..., np.ndarray], list[int]]]:
    """The formulas that hold in the most of these rows, the simplest first."""
    numbers, wanted = _numbers(query, rows, columns), _numbers(query, rows, [query.column])
    found = []
    for spelling, compute, ordered in _FORMULAS:
        terms = _terms(len(columns), spelling.count("{}"), ordered)
        with np.errstate(all="ignore"):
            holds = _close(compute(*numbers[:, terms].transpose(2, 0, 1)), wanted, decimals)
        for place in np.flatnonzero(holds.sum(0) >= max(2, 0.6 * len(rows))):
            if len(set(wanted[holds[:, place], 0].tolist())) > 1:
                found.append((holds[:, place].sum(), spelling, compute, [columns[term] for term in terms[place]]))
    return [own[1:] for own in sorted(found, key=lambda own: -own[0])[:_MOST_FORMULAS]]


@cache
def _terms(columns: int, count: int, ordered: bool) -> np.ndarray:
    choices = (permutations if ordered else combinations)(range(columns), count)
    return np.array([terms for terms in choices if count < 3 or terms[1] < terms[2]], int).reshape(-1, count)


def _numbers(query: Query, rows: list[int], columns: list[int]) -> np.ndarray:
    """NaN where a cell is not a number."""
    cells = [parse_number(query.sheet.rows[row][column].strip()) for row in rows for column in columns]
    return np.array(cells, np.float64).reshape(len(rows), len(columns))


def _close(results: np.ndarray, wanted: np.ndarray, decimals: int) -> np.ndarray:
    """Equal but for the column's own rounding, which may not hide a large share of the value."""
    return np.abs(results - wanted) <= np.minimum(0.5 * 10.0**-decimals, 0.02 * np.abs(wanted)) + 1e-9 * np.abs(wanted)


def _show(number: float, number_format: str | None) -> str:
    """Written like its column, unless that would lose digits."""
    text = show_number(number, number_format)
    return text if parse_number(text) == number else show_number(number, None)
