"""Spot the columns that are worked out from their neighbours: totals, and products such as quantity x price."""

from itertools import combinations

import numpy as np

DERIVED = ("is_total", "in_total", "is_product")
_LONGEST_RUN, _FACTORS_WITHIN = 24, 4
# Shown values are rounded, so their sums are a little off.
_TOLERANCE, _MOSTLY = 0.005, 0.8


def derived(numbers: np.ndarray) -> np.ndarray:
    """`numbers` is [columns, rows], with NaN where a cell has none. Gives DERIVED for each column."""
    found = np.zeros((len(numbers), len(DERIVED)), np.float32)
    places = np.flatnonzero(np.nan_to_num(numbers).any(1))
    own, parts = numbers[places], np.nan_to_num(numbers[places])
    for order in (slice(None), slice(None, None, -1)):
        values, addends, where = own[order], parts[order], places[order]
        sums = addends
        for run in range(2, min(_LONGEST_RUN, len(where) - 1) + 1):
            sums = sums[:-1] + addends[run - 1 :]
            for start in np.flatnonzero(_equal(sums[:-1], values[run:])):
                found[where[start + run], 0] = found[where[start : start + run], 1] = 1
    for near, far in combinations(range(1, _FACTORS_WITHIN + 1), 2):
        if far < len(places):
            found[places[far:][_equal(parts[far - near : -near] * parts[:-far], own[far:])], 2] = 1
    return found


def _equal(worked: np.ndarray, shown: np.ndarray) -> np.ndarray:
    counted = np.abs(shown) > 0
    agreeing = (counted & (np.abs(worked - shown) <= _TOLERANCE * np.abs(shown))).sum(1)
    return agreeing >= np.maximum(_MOSTLY * counted.sum(1), 2)
