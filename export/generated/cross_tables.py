"""Cross-tables: one measure, with a column for each country, product or month."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from . import cells
from .business import Business, Column, restyle
from .columns import MEASURES, PERIODS, Kind
from .schema_tables import MAKERS

_SERIES = [
    "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(),
    "January February March April May June July August September October November December".split(),
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(),
    *([f"{stem}{number}" for number in range(1, 13)] for stem in ("Q", "Week ", "Series ", "Group ", "Product ")),
    *([f"{stem}{year}" for year in range(2008, 2028)] for stem in ("", "FY")),
]
_TIMES = [
    Kind("Year|year|", MAKERS["years"]),
    Kind("Date|Month|date", MAKERS["months"]),
    Kind("Date|Day", MAKERS["days"]),
]


def cross_table(rng: Random, lists: Sequence[list[str]]) -> tuple[Business, list[list[str]]]:
    """`lists` hold names of one kind each. Also gives each column's marks, as a schema does."""
    names = rng.choice(lists if lists and rng.random() < 0.75 else _SERIES)[: rng.choice([2, 3, 4, 5, 6, 8, 12])]
    count, kind = rng.choice([4, 6, 10, 20, 50]), replace(rng.choice(MEASURES[:40] + MEASURES), family="series")
    if names in [own[: len(names)] for own in _SERIES] or rng.random() < 0.3:
        labels = rng.choice(lists) if lists else cells.product(rng, count)
        first = Column(Kind("", cells.product), rng.choice(["", "", "Name", "Category", "Item"]), labels[:count])
    else:
        first = Column(own := rng.choice(_TIMES + PERIODS[2:3]), rng.choice(own.names.split("|")), own.make(rng, count))
    count, spread = len(first.cells), rng.choice([0.1, 0.4, 1.2]) if kind.aggregation == "SUM" else 0.15
    typical = kind.make(rng, count)
    places, trend = len(typical[0].partition(".")[2]), rng.random() < 0.5
    series = []
    for _ in names:
        scale, own_order = rng.lognormvariate(0, spread), rng.sample(typical, count)
        values = sorted(map(float, own_order), reverse=rng.random() < 0.2) if trend else map(float, own_order)
        series.append([round(value * scale * rng.uniform(0.9, 1.1), places) for value in values])
    columns = [
        first,
        *(Column(kind, name, [f"{v:.{places}f}" for v in own]) for name, own in zip(names, series, strict=True)),
    ]
    marks = [["key", "x"], *(["y"] for _ in names)]
    if kind.aggregation == "SUM" and rng.random() < 0.35:
        totals = [f"{sum(row):.{places}f}" for row in zip(*series, strict=True)]
        columns.append(Column(replace(kind, family=None), rng.choice(["Total", "Grand Total", "All"]), totals))
        marks.append([])
    restyle(rng, columns, one_format=True)
    return Business(rng.choice([kind.names.split("|")[0], "Sheet1"]), columns), marks
