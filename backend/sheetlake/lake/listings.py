"""Find the column of the lake that lists some values."""

from collections.abc import Collection

import numpy as np

from ..table.arrays import member
from .index import Index
from .store import Store
from .term_search import TermSearch
from .terms import value_terms

# Only the start of a longer table is read, so that the time does not depend on the lake's largest file.
_MOST_CELLS = 100_000


class Listings:
    """Made for one request."""

    def __init__(self, store: Store, index: Index, hidden: Collection[int]) -> None:
        self._store, self._index, self._hidden = store, index, index.places_of(hidden)

    def find(self, keys: np.ndarray) -> tuple[str, np.ndarray] | None:
        """The header of the column that holds the most of these cells, and whether it holds each."""
        terms = np.sort(value_terms(keys))
        best = TermSearch(self._index, [terms], self._hidden).best([(_most_about, 1)])
        if not len(best) or not (start := self._store.first_keys(self._index.table_ids.item(best.item()), _MOST_CELLS)):
            return None
        headers, held = start[0], np.frombuffer(start[1], np.uint64)
        places = np.flatnonzero(np.isin(held.astype(np.uint16), terms.astype(np.uint16), kind="table"))
        places = places[member(held[places], terms)]  # Comparing the low bits first is several times faster.
        found = {own: np.unique(held[places[places % len(headers) == own]]) for own in np.unique(places % len(headers))}
        if not found:
            return None
        column = max(found, key=lambda own: len(found[own]))
        return headers[column], member(keys, found[column])


def _most_about(rarity: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Of the tables that hold the most, the smallest is the most about these values: countries, not airports."""
    scores = rarity[0].astype(float)
    return np.where(scores > 0.999 * scores.max(initial=0), scores.max(initial=0) + 1 / (sizes + 1), scores)
