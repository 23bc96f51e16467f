"""How well a candidate's text fits the place that it would fill."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from operator import itemgetter

import numpy as np

from ..table.grid import Grid
from ..table.keys import shape, words
from ..table.values import parse_number
from .mentions import Features, FeatureTable, picked
from .query import Query

FIT_FEATURES = (
    "shape_share", "length_gap", "column_share", "in_column", "in_row", "row_words", "caption_words", "column_words",
    "is_number", "in_range", "in_order", "number_gap", "letter_gap", "column_ascends", "same_start", "same_end",
)  # fmt: skip
_SAMPLE = 40


def fit_features(query: Query, gaps: np.ndarray, keys: np.ndarray, texts: Sequence[str]) -> np.ndarray:
    """A new header is compared with the other headers, and a new row or cell with its column."""
    sheet, numbering = query.sheet, {text: number for number, text in enumerate(dict.fromkeys(texts))}
    peers = sheet.headers if query.task == "headers" else sheet.sample(query.column, _SAMPLE)
    numbers = [number for text in peers if (number := parse_number(text)) is not None]
    low, high = min(numbers, default=0), max(numbers, default=0)
    # What depends on the text alone is worked out once, however many gaps it is offered for.
    kinds, own_words = [numbering[text] for text in texts], [set(words(text[:80])) for text in numbering]
    own_numbers = np.array([parse_number(text) for text in numbering], float)[kinds]
    examples = np.sort(sheet.keys[query.examples, query.column])
    times = examples.searchsorted(keys, "right") - examples.searchsorted(keys)
    ascends = [a <= b for a, b in pairwise(numbers)] or [a <= b for a, b in pairwise(peers)]
    features = picked(_like_peers(sheet, peers, list(numbering), own_words), np.array(kinds)) | {
        **_like_row(query, gaps, keys, [own_words[kind] for kind in kinds]),
        **_like_neighbours(query, gaps, texts, own_numbers, high - low + 1),
        "column_share": times / max(len(examples), 1),
        "in_column": times > 0,
        "is_number": ~np.isnan(own_numbers),
        "in_range": (low <= own_numbers) & (own_numbers <= high),
        "column_ascends": sum(ascends) / len(ascends) if ascends else 0.5,
    }
    return FeatureTable.of({name: features[name] for name in FIT_FEATURES}, len(texts)).array.T


def _like_peers(sheet: Grid, peers: Sequence[str], texts: Sequence[str], own_words: list[set[str]]) -> Features:
    def share(part: Callable[[str], str]) -> np.ndarray:
        counts = Counter(map(part, peers))
        return np.array([counts.get(own, 0) for own in map(part, texts)]) / max(len(peers), 1)

    length = math.log1p(sum(map(len, peers)) / max(len(peers), 1))
    return {
        "shape_share": share(shape),
        "length_gap": np.minimum(np.abs(np.log1p(list(map(len, texts))) - length), 3) if peers else 0,
        "caption_words": _shares(own_words, repeat(set(words(sheet.caption)))),
        "column_words": _shares(own_words, repeat(set(words(" ".join(peers))))),
        "same_start": share(itemgetter(slice(3))),
        "same_end": share(itemgetter(slice(-3, None))),
    }


def _like_row(query: Query, gaps: np.ndarray, keys: np.ndarray, own_words: list[set[str]]) -> Features:
    """A new row or header is compared with the last row."""
    sheet, others = query.sheet, query.other_columns
    if not sheet.rows:
        return {"in_row": 0, "row_words": 0}
    rows = np.array(query.gaps or [len(sheet.rows) - 1])[gaps]

    @lru_cache(maxsize=1)
    def row_words(row: int) -> set[str]:
        cells = sheet.rows[row]
        return set(words(" ".join([cells[column][:80] for column in others])))

    return {
        "in_row": (sheet.keys[:, others][rows] == keys[:, None]).any(1),
        "row_words": _shares(own_words, map(row_words, rows.tolist())),
    }


def _like_neighbours(
    query: Query, gaps: np.ndarray, texts: Sequence[str], numbers: np.ndarray, span: float
) -> Features:
    """Those are the cells above and below the gap. A new row follows the last."""
    column, rows = ["", *query.sheet.column(query.column), "", ""], query.gaps or [len(query.sheet.rows)]
    before, after = [column[row] for row in rows], [column[row + 2] for row in rows]
    near = np.array([[parse_number(text) if text else None for text in own] for own in (before, after)], float)[:, gaps]
    distance = np.fmin(*np.abs(near - numbers))
    is_between = (np.fmin(*near) <= numbers) & (numbers <= np.fmax(*near))
    placed = list(zip(gaps.tolist(), texts, strict=True))
    is_sorted = [before[gap] <= text <= (after[gap] or text) for gap, text in placed]
    letters = np.array([ord(text[0]) - ord((before[gap] or text)[0]) for gap, text in placed])
    return {
        "in_order": np.where(np.isnan(distance), is_sorted, is_between),
        "number_gap": np.where(np.isnan(distance), 0, np.minimum(distance / span, 2)),
        "letter_gap": np.minimum(np.abs(letters) / 8, 2),
    }


def _shares(ours: list[set[str]], theirs: Iterable[set[str]]) -> np.ndarray:
    return np.array([len(own & other) / (len(own) or 1) for own, other in zip(ours, theirs, strict=False)])
