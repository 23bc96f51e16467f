"""Suggest a pivot table."""

import msgspec
import numpy as np

from ..table.summary import Summary, label_text
from .columns import Columns, aggregate
from .drawing import aggregated, cells, listed, value_format
from .groups import nested
from .plans import axis_mates, breakdowns, drawable
from .tags import Tags

_MOST_ROWS, _MOST_COLUMNS, _MOST_VALUES = 200, 8, 4
# A second dimension is worth its columns only if their cells still hold several rows each.
_ROWS_PER_CELL = 2


class PivotValue(msgspec.Struct):
    """With no column, rows are counted."""

    column: int | None
    aggregation: str


class Pivot(msgspec.Struct):
    """`rows` and `columns` are the table's columns to group by. `table` is the result, with its headers first."""

    title: str
    rows: list[int]
    columns: list[int]
    values: list[PivotValue]
    table: list[list[str | float | None]]


def suggest_pivot(tags: Tags, columns: Columns) -> tuple[Pivot, Summary] | None:
    fields, sample = tags.reply.fields, tags.sample
    choices = (place for place in breakdowns(tags) if len(columns.groups(place).labels) <= _MOST_ROWS)
    if (by := next(choices, None)) is None:
        return None
    measures = [place for place, usable in enumerate(drawable(tags)) if usable]
    best = sorted(measures, key=lambda place: -fields[place].common_measure)[:1]
    mates = [own for place in best for own in axis_mates(tags).get(place, ())]
    chosen = mates if 0 < len(mates) <= _MOST_VALUES else best
    values = [PivotValue(place, fields[place].aggregation or "SUM") for place in chosen] or [PivotValue(None, "COUNT")]
    names = [aggregated("Rows" if v.column is None else sample.name(v.column), v.aggregation) for v in values]
    formats = [None if v.column is None else value_format(sample, v.column, v.aggregation) for v in values]
    down, title = columns.groups(by), f"{listed(names)} by {sample.name(by)}"
    across = next((p for p in choices if _crosses(columns, by, p)), None) if len(values) == 1 else None
    codes, width = down.codes, 1
    if across is not None:
        other = columns.groups(across)
        width, title = len(other.labels), f"{title} and {sample.name(across)}"
        codes, names, formats = (
            np.where(codes < 0, -1, codes * width + other.codes),
            [*map(label_text, other.labels)],
            formats * width,
        )
    series = [np.ones(len(codes)) if v.column is None else columns.numbers(v.column) for v in values]
    totals = [
        aggregate(own, codes, len(down.labels) * width, v.aggregation) for own, v in zip(series, values, strict=True)
    ]
    title += columns.caveat(chosen, down.codes)
    labels = [label_text(label) for label in down.labels]
    rows = cells(np.column_stack(totals).reshape(len(down.labels), len(names)))
    table: list[list[str | float | None]] = [[sample.name(by), *names]]
    table += [[label, *row] for label, row in zip(labels, rows, strict=True)]
    summary = Summary(title, sample.name(by), labels, names, rows, formats, down.order == "time")
    return Pivot(title, [by], [] if across is None else [across], values, table), summary


def _crosses(columns: Columns, by: int, other: int) -> bool:
    """Whether the other dimension is small, is never blank, and varies within the groups of the first."""
    down, across = columns.groups(by), columns.groups(other)
    counted, size = down.codes >= 0, len(down.labels) * len(across.labels)
    if len(across.labels) > _MOST_COLUMNS or size * _ROWS_PER_CELL > counted.sum() or (across.codes[counted] < 0).any():
        return False
    return len(nested(down, across).labels) > max(len(down.labels), len(across.labels))
