"""Self-supervision: hide part of a table, and ask for it."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random

from sheetlake.augment.query import Query
from sheetlake.table.grid import Grid

from .corpus import Source
from .cut import Cut, keys_of, name_column
from .user_cuts import lookup, other_headers, other_rows

# Most selections are about a screen of rows.
_HEIGHTS = [20, 20, 20, 20, 8, 300]


def cuts(pages: list[Source], lists: list[Source], rng: Random, count: int) -> Iterator[Cut]:
    """RATA's three tasks on the pages, mixed with sheets like those that users bring, cut from the lists."""
    plans: list[tuple[Callable[[Source, Random], Cut | None], list[Source], int]] = [
        (_next_rows, pages, 22), (_next_headers, pages, 19), (_one_cell, pages, 26), (_one_cell, lists, 3),
        (lookup, lists, 16), (partial(lookup, unaided=True), lists, 9), (other_rows, lists, 3),
        (other_headers, lists, 2),
    ]  # fmt: skip
    plans = [plan for plan in plans if plan[1]]
    for _ in range(count if plans else 0):
        make, sources, _ = rng.choices(plans, [weight for _, _, weight in plans])[0]
        if cut := next(filter(None, (make(rng.choice(sources), rng) for _ in range(20))), None):
            yield cut


def _caption(source: Source, rng: Random) -> str:
    return source.caption if rng.random() < 0.9 else ""


def _next_rows(source: Source, rng: Random) -> Cut | None:
    key, kept = name_column(source.rows), rng.choice([2, 2, 2, 2, 1, 3, 6])
    if key is None or len(source.rows) <= kept:
        return None
    if not any(map(str.isalpha, source.rows[0][key])) and rng.random() < 0.8:
        return None  # Counting on is quickly learnt.
    sheet = Grid.of(_caption(source, rng), source.headers, source.rows[:kept])
    later = source.rows[kept:][: max(rng.choice(_HEIGHTS), 20)]
    return Cut(Query("rows", sheet, key), [keys_of([row[key] for row in later])], source, True)


def _next_headers(source: Source, rng: Random) -> Cut | None:
    kept = rng.choice([2, 2, 2, 2, 2, 1, 3])
    if len(source.headers) <= kept:
        return None
    rows = [row[:kept] for row in source.rows[: rng.choice(_HEIGHTS)]]
    sheet = Grid.of(_caption(source, rng), source.headers[:kept], rows)
    key = name_column(sheet.rows) or 0
    return Cut(Query("headers", sheet, key), [keys_of(source.headers[kept:])], source, True)


def _one_cell(source: Source, rng: Random) -> Cut | None:
    rows = [list(row) for row in source.rows[: rng.choice(_HEIGHTS)]]
    column = rng.randrange(len(source.headers))
    filled = [number for number, row in enumerate(rows) if any(map(str.isalnum, row[column]))]
    if len(filled) < 2 or (column == name_column(source.rows) and rng.random() < 0.8):
        return None
    gaps = sorted(rng.sample(filled, min(len(filled) - 1, rng.choice([1] * 12 + [2, 3, 6]))))
    gold = [keys_of([rows[gap][column]]) for gap in gaps]
    for gap in gaps:
        rows[gap][column] = ""
    return Cut(Query("cells", Grid.of(_caption(source, rng), source.headers, rows), column, gaps), gold, source, True)
