"""Give every candidate a confidence with the fast reader. Training builds its inputs here too."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

import numpy as np

from ..lake.terms import header_key_terms
from ..models.retriever import TASKS, Retriever
from ..models.session import Session
from ..table.arrays import distinct, expand_ranges, starts_of
from ..table.keys import split_camel_case
from . import arithmetic, borrowed, extracts, lookups, next_headers, next_rows, repeats, sequences
from .candidates import Candidates
from .fit import FIT_FEATURES, fit_features
from .mentions import FeatureTable
from .retrieve import SIGNALS
from .search import Search
from .topics import TOPIC_FEATURES, topic_features, topic_texts

_OWN_FEATURES = {
    "rows": (*next_rows.FEATURES, *sequences.FEATURES),
    "headers": next_headers.FEATURES,
    "cells": (
        *lookups.FEATURES, *repeats.FEATURES, *sequences.FEATURES, *sequences.BLEND_FEATURES, *arithmetic.FEATURES,
        *extracts.FEATURES, *borrowed.FEATURES,
    ),
}  # fmt: skip
_HIT_FEATURES = ("table_score", "table_weight", "table_rank", *SIGNALS, *TOPIC_FEATURES)
CANDIDATE_FEATURES = (
    "retrieval_weight", "votes", "vote_share", "vote_behind", "vote_rank", "mentions", "lake_count", "alike_count",
    "alike_share", "alike_lift", *FIT_FEATURES, "like_column", "like_guess", "sheet_rows", "sheet_columns", "gap_count",
    "has_caption",
)  # fmt: skip
FEATURES = {
    "candidate": list(CANDIDATE_FEATURES),
    **{task: [*_HIT_FEATURES, *own] for task, own in _OWN_FEATURES.items()},
}
MENTION_WIDTH = max(len(FEATURES[task]) for task in TASKS)
_MOST_MENTIONS, _POSITIONS_AT_ONCE = 12, 1024


class ReaderInputs(NamedTuple):
    """`features` and `vectors` have a row for each candidate, and `mentions` `counts` rows from `firsts` on.

    `context` is a vector for the whole query.
    """

    features: np.ndarray
    vectors: np.ndarray
    context: np.ndarray
    mentions: np.ndarray
    firsts: np.ndarray
    counts: np.ndarray

    def mentions_of(self, candidates: np.ndarray) -> np.ndarray:
        return self.mentions[expand_ranges(self.firsts[candidates], self.counts[candidates])]


def reader_inputs(found: Search, retriever: Retriever) -> ReaderInputs:
    query, sheet, candidates = found.query, found.query.sheet, found.candidates
    headers = " ".join(sheet.headers[:24]) if query.task == "headers" else sheet.headers[query.column]
    peers = sheet.caption if query.task == "headers" else " ".join(sheet.sample(query.column, 8))
    texts = [split_camel_case(headers), peers, *candidates.texts]
    vectors = retriever.text_vectors(texts + topic_texts(sheet, found.retrieval.hits))
    vectors, topics = vectors[: len(texts)], vectors[len(texts) :]
    guess = retriever.encode([query.passage()], f"{query.task} answer")[0]
    sizes = [np.log1p(min(len(sheet.rows), 20)) / 2, np.log1p(min(len(sheet.headers), 12)) / 2]
    about_query = np.full((len(candidates.texts), 4), [*sizes, np.log1p(min(len(query.gaps), 12)), bool(sheet.caption)])
    hits, counts = (
        _hit_features(found, topics)[candidates.table_ranks()],
        np.minimum(candidates.counts, _MOST_MENTIONS),
    )
    features = [
        np.sqrt(np.add.reduceat(hits[:, _HIT_FEATURES.index("table_weight")], candidates.firsts)),
        *_vote_features(candidates),
        *_lake_features(found),
        fit_features(query, candidates.gaps, candidates.keys, candidates.texts),
        vectors[2:] @ vectors[1],
        3 * vectors[2:] @ guess,
        about_query,
    ]
    shown = expand_ranges(candidates.firsts, counts)
    mentions = np.hstack([hits[shown], _own_features(query.task, candidates)[candidates.order[shown]]])
    stacked = np.column_stack(features).astype(np.float32)
    return ReaderInputs(stacked, vectors[2:], vectors[0], mentions, starts_of(counts), counts)


def read(found: Search, retriever: Retriever, reader: Session) -> np.ndarray:
    """For each candidate, the chance that it is right."""
    inputs, task = reader_inputs(found, retriever), np.array([TASKS.index(found.query.task)])
    confidence, most = np.zeros(len(inputs.counts)), _POSITIONS_AT_ONCE * reader.batch_scale

    def read_batch(batch: np.ndarray) -> None:
        mentions = inputs.mentions_of(batch.ravel())
        padding = np.zeros((len(mentions), MENTION_WIDTH - mentions.shape[1]), np.float32)
        confidence[batch] = reader.run(
            features=inputs.features[batch],
            vectors=inputs.vectors[batch],
            context=inputs.context[None].repeat(len(batch), 0),
            present=np.ones(batch.shape, np.float32),
            mentions=np.hstack([mentions, padding]),
            owners=np.arange(batch.size).repeat(inputs.counts[batch.ravel()]),
            task=task,
        )["confidence"]

    # The graph runs on one thread, so only a long column's many batches can use the other cores.
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        list((threads.map if len(confidence) > most else map)(read_batch, _batches(found.candidates.starts, most)))
    return confidence


def _batches(starts: np.ndarray, most: int) -> Iterator[np.ndarray]:
    """[gap, place]: candidates. Gaps that have equally many go together, so nothing is padded."""
    counts = np.diff(starts)
    for count in distinct(counts[counts > 0]).tolist():
        places, size = starts[:-1][counts == count, None] + np.arange(count), max(most // count, 1)
        yield from (places[first : first + size] for first in range(0, len(places), size))


def _vote_features(candidates: Candidates) -> list[np.ndarray]:
    votes, leaders = candidates.votes, candidates.starts[candidates.gaps]
    return [
        np.log1p(votes),
        votes / np.bincount(candidates.gaps, votes)[candidates.gaps],
        np.log(votes / votes[leaders]).clip(-8) / 3,
        np.log1p(np.arange(len(votes)) - leaders) / 2,
        np.log(candidates.counts),
    ]


def _lake_features(found: Search) -> np.ndarray:
    """How common each candidate is in the whole lake, and in the tables that are like the sheet."""
    keys, retrieval = found.candidates.keys, found.retrieval
    if not found.query.may_guess:
        return np.zeros((4, len(keys)))
    lists = retrieval.index.lists(header_key_terms(keys) if found.query.task == "headers" else keys)
    anywhere, alike = retrieval.holders(lists), retrieval.index.holders(lists, retrieval.pool.alike)
    share = alike / (len(retrieval.pool.alike) + 1)
    return np.array([np.log1p(anywhere) / 4, np.log1p(alike) / 3, np.sqrt(share), np.sqrt(alike / (anywhere + 1))])


def _own_features(task: str, candidates: Candidates) -> np.ndarray:
    features = np.zeros((len(_OWN_FEATURES[task]), sum(len(own.keys) for own in candidates.groups)), np.float32)
    start = 0
    for own in candidates.groups:
        table = FeatureTable.of(own.features, len(own.keys))
        features[_feature_rows(task, table.names), start : (start := start + len(own.keys))] = table.array
    return features.T


@cache
def _feature_rows(task: str, names: tuple[str, ...]) -> np.ndarray:
    return np.array([_OWN_FEATURES[task].index(name) for name in names], int)


def _hit_features(found: Search, topic_vectors: np.ndarray) -> np.ndarray:
    """A row for each table, and a last one of zeros for the sheet."""
    hits = found.retrieval.hits
    features = np.zeros((len(hits) + 1, len(_HIT_FEATURES)), np.float32)
    if hits:
        ranking = [(max(hit.score, -10) / 3, hit.weight, 1 / (1 + hit.rank)) for hit in hits]
        topics = topic_features(found.query.sheet, hits, topic_vectors)
        features[:-1] = np.hstack([ranking, [hit.signals for hit in hits], topics])
    return features
