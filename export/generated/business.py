"""Compose business tables from kinds of column."""

from dataclasses import dataclass
from itertools import product
from random import Random

from . import cells
from .columns import DETAILS, GROUPS, IDS, MEASURES, NAMES, PERIODS, Kind


@dataclass
class Column:
    kind: Kind
    header: str
    cells: list[str]
    format: str | None = None


@dataclass
class Business:
    caption: str
    columns: list[Column]

    @property
    def headers(self) -> list[str]:
        return [column.header for column in self.columns]

    @property
    def rows(self) -> list[list[str]]:
        return [list(row) for row in zip(*(column.cells for column in self.columns), strict=True)]


def business_table(rng: Random) -> Business:
    count = rng.choice([3, 4, 5, 6, 8, 12, 20, 30, 60, 120])
    columns = _keys(rng, count)
    count = len(columns[0].cells)
    extra = [*rng.sample(GROUPS + PERIODS, rng.randint(0, 2)), *rng.sample(DETAILS, rng.choice([0, 0, 1, 1, 2]))]
    rng.shuffle(extra)
    start = rng.randrange(len(MEASURES))
    # Neighbours in the list are alike, as Price and Unit cost are: the hard case for a look-up.
    pool = MEASURES[start : start + 4] + rng.sample(MEASURES[:24], 3) + rng.sample(MEASURES, 3)
    extra += rng.sample(pool, rng.randint(0 if extra else 1, 4))
    if rng.random() < 0.15:
        rng.shuffle(extra)
    for kind in extra:
        if not any(set(kind.names.split("|")) & set(column.kind.names.split("|")) for column in columns):
            columns.append(_column(rng, kind, kind.make(rng, count)))
    _relate(rng, columns)
    restyle(rng, columns)
    topic = rng.choice(
        [f"{columns[0].header} list", "Book1", "export", "data", f"report {rng.randint(2015, 2030)}", ""]
    )
    return Business(topic, columns)


def restyle(rng: Random, columns: list[Column], one_format: bool = False) -> None:
    """Give the numbers formats, and the headers one way of writing."""
    seed = rng.random() if one_format else None
    for column in columns:
        _format(rng if seed is None else Random(seed), column)
    style = rng.choice([str, str, str, str.title, str.upper, lambda name: name.lower().replace(" ", "_")])
    for column in columns:
        column.header = style(column.header)


def revised(rng: Random, table: Business) -> Business:
    """Another edition of a table, in which some values have changed."""
    columns = []
    for column in table.columns:
        changes = bool(column.kind.measure_type) * rng.choice([0.2, 0.5, 1])
        fresh = column.kind.make(rng, len(column.cells))
        texts = [new if rng.random() < changes else old for old, new in zip(column.cells, fresh, strict=True)]
        columns.append(Column(column.kind, column.header, texts, column.format))
    return Business(table.caption, columns)


def _column(rng: Random, kind: Kind, texts: list[str]) -> Column:
    return Column(kind, rng.choice(kind.names.split("|")), texts)


def _keys(rng: Random, count: int) -> list[Column]:
    """A name, an id, both, or two columns that only together name a row."""
    if rng.random() < 0.25:
        kinds = rng.choice(NAMES + IDS[:11]), rng.choice(PERIODS + GROUPS)
        levels = [
            list(dict.fromkeys(kind.make(rng, size))) for kind, size in zip(kinds, (count // 3 + 1, 4), strict=True)
        ]
        return [
            _column(rng, kind, list(own)) for kind, own in zip(kinds, zip(*product(*levels), strict=True), strict=True)
        ]
    pools = rng.choice([[NAMES], [NAMES], [IDS], [IDS], [IDS, NAMES]])
    return [_column(rng, kind, kind.make(rng, count)) for kind in map(rng.choice, pools)]


def _relate(rng: Random, columns: list[Column]) -> None:
    """Make one column follow from others, as a total or a region does."""
    measures = [column for column in columns if column.kind.measure_type in ("Money", "Count")]
    groups = [column for column in columns[1:] if column.kind in GROUPS]
    if len(measures) >= 2 and rng.random() < 0.5:
        first, second = rng.sample(measures, 2)
        same = first.kind.measure_type == second.kind.measure_type
        pairs = [(float(a), float(b)) for a, b in zip(first.cells, second.cells, strict=True)]
        if not same or first.kind.family == second.kind.family == "sum":
            texts = [f"{round(a + b if same else a * b, 2):.15g}" for a, b in pairs]
            columns.append(Column(MEASURES[1], rng.choice(["Total", "Total amount", "Line value"]), texts))
    if groups and rng.random() < 0.5:
        follower, kind = groups[0], rng.choice(NAMES)
        leaders = cells.repeating(kind.make)(rng, len(follower.cells))
        by_leader = dict(zip(leaders, follower.cells, strict=True))
        follower.cells = [by_leader[leader] for leader in leaders]
        columns.insert(columns.index(follower), _column(rng, kind, leaders))


def _format(rng: Random, column: Column) -> None:
    """Show money and shares as a format, as text, or not at all."""
    way = rng.choice(["format", "text", "bare", "bare"])
    if column.kind.measure_type == "Money" and way != "bare":
        sign = rng.choice("$$€£")
        column.format = f"{sign}#,##0.00" if way == "format" else None
        column.cells = [sign + text for text in column.cells] if way == "text" else column.cells
    elif column.kind.measure_type == "Ratio" and all(abs(float(text)) <= 2 for text in column.cells):
        column.format = "0.0%" if way == "format" else None
        if way == "text" or (way == "bare" and rng.random() < 0.5):
            column.cells = [f"{float(text) * 100:.3g}{'%' * (way == 'text')}" for text in column.cells]
