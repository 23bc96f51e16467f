"""Mentions from other columns that hold the same things: the other team, or the closing balance of the row above."""

from collections.abc import Iterator

import numpy as np

from ..table.arrays import distinct, member
from .mentions import SheetMentions
from .query import Query

FEATURES = ("borrowed", "borrow_overlap", "shift_accuracy", "shift_tested", "borrow_nearness")
_SHIFTS = {-1: "the row above", 0: "the same row", 1: "the row below"}
_LEAST_OVERLAP, _LEAST_TESTED, _NEARBY_ROWS, _MOST_COLUMNS = 0.15, 3, 8, 2
_BEYOND = np.zeros(_NEARBY_ROWS, np.uint64)


def borrowed(query: Query) -> Iterator[SheetMentions]:
    sheet, values = query.sheet, query.sheet.keys[query.examples, query.column]
    if len(values := distinct(values)) < 2:
        return
    shares = {c: np.count_nonzero(member(values, np.sort(sheet.keys[:, c]))) / len(values) for c in query.other_columns}
    for column in sorted(shares, key=lambda c: -shares[c])[:_MOST_COLUMNS]:
        if shares[column] >= _LEAST_OVERLAP:
            guessing = query.may_guess and query.is_worded[column]
            for shift in range(-_NEARBY_ROWS, _NEARBY_ROWS + 1) if guessing else _SHIFTS:
                yield from _shifted(query, column, shift, shares[column], guessing)


def _shifted(query: Query, column: int, shift: int, overlap: float, guessing: bool) -> Iterator[SheetMentions]:
    sheet, gaps = query.sheet, np.array(query.gaps)
    theirs = np.concatenate([_BEYOND, sheet.keys[:, column], _BEYOND])[_NEARBY_ROWS + shift :]
    tested = query.examples[theirs[query.examples] != 0] if shift in _SHIFTS else gaps[:0]
    right = tested[theirs[tested] == sheet.keys[tested, query.column]]
    accuracy, found = len(right) / max(len(tested), 1), np.flatnonzero(theirs[gaps])
    if not len(found) or not (guessing or accuracy >= 0.5):
        return
    reason = f"Also in the column {query.name(column)}"
    if accuracy >= 0.5:
        rule = f"{query.name(query.column)} = {query.name(column)} of {_SHIFTS[shift]}"
        reason = f"{rule} in {len(right)} of {len(tested)} rows"
    features = {
        "borrowed": 1,
        "borrow_overlap": overlap,
        "shift_accuracy": accuracy,
        "shift_tested": np.log1p(min(len(tested), 30)) / 2,
        "borrow_nearness": 1 / (1 + abs(shift)),
    }
    yield SheetMentions(
        found, theirs[gaps[found]], np.full(len(found), 0.1 * overlap + 3 * accuracy**2), features,
        [sheet.rows[row + shift][column] for row in gaps[found].tolist()], [reason] * len(found),
        is_proven=accuracy == 1 and len(set(theirs[right].tolist())) >= _LEAST_TESTED,
    )  # fmt: skip
