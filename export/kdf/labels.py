"""Labelled tables for KDF: from the train files, and from generated business tables."""

from itertools import combinations
from random import Random

import msgspec

from ..generated.business import business_table
from ..generated.columns import GROUPS, NAMES, PERIODS

AGGREGATIONS = ["SUM", "AVERAGE", "COUNT", "MAX", "MIN"]
# Amounts of these types do not add up, whatever a pivot table's default did to them.
NEVER_SUMMED = {"Ratio", "Score", "Rank", "Angle", "Factor", "Frequency", "Pressure", "Speed", "Temperature"}
# Invented favourites must not outnumber those of real authors.
_SHARE_WITH_FAVOURITES = 0.15


class ChartLabel(msgspec.Struct):
    x: list[int]
    y: list[int]


class Labels(msgspec.Struct):
    """A column or a list that is missing is unknown."""

    role: dict[int, str] = {}
    natural_key: list[int] = []
    common_breakdown: list[int] = []
    common_measure: list[int] = []
    aggregation: dict[int, list[str]] = {}
    measure_type: dict[int, str] = {}
    dimension_type: dict[int, list[str | None]] = {}
    measure_pairs: list[tuple[int, int]] = []
    charts: list[ChartLabel] = []


class Labelled(msgspec.Struct):
    origin: str
    headers: list[str]
    rows: list[list[str]]
    labels: Labels
    caption: str | None = None
    formats: list[str | None] | None = None


def generated(rng: Random) -> Labelled:
    table, labels = business_table(rng), Labels()
    kinds = [column.kind for column in table.columns]
    unique = [len(set(column.cells)) == len(column.cells) for column in table.columns]
    measures = [place for place, kind in enumerate(kinds) if kind.measure_type]
    for place, kind in enumerate(kinds):
        labels.role[place] = "measure" if place in measures else "dimension"
        if kind.measure_type and kind.aggregation:
            labels.measure_type[place], labels.aggregation[place] = kind.measure_type, [kind.aggregation]
        else:
            labels.dimension_type[place] = [kind.dimension_type]

    def favourite(places: list[int]) -> list[int]:
        return [max(places, key=lambda place: kinds[place].appeal + rng.random())] if places else []

    keys = [place for place in range(min(2, len(kinds))) if unique[place] and (place == 0 or kinds[place] in NAMES)]
    labels.natural_key, labels.common_measure = keys[-1:], favourite(measures)
    groups = [place for place, kind in enumerate(kinds) if kind in GROUPS + PERIODS + NAMES]
    labels.common_breakdown = favourite([place for place in groups if not unique[place]])
    labels.measure_pairs = [
        (a, b) for a, b in combinations(measures, 2) if kinds[a].family and kinds[a].family == kinds[b].family
    ]
    if measures and groups:
        labels.charts = [ChartLabel(favourite(groups), labels.common_measure)]
    if rng.random() > _SHARE_WITH_FAVOURITES:
        labels.common_measure, labels.common_breakdown = [], []
    return Labelled("generated", table.headers, table.rows, labels, table.caption, [c.format for c in table.columns])
