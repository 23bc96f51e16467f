"""The groups of a chart's rows, in the order that their labels have: of time, of the calendar, or of numbers."""

import datetime as dt
import re
from contextlib import suppress
from itertools import compress
from typing import NamedTuple

import numpy as np

from ..files.text.dates import column_dates
from ..table.series import NUMBERS, calendar_places
from ..table.values import ISO_DATE, parse_date, parse_number

# What a date's ISO text is cut to, from the finest to the coarsest.
_PERIODS = {"day": 10, "month": 7, "year": 4}
_MONTH_SPELLINGS = ("%Y-%m", "%Y/%m", "%m/%Y", "%b %Y", "%B %Y", "%b-%Y", "%b-%y")
# strptime is slow to say no.
_MAY_BE_MONTH = re.compile(r"\d{4}[-/]\d\d?|\d\d?/\d{4}|\D{3,}(?:\s\d{4}|-\d\d(?:\d\d)?)")
_MOST_DATES, _MOST_REPEATED_DATES = 1000, 100
_MOSTLY = 0.8


class Groups(NamedTuple):
    """`codes` holds each row's place in `labels`, or -1. `order` is "time", "natural" or, if they have none, ""."""

    labels: list[str]
    codes: np.ndarray
    order: str = ""
    period: str = ""


def nested(outer: Groups, inner: Groups) -> Groups:
    size = len(inner.labels)
    joint = np.where((outer.codes < 0) | (inner.codes < 0), -1, outer.codes * size + inner.codes)
    met = np.unique(joint[joint >= 0])
    labels = [f"{outer.labels[own // size]} {inner.labels[own % size]}" for own in met.tolist()]
    return Groups(labels, np.where(joint < 0, -1, met.searchsorted(joint)), "natural")


def ordered(groups: Groups) -> Groups:
    labels = groups.labels
    if not labels:
        return groups
    dates = {label: own for label in filter(ISO_DATE.fullmatch, labels) if (own := parse_date(label))}
    dates = dates or column_dates(labels)
    dated = np.array([*map(dates.__contains__, labels), False])
    if dates and dated[groups.codes].sum() >= _MOSTLY * (groups.codes >= 0).sum():
        # A "tbc" among dates has no place on their axis.
        codes = np.where(dated, dated.cumsum() - 1, -1)[groups.codes]
        return _by_period(codes, [dates[label].isoformat("T", "seconds") for label in compress(labels, dated)])
    if parse_number(labels[0]) is not None:
        ranks = [parse_number(label) for label in labels]
    else:
        ranks = [*(calendar_places(labels) or _months(labels) or _numbered(labels))]
    if not ranks or None in ranks:
        return groups
    order = np.argsort(np.array(ranks, np.float64), kind="stable")
    return Groups(
        [labels[place] for place in order.tolist()],
        np.append(order.argsort(kind="stable"), -1)[groups.codes],
        "natural",
    )


def _months(labels: list[str]) -> list[int]:
    """The day on which each starts, if all are months of some year."""
    for spelling in _MONTH_SPELLINGS if _MAY_BE_MONTH.fullmatch(labels[0]) else ():
        with suppress(ValueError):
            return [dt.datetime.strptime(label, spelling).toordinal() for label in labels]
    return []


def _numbered(labels: list[str]) -> list[int]:
    """The number in each, if they differ in nothing else: Q1 and Q2, or Week 9 and Week 10."""
    stem, numbers = NUMBERS.split(labels[0].lower())[::2], []
    for label in labels:
        if len(parts := NUMBERS.split(label.lower())) != 3 or parts[::2] != stem:
            return []
        numbers.append(int(parts[1]))
    return numbers


def _by_period(codes: np.ndarray, moments: list[str]) -> Groups:
    """A long ledger is read by month, not by day."""
    most = _MOST_DATES if len(moments) == (codes >= 0).sum() else _MOST_REPEATED_DATES
    has_times = any(not moment.endswith("T00:00:00") for moment in moments)
    lengths = {"": 19 if has_times else 10} | _PERIODS
    period = next((name for name, size in lengths.items() if len({own[:size] for own in moments}) <= most), "year")
    labels, places = np.unique([moment[: lengths[period]] for moment in moments], return_inverse=True)
    return Groups(labels.tolist(), np.append(places, -1)[codes], "time", period)
