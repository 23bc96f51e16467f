"""Each expected value is worked out here from the published definition, with no code of sheetlake's."""

import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlake.fields.statistics import FIELD_TYPES, FLAGS, NUMBER_STATISTICS, STATISTICS, Column


def found(texts, number_format=""):
    return dict(zip(STATISTICS, Column(texts.split("|"), number_format).statistics(), strict=True))


def evenness(variance):
    return -math.log10(variance / 16 + 2e-33) / 34


LOG_STEPS = [math.log(2, 15), 0, math.log(7.5, 15)]
# 1, 2, 2, 15: the mean is 5, the deviations are -4, -3, -3 and 10, and their squares add up to 134.
WORKED = {
    "change_rate": 2 / 3,
    "median_length": 1 / 27.5,
    "length_deviation": math.sqrt(3) / 4 / 10,
    "mean_log_length": 0,
    "common_prefix": 2 / 4,
    "common_suffix": 2 / 4,
    "cardinality": 3 / 4,
    "absolute_cardinality": 3 / 344,
    "row_count": 4 / 576,
    "key_entropy": 1.5,
    "character_entropy": 0.8 * math.log2(2.5) + 0.2 * math.log2(5),
    "major": 2 / 4,
    "partial_ordered": 1,
    "ordered_confidence": 0.5 / 3,
    "arithmetic_progression": evenness(statistics.pvariance([1 / 15, 0, 13 / 15])),
    "geometric_progression": evenness(statistics.pvariance(LOG_STEPS)),
    "percent_formatted": 0,
    "in_0_1": 1 / 4,
    "in_0_100": 1,
    "integer": 1,
    "negative": 0,
    "sum_in_0_1": 0,
    "sum_in_0_100": 20 / 100,
    "benford": math.dist([0.5, 0.5, 0, 0, 0, 0, 0, 0, 0], [math.log10((d + 1) / d) for d in range(1, 10)]),
    "range": math.sqrt(14) / 25528.5,
    "variance": (134 / 4) ** 0.25 / 38791.2,
    "variation": math.sqrt(math.sqrt(134 / 4) / 5) / 55.2,
    "spread": 3 / 4 / 15,
    "skewness": (-64 - 27 - 27 + 1000) / (3 * (134 / 4) ** 1.5) / 3.844,
    "kurtosis": (256 + 81 + 81 + 10_000) / 134**2,
    "gini": (-5 * 1 - 1 * 2 + 3 * 2 + 7 * 15) / (2 * 5 * 16),
}


def test_all_31_statistics_match_their_definitions():
    assert len(WORKED) == 31
    assert found("1|2|2|15") == pytest.approx(WORKED, rel=1e-9)


@pytest.mark.parametrize(
    ("texts", "name", "expected"),
    [
        ("a|bbbbbbbbbb", "mean_log_length", 0.5),
        ("ab|abcd|abcdefghi", "median_length", 4 / 27.5),
        ("ax|bx|cx|ay", "common_suffix", 3 / 4),
        ("x" * 99, "median_length", 1),
        ("7|7|7|8", "major", 3 / 4),
        ("5|3|4|1|0", "partial_ordered", 3 / 4),
        ("10|12|14|16", "ordered_confidence", (0.25 + 0.5 + 0.5) / 3),
        ("9|5|7|1|10|6|8|2", "ordered_confidence", (0.5 + 1 + 1 + 1) / 4),
        ("0|1|2|3|4", "arithmetic_progression", evenness(0)),
        ("3|9", "arithmetic_progression", 0),
        ("1|10|100", "geometric_progression", evenness(0)),
        ("0|10|100", "geometric_progression", 0),
        ("-1|10|-100", "geometric_progression", 0),
        ("5%|10%|0.2|30%", "percent_formatted", 3 / 4),
        ("-2|0.5|101|100", "in_0_100", 2 / 4),
        ("-2|0.5|101|100", "integer", 3 / 4),
        ("-2|0.5|101|100", "negative", 1 / 4),
        ("0.25|0.5", "sum_in_0_1", 0.75),
        ("60|50", "sum_in_0_100", 0),
        ("-1|-3", "variation", -math.sqrt(1 / 2) / 633.9),
        ("-1|1", "variation", 0),
        ("4|4|4", "skewness", 0),
    ],
)
def test_the_other_branches_match_too(texts, name, expected):
    assert found(texts)[name] == pytest.approx(expected)


@pytest.mark.parametrize("texts", ["a|b", "2019|2020", "2024-01-05|2024-02-05"])
def test_only_decimals_have_number_statistics(texts):
    assert {found(texts)[name] for name in NUMBER_STATISTICS} == {0}


@pytest.mark.parametrize(
    ("texts", "number_format", "expected"),
    [
        ([], "", {"unknown"}),
        (["North"], "", {"string"}),
        (["1999", "2024"], "", {"year"}),
        (["2024-01-05"], "yyyy-mm-dd", {"date", "has_year", "has_month", "has_day"}),
        (["45000"], "mmm yy", {"date", "has_year", "has_month"}),
        (["45000"], "d-mmm", {"date", "has_month", "has_day"}),
        (["0.5"], "0%", {"decimal", "is_percent"}),
        (["£4"], "", {"decimal", "is_currency"}),
        (["4"], '[Red]0 "days"', {"decimal"}),
    ],
)
def test_the_six_categories(texts, number_format, expected):
    categories = zip((*FIELD_TYPES, *FLAGS), Column(texts, number_format).categories(), strict=True)
    assert {name for name, own in categories if own} == expected


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False).map(repr) | st.text(min_size=1), max_size=12))
def test_statistics_are_always_finite(texts):
    assert all(map(math.isfinite, Column(texts, "").statistics()))
