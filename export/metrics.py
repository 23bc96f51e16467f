"""RATA's measures of a ranking. `hits` says, from the first place down, which items are right.

Answer-bearing MRR is the reciprocal rank over retrieved tables, where a table is right if it holds an answer.
"""

import math
from collections.abc import Iterable

_PLACES = 10


def reciprocal_rank(hits: Iterable[bool]) -> float:
    return next((1 / rank for rank, hit in enumerate(hits, 1) if hit), 0)


def ndcg_at_10(hits: Iterable[bool], answers: int) -> float:
    gains = [1 / math.log2(rank + 1) for rank in range(1, _PLACES + 1)]
    return sum(gain for gain, hit in zip(gains, hits, strict=False) if hit) / sum(gains[:answers])
