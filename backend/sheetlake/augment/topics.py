"""How alike the subject of each retrieved table is to the sheet's, by caption and headers."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..table.grid import Grid
from ..table.keys import words
from .retrieve import Hit

TOPIC_FEATURES = (
    "caption_meaning", "headers_meaning", "caption_covered", "same_title", "title_shared", "same_section",
    "same_layout", "both_dated", "years_near",
)  # fmt: skip
_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_SECTION = re.compile(r" --? ")


class _Caption(NamedTuple):
    """A title may be followed by sections. Their words leave out numbers, so that editions compare as equal."""

    words: frozenset[str]
    title: frozenset[str]
    section: frozenset[str]
    sections: int
    year: int


@lru_cache(maxsize=1 << 14)
def _caption(text: str) -> _Caption:
    parts = [frozenset(word for word in words(part) if not word.isdigit()) for part in _SECTION.split(text)]
    section, year = parts[-1] if len(parts) > 1 else frozenset(), _YEAR.search(text)
    return _Caption(frozenset(words(text)), parts[0], section, len(parts), int(year[0]) if year else 0)


def topic_texts(sheet: Grid, hits: Sequence[Hit]) -> list[str]:
    grids = [sheet, *(hit.table for hit in hits)]
    return [text for grid in grids for text in (grid.caption, " ".join(grid.headers[:24]))]


def topic_features(sheet: Grid, hits: Sequence[Hit], vectors: np.ndarray) -> np.ndarray:
    """A row for each hit. `vectors` are those of the `topic_texts`."""
    ours, rows = _caption(sheet.caption), []
    for hit in hits:
        theirs = _caption(hit.table.caption)
        dated = bool(ours.year and theirs.year)
        rows.append((
            len(ours.words & theirs.words) / max(len(theirs.words), 1),
            bool(ours.title) and ours.title == theirs.title,
            len(ours.title & theirs.title) / max(len(ours.title | theirs.title), 1),
            len(ours.section & theirs.section) / max(len(ours.section | theirs.section), 1),
            ours.sections == theirs.sections,
            dated,
            dated / (1 + abs(ours.year - theirs.year) / 2),
        ))  # fmt: skip
    return np.column_stack([vectors[2::2] @ vectors[0], vectors[3::2] @ vectors[1], np.reshape(rows, (len(hits), 7))])
