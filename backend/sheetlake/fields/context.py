"""What the published statistics leave out: they squeeze sizes to almost nothing, and ignore a column's place."""

import math
import re
from collections import Counter

import numpy as np

from ..table.headers import header_words
from .sample import Sample
from .statistics import Column

VALUES = (
    "magnitude", "smallest", "largest", "decimals", "numeric", "starts_with_digit", "filled", "unique", "levels",
    "constant", "two_levels", "few_levels", "rising", "falling", "counts_up", "words", "capitalised", "upper_case",
    "rows",
)  # fmt: skip
LAYOUT = (
    "place", "is_first", "is_second", "is_last", "columns", "same_type_before", "same_type_after", "first_unique",
    "unnamed", "header_words", "header_has_digit", "in_caption", "says_total",
)  # fmt: skip

_LEADING_NUMBER = re.compile(r"\W?\d")
_TOTAL_WORDS = frozenset(["total", "subtotal", "sum", "overall", "all"])
_FEW_LEVELS = range(3, 13)


def context(sample: Sample) -> list[list[float]]:
    """For each column, VALUES and then LAYOUT."""
    columns, caption = sample.columns, header_words(sample.caption)
    first_unique = next((p for p, own in enumerate(columns) if own.is_unique and own.type == "string"), None)
    before: Counter[str] = Counter()
    after, found = Counter(column.type for column in columns), []
    for place, (header, column) in enumerate(zip(sample.headers, columns, strict=True)):
        after[column.type] -= 1
        words = header_words(header)
        found.append([
            *_values(column, len(sample.rows)),
            place / len(columns), place == 0, place == 1, place == len(columns) - 1, math.log(len(columns)),
            math.log1p(before[column.type]), math.log1p(after[column.type]), place == first_unique,
            not header.strip(), math.log1p(len(words)), any(map(str.isdigit, header)),
            len(words & caption) / max(len(words), 1), not words.isdisjoint(_TOTAL_WORDS),
        ])  # fmt: skip
        before[column.type] += 1
    return found


def _values(column: Column, rows: int) -> list[float]:
    texts, numbers, levels, mean_of = column.texts, column.numbers, column.levels, column.mean_of
    count, steps = max(len(texts), 1), np.diff(numbers)
    sizes = np.log10(np.sort(np.abs(numbers)) + 0.01) if len(numbers) else np.zeros(1)
    has_trend = len(steps) > 1 and levels > 1
    return [
        sizes[len(sizes) // 2], sizes[0], sizes[-1],
        min(mean_of(lambda text: len(text.partition(".")[2])), 6) if column.type == "decimal" else 0,
        len(numbers) / count, mean_of(lambda text: bool(_LEADING_NUMBER.match(text))),
        len(texts) / max(rows, 1), column.is_unique, math.log1p(levels),
        levels <= 1, levels == 2, levels in _FEW_LEVELS,
        has_trend and steps.min() >= 0, has_trend and steps.max() <= 0, (steps == 1).sum() / max(len(steps), 1),
        math.log1p("".join(texts).count(" ") / count),
        mean_of(lambda text: text[0].isupper()), mean_of(str.isupper), math.log1p(rows),
    ]  # fmt: skip
