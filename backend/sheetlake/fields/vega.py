"""Draw a planned chart as a Vega-Lite spec that carries its own data."""

import math
from collections import defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple

from ..table.grid import Grid, spread
from ..table.values import parse_date, parse_number

_SCHEMA = "https://vega.github.io/schema/vega-lite/v5.json"
_MOST_BARS, _MOST_POINTS = 50, 1000
_AGGREGATES: dict[str | None, tuple[str, Callable[[list[float]], float]]] = {
    "SUM": ("Total", sum),
    "AVERAGE": ("Average", lambda values: sum(values) / len(values)),
    "COUNT": ("Count of", len),
    "MAX": ("Highest", max),
    "MIN": ("Lowest", min),
}


class Plan(NamedTuple):
    type: str
    x: int
    y: tuple[int, ...]
    aggregation: str | None


def draw(grid: Grid, plan: Plan) -> tuple[str, dict[str, Any]]:
    """The title and the spec. Fields have fixed names, because Vega-Lite reads dots and brackets in a name as code."""
    names = {column: grid.headers[column] or f"Column {column + 1}" for column in (plan.x, *plan.y)}
    measures = " and ".join(names[column] for column in plan.y) if len(plan.y) < 4 else f"{len(plan.y)} measures"
    x: dict[str, Any] = {"field": "x", "type": "nominal", "title": names[plan.x], "sort": None}
    y = {"field": "y", "type": "quantitative", "title": measures}
    if plan.type == "scatter":
        title, values = f"{measures} against {names[plan.x]}", _points(grid, plan)
        return title, _spec(title, "point", values, {"x": x | {"type": "quantitative"}, "y": y})

    groups = _groups(grid, plan)
    verb, aggregate = _AGGREGATES[plan.aggregation]
    repeats = any(len(numbers) > 1 for series in groups.values() for numbers in series.values())
    title = f"{verb + ' ' if repeats and not measures.startswith(verb) else ''}{measures} by {names[plan.x]}"
    totals = {
        label: {column: total for column, own in series.items() if math.isfinite(total := aggregate(own))}
        for label, series in groups.items()
    }
    if plan.type == "line":
        in_time = all(parse_date(label) for label in totals)
        # Dates in other spellings cannot be sorted safely, and keep the order of the sheet.
        labels = spread(sorted(totals) if in_time or all(map(str.isdigit, totals)) else list(totals), _MOST_POINTS)
        x |= {"type": "temporal", "scale": {"type": "utc"}} if in_time else {"type": "ordinal"}
    else:
        labels = sorted(totals, key=lambda label: -totals[label].get(plan.y[0], -math.inf))[:_MOST_BARS]
        title += f" (top {_MOST_BARS})" if len(totals) > _MOST_BARS else ""
    values = [{"x": label, "series": names[c], "y": total} for label in labels for c, total in totals[label].items()]
    if plan.type == "pie":
        return title, _spec(title, "arc", values, {"theta": y, "color": x})
    encoding = {"x": x, "y": y}
    if len(plan.y) > 1:
        series = {"field": "series", "type": "nominal", "title": None}
        encoding |= {"color": series} | ({"xOffset": series} if plan.type == "bar" else {})
    return title, _spec(title, plan.type, values, encoding)


def _spec(title: str, mark: str, values: list[Any], encoding: dict[str, Any]) -> dict[str, Any]:
    return {"$schema": _SCHEMA, "title": title, "mark": mark, "data": {"values": values}, "encoding": encoding}


def _points(grid: Grid, plan: Plan) -> list[dict[str, Any]]:
    pairs = ([parse_number(row[c].strip()) for c in (plan.x, plan.y[0])] for row in spread(grid.rows, _MOST_POINTS))
    return [{"x": x, "y": y} for x, y in pairs if x is not None and y is not None]


def _groups(grid: Grid, plan: Plan) -> dict[str, dict[int, list[float]]]:
    """The numbers of each measure for each label, in its first spelling."""
    labels: dict[int, str] = {}
    groups: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for row, key in zip(grid.rows, grid.keys[:, plan.x].tolist(), strict=True):
        for column in plan.y if key else ():
            if (number := parse_number(row[column].strip())) is not None:
                groups[labels.setdefault(key, row[plan.x].strip())][column].append(number)
    return groups
