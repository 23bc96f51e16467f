"""The rows of a table that match the rows of some gaps: by equal keys, by sure loose ones, and by doubtful ones."""

import re

import numpy as np

from ..table.arrays import member
from ..table.names import NOTHING
from .align import Aligned
from .join import Join, Lookup, Matches

_DECIMAL = re.compile(r"\d+\.\d+")


def find_matches(aligned: Aligned, join: Join, lookup: Lookup, gaps: np.ndarray) -> tuple[Matches, np.ndarray]:
    """Also returns the Way that each match was made."""
    matches = _as_spelled(join, gaps, lookup.find(join.sheet, gaps))
    ways = np.zeros(len(matches.rows), np.uint8)
    if aligned.ways is None:
        return matches, ways
    for link in lookup.key:
        ways |= aligned.ways[gaps[matches.asked], link.ours]
    ours, theirs, _ = join.anchor
    doubtful = aligned.doubtful.get((ours, theirs), NOTHING)
    rows, their_rows, their_ways = doubtful.take(member(doubtful.asked, gaps))
    near = lookup.find(join.sheet, rows, join.table.keys[their_rows, theirs])
    asked = gaps.searchsorted(rows[near.asked])
    both = map(np.append, matches, (asked, near.rows, np.bincount(asked)[asked]))
    return Matches(*both), np.append(ways, their_ways[near.asked])


def _as_spelled(join: Join, gaps: np.ndarray, matches: Matches) -> Matches:
    """As numbers 5.1 and 5.10 are equal, but as keys they are codes. Only a lost zero is forgiven."""
    ours, theirs, _ = join.anchor
    if not any(_DECIMAL.fullmatch(text) for text in join.sheet.sample(ours, 20)):
        return matches
    typed = [join.sheet.rows[row][ours].strip() for row in gaps[matches.asked].tolist()]
    held = [join.table.rows[row][theirs].strip() for row in matches.rows.tolist()]
    same = np.array([a == b or not _DECIMAL.fullmatch(a) for a, b in zip(typed, held, strict=True)], bool)
    lost_zero = np.array([not text.endswith("0") for text in typed], bool)
    kept = same | (lost_zero & ~np.isin(matches.asked, matches.asked[same]))
    dropped = np.bincount(matches.asked, ~kept).astype(int)[matches.asked]
    return Matches(matches.asked[kept], matches.rows[kept], (matches.choices - dropped)[kept])
