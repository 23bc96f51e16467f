"""Find tables by the summed rarity of the terms that they hold."""

from collections.abc import Callable, Sequence

import numpy as np

from ..table.arrays import distinct, is_new, member, places_in_runs, top
from .index import MOST_POSTINGS, Index

# Rarity is judged as if in a lake of at least this size: in a lake of three tables, no term is common.
_NOMINAL_TABLES = 50_000
# Where some lists are not read, this many times the tables that are wanted are looked up in them.
_SPARE, _LEAST_LOOKED_UP, _MOST_FALLBACK = 3, 200, 200
_MOST_UNREAD = 40
_NONE = np.zeros(0, np.int32)
# From the rarity of each group in some tables, and their sizes, to their scores.
Score = Callable[[np.ndarray, np.ndarray], np.ndarray]


class TermSearch:
    """Each group's lists are read from its rarest term on, as far as MOST_POSTINGS allows.

    The tables in those lists are the candidates. The commoner terms only add to their scores.
    `totals` is the summed rarity of all the terms of each group.
    """

    def __init__(self, index: Index, groups: Sequence[np.ndarray], hidden: np.ndarray) -> None:
        self._index, self._lists = index, index.lists(np.concatenate(groups))
        self._groups = np.arange(len(groups)).repeat([len(terms) for terms in groups])
        frequency = index.frequency(self._lists)
        self._weights = np.log1p(max(len(index.table_ids), _NOMINAL_TABLES) / (1 + frequency))
        self.totals = np.bincount(self._groups, self._weights, len(groups)).astype(np.float32)
        is_read = _affordable(frequency, self._groups)
        self._unread, self._unread_weights = self._sampled(np.flatnonzero(~is_read))
        slots, numbers = self._lists.read(self._lists.lengths * is_read)
        # Sorting each place with its term's number gathers a table's postings, with no array as long as the lake.
        postings = np.sort(index.places.take(slots).astype(np.int64) << 32 | numbers)
        postings = postings[postings.searchsorted(0) :]
        places, numbers = postings >> 32, postings & 0xFFFFFFFF
        is_first = is_new(places)
        self._places = places[is_first]
        # The last column stays zero, for the tables that are in no list.
        width = len(self._places) + 1
        cells = (self._groups * width - 1).take(numbers) + is_first.cumsum()
        self._rarity = np.bincount(cells, self._weights.take(numbers), len(groups) * width).astype(np.float32)
        self._rarity = self._rarity.reshape(len(groups), width)
        self._rarity[:, self._columns(hidden)] = 0

    def best(self, wanted: Sequence[tuple[Score, int]], fallback: np.ndarray = _NONE) -> np.ndarray:
        """The places of so many of the best tables by each score. `fallback` stands in for unread lists."""
        places, rarity = self._places, self._rarity[:, :-1]
        if self._unread:
            more = [(score, max(_SPARE * count, _LEAST_LOOKED_UP)) for score, count in wanted]
            places = distinct(np.append(self._best(places, rarity, more), fallback[:_MOST_FALLBACK]))
            rarity = self.rarity(places)
        return self._best(places, rarity, wanted)

    def rarity(self, places: np.ndarray) -> np.ndarray:
        """[group, place]: the summed rarity of the group's terms that the table holds."""
        rarity = self._rarity[:, self._columns(places)]
        if self._unread:
            order = (slots := self._index.slots[places]).argsort()
            slots = slots[order]
            held = np.array([self._lists.holds(number, slots) for number in self._unread], np.float32)
            rarity[:, order] += self._unread_weights @ held
        return rarity

    def _sampled(self, unread: np.ndarray) -> tuple[list[int], np.ndarray]:
        """The terms to look tables up for, and [group, term] their weights. A few stand for all of a long sheet's."""
        groups, weights = self._groups[unread], self._weights[unread]
        kept = np.flatnonzero(places_in_runs(groups) % -(-np.bincount(groups) // _MOST_UNREAD)[groups] == 0)
        scale = np.bincount(groups, weights)[groups[kept]] / np.bincount(groups[kept], weights[kept])[groups[kept]]
        return unread[kept].tolist(), (groups[kept] == np.arange(len(self.totals))[:, None]) * weights[kept] * scale

    def _best(self, places: np.ndarray, rarity: np.ndarray, wanted: Sequence[tuple[Score, int]]) -> np.ndarray:
        sizes = self._index.sizes.take(places)
        return places[np.concatenate([top(score(rarity, sizes), count) for score, count in wanted])]

    def _columns(self, places: np.ndarray) -> np.ndarray:
        return np.where(member(places, self._places), self._places.searchsorted(places), -1)


def _affordable(lengths: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Whether a list is among the shortest of its group that together have at most MOST_POSTINGS."""
    order = np.lexsort((lengths, groups))
    running = lengths[order].cumsum()
    affordable = np.empty(len(order), bool)
    affordable[order] = running - (running - lengths[order])[groups.searchsorted(groups)] <= MOST_POSTINGS
    return affordable
