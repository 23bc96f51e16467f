"""How well a candidate's text fits the place that it would fill."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..table.keys import shape, words
from ..table.values import parse_number
from .query import Query

FIT_FEATURES = (
    "shape_share", "length_gap", "column_share", "in_column", "in_row", "row_words", "caption_words", "column_words",
    "is_number", "in_range", "in_order", "number_gap", "letter_gap", "column_ascends", "same_start", "same_end",
)  # fmt: skip
_SAMPLE = 40


def fit_features(query: Query, gaps: np.ndarray, keys: np.ndarray, texts: Sequence[str]) -> np.ndarray:
    """A new header is compared with the other headers, and a new row or cell with its column."""
    sheet = query.sheet
    peers = sheet.headers if query.task == "headers" else sheet.sample(query.column, _SAMPLE)
    shapes, peer_words = Counter(map(shape, peers)), set(words(" ".join(peers)))
    length = math.log1p(sum(map(len, peers)) / max(len(peers), 1))
    numbers = [number for text in peers if (number := parse_number(text)) is not None]
    low, high = min(numbers, default=0), max(numbers, default=0)
    counts, caption_words = Counter(sheet.keys[query.examples, query.column].tolist()), set(words(sheet.caption))
    ascends = np.mean([a <= b for a, b in pairwise(numbers)] or [a <= b for a, b in pairwise(peers)] or 0.5)
    starts, ends = Counter(text[:3] for text in peers), Counter(text[-3:] for text in peers)
    features, current = [], -1
    for gap, key, text in zip(gaps.tolist(), keys.tolist(), texts, strict=True):
        if gap != current:
            current, (row_keys, row_words, before, after) = gap, _surroundings(query, gap)
            neighbours = [number for own in (before, after) if (number := parse_number(own)) is not None]
        own_words, number = set(words(text[:80])), parse_number(text)
        size = max(len(own_words), 1)
        in_order, number_gap = before <= text <= (after or text), 0.0
        if number is not None and neighbours:
            in_order = min(neighbours) <= number <= max(neighbours)
            number_gap = min(min(abs(number - own) for own in neighbours) / (high - low + 1), 2)
        features.append((
            shapes[shape(text)] / max(len(peers), 1),
            min(abs(math.log1p(len(text)) - length), 3) if peers else 0,
            counts[key] / max(len(query.examples), 1),
            key in counts,
            key in row_keys,
            len(own_words & row_words) / size,
            len(own_words & caption_words) / size,
            len(own_words & peer_words) / size,
            number is not None,
            number is not None and low <= number <= high,
            in_order,
            number_gap,
            min(abs(ord(text[0]) - ord(before[0])) / 8, 2) if before else 0,
            ascends,
            starts[text[:3]] / max(len(peers), 1),
            ends[text[-3:]] / max(len(peers), 1),
        ))  # fmt: skip
    return np.array(features, np.float32)


def _surroundings(query: Query, gap: int) -> tuple[set[int], set[str], str, str]:
    """The keys and words of the gap's row, and the cells above and below it. A new row follows the last."""
    sheet, column = query.sheet, query.column
    if not sheet.rows:
        return set(), set(), "", ""
    row = query.gaps[gap] if query.gaps else len(sheet.rows) - 1
    before = sheet.rows[row - bool(query.gaps)][column] if row or not query.gaps else ""
    after = sheet.rows[row + 1][column] if row + 1 < len(sheet.rows) else ""
    row_words = set(words(" ".join(sheet.rows[row][other][:80] for other in query.other_columns)))
    return set(sheet.keys[row, query.other_columns].tolist()), row_words, before, after
