"""Which tables hold which terms. A posting is one number: a term's hash in its high bits, and a table in the rest."""

from collections.abc import Sequence

import numpy as np

from ..table.arrays import expand_ranges, member

# Terms that differ only in their salt must differ in the high bits too.
_MIX = np.uint64(0x9E3779B97F4A7C15)
# Reading a longer list costs more than looking some tables up in it.
_SHORT_LIST, _MOST_LOOKED_UP = 2_000, 1_000


class Postings:
    """Sorted, so that a term's tables lie together and in order."""

    def __init__(self, entries: np.ndarray, tables: int) -> None:
        self.entries, self.tables = entries, tables
        self._low = np.uint64((1 << tables.bit_length()) - 1)

    @classmethod
    def build(cls, terms: np.ndarray, sizes: np.ndarray) -> "Postings":
        """`terms` are those of each table in turn. They become the postings, since they may fill much of the memory."""
        postings = cls(terms, len(sizes))
        terms *= _MIX
        terms &= ~postings._low
        terms |= np.arange(len(sizes), dtype=np.uint32).repeat(sizes)
        terms.sort()
        return postings

    def spans(self, terms: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each term's list starts, and its length."""
        mixed = terms * _MIX
        starts = self.entries.searchsorted(mixed & ~self._low)
        return starts, self.entries.searchsorted(mixed | self._low) - starts

    def read(self, starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        return (self.entries.take(expand_ranges(starts, lengths)) & self._low).view(np.int64)

    def holds(self, start: int, length: int, tables: np.ndarray) -> np.ndarray:
        """Whether each of the tables is in one list."""
        listed = self.entries[start : start + length]
        return member((listed[0] & ~self._low) | tables.view(np.uint64), listed)


class Lists:
    """The lists of some terms, through several segments. A slot numbers a table through all of those."""

    def __init__(self, segments: Sequence[Postings], terms: np.ndarray) -> None:
        self._spans, self._slots = [], 0
        self.lengths = np.zeros(len(terms), np.int64)
        for postings in segments:
            if postings.tables:
                starts, lengths = postings.spans(terms)
                self._spans.append((postings, self._slots, starts, lengths))
                self.lengths += lengths
                self._slots += postings.tables

    def read(self, most: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Up to `most` slots of each list, and for each of them the number of its term."""
        slots, numbers = [most[:0]], [most[:0]]
        for postings, first, starts, lengths in self._spans:
            taken = np.minimum(lengths, most)
            slots.append(postings.read(starts, taken) + first)
            numbers.append(np.arange(len(most)).repeat(taken))
            most = most - taken
        return np.concatenate(slots), np.concatenate(numbers)

    def holds(self, number: int, slots: np.ndarray) -> np.ndarray:
        """Whether each of these sorted slots is in the list of one term."""
        held = np.zeros(len(slots), bool)
        for postings, first, starts, lengths in self._spans:
            if length := lengths.item(number):
                own = slice(*slots.searchsorted((first, first + postings.tables)))
                held[own] = postings.holds(starts.item(number), length, slots[own] - first)
        return held

    def count(self, slots: np.ndarray) -> np.ndarray:
        """How many of these sorted slots each list has. Where both are long, that is judged from a sample."""
        if not len(slots):
            return np.zeros(len(self.lengths))
        is_long, is_among = self.lengths > _SHORT_LIST, np.zeros(self._slots, bool)
        is_among[slots] = True
        listed, numbers = self.read(self.lengths * ~is_long)
        counts = np.bincount(numbers[is_among[listed]], minlength=len(is_long)).astype(float)
        sample = slots[:: -(-len(slots) // _MOST_LOOKED_UP)]
        for number in np.flatnonzero(is_long).tolist():
            share = np.count_nonzero(self.holds(number, sample)) / len(sample)
            counts[number] = min(share * len(slots), self.lengths.item(number))
        return counts
