"""Choose the key by which a column of a joined table is looked up."""

from typing import NamedTuple

import numpy as np

from ..table.arrays import count_distinct
from ..table.grid import Grid
from ..table.keys import pair_keys
from .join import Link

# A table may repeat a few keys by mistake. More than this share means that the key needs another column.
_STRAY_CONFLICTS = 0.1


class Key(NamedTuple):
    """How well some columns decide a target. `conflicts` is the further values for each of the `distinct` keys.

    `repeats` counts the rows that say what another has said.
    """

    links: list[Link]
    distinct: int
    conflicts: float
    repeats: int

    @classmethod
    def of(cls, table: Grid, links: list[Link], target: int) -> "Key":
        keys = table.keys[:, links[0].theirs]
        for link in links[1:]:
            keys = pair_keys(keys, table.keys[:, link.theirs])
        distinct = pairs = count_distinct(keys)
        if distinct < len(keys):
            pairs = count_distinct(pair_keys(keys, table.keys[:, target]))
        return cls(links, distinct, (pairs - distinct) / distinct, len(keys) - pairs)


def choose_key(table: Grid, anchor: Link, links: list[Link], target: int) -> Key:
    """Add columns to the anchor until they decide the target."""
    best = Key.of(table, [anchor], target)
    for link in links:
        if best.conflicts > (0 if link.agreement >= 0.8 else _STRAY_CONFLICTS):
            wider = Key.of(table, [*best.links, link], target)
            best = wider if wider.conflicts < best.conflicts else best
    return best


def link_columns(links: list[list[Link]]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Lists of unequal lengths as three padded arrays: our columns, theirs, and whether there is a link."""
    most = max(map(len, links))
    padded = [[*((link.ours, link.theirs, 1) for link in own), *[(0, 0, 0)] * (most - len(own))] for own in links]
    ours, theirs, is_link = np.array(padded, int).reshape(len(links), most, 3).transpose(2, 0, 1)
    return ours, theirs, is_link > 0
