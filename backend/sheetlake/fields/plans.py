"""Rank the charts that a table's tags allow."""

from collections import defaultdict
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ..table.arrays import softmax
from ..table.headers import header_words
from .tags import Tags

_MOST_SERIES, _MOST_SLICES, _MOST_BARS_IN_A_RUN = 20, 6, 15
_MOST_CANDIDATES = 400
_PERIODS = frozenset("month mon mth quarter quarterly qtr q week wk period half".split())
# A pie repeats a bar chart, so charts of other fields come first.
_BEFORE_PIES = 3


class Plan(NamedTuple):
    """With no x, the rows stand in their order. With no y, they are counted."""

    type: str
    x: tuple[int, ...]
    y: tuple[int, ...]
    aggregation: str | None


def plans(tags: Tags) -> list[Plan]:
    """Best first."""
    ranked = _ranked(tags) or _counts(tags)
    pies = [plan._replace(type="pie") for plan in ranked[:_BEFORE_PIES] if _suits_a_pie(tags, plan)]
    return [*ranked[:_BEFORE_PIES], *pies, *ranked[_BEFORE_PIES:]]


def drawable(tags: Tags) -> list[bool]:
    """Whether each column is a measure that holds plain numbers."""
    described = zip(tags.reply.fields, tags.sample.columns, strict=True)
    return [field.role == "measure" and column.type in ("decimal", "year") for field, column in described]


def axis_mates(tags: Tags) -> dict[int, tuple[int, ...]]:
    """For each measure, the largest set around it in which all are comparable and aggregated alike."""
    fields, usable = tags.reply.fields, drawable(tags)
    scores: dict[int, dict[int, float]] = defaultdict(dict)
    for pair in tags.reply.measure_pairs:
        a, b = pair.columns
        if b < len(tags.alone) and usable[a] and usable[b] and fields[a].aggregation == fields[b].aggregation:
            scores[a][b] = scores[b][a] = pair.score
    sets = {}
    for place, mates in scores.items():
        chosen = {place}
        for other in sorted(mates, key=mates.__getitem__, reverse=True):
            if len(chosen) < _MOST_SERIES and chosen <= scores[other].keys():
                chosen.add(other)
        sets[place] = tuple(sorted(chosen))
    return sets


def _ranked(tags: Tags) -> list[Plan]:
    width, columns = len(tags.alone), tags.sample.columns
    usable, varies = np.array(drawable(tags)[:width]), np.array([column.levels > 1 for column in columns[:width]])
    allowed = np.outer(varies, usable)
    if not allowed.any():
        return []
    chances, mates = softmax(np.where(allowed, tags.charted, -np.inf)), axis_mates(tags)
    found: dict[Plan, float] = defaultdict(float)
    periods, kind_by = _year_and_period(tags), cache(partial(_kind, tags))
    for place in np.argsort(-chances, axis=None, kind="stable")[: min(allowed.sum(), _MOST_CANDIDATES)].tolist():
        x, y = divmod(place, width)
        kind = "line" if x == y else "scatter" if usable[x] else kind_by(x)
        xs, aggregation = (x,) * (x != y), None if kind == "scatter" else tags.reply.fields[y].aggregation
        together = tuple([own for own in mates.get(y, ()) if own not in xs])
        whole, share = chances.item(place), 1 - tags.alone.item(y) if len(together) > 1 else 0
        for ys, chance in (((y,), whole * (1 - share)), (together, whole * share)):
            if chance:
                found[Plan(kind, xs, ys, aggregation)] += chance
                if x in periods:
                    found[Plan("line", periods, ys, aggregation)] += chance
    return sorted(found, key=found.__getitem__, reverse=True)


def _year_and_period(tags: Tags) -> tuple[int, ...]:
    """A year and a month, quarter or week, where the two together name each row. They are then one axis."""
    columns, rows = tags.sample.columns, tags.sample.rows
    years = [place for place, own in enumerate(columns) if own.type == "year" and not own.is_unique and own.levels > 1]
    for year, period in ((year, year + step) for year in years[:1] for step in (1, -1)):
        if period in range(len(columns)) and tags.reply.fields[period].role == "dimension":
            named = not _PERIODS.isdisjoint(header_words(tags.sample.headers[period]))
            if named and len({(row[year], row[period]) for row in rows}) == len(rows):
                return year, period
    return ()


def _counts(tags: Tags) -> list[Plan]:
    """With no measure, there are still rows to count."""
    return [Plan(_kind(tags, x), (x,), (), "COUNT") for x in breakdowns(tags)]


def breakdowns(tags: Tags) -> list[int]:
    """The dimensions whose values repeat, best first."""
    fields, columns = tags.reply.fields, tags.sample.columns
    found = [p for p, own in enumerate(columns) if fields[p].role == "dimension" and 1 < own.levels < len(own.texts)]
    return sorted(found, key=lambda place: -fields[place].common_breakdown)


def _kind(tags: Tags, x: int) -> str:
    """Lines for time, and for a long run of numbers such as weeks."""
    column = tags.sample.columns[x]
    is_run = column.type == "decimal" and column.levels > _MOST_BARS_IN_A_RUN and (np.diff(column.numbers) >= 0).all()
    return "line" if column.type == "date" or (column.type == "year" and column.levels > 2) or is_run else "bar"


def _suits_a_pie(tags: Tags, plan: Plan) -> bool:
    """A few parts that add up to a whole."""
    columns = tags.sample.columns
    if plan.type != "bar" or len(plan.y) > 1 or columns[plan.x[0]].levels > _MOST_SLICES:
        return False
    return not plan.y or (plan.aggregation == "SUM" and bool(columns[plan.y[0]].numbers.min() >= 0))
