"""Give every candidate a confidence with the reader. Training builds its inputs here too."""

from typing import NamedTuple

import numpy as np

from ..models.retriever import TASKS, Retriever
from ..models.session import Session
from ..table.keys import split_camel_case
from .candidates import HIT_FEATURES, MENTION_FEATURES, VOTE_FEATURES, Candidates
from .fit import FIT_FEATURES, fit_features
from .query import Query

_QUERY_FEATURES = ("like_column", "sheet_rows", "sheet_columns", "gap_count", "has_caption")
FEATURES = {
    task: [*own, *HIT_FEATURES, *(f"highest_{name}" for name in own), *VOTE_FEATURES, *FIT_FEATURES, *_QUERY_FEATURES]
    for task, own in MENTION_FEATURES.items()
}
WIDTH = max(map(len, FEATURES.values()))
_POSITIONS_AT_ONCE = 4096


class ReaderInputs(NamedTuple):
    """`features` and `vectors` have a row for each candidate. `context` is a vector for the whole query."""

    features: np.ndarray
    vectors: np.ndarray
    context: np.ndarray


def reader_inputs(query: Query, candidates: Candidates, retriever: Retriever) -> ReaderInputs:
    sheet = query.sheet
    headers = " ".join(sheet.headers[:24]) if query.task == "headers" else sheet.headers[query.column]
    peers = sheet.caption if query.task == "headers" else " ".join(sheet.sample(query.column, 8))
    vectors = retriever.text_vectors([split_camel_case(headers), peers, *candidates.texts])
    sizes = [np.log1p(min(len(sheet.rows), 30)) / 2, np.log1p(min(len(sheet.headers), 12)) / 2]
    about_query = np.tile([*sizes, np.log1p(min(len(query.gaps), 12)), bool(sheet.caption)], (len(candidates.texts), 1))
    fit = fit_features(query, candidates.gaps, candidates.keys, candidates.texts)
    features = np.hstack([candidates.features, fit, vectors[2:] @ vectors[1, :, None], about_query], dtype=np.float32)
    return ReaderInputs(np.pad(features, ((0, 0), (0, WIDTH - features.shape[1]))), vectors[2:], vectors[0])


def read(query: Query, candidates: Candidates, retriever: Retriever, reader: Session) -> np.ndarray:
    """For each candidate, the chance that it is right."""
    reader.require("features", FEATURES)
    inputs = reader_inputs(query, candidates, retriever)
    confidence = np.zeros(len(candidates.texts))
    counts = np.diff(candidates.starts)
    # Gaps with equally many candidates go together, so nothing is padded.
    for count in np.unique(counts[counts > 0]).tolist():
        places = candidates.starts[:-1][counts == count, None] + np.arange(count)
        for batch in np.array_split(places, -(-places.size // _POSITIONS_AT_ONCE)):
            confidence[batch] = reader.run(
                features=inputs.features[batch],
                vectors=inputs.vectors[batch],
                context=np.tile(inputs.context, (len(batch), 1)),
                present=np.ones(batch.shape, np.float32),
                task=np.array([TASKS.index(query.task)]),
            )["confidence"]
    return confidence
