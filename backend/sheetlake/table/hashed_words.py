"""Hash the words of a long text, and find equal or nearly equal ones, without a Python object for each."""

from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from .arrays import distinct_places, expand_ranges

_BASE = 0xD1342543DE82EF95
_MOST_SIEVE_BITS = 22


class HashedWords:
    """The words of a text that spaces and line breaks part. Word `n` is `text[starts[n] : stops[n]]`."""

    def __init__(self, text: str) -> None:
        self.codes = np.frombuffer(f"{text}\n".encode("utf-32-le", "surrogatepass"), np.uint32)
        self.in_word = (self.codes != ord(" ")) & (self.codes != ord("\n"))
        edges = self.in_word.copy()
        edges[1:] ^= self.in_word[:-1]
        self.starts, self.stops = edges.nonzero()[0].reshape(-1, 2).T.copy()
        self.sizes = self.stops - self.starts
        # A polynomial hash: that of any run of characters is the difference of two sums, scaled to its start.
        # Codes count from 1, or a NUL would add nothing.
        count = len(self.codes)
        self._powers, self._sums = np.full(count, _BASE, np.uint64).cumprod(), np.zeros(count + 1, np.uint64)
        np.cumsum((self.codes + np.uint32(1)) * self._powers, out=self._sums[1:])
        self._unit = np.uint64(pow(_BASE, -count, 1 << 64))

    def hashes(self) -> np.ndarray:
        """Mixed, so that a sum of them stands for the words and not for their letters."""
        hashes = self._runs(self.starts, self.stops)
        return (hashes ^ hashes >> np.uint64(32)) * np.uint64(_BASE)

    def ends(self, words: np.ndarray, sizes: np.ndarray) -> np.ndarray:
        """Two hashes for each word, of which a word of this size that is one edit away shares at least one."""
        # A swap cannot reach both ends.
        starts, stops, half = self.starts[words], self.stops[words], (sizes - 1) >> 1
        salts = sizes.astype(np.uint64) * np.uint64(_BASE >> 1)
        return np.array([self._runs(starts, starts + half) + salts, self._runs(stops - half, stops) - salts])

    def deletions(self) -> tuple[np.ndarray, np.ndarray]:
        """The hashes of each word as it is and without each of its letters, and which word each is of."""
        words, places = np.arange(len(self.sizes)), self.in_word.nonzero()[0]
        owners = words.repeat(self.sizes)
        before = self._runs(self.starts[owners], places)
        after = (self._sums[self.stops][owners] - self._sums[places + 1]) * self._scales(self.starts + 1)[owners]
        return np.concatenate([self._runs(self.starts, self.stops), before + after]), np.concatenate([words, owners])

    def _runs(self, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
        return (self._sums[stops] - self._sums[starts]) * self._scales(starts)

    def _scales(self, starts: np.ndarray) -> np.ndarray:
        return self._powers[~starts] * self._unit


def sift(held: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Whether each held hash may be wanted. It is wrong about few, and needs no sorting."""
    bits = min(wanted.size.bit_length() + 8, _MOST_SIEVE_BITS)
    shift, sieve = held.dtype.type(8 * held.itemsize - bits), np.zeros(1 << bits, bool)
    sieve[(wanted >> shift).astype(np.intp)] = True
    return sieve[(held >> shift).astype(np.intp)]


def equal_pairs(wanted: np.ndarray, held: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places of every wanted hash and held hash that are equal."""
    places = sift(held, wanted).nonzero()[0]
    places = places[held[places].argsort()]
    ordered, asked = held[places], sift(wanted, held[places]).nonzero()[0]
    starts = ordered.searchsorted(wanted[asked])
    counts = ordered.searchsorted(wanted[asked], "right") - starts
    return asked.repeat(counts), places[expand_ranges(starts, counts)]


def near_pairs(typed: Sequence[str], held: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """The places of every typed word and held word that are one edit apart. Deleting a letter makes them equal."""
    (ours, our_words), (theirs, their_words) = (HashedWords(" ".join(own)).deletions() for own in (typed, held))
    left, right = equal_pairs(ours, theirs)
    left, right = our_words[left], their_words[right]
    once = distinct_places(left * len(held) + right)
    left, right = left[once], right[once]
    pairs = [typed[n] for n in left.tolist()], [held[n] for n in right.tolist()]
    is_near = cpdist(*pairs, scorer=OSA.distance, score_cutoff=1) == 1
    return left[is_near], right[is_near]
