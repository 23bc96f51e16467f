"""Generated business tables with their labels, all of them model-labelled."""

from itertools import combinations
from random import Random

from ..generated.business import Business, business_table
from ..generated.columns import NAMES
from ..generated.schema_tables import schema_table, schemas
from ..generated.tag_codes import Tag
from .labels import Labelled, Labels

_SHARE_FROM_SCHEMAS = 0.7


def invented(rng: Random) -> Labelled:
    if rng.random() < _SHARE_FROM_SCHEMAS:
        table, marks = schema_table(rng, rng.choice(schemas()))
    else:
        table = business_table(rng)
        marks = _marks_by_appeal(rng, table)
    labels, kinds = Labels(), [column.kind for column in table.columns]
    for place, kind in enumerate(kinds):
        labels.add_tag(place, Tag(kind.measure_type, kind.aggregation, (kind.dimension_type,)))
    labels.measure_pairs = [
        (a, b) for a, b in combinations(range(len(kinds)), 2) if kinds[a].family and kinds[a].family == kinds[b].family
    ]
    formats = [column.format for column in table.columns]
    made = Labelled(table.headers, table.rows, "generated", labels, caption=table.caption, formats=formats)
    made.add_picks({mark: [p for p, own in enumerate(marks) if mark in own] for mark in ("key", "by", "x", "y")})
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
