"""The searchable view of the store: a saved segment, and a small one for what came after it."""

from collections.abc import Collection

import numpy as np

from ..table.arrays import member
from .postings import Lists
from .segment import Segment

# No more of a group's postings are read, so that the time of a query hardly depends on the size of the lake.
MOST_POSTINGS = 5_000


class Index:
    """Tables are numbered by their place in `table_ids`, which may leave out tables that the segments still have.

    Ties are settled by place. So answers depend on that order alone, and not on when each table was stored.
    """

    def __init__(self, saved: Segment, recent: Segment, table_ids: np.ndarray) -> None:
        self.table_ids, self._segments, self._split = table_ids, (saved, recent), len(saved.table_ids)
        self._held = np.concatenate([saved.table_ids, recent.table_ids])
        # For each place its slot, and for each slot its place, or -1.
        self.slots, self.places = self._held.searchsorted(table_ids), np.full(len(self._held), -1, np.int32)
        self.places[self.slots] = np.arange(len(table_ids))
        self._removed = np.flatnonzero(self.places < 0)
        self.sizes = np.concatenate([saved.sizes, recent.sizes])[self.slots]

    def places_of(self, table_ids: Collection[int]) -> np.ndarray:
        """Sorted, and without the tables that the index lacks."""
        ids = np.fromiter(table_ids, np.int64)
        places = self.places[self._held.searchsorted(ids[member(ids, self._held)])]
        return np.sort(places[places >= 0])

    def lists(self, terms: np.ndarray) -> Lists:
        return Lists([segment.postings for segment in self._segments], terms)

    def frequency(self, lists: Lists) -> np.ndarray:
        """For each term, how many tables hold it."""
        return lists.lengths - lists.count(self._removed)

    def holders(self, lists: Lists, places: np.ndarray) -> np.ndarray:
        """For each term, how many of these tables hold it."""
        return lists.count(np.sort(self.slots[places]))

    def having_all(self, terms: np.ndarray) -> np.ndarray:
        """The places of the tables that hold every term. If even the rarest is very common, of only some."""
        if not len(terms):
            return self.places[:0]
        lists = self.lists(terms)
        rarest, *others = lists.lengths.argsort().tolist()
        slots, _ = lists.read(MOST_POSTINGS * (np.arange(len(terms)) == rarest))
        for number in others:
            if len(slots):
                slots = slots[lists.holds(number, slots)]
        places = self.places[slots]
        return np.sort(places[places >= 0])

    def part_vectors(self, place: int) -> np.ndarray:
        (saved, recent), slot = self._segments, int(self.slots[place])
        return saved.vectors.of(slot) if slot < self._split else recent.vectors.of(slot - self._split)

    def nearest(self, vector: np.ndarray, count: int) -> np.ndarray:
        saved, recent = (segment.vectors.nearest(vector, count) for segment in self._segments)
        places = self.places[np.concatenate([saved, recent + self._split])]
        return places[places >= 0]

    def similarity(self, vector: np.ndarray, places: np.ndarray) -> np.ndarray:
        (saved, recent), slots = self._segments, self.slots[places]
        cosines, is_saved = np.empty(len(places), np.float32), slots < self._split
        cosines[is_saved] = saved.vectors.similarity(vector, slots[is_saved])
        cosines[~is_saved] = recent.vectors.similarity(vector, slots[~is_saved] - self._split)
        return cosines
