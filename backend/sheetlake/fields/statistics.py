"""KDF's description of a column: 31 statistics and 6 categories, scaled as in Table2Charts."""

import math
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import mul, ne

import numpy as np

from ..table.values import CURRENCY_SIGNS, parse_date, parse_number

TEXT_STATISTICS = (
    "change_rate", "median_length", "length_deviation", "mean_log_length", "common_prefix", "common_suffix",
    "cardinality", "absolute_cardinality", "row_count", "key_entropy", "character_entropy", "major",
)  # fmt: skip
NUMBER_STATISTICS = (
    "partial_ordered", "ordered_confidence", "arithmetic_progression", "geometric_progression", "percent_formatted",
    "in_0_1", "in_0_100", "integer", "negative", "sum_in_0_1", "sum_in_0_100", "benford", "range", "variance",
    "variation", "spread", "skewness", "kurtosis", "gini",
)  # fmt: skip
STATISTICS = TEXT_STATISTICS + NUMBER_STATISTICS
FIELD_TYPES = ("unknown", "string", "year", "date", "decimal")
FLAGS = ("is_percent", "is_currency", "has_year", "has_month", "has_day")

_MOSTLY = 0.8
_LARGEST = 1e30
_BENFORD = np.log10(1 + 1 / np.arange(1, 10))
_SPELLED_DATE = re.compile(
    r"\d{1,2}[-/.]\d{1,2}[-/.]\d{2,4}(?: .*)?|\d{4}[-/]\d{1,2}(?:[-/]\d{1,2}.*)?"
    r"|(?:\d\d?[ -])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}(?: \d\d? ?,)?[ -]\d\d(?:\d\d)?"
)
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.|general')


@dataclass
class Column:
    """`texts` are the cells that are not blank."""

    texts: list[str]
    format: str

    @cached_property
    def parsed(self) -> dict[str, float | None]:
        """The number that each text spells."""
        return dict(zip(self.counts, map(parse_number, self.counts), strict=True))

    @cached_property
    def numbers(self) -> np.ndarray:
        found = [number for number in map(self.parsed.get, self.texts) if number is not None]
        return np.array(found, np.float64).clip(-_LARGEST, _LARGEST)

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(self.texts)

    @property
    def levels(self) -> int:
        return len(self.counts)

    @property
    def is_unique(self) -> bool:
        return self.levels == len(self.texts) > 0

    @cached_property
    def type(self) -> str:
        numbers, most = self.numbers, _MOSTLY * len(self.texts)
        if not self.texts:
            return "unknown"
        if len(numbers) >= most:
            years = numbers.min() >= 1800 and numbers.max() <= 2100 and not (numbers % 1).any()
            return "date" if self._date_parts else "year" if years else "decimal"
        dates = len(self.texts)
        for text, count in self.counts.items():
            dates -= 0 if _SPELLED_DATE.fullmatch(text) or parse_date(text) else count
            if dates < most:
                return "string"
        return "date"

    @property
    def is_percent(self) -> bool:
        return self._percent_share > 0.5

    def mean_of(self, measure: Callable[[str], int]) -> float:
        """Of a count or a test, over its cells. Each distinct text is measured once."""
        return sum(map(mul, map(measure, self.counts), self.counts.values())) / max(len(self.texts), 1)

    def categories(self) -> list[bool]:
        """FIELD_TYPES, and then FLAGS."""
        currency = any(
            sign in text for text in [self.format.replace("[$-", ""), *self.texts[:5]] for sign in CURRENCY_SIGNS
        )
        types = (self.type == own for own in FIELD_TYPES)
        return [*types, self.is_percent, currency, *(part in self._date_parts for part in "ymd")]

    def statistics(self) -> list[float]:
        found = _text_statistics(self.texts, self.counts, self.type == "decimal") if self.texts else {}
        if self.type == "decimal":
            found |= (
                _progression(self.numbers) | _distribution(self.numbers) | {"percent_formatted": self._percent_share}
            )
        return [found.get(name, 0.0) for name in STATISTICS]

    @cached_property
    def _date_parts(self) -> set[str]:
        return set(_LITERALS.sub("", self.format.lower())) & set("ymd")

    @cached_property
    def _percent_share(self) -> float:
        return 1.0 if "%" in self.format else self.mean_of(lambda text: text.endswith("%"))


def _capped(value: float) -> float:
    return max(-1.0, min(1.0, value))


def _entropy(counts: Counter[str]) -> float:
    total = counts.total()
    return -sum(count / total * math.log2(count / total) for count in counts.values())


def _text_statistics(texts: list[str], values: Counter[str], numeric: bool) -> dict[str, float]:
    count, lengths = len(texts), np.array(sorted(map(len, texts)))
    return {
        "change_rate": sum(map(ne, texts, texts[1:])) / max(count - 1, 1),
        "median_length": _capped((lengths[count // 2] + lengths[(count - 1) // 2]) / 2 / 27.5),
        "length_deviation": _capped(lengths.std() / 10),
        "mean_log_length": 0 if numeric else np.log10(lengths).mean(),
        "common_prefix": max(Counter([text[0] for text in texts]).values()) / count,
        "common_suffix": max(Counter([text[-1] for text in texts]).values()) / count,
        "cardinality": len(values) / count,
        "absolute_cardinality": _capped(len(values) / 344),
        "row_count": count / 576,
        "key_entropy": _entropy(values),
        "character_entropy": _entropy(Counter("".join([text[:40] for text in texts]))),
        "major": max(values.values()) / count,
    }


def _evenness(values: np.ndarray) -> float:
    """Near 1 when the steps between values are equal."""
    if len(values) <= 2 or not values.any():
        return 0
    return -math.log10(np.diff(values / np.abs(values).max()).var() / 16 + 2e-33) / 34


def _ordered_confidence(values: np.ndarray, lag: int) -> float:
    steps = values[lag:] - values[:-lag]
    if not len(steps):
        return 0
    scores = np.where(steps > 0, np.minimum(steps, 1 / np.maximum(steps, 1)), 0)
    return (scores[0] / 2 + scores[1:] @ (steps[1:] == steps[:-1])) / len(steps)


def _progression(values: np.ndarray) -> dict[str, float]:
    steps, one_sign = np.diff(values), values.min() > 0 or values.max() < 0
    return {
        "partial_ordered": max((steps >= 0).sum(), (steps <= 0).sum()) / max(len(steps), 1),
        "ordered_confidence": max(_ordered_confidence(values, lag) for lag in (1, 4)),
        "arithmetic_progression": _evenness(values),
        "geometric_progression": _evenness(np.log10(np.abs(values))) if one_sign else 0,
    }


def _distribution(values: np.ndarray) -> dict[str, float]:
    count, total, ordered = len(values), values.sum(), np.sort(values)
    mean, span = total / count, ordered[-1] - ordered[0]
    centred = values - mean
    squares = centred @ centred
    deviation, has_mean = math.sqrt(squares / count), abs(mean) > 1e-12
    varies, variation = deviation > 1e-12, deviation / mean if has_mean else 0
    first_digits = np.bincount([int(f"{abs(value):e}"[0]) for value in values.tolist()], minlength=10)[1:]
    ranks = 4 * np.arange(count) - 2 * count + 3
    return {
        "in_0_1": ((values >= 0) & (values <= 1)).sum() / count,
        "in_0_100": ((values >= 0) & (values <= 100)).sum() / count,
        "integer": (values % 1 == 0).sum() / count,
        "negative": (values < 0).sum() / count,
        "sum_in_0_1": total if 0 <= total <= 1 else 0,
        "sum_in_0_100": total / 100 if 0 <= total <= 100 else 0,
        "benford": math.dist(first_digits / max(first_digits.sum(), 1), _BENFORD),
        "range": _capped(math.sqrt(span) / 25528.5),
        "variance": _capped(math.sqrt(deviation) / 38791.2),
        "variation": _capped(math.sqrt(variation) / 55.2 if variation >= 0 else -math.sqrt(-variation) / 633.9),
        "spread": len(set(values.tolist())) / count / (span + 1),
        "skewness": _capped((centred**3).sum() / ((count - 1) * deviation**3) / 3.844) if varies else 0,
        "kurtosis": (centred**4).sum() / squares**2 if varies else 0,
        "gini": _capped(ranks @ ordered / (2 * mean * count**2)) if has_mean else 0,
    }
