"""Link cells to the entities of the starter lake."""

from collections.abc import Mapping

import numpy as np

from ..table.arrays import member
from ..table.grid import Grid

# The starter table and column that list each kind of entity. A cell of several kinds takes the first.
ENTITY_KINDS = (
    "countries/Country",
    "countries/ISO name",
    "us-states/State",
    "languages/Language",
    "elements/Element",
    "currencies/Currency",
    "subdivisions/Subdivision",
    "airports/Airport",
    "airports/City",
    "currencies/Currency code",
    "countries/ISO alpha-3 code",
    "us-states/Abbreviation",
    "countries/ISO code",
)


class Knowledge:
    def __init__(self, tables: Mapping[str, Grid]) -> None:
        """With no tables, nothing is linked. KDF is trained for that too."""
        kinds: dict[int, int] = {}
        for number, kind in reversed(list(enumerate(ENTITY_KINDS, 1))):
            name, header = kind.split("/")
            if table := tables.get(name):
                kinds |= dict.fromkeys(table.keys[:, table.headers.index(header)].tolist(), number)
        kinds[0] = 0
        self._keys = np.array(sorted(kinds), np.uint64)
        self._kinds = np.array([kinds[key] for key in sorted(kinds)], np.int64)

    def link(self, keys: np.ndarray) -> np.ndarray:
        """For each cell, its place in ENTITY_KINDS counted from 1, or 0."""
        return self._kinds.take(self._keys.searchsorted(keys), mode="clip") * member(keys, self._keys)
