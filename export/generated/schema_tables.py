"""Tables made from the model-written schemas in `schemas/`.

A schema is a `# caption` line, and then `header | tag code | values | marks` for each column. Values are `low..high`,
choices between semicolons (after `!`, each once and in order), or a maker such as `@date`, with `*` if it repeats.
Marks are `key`, `by` (grouped by), `x` and `y` (charted), and `=name` for measures that may share an axis.
"""

import datetime as dt
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from . import cells
from .business import Business, Column, restyle
from .cells import Maker
from .columns import COMPANY, Kind
from .tag_codes import decode

_COUNTRIES = """Argentina Australia Brazil Canada Chile China Egypt France Germany India Indonesia Italy Japan Kenya
    Mexico Netherlands Nigeria Norway Poland Spain Sweden Thailand Turkey UK USA Vietnam""".split()


def _steps(days: int) -> Maker:
    def make(rng: Random, count: int) -> list[str]:
        start = dt.date(rng.randint(1995, 2026), rng.randint(1, 12), 15)
        found = [start + dt.timedelta(round(row * days * (1.0146 if days > 1 else 1))) for row in range(count)]
        return [str(day.replace(day=1) if days > 1 else day) for day in found]

    return make


def _successive_years(rng: Random, count: int) -> list[str]:
    end = rng.randint(2010, 2035)
    return [str(year) for year in range(end - count, end)]


def _countries(rng: Random, count: int) -> list[str]:
    return rng.sample(_COUNTRIES, min(count, len(_COUNTRIES)))


MAKERS: dict[str, Maker] = {
    "serial": cells.serial, "code": cells.code, "ref": cells.repeating(cells.serial, 20), "date": cells.dates,
    "days": _steps(1), "months": _steps(30), "years": _successive_years, "year": cells.years, "zip": cells.digits(5),
    "phone": cells.phone, "email": cells.email, "product": cells.product, "person": cells.person, "company": COMPANY,
    "place": cells.named(), "country": _countries,
}  # fmt: skip
_TYPES = {
    "person": "people.person",
    "company": "organization.organization",
    "place": "location.location",
    "country": "location.country",
}


class Schema(NamedTuple):
    caption: str
    kinds: list[Kind]
    marks: list[list[str]]


@cache
def schemas() -> list[Schema]:
    found: list[Schema] = []
    for file in sorted((files(__package__) / "schemas").iterdir(), key=lambda file: file.name):
        for line in filter(str.strip, file.read_text("utf-8").splitlines()):
            if "|" not in line:
                found.append(Schema(line.removeprefix("# "), [], []))
                continue
            header, code, values, *marks = map(str.strip, line.split("|"))
            own = " ".join(marks).split()
            family = next((mark for mark in own if mark[0] == "="), None)
            found[-1].kinds.append(
                Kind(header, _maker(values), 0, *decode(code)[:2], _TYPES.get(values.strip("@*")), family)
            )
            found[-1].marks.append(own)
    return found


def schema_table(rng: Random, schema: Schema) -> tuple[Business, list[list[str]]]:
    """The table, without a few of the schema's columns, and the marks of those that it has."""
    count = rng.choice([4, 5, 6, 8, 12, 20, 30, 60, 120, 200])
    kept = [place for place, marks in enumerate(schema.marks) if marks or place == 0 or rng.random() < 0.8]
    columns = [Column(kind := schema.kinds[place], kind.names, kind.make(rng, count)) for place in kept]
    count = min(len(column.cells) for column in columns)
    for column in columns:
        column.cells = column.cells[:count]
    restyle(rng, columns)
    return Business(schema.caption, columns), [schema.marks[place] for place in kept]


def _maker(values: str) -> Maker:
    if values[0] == "@":
        make = MAKERS[values.strip("@*")]
        return cells.repeating(make) if values[-1] == "*" else make
    options = [option.strip() for option in values.removeprefix("!").split(";")]
    if values[0] == "!":
        return lambda rng, count: list(options)
    if len(options) > 1:
        return lambda rng, count: rng.choices(options, k=count)
    low, high = values.split("..")
    return cells.number(float(low), float(high), (len(high.partition(".")[2]),))
