"""Generated business tables with their labels, all of them model-labelled."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from ..generated.business import Business, business_table
from ..generated.columns import NAMES
from ..generated.cross_tables import cross_table
from ..generated.look_alikes import look_alikes
from ..generated.schema_tables import schema_table, schemas
from ..generated.tag_codes import Tag
from .labels import Labelled, Labels

_SHARES = {"schema": 0.55, "cross-table": 0.22, "kinds": 0.23}


def invented(rng: Random, lists: Sequence[list[str]] = ()) -> Labelled:
    """`lists` hold names, to head the columns of cross-tables."""
    (source,) = rng.choices(list(_SHARES), list(_SHARES.values()))
    if source == "schema":
        table, marks = schema_table(rng, rng.choice(schemas()))
    elif source == "cross-table":
        table, marks = cross_table(rng, lists)
    else:
        table = business_table(rng)
        marks = _marks_by_appeal(rng, table)
    return _labelled(table, marks)


def look_alike(rng: Random) -> Labelled:
    table = look_alikes(rng)
    made = _labelled(table, [])
    made.origin, made.labels.measure_pairs = "look-alike", []
    return made


def _labelled(table: Business, marks: list[list[str]]) -> Labelled:
    labels, kinds = Labels(), [column.kind for column in table.columns]
    for place, kind in enumerate(kinds):
        labels.add_tag(place, Tag(kind.measure_type, kind.aggregation, (kind.dimension_type,)))
    labels.measure_pairs = [
        (a, b) for a, b in combinations(range(len(kinds)), 2) if kinds[a].family and kinds[a].family == kinds[b].family
    ]
    formats = [column.format for column in table.columns]
    made = Labelled(table.headers, table.rows, "generated", labels, caption=table.caption, formats=formats)
    made.add_picks({mark: [p for p, own in enumerate(marks) if mark in own] for mark in ("key", "by", "x", "y")})
    for chart in labels.charts:
        family = kinds[chart.y[0]].family
        chart.y = [
            y for y in labels.common_measure if family and kinds[y].family == family and [y] != chart.x
        ] or chart.y
    return made


def _marks_by_appeal(rng: Random, table: Business) -> list[list[str]]:
    kinds = [column.kind for column in table.columns]
    marks: list[list[str]] = [[] for _ in kinds]
    keys = [p for p in range(min(2, len(kinds))) if _is_unique(table, p) and (p == 0 or kinds[p] in NAMES)]
    measures = [place for place, kind in enumerate(kinds) if kind.aggregation]
    groups = [place for place, kind in enumerate(kinds) if kind.appeal and not kind.aggregation]
    repeating = [place for place in groups if not _is_unique(table, place)]
    for mark, places in (("key", keys[-1:]), ("y", measures), ("x", groups), ("by", repeating)):
        if places:
            marks[max(places, key=lambda place: kinds[place].appeal + rng.random())].append(mark)
    return marks


def _is_unique(table: Business, place: int) -> bool:
    return len(set(table.columns[place].cells)) == len(table.columns[place].cells)
