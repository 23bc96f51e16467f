"""Choose and rank charts from KDF's tags."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec
import numpy as np

from ..table.grid import Grid
from .tags import Tags
from .vega import Plan, draw

_MOST_SERIES, _MOST_SLICES = 12, 6
# A sure pair of comparable measures is drawn together before either is drawn alone.
_SURELY_COMPARABLE = 0.8


class Chart(msgspec.Struct):
    type: str
    x: list[int]
    y: list[int]
    aggregation: str | None
    title: str
    spec: dict[str, Any]


class Charts(msgspec.Struct):
    charts: list[Chart]


def suggest_charts(grid: Grid, tags: Tags, limit: int) -> Charts:
    drawn = ((plan, *draw(grid, plan)) for plan in islice(_plans(tags), limit))
    return Charts(
        [Chart(plan.type, [plan.x], list(plan.y), plan.aggregation, title, spec) for plan, title, spec in drawn]
    )


def _plans(tags: Tags) -> Iterator[Plan]:
    fields, columns = tags.reply.fields, tags.columns
    drawable = [f.role == "measure" and c.type in ("decimal", "year") for f, c in zip(fields, columns, strict=True)]
    comparable = {frozenset(pair.columns): pair.score for pair in tags.reply.measure_pairs}
    levels = [len(set(column.texts)) for column in columns]
    seen: set[Plan] = set()
    pies = []
    for place in np.argsort(-tags.charted, axis=None, kind="stable").tolist():
        x, y = divmod(place, len(tags.charted))
        if x == y or not drawable[y] or levels[x] < 2:
            continue
        kind = "scatter" if drawable[x] else "line" if columns[x].type in ("date", "year") else "bar"
        aggregation = None if kind == "scatter" else fields[y].aggregation
        mates = {
            other: comparable[frozenset((y, other))]
            for other in range(len(tags.charted))
            if frozenset((y, other)) in comparable and other != x and drawable[other]
            and fields[other].aggregation == fields[y].aggregation
        }  # fmt: skip
        series: list[tuple[int, ...]] = [(y,)]
        if kind != "scatter" and 0 < len(mates) < _MOST_SERIES:
            series.insert(0 if min(mates.values()) > _SURELY_COMPARABLE else 1, tuple(sorted([y, *mates])))
        for plan in (Plan(kind, x, own, aggregation) for own in series):
            if plan not in seen:
                seen.add(plan)
                yield plan
        if kind == "bar" and aggregation == "SUM" and levels[x] <= _MOST_SLICES and columns[y].numbers.min() >= 0:
            pies.append(Plan("pie", x, (y,), aggregation))
        if len(seen) >= 3:  # A pie repeats a bar chart, so other fields come first.
            yield from pies
            pies.clear()
    yield from pies
