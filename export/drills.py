"""Queries of kinds that users bring every day, but that cuts from public tables seldom give."""

from collections.abc import Callable, Iterator
from random import Random

from sheetlake.augment.query import Query
from sheetlake.table.grid import Grid
from sheetlake.table.keys import cell_key

from .corpus import Source
from .cut import Cut
from .generated import cells, respelling
from .generated.business import business_table
from .generated.columns import GROUPS, NAMES
from .user_cuts import lookup

# Headers with their cells. The last column follows from those before it.
Columns = list[tuple[str, list[str]]]
_PLACEHOLDERS = ["0", "0", "-", "n/a", "TBD", "?"]


def drills(lists: list[Source], rng: Random, count: int) -> Iterator[Cut]:
    for _ in range(count if lists else 0):
        make = rng.choice([*[_ruled, _misspelt, _reworded] * 2, _untestable_examples])
        if cut := next(filter(None, (make(rng.choice(lists), rng) for _ in range(20))), None):
            yield cut


def _misspelt(source: Source, rng: Random) -> Cut | None:
    """No key is spelled as its source has it, so only the header or the examples can find the table."""
    cut = lookup(source, rng, slip=rng.choice([respelling.typo, respelling.typo, respelling.reordered]))
    return cut if cut and cut.query.sheet.has_words(0) else None


def _reworded(source: Source, rng: Random) -> Cut | None:
    return lookup(source, rng, unaided=True, renaming=1)


def _untestable_examples(source: Source, rng: Random) -> Cut | None:
    """The examples are placeholders, or rows that another table holds."""
    cut = lookup(source, rng)
    if not cut or not len(cut.query.examples) or cut.query.sheet.headers[-1] not in source.headers:
        return None
    sheet, placeholder = cut.query.sheet, rng.choice(_PLACEHOLDERS) if rng.random() < 0.3 else None
    column = source.headers.index(sheet.headers[-1])
    for row in cut.query.examples:
        if placeholder:
            sheet.rows[row][-1] = placeholder
        else:
            key = sheet.rows[row][0]
            sheet.rows[row][0] = f"{key}{rng.randint(1, 99)}" if key[-1:].isdigit() else cells.word(rng)
            sheet.rows[row][-1] = source.rows[rng.choice(source.held_rows or [0])][column] or "1"
    cut.query = Query("cells", Grid.of(sheet.caption, sheet.headers, sheet.rows), cut.query.column, cut.query.gaps)
    return cut


def _ruled(source: Source, rng: Random) -> Cut | None:
    """A short sheet with a column that a rule gives. Now and then a row breaks the rule."""
    table = business_table(rng)
    rows = table.rows[: rng.choice([5, 6, 6, 8, 12, 30])]
    if len(rows) < 4:
        return None
    ruled = rng.choice(_RULES)(rng, len(rows))
    answers = ruled[-1][1]
    if rng.random() < 0.12:
        answers[rng.randrange(len(rows))] = rng.choice(answers)
    columns = [*zip(table.headers, map(list, zip(*rows, strict=True)), strict=True)][: rng.randint(0, 5)]
    for column in ruled:
        columns.insert(rng.choice([len(columns), rng.randint(0, len(columns))]), column)
    target, count = next(n for n, own in enumerate(columns) if own is ruled[-1]), rng.randint(1, len(rows) // 2)
    gaps = sorted(rng.sample(range(len(rows)), count)) if rng.random() < 0.5 else list(range(len(rows)))[-count:]
    gold = [{cell_key(answers[gap])} for gap in gaps]
    for gap in gaps:
        answers[gap] = ""
    headers, texts = zip(*columns, strict=True)
    sheet = Grid.of(rng.choice(["", table.caption]), list(headers), list(map(list, zip(*texts, strict=True))))
    return Cut(Query("cells", sheet, target, gaps), gold, source, True)


def _dependent(rng: Random, count: int) -> Columns:
    leader, follower = rng.choice(NAMES), rng.choice(GROUPS)
    leaders = cells.repeating(leader.make, rng.choice([2, 3, 8]))(rng, count)
    values = dict(zip(leaders, follower.make(rng, count), strict=True))
    return [
        (rng.choice(leader.names.split("|")), leaders),
        (rng.choice(follower.names.split("|")), [values[own] for own in leaders]),
    ]


def _computed(rng: Random, count: int) -> Columns:
    first, second = cells.number(1, 12, (0,), (1, 10))(rng, count), cells.number(1, 12, (0, 1, 2), (1, 10))(rng, count)
    names, compute = rng.choice([
        ("Qty|Price|Total", lambda a, b: a * b), ("Hours|Rate|Pay", lambda a, b: a * b),
        ("Net|Tax|Gross", lambda a, b: a + b), ("Budget|Actual|Variance", lambda a, b: a - b),
    ])  # fmt: skip
    results = [f"{round(compute(float(a), float(b)), 2):.15g}" for a, b in zip(first, second, strict=True)]
    return list(zip(names.split("|"), [first, second, results], strict=True))


def _extracted(rng: Random, count: int) -> Columns:
    people, start = cells.person(rng, count), rng.randint(10, 30)
    orders = [f"{start + row * 3 // count}-{row + 1:03}" for row in range(count)]
    parts = [f"{family}-{order}" for family, order in zip(cells.letters(rng, count), orders, strict=True)]
    names, texts, extract = rng.choice([
        ("Name|First name", people, lambda text: text.split()[0]),
        ("Contact|Surname", people, lambda text: text.split()[-1]),
        ("Employee|Initials", people, lambda text: "".join(word[0] for word in text.split())),
        ("Name|Email", people, lambda text: f"{text.replace(' ', '.').lower()}@example.com"),
        ("Invoice|FY", orders, lambda text: f"20{text[:2]}"),
        ("Ref|Number", orders, lambda text: text[3:]),
        ("Date|Year", cells.dates(rng, count), lambda text: text[:4]),
        ("Part|Family", parts, lambda text: text.split("-")[0]),
    ])  # fmt: skip
    return list(zip(names.split("|"), [texts, list(map(extract, texts))], strict=True))


def _carried(rng: Random, count: int) -> Columns:
    values = rng.choice([cells.number(10, 900, (0, 2)), cells.dates, cells.named()])(rng, count + 1)
    return list(
        zip(rng.choice(["Closing|Opening", "To|From", "End|Start"]).split("|"), [values[1:], values[:-1]], strict=True)
    )


_RULES: list[Callable[[Random, int], Columns]] = [*[_dependent, _computed, _extracted] * 3, _carried]
