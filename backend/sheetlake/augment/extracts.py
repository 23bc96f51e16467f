"""Mentions put together from parts of other cells in the row: a first name, a domain, the year in an order number."""

import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from ..table.grid import spread
from ..table.keys import cell_key
from .mentions import SheetMentions
from .query import Query

FEATURES = ("extracted", "extract_accuracy", "extract_tested", "extract_variety", "extract_parts", "extract_length")
_SEARCHED_ROWS, _MOST_COLUMNS, _MOST_PARTS, _LONGEST, _LEAST_TESTED = 6, 12, 3, 80, 3
_TOKEN = re.compile(r"[^\W\d_]+|\d+")


def _item(split: Callable[[str], list[str]], place: int, text: str) -> str:
    items = split(text)
    return items[place] if -len(items) <= place < len(items) else ""


def _beside(mark: str, side: int, text: str) -> str:
    return text.partition(mark)[side].strip(" )") if mark in text else ""


def _slicers() -> Iterator[tuple[str, Callable[[str], str]]]:
    """The likeliest first: where two fit every example, the earlier one is taken."""
    places = {0: "first", -1: "last", 1: "second", 2: "third"}
    yield "{}", str
    for place, name in places.items():
        yield f"the {name} word of {{}}", partial(_item, str.split, place)
    for mark in ",@(-/:._":
        yield f'{{}} before "{mark}"', partial(_beside, mark, 0)
        yield f'{{}} after "{mark}"', partial(_beside, mark, 2)
    for place, name in places.items():
        yield f"the {name} part of {{}}", partial(_item, _TOKEN.findall, place)
    yield "the initials of {}", lambda text: "".join(word[0] for word in text.split())
    for size in (4, 3, 2, 1):
        characters = f"{size} characters" if size > 1 else "character"
        yield f"the first {characters} of {{}}", itemgetter(slice(size))
        yield f"the last {characters} of {{}}", itemgetter(slice(-size, None))


_SLICERS = list(_slicers())
_CASES: dict[str, Callable[[str], str]] = {"": str, " in capitals": str.upper, " in lower case": str.lower}


class _Part(NamedTuple):
    column: int
    name: str
    cut: Callable[[str], str]
    case: str

    def of(self, row: list[str]) -> str:
        return _CASES[self.case](self.cut(row[self.column].strip()))


Recipe = tuple[_Part | str, ...]


def extracts(query: Query) -> Iterator[SheetMentions]:
    rows, column = query.sheet.rows, query.column
    searched = [rows[row] for row in spread(query.examples.tolist(), _SEARCHED_ROWS)]
    wanted = [row[column].strip() for row in searched]
    if len(set(wanted)) < 2 or max(map(len, wanted)) > _LONGEST:
        return
    pieces = dict(_fitting(query, searched, wanted))
    if not (recipe := _recipe(pieces, wanted)):
        return
    parts = [part for part in recipe if isinstance(part, _Part)]
    made = [(_make(recipe, rows[row]), rows[row][column].strip()) for row in query.examples.tolist()]
    right = [text for text, own in made if text == own]
    # Only rows that look like the examples: "Cher" has no surname, and "Ann van Dyke" another than its last word.
    forms = {_form(parts, rows[row]) for row in query.examples.tolist()}
    found = {gap: text for gap, row in enumerate(query.gaps) if (text := _make(recipe, rows[row]))}
    features = {
        "extracted": 1,
        "extract_accuracy": len(right) / len(made),
        "extract_tested": np.log1p(min(len(made), 30)) / 2,
        "extract_variety": np.log1p(min(len(set(right)), 30)) / 2,
        "extract_parts": len(parts) / 2,
        "extract_length": np.log1p(sum(len(part.of(searched[0])) for part in parts)) / 2,
    }
    spelled = (f'"{p}"' if isinstance(p, str) else p.name.format(query.name(p.column)) + p.case for p in recipe)
    reason = f"{query.name(column)} = {' + '.join(spelled)} in {len(right)} of {len(made)} rows"
    for familiar in (True, False):
        gaps = [gap for gap in found if (_form(parts, rows[query.gaps[gap]]) in forms) == familiar]
        texts = [found[gap] for gap in gaps]
        yield SheetMentions(
            np.array(gaps, int), np.array(list(map(cell_key, texts)), np.uint64), np.full(len(gaps), 3.0), features,
            texts, [reason] * len(gaps), is_proven=familiar and len(right) == len(made) >= _LEAST_TESTED,
        )  # fmt: skip


def _fitting(query: Query, rows: list[list[str]], wanted: list[str]) -> Iterator[tuple[_Part, list[str]]]:
    """The parts that occur in every example's value, and are not the same in all."""
    folded = [text.casefold() for text in wanted]
    for column in query.other_columns[:_MOST_COLUMNS]:
        cells = [row[column].strip() for row in rows]
        for name, cut in _SLICERS:
            if all((own := cut(cell)) and own.casefold() in text for cell, text in zip(cells, folded, strict=True)):
                for case in _CASES:
                    texts = [(part := _Part(column, name, cut, case)).of(row) for row in rows]
                    if len(set(texts)) > 1:
                        yield part, texts


def _recipe(pieces: dict[_Part, list[str]], wanted: list[str]) -> Recipe | None:
    """The fewest parts that, with fixed text between them, spell every example."""

    @cache
    def rest(left: tuple[str, ...], parts: int) -> Recipe | None:
        if not any(left):
            return ()
        for part, texts in pieces.items() if parts else ():
            if all(map(str.startswith, left, texts)):
                after = rest(tuple(map(str.removeprefix, left, texts)), parts - 1)
                if after is not None:
                    return part, *after
        first = {text[:1] for text in left}
        if len(first) > 1 or (after := rest(tuple(text[1:] for text in left), parts)) is None:
            return None
        joins = after and isinstance(after[0], str)
        return (f"{first.pop()}{after[0]}", *after[1:]) if joins else (first.pop(), *after)

    return next(filter(None, (rest(tuple(wanted), parts) for parts in range(1, _MOST_PARTS + 1) if pieces)), None)


def _make(recipe: Recipe, row: list[str]) -> str:
    texts = [part if isinstance(part, str) else part.of(row) for part in recipe]
    return "".join(texts) if all(texts) else ""


def _form(parts: list[_Part], row: list[str]) -> tuple[int, ...]:
    """How many words the cells have that are cut by position."""
    return tuple(len(row[part.column].split()) for part in parts if part.name.startswith("the "))
