"""Array steps that several packages share."""

from collections.abc import Sequence

import numpy as np


def expand_ranges(starts: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """The ranges start, start + 1, ... of the given lengths, one after the other."""
    ends = counts.cumsum()
    return np.arange(ends[-1] if len(ends) else 0) + (starts - ends + counts).repeat(counts)


def member(items: np.ndarray, ordered: np.ndarray) -> np.ndarray:
    """Whether each item is in a sorted array. Much quicker than `np.isin` on small arrays."""
    if not len(ordered):
        return np.zeros(items.shape, bool)
    return ordered.take(ordered.searchsorted(items), mode="clip") == items


def distinct(items: np.ndarray) -> np.ndarray:
    """Sorted. For keys, `np.unique` takes several times as long."""
    ordered = np.sort(items, axis=None)
    return ordered[is_new(ordered)]


def distinct_places(items: np.ndarray) -> np.ndarray:
    """The last place of each distinct item, in rising order."""
    order = items.argsort()
    return np.sort(np.maximum.reduceat(order, np.flatnonzero(is_new(items[order]))))


def is_new(ordered: np.ndarray) -> np.ndarray:
    """Whether each item differs from the one before it."""
    new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=new[1:])
    return new


def count_distinct(items: np.ndarray) -> int:
    """Of at least one item."""
    (ordered := items.copy()).sort()
    return 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))


def occurrences(items: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The place where each distinct item first comes, in order, and for every item how often it comes."""
    order = items.argsort()
    starts = np.flatnonzero(is_new(items[order]))
    counts, times = np.diff(starts, append=len(items)), np.empty(len(items), int)
    times[order] = counts.repeat(counts)
    return np.sort(np.minimum.reduceat(order, starts)), times


def places_in_runs(ordered: np.ndarray) -> np.ndarray:
    """For each item of a sorted array, how many equal ones come before it."""
    return np.arange(len(ordered)) - ordered.searchsorted(ordered)


def starts_of(counts: np.ndarray) -> np.ndarray:
    """Where runs of these lengths start, if they follow one another."""
    return counts.cumsum() - counts


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()


def top(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the highest positive scores, in no order. Of equal ones, the first."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else 0
    above = np.flatnonzero(scores > max(least, 0))
    return np.append(above, np.flatnonzero(scores == least)[: count - len(above)]) if least > 0 else above


def stack_padded(arrays: Sequence[np.ndarray]) -> np.ndarray:
    """Stack arrays of unequal shapes, with zeros after the smaller ones."""
    shape = np.max([array.shape for array in arrays], axis=0)
    stacked = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for target, array in zip(stacked, arrays, strict=True):
        target[tuple(map(slice, array.shape))] = array
    return stacked
