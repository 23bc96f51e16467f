"""Mentions that continue a sequence, or that lie between the gap's neighbours."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ..table.grid import spread
from ..table.keys import cell_key
from ..table.series import NUMBERS, extend
from .mentions import SheetMentions
from .query import Query

FEATURES = ("in_sequence", "sequence_accuracy", "sequence_tested", "between", "steps_away")
BLEND_FEATURES = ("blended", "blend_choices", "blend_midway", "column_sorted")
_TESTED, _LEAST_TESTED, _NEXT_ROWS, _MOST_BLENDS = 30, 3, 3, 12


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


def blends(query: Query) -> Iterator[SheetMentions]:
    """Between the running records 16-7 and 17-8 stands 16-8 or 17-7."""
    rows, column = query.sheet.rows, query.column
    for number, gap in enumerate(query.gaps if query.may_guess else []):
        above, below = (rows[row][column].strip() if 0 <= row < len(rows) else "" for row in (gap - 1, gap + 1))
        ours, theirs = NUMBERS.split(above), NUMBERS.split(below)
        if above == below or ours[::2] != theirs[::2] or len(ours) > 7 or "." in above:
            continue
        ends = [sorted(map(int, pair)) for pair in zip(ours[1::2], theirs[1::2], strict=True)]
        if np.prod([high - low + 1.0 for low, high in ends]) > _MOST_BLENDS:
            continue
        choices = list(product(*(range(low, high + 1) for low, high in ends)))
        texts = ["".join(f"{a}{b}" for a, b in zip(ours[::2], [*own, ""], strict=True)) for own in choices]
        totals = np.diff([sum(map(int, NUMBERS.findall(text))) for text in query.sheet.sample(column, _TESTED)])
        features = {
            "blended": 1,
            "blend_choices": np.log(len(choices)),
            "blend_midway": 2 * np.sum(choices, 1) == np.sum(ends),
            "column_sorted": max((totals >= 0).mean(), (totals <= 0).mean()),
        }
        yield SheetMentions(
            np.full(len(texts), number), np.array(list(map(cell_key, texts)), np.uint64),
            np.full(len(texts), 1 / len(texts)), features, texts, [f"Between {above} and {below}"] * len(texts),
        )  # fmt: skip
