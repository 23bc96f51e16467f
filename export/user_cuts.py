"""Cut sheets like those that users bring: a few rows of a list, respelled and renamed."""

import re
from collections.abc import Callable
from itertools import combinations
from random import Random

from sheetlake.augment.query import Query
from sheetlake.table.grid import Grid
from sheetlake.table.keys import cell_key, fold
from sheetlake.table.values import parse_number

from .corpus import Source
from .cut import Cut, keys_of, name_column
from .generated import respelling
from .generated.columns import DETAILS, GROUPS, MEASURES, PERIODS

_SPELLINGS: list[Callable[[str], str]] = [str, str, str, str.upper, fold, lambda text: re.sub("[.,']", "", text)]
_VAGUE_HEADERS = ["Value", "Value", "Result", "Column 2", "Data", "New", ""]
_SLIPS: list[respelling.Respelling] = [
    *[respelling.typo] * 3, *[respelling.reordered, respelling.other_legal_form, respelling.unpadded] * 2,
    respelling.shortened,
]  # fmt: skip


def _key_columns(source: Source, rng: Random) -> list[int]:
    """One column that tells the rows apart, or two that do so together."""
    columns = {
        number: [cell_key(text) for text in cells]
        for number, cells in enumerate(list(zip(*source.rows, strict=True))[:8])
        if number != source.held_column and not any(isinstance(parse_number(text), float) for text in cells[:20])
    }
    for size in (1, 2):
        choices = [
            list(chosen)
            for chosen in combinations(columns, size)
            if len(set(zip(*(columns[number] for number in chosen), strict=True))) >= 0.95 * len(source.rows)
        ]
        if choices:
            return choices[0] if rng.random() < 0.8 else rng.choice(choices)
    return []


def _renamed(source: Source, column: int, rng: Random) -> str:
    return respelling.renamed(source.headers[column], source.synonyms[column] if source.synonyms else [], rng)


def _speller(rng: Random, slip: respelling.Respelling | None) -> Callable[[str], str]:
    """One way of typing the keys of a whole sheet, which for some sheets includes slips. `slip` is in every key."""
    style = rng.choice(_SPELLINGS)
    slips, share = rng.sample(_SLIPS, rng.choice([0, 0, 0, 0, 1, 1, 2, 4])), rng.choice([0.3, 0.6, 1, 1])
    if slip:
        slips, share = [slip], 1

    def spell(text: str) -> str:
        slipped = [own for each in slips if (own := each(text, rng)) != text]
        return style(rng.choice(slipped) if slipped and rng.random() < share else text)

    return spell


def _user_sheet(
    source: Source,
    rng: Random,
    rows: list[int],
    keys: list[int],
    others: list[int],
    slip: respelling.Respelling | None = None,
) -> Grid:
    """Some rows and columns as a user would have them: respelled, renamed, and beside columns of their own."""
    spell, rename = _speller(rng, slip), rng.random() < 0.3
    headers = [_renamed(source, column, rng) if rename else source.headers[column] for column in keys]
    headers += [source.headers[column] for column in others]
    cells = [[*(spell(source.rows[row][c]) for c in keys), *(source.rows[row][c] for c in others)] for row in rows]
    for kind in rng.sample(GROUPS + PERIODS + DETAILS + MEASURES, rng.choice([0, 0, 0, 1, 2, 3, 4])):
        headers.append(rng.choice(kind.names.split("|")))
        for row, text in zip(cells, kind.make(rng, len(cells)), strict=True):
            row.append(text)
    return Grid.of(rng.choice(["", "", "", "Book1", "orders", "to check", source.caption]), headers, cells)


def lookup(
    source: Source,
    rng: Random,
    unaided: bool = False,
    slip: respelling.Respelling | None = None,
    renaming: float = 0.25,
) -> Cut | None:
    """An unaided look-up has no example values, so only its header can justify an answer."""
    keys = _key_columns(source, rng)
    rest = [column for column in range(len(source.headers)) if column not in keys]
    if not keys or not rest:
        return None
    target = source.held_column if source.held_column in rest and rng.random() < 0.3 else rng.choice(rest)
    assert target is not None
    usable = [number for number, row in enumerate(source.rows) if all(row[c].strip() for c in [*keys, target])]
    if len(usable) < 3:
        return None
    examples = 0 if unaided else min(rng.choice([0, 1, 1, 2, 2, 3, 3, 6]), len(usable) - 1)
    rows = rng.sample(usable, min(len(usable), examples + rng.choice([1, 1, 2, 3, 4, 6, 12, 12])))
    held = [row for row in source.held_rows if row in usable and row not in rows]
    rows += held[: rng.choice([0, 0, 1, 3])]
    if rng.random() < 0.15:
        rows += rng.choices(rows, k=rng.randint(1, 8))
    if rng.random() < 0.3:
        rng.shuffle(rows)
    others = rng.sample([column for column in rest if column != target], min(len(rest) - 1, rng.choice([0, 0, 1, 2])))
    keys = keys[:1] if rng.random() < 0.04 else keys
    sheet = _user_sheet(source, rng, rows, keys, others, slip)
    if unaided and others and rng.random() < 0.5:
        for row in sheet.rows:  # An order's Qty is not the stock's Qty, though they share a header.
            row[len(keys)] = rng.choice([rng.choice(source.rows)[others[0]], str(rng.randint(1, 20))])
    vague = examples and rng.random() < (0.6 if slip else 0.35)
    header = _renamed(source, target, rng) if rng.random() < renaming else source.headers[target]
    answers = [source.rows[row][target] for row in rows]
    cells = [
        [*row, answer if n < examples else ""] for n, (row, answer) in enumerate(zip(sheet.rows, answers, strict=True))
    ]
    sheet = Grid.of(sheet.caption, [*sheet.headers, rng.choice(_VAGUE_HEADERS) if vague else header], cells)
    query = Query("cells", sheet, len(sheet.headers) - 1, list(range(examples, len(rows))))
    meant = keys_of([source.rows[row][column] for row in rows[examples:] for column in keys])
    return Cut(query, [keys_of([answer]) for answer in answers[examples:]], source, rng.random() < 0.08, meant)


def other_rows(source: Source, rng: Random) -> Cut | None:
    """A list that lacks some rows of its source, often all of one region or kind."""
    key = name_column(source.rows)
    if key is None:
        return None
    others = rng.sample(
        [c for c in range(len(source.headers)) if c != key], min(len(source.headers) - 1, rng.randint(0, 3))
    )
    rows = list(range(len(source.rows)))
    if others:
        chosen = rng.choice(source.rows)[others[0]]
        alike = [row for row in rows if source.rows[row][others[0]] == chosen]
        rows = alike if len(alike) > 2 else rows
    kept = rng.randint(2, min(8, len(rows) - 1))
    shown = rows[:kept] if rng.random() < 0.5 else rng.sample(rows, kept)
    gold = keys_of([source.rows[row][key] for row in rows if row not in shown])
    return Cut(Query("rows", _user_sheet(source, rng, shown, [key], others), 0), [gold], source, False)


def other_headers(source: Source, rng: Random) -> Cut | None:
    key = name_column(source.rows)
    rest = [column for column in range(len(source.headers)) if column != key]
    if key is None or len(rest) < 2:
        return None
    others = rng.sample(rest, rng.randint(0, min(2, len(rest) - 1)))
    rows = rng.sample(range(len(source.rows)), min(len(source.rows), rng.choice([3, 5, 12, 40])))
    gold = keys_of([source.headers[column] for column in rest if column not in others])
    return Cut(Query("headers", _user_sheet(source, rng, rows, [key], others), 0), [gold], source, False)
