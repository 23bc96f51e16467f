"""A chart as a Vega-Lite spec that carries its own data."""

from collections import Counter
from typing import Any

from ..table.summary import Summary

_SCHEMA = "https://vega.github.io/schema/vega-lite/v6.json"
_MARKS = {"bar": "bar", "line": "line", "pie": "arc", "scatter": "point"}
_MOST_MARKED_POINTS, _CHARACTERS_ACROSS, _PLAIN_COLOURS = 40, 60, 10


def vega_lite(kind: str, summary: Summary) -> dict[str, Any]:
    """Fields have fixed names, because Vega-Lite reads dots and brackets in a name as code."""
    names, several = _distinct(summary.series), len(summary.series) > 1
    values = [
        {"x": f"{label}Z" if summary.in_time and "T" in str(label) else label, "series": name, "y": value}
        for label, row in zip(summary.labels, summary.values, strict=True)
        for name, value in zip(names, row, strict=True)
        if value is not None
    ]
    x: dict[str, Any] = {"field": "x", "type": "nominal", "title": summary.label_name, "sort": None}
    y: dict[str, Any] = {"field": "y", "type": "quantitative", "title": None if several else names[0]}
    mark: dict[str, Any] = {"type": _MARKS[kind], "tooltip": True}
    spec = {"$schema": _SCHEMA, "title": summary.title, "mark": mark, "data": {"values": values}}
    if kind == "pie":
        return spec | {"encoding": {"theta": y, "color": x}}
    if kind == "scatter":
        x, y = x | {"type": "quantitative", "scale": {"zero": False}}, y | {"scale": {"zero": False}}
    elif kind == "line":
        mark["point"] = len(summary.labels) <= _MOST_MARKED_POINTS
        in_order = {"type": "ordinal", "axis": {"labelOverlap": True, "ticks": False, "labelAngle": 0}}
        x |= {"type": "temporal", "scale": {"type": "utc"}} if summary.in_time else in_order
    else:
        fits = len(summary.labels) * max(len(str(label)) for label in summary.labels) <= _CHARACTERS_ACROSS
        x["axis"] = {"labelAngle": 0 if fits else -40}
    if all("%" in (own or "") for own in summary.formats):
        y["axis"] = {"format": "~%"}
    encoding = {"x": x, "y": y}
    if several:
        series = {"field": "series", "type": "nominal", "title": None, "sort": None}
        colours = {"scale": {"scheme": "tableau20"}} if len(names) > _PLAIN_COLOURS else {}
        encoding |= {"color": series | colours} | ({"xOffset": series} if kind == "bar" else {})
    return spec | {"encoding": encoding}


def _distinct(names: list[str]) -> list[str]:
    """Two series of one name would be drawn as one."""
    counts = Counter(names)
    return [f"{name} ({place})" if counts[name] > 1 else name for place, name in enumerate(names, 1)]
