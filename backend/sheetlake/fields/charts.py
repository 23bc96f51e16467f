"""The charts and the pivot table that are suggested for a table."""

from itertools import islice
from typing import Any, NamedTuple

import msgspec

from ..table.request import Table
from ..table.summary import Summary
from .columns import Columns
from .drawing import draw
from .pivot import Pivot, suggest_pivot
from .plans import plans
from .tags import Tags
from .vega import vega_lite


class Chart(msgspec.Struct):
    type: str
    x: list[int]
    y: list[int]
    aggregation: str | None
    title: str
    spec: dict[str, Any]


class Charts(msgspec.Struct):
    charts: list[Chart]
    pivot: Pivot | None


class Drawn(NamedTuple):
    """The reply, and the numbers behind each of its charts and its pivot table."""

    reply: Charts
    charts: list[Summary]
    pivot: Summary | None


def suggest_charts(table: Table, tags: Tags, limit: int) -> Drawn:
    columns = Columns(table, tags.sample)
    summaries = ((plan, draw(plan, tags.sample, columns)) for plan in plans(tags))
    drawn = list(islice(((plan, own) for plan, own in summaries if own.labels), limit))
    charts = [
        Chart(kind, list(x), list(y), aggregation, own.title, vega_lite(kind, own))
        for (kind, x, y, aggregation), own in drawn
    ]
    pivot, pivoted = suggest_pivot(tags, columns) or (None, None)
    return Drawn(Charts(charts, pivot), [own for _, own in drawn], pivoted)
