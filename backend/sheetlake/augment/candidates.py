"""Gather the mentions for a query, and pool those of one value into a candidate."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..models.retriever import Retriever
from ..table.arrays import expand_ranges
from . import arithmetic, lookups, next_headers, next_rows, repeats, sequences
from .compare import match_header
from .mentions import LakeMentions, Mention, Mentions
from .query import Query
from .retrieve import SIGNALS, Hit

MENTION_FEATURES = {
    "rows": (*next_rows.FEATURES, *sequences.FEATURES),
    "headers": next_headers.FEATURES,
    "cells": (*lookups.FEATURES, *repeats.FEATURES, *sequences.FEATURES, *arithmetic.FEATURES),
}
HIT_FEATURES = (*SIGNALS, "table_score", "table_weight", "table_rank")
VOTE_FEATURES = ("votes", "vote_share", "vote_behind", "vote_rank", "mentions", "retrieval_weight")
_FINDERS: dict[str, type[next_rows.NextRows | next_headers.NextHeaders | lookups.Lookups]] = {
    "rows": next_rows.NextRows,
    "headers": next_headers.NextHeaders,
    "cells": lookups.Lookups,
}
_MOST_CANDIDATES = {"rows": 80, "headers": 50, "cells": 48}


@dataclass
class Candidates:
    """Sorted by gap, then by vote. Those of gap g are the places from `starts[g]` up to `starts[g + 1]`."""

    gaps: np.ndarray
    starts: np.ndarray
    keys: np.ndarray
    texts: list[str]
    # The best mention's own and hit features, the highest of each own feature, and the vote features.
    features: np.ndarray
    _sources: list[Mention]
    _spans: list[tuple[int, int]]

    def mentions(self, candidate: int) -> list[Mention]:
        """The weightiest first."""
        return self._sources[slice(*self._spans[candidate])]


def gather_mentions(query: Query, hits: Sequence[Hit], retriever: Retriever) -> list[Mentions]:
    finder = _FINDERS[query.task](query)
    headers = match_header(query.sheet.headers[query.column], hits, retriever)
    found = [own for hit, header in zip(hits, headers, strict=True) for own in finder.mentions(hit, header)]
    return [own for own in [*found, *_from_sheet(query)] if len(own.keys)]


def _from_sheet(query: Query) -> Iterator[Mentions]:
    if query.task != "headers":
        yield from sequences.sequences(query)
    if query.task == "cells":
        yield from arithmetic.formulas(query)
        yield from repeats.dependencies(query)
        yield from repeats.repeats(query)


def pool(query: Query, groups: Sequence[Mentions]) -> Candidates:
    """`groups` must not be empty."""
    gaps, keys, weights = (
        np.concatenate([getattr(own, name) for own in groups]) for name in ("gaps", "keys", "weights")
    )
    sizes = np.array([len(own.keys) for own in groups])
    owners = np.arange(len(groups)).repeat(sizes)
    places = expand_ranges(np.zeros_like(sizes), sizes)
    order = np.lexsort((-weights, keys, gaps))
    gaps, keys, weights, owners, places = (array[order] for array in (gaps, keys, weights, owners, places))
    firsts = np.flatnonzero(np.concatenate([[True], (gaps[1:] != gaps[:-1]) | (keys[1:] != keys[:-1])]))
    counts, votes = np.diff(firsts, append=len(keys)), np.add.reduceat(weights, firsts) + 1e-9

    ranked = np.lexsort((-votes, gaps[firsts]))
    ranked_gaps = gaps[firsts][ranked]
    leaders = ranked_gaps.searchsorted(ranked_gaps)
    ranks = np.arange(len(ranked)) - leaders
    shown = ranks < _MOST_CANDIDATES[query.task]
    kept, kept_gaps = ranked[shown], ranked_gaps[shown]

    own_features, hit_features = _own_features(query.task, groups)[order], _hit_features(groups)
    retrieval = np.add.reduceat(hit_features[owners, HIT_FEATURES.index("table_weight")], firsts)
    vote_features = [
        np.log1p(votes[kept]),
        votes[kept] / np.bincount(ranked_gaps, votes[ranked])[kept_gaps],
        np.log(votes[kept] / votes[ranked[leaders[shown]]]).clip(-8) / 3,
        np.log1p(ranks[shown]) / 2,
        np.log(counts[kept]),
        np.sqrt(retrieval[kept]),
    ]
    best = firsts[kept]
    highest = np.maximum.reduceat(own_features, firsts)[kept]
    features = np.hstack([own_features[best], hit_features[owners[best]], highest, np.transpose(vote_features)])
    sources = list(zip([groups[owner] for owner in owners.tolist()], places.tolist(), strict=True))
    return Candidates(
        kept_gaps,
        kept_gaps.searchsorted(np.arange(max(len(query.gaps), 1) + 1)),
        keys[best],
        [sources[first][0].text(sources[first][1]) for first in best.tolist()],
        features,
        sources,
        list(zip(best.tolist(), (best + counts[kept]).tolist(), strict=True)),
    )


def _own_features(task: str, groups: Sequence[Mentions]) -> np.ndarray:
    rows = {name: row for row, name in enumerate(MENTION_FEATURES[task])}
    features = np.zeros((len(rows), sum(len(own.keys) for own in groups)), np.float32)
    start = 0
    for own in groups:
        block = features[:, start : (start := start + len(own.keys))]
        for name, value in own.features.items():
            block[rows[name]] = value
    return features.T


def _hit_features(groups: Sequence[Mentions]) -> np.ndarray:
    features = np.zeros((len(groups), len(HIT_FEATURES)), np.float32)
    for row, own in zip(features, groups, strict=True):
        if isinstance(own, LakeMentions):
            hit = own.hit
            row[: len(SIGNALS)] = hit.signals
            row[len(SIGNALS) :] = max(hit.score, -10) / 3, hit.weight, 1 / (1 + hit.rank)
    return features
