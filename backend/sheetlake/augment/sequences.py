"""Mentions that continue a sequence: numbers, dates, months, weekdays, or numbers inside text."""

import datetime as dt
import re
from collections.abc import Iterator

import numpy as np

from ..table.grid import spread
from ..table.keys import cell_key
from ..table.values import parse_date, parse_number
from .mentions import SheetMentions
from .query import Query

FEATURES = ("in_sequence", "sequence_accuracy", "sequence_tested", "between", "steps_away")
_NUMBERS = re.compile(r"([0-9]{1,15})")
_MONTHS = "January February March April May June July August September October November December".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_CYCLES = [[name[:length] for name in names] for names in (_MONTHS, _DAYS) for length in (None, 3)]
_TESTED, _LEAST_TESTED, _NEXT_ROWS = 30, 3, 3


def extend(first: str, second: str, apart: int, ahead: int) -> str | None:
    """The value `ahead` rows after `first`, given that `second` stands `apart` rows after it."""

    def step(start: int, end: int) -> int | None:
        return None if (end - start) % apart else start + (end - start) // apart * ahead

    if first == second:
        return None
    if cycle := next((names for names in _CYCLES if first in names and second in names), None):
        start = cycle.index(first)
        place = step(start, start + (cycle.index(second) - start) % len(cycle))
        return None if place is None else cycle[place % len(cycle)]
    early, late = parse_date(first), parse_date(second)
    if early and late:
        if early.day == late.day <= 28 and len(first) == 10:
            month = step(early.year * 12 + early.month - 1, late.year * 12 + late.month - 1)
            return f"{month // 12:04}-{month % 12 + 1:02}-{early.day:02}" if month and 12 <= month < 120_000 else None
        day = step(early.toordinal(), late.toordinal())
        return str(dt.date.fromordinal(day)) if day and 0 < day < 3_000_000 and len(first) == 10 else None
    ours, theirs = _NUMBERS.split(first), _NUMBERS.split(second)
    if ours[::2] != theirs[::2] or (len(ours) > 3 and parse_number(first) is not None):
        return None
    for place in range(1, len(ours), 2):
        number = step(int(ours[place]), int(theirs[place]))
        if number is None or number < 0:
            return None
        ours[place] = str(number).zfill(len(ours[place]) if "0" in (ours[place][0], theirs[place][0]) else 0)
    return "".join(ours)


def sequences(query: Query) -> Iterator[SheetMentions]:
    known = query.examples
    if len(known) < 2:
        return

    def predict(first: int, second: int, row: int) -> str | None:
        texts = (query.sheet.rows[own][query.column].strip() for own in (first, second))
        return extend(next(texts), next(texts), int(second - first), int(row - first))

    triples = [known[start : start + 3] for start in spread(range(len(known) - 2), _TESTED)]
    right = sum(predict(*triple) == query.sheet.rows[triple[2]][query.column].strip() for triple in triples)
    accuracy = right / len(triples) if triples else 0.5
    if accuracy < 0.3:
        return
    wanted = query.gaps or list(range(known[-1] + 1, known[-1] + 1 + _NEXT_ROWS))
    # A gap between two known rows is checked by both. One past the end is only a guess.
    for between in (True, False):
        found = []
        for number, (row, after) in enumerate(zip(wanted, known.searchsorted(wanted).tolist(), strict=True)):
            first, second = known[min(max(after - 1, 0), len(known) - 2) :][:2]
            if (first < row < second) == between and (text := predict(first, second, row)):
                neighbours = ", ".join(query.sheet.rows[own][query.column] for own in (first, second))
                steps = min(abs(row - first), abs(row - second))
                found.append((number if query.gaps else 0, text, f"Follows the sequence {neighbours}", steps))
        if found:
            gaps, texts, reasons, distances = zip(*found, strict=True)
            features = {
                "in_sequence": 1,
                "sequence_accuracy": accuracy,
                "sequence_tested": np.log1p(len(triples)) / 2,
                "between": between,
                "steps_away": np.log(np.minimum(distances, 12)),
            }
            yield SheetMentions(
                np.array(gaps), np.array(list(map(cell_key, texts)), np.uint64), 3 * accuracy / np.array(distances),
                features, texts, reasons, is_proven=between and right == len(triples) >= _LEAST_TESTED,
            )  # fmt: skip
