"""Pool the mentions of one value into a candidate."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..table.arrays import expand_ranges, is_new, places_in_runs, starts_of
from .mentions import Mention, Mentions
from .query import Query


@dataclass
class Candidates:
    """Sorted by gap, then by vote. Those of gap g are the places from `starts[g]` up to `starts[g + 1]`.

    Mentions are numbered through all `groups`. A candidate's are `order[first : first + count]`, the weightiest first.
    """

    gaps: np.ndarray
    starts: np.ndarray
    keys: np.ndarray
    texts: list[str]
    votes: np.ndarray
    groups: Sequence[Mentions]
    order: np.ndarray
    firsts: np.ndarray
    counts: np.ndarray
    _sources: list[Mention]

    def table_ranks(self) -> np.ndarray:
        """For each mention in `order`, the rank of its table, or -1 for the sheet."""
        return np.concatenate([own.table_ranks() for own in self.groups])[self.order]

    def mentions(self, candidate: int) -> list[Mention]:
        first = self.firsts.item(candidate)
        return self._sources[first : first + self.counts.item(candidate)]


def pool(query: Query, groups: Sequence[Mentions], most: int) -> Candidates:
    """Keeps the `most` candidates of each gap with the highest votes. `groups` must not be empty."""
    gaps, keys, weights = (
        np.concatenate([getattr(own, name) for own in groups]) for name in ("gaps", "keys", "weights")
    )
    sizes = np.array([len(own.keys) for own in groups])
    order = np.lexsort((-weights, keys, gaps))
    gaps, keys, weights = gaps[order], keys[order], weights[order]
    firsts = np.flatnonzero(is_new(gaps) | is_new(keys))
    counts, votes = np.diff(firsts, append=len(keys)), np.add.reduceat(weights, firsts) + 1e-9

    ranked = np.lexsort((-votes, gaps[firsts]))
    kept = ranked[places_in_runs(gaps[firsts][ranked]) < most]
    kept_gaps, kept_keys, counts = gaps[firsts[kept]], keys[firsts[kept]], counts[kept]
    order, firsts = order[expand_ranges(firsts[kept], counts)], starts_of(counts)
    owners, places = np.arange(len(groups)).repeat(sizes)[order], expand_ranges(np.zeros_like(sizes), sizes)[order]
    sources = list(zip([groups[owner] for owner in owners.tolist()], places.tolist(), strict=True))
    texts = [sources[first][0].text(sources[first][1]) for first in firsts.tolist()]
    starts = kept_gaps.searchsorted(np.arange(max(len(query.gaps), 1) + 1))
    return Candidates(kept_gaps, starts, kept_keys, texts, votes[kept], groups, order, firsts, counts, sources)
