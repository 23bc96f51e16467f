"""Work out the numbers and the title of a planned chart."""

import re

import numpy as np

from ..table.grid import spread
from ..table.summary import Summary, label_text
from ..table.values import CURRENCY_SIGNS
from .columns import Columns, aggregate
from .plans import Plan
from .sample import Sample

_MOST_BARS, _MOST_BARS_IN_ORDER, _MOST_POINTS = 30, 60, 1000
_WHOLE = re.compile(rf"^([{CURRENCY_SIGNS}#,]*0)(%?)$")
_VERBS = {
    "SUM": "Total", "AVERAGE": "Average", "COUNT": "Count of", "COUNTNUMS": "Count of", "MAX": "Highest",
    "MIN": "Lowest", "STDEV": "Deviation of", "STDEVP": "Deviation of", "PRODUCT": "Product of",
}  # fmt: skip


def draw(plan: Plan, sample: Sample, columns: Columns) -> Summary:
    names = [sample.name(place) for place in plan.y] or ["Rows"]
    x_name = " and ".join(map(sample.name, plan.x)) or "Row"
    # The corner of a cross-table is often blank, and "by Column 1" would say nothing.
    is_named = any(sample.headers[place].strip() for place in plan.x)
    formats = [value_format(sample, place, plan.aggregation) for place in plan.y] or [None]
    if plan.type == "scatter":
        points = np.column_stack([columns.numbers(place) for place in (*plan.x, *plan.y)])
        points = points[~np.isnan(points[:, 0]) & ~np.isnan(points[:, 1:]).all(1)]
        title = f"{listed(names)} against {x_name}{_thinned(len(points))}{columns.caveat([*plan.x, *plan.y])}"
        shown = points[spread(range(len(points)), _MOST_POINTS)]
        return Summary(title, x_name, shown[:, 0].tolist(), names, cells(shown[:, 1:]), formats)

    groups, function = columns.groups(*plan.x), plan.aggregation or "SUM"
    series = [columns.numbers(place) for place in plan.y] or [np.ones(len(groups.codes))]
    totals = np.column_stack([aggregate(own, groups.codes, len(groups.labels), function) for own in series])
    places = np.flatnonzero(~np.isnan(totals).all(1))
    repeats = (groups.codes >= 0).sum() > len(groups.labels)
    title = (aggregated(listed(names), function) if repeats else listed(names)) + f" by {x_name}" * is_named
    title += f" ({groups.period})" * bool(groups.period) + columns.caveat(plan.y, groups.codes)
    if plan.type == "line":
        title, places = title + _thinned(len(places)), places[spread(range(len(places)), _MOST_POINTS)]
    elif len(places) > _MOST_BARS_IN_ORDER or not groups.order:
        title += f" (top {_MOST_BARS} of {len(places):,})" * (len(places) > _MOST_BARS)
        places = places[np.argsort(-totals[places, 0], kind="stable")[:_MOST_BARS]]
    labels = [label_text(groups.labels[place]) for place in places.tolist()]
    return Summary(title, x_name, labels, names, cells(totals[places]), formats, groups.order == "time")


def aggregated(name: str, function: str) -> str:
    verb = _VERBS[function]
    return name if name.lower().startswith((verb.lower(), f"{function.lower()} of")) else f"{verb} {name}"


def listed(names: list[str]) -> str:
    if len(names) > 3:
        return f"{names[0]}, {names[1]} and {len(names) - 2} more"
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def cells(numbers: np.ndarray) -> list[list[float | None]]:
    """To a spreadsheet's 15 digits, so that 0.1 and 0.2 make 0.3."""
    rounded = [None if own != own else float(f"{own:.15g}") for own in numbers.ravel().tolist()]
    return np.array(rounded, object).reshape(numbers.shape).tolist()


def value_format(sample: Sample, place: int, function: str | None) -> str | None:
    if function in ("COUNT", "COUNTNUMS"):
        return None
    own = sample.formats[place] or ("0.0%" if sample.columns[place].is_percent else None)
    # The average of whole numbers is seldom whole.
    return _WHOLE.sub(r"\1.00\2", own) if own and function in ("AVERAGE", "STDEV", "STDEVP") else own


def _thinned(count: int) -> str:
    return f" ({_MOST_POINTS:,} of {count:,} points)" * (count > _MOST_POINTS)
