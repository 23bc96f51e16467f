"""From a query to its candidates: retrieve tables, and gather what they and the sheet propose."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..lake.lake import Lake
from ..models.bundle import Models
from . import arithmetic, borrowed, extracts, repeats, sequences
from .align import IsReal
from .candidates import Candidates, pool
from .compare import match_header
from .cross_reader import marked_parts
from .lookups import Lookups
from .mentions import Mentions
from .next_headers import NextHeaders
from .next_rows import NextRows
from .query import Query
from .retrieve import Retrieval, retrieve
from .sources import prefer_chosen_tables, prefer_own_tables
from .stack import Stack

_FINDERS: dict[str, type[NextRows | NextHeaders | Lookups]] = {
    "rows": NextRows,
    "headers": NextHeaders,
    "cells": Lookups,
}
_MOST_CANDIDATES = {"rows": 80, "headers": 36, "cells": 48}
_EVERY_CANDIDATE = 10_000
# Among this many tables, one may hold any short run of letters.
_TABLES_PER_CHANCE = 20_000


@dataclass
class Search:
    query: Query
    retrieval: Retrieval
    candidates: Candidates
    is_real: IsReal


def search(query: Query, lake: Lake, models: Models, hidden: Collection[int]) -> Search | None:
    """None if nothing proposes an answer."""
    retrieval = retrieve(query, lake, models, hidden)
    is_real = partial(_is_real, retrieval, models)
    found = _from_lake(query, Stack(retrieval.hits), models, is_real) if retrieval.hits else ()
    groups = prefer_own_tables(prefer_chosen_tables([own for own in [*found, *_from_sheet(query)] if len(own.keys)]))
    if not groups:
        return None
    most = _MOST_CANDIDATES[query.task]
    if models.reads_text:
        groups, most = [*groups, *marked_parts(query, groups)], _EVERY_CANDIDATE
    return Search(query, retrieval, pool(query, groups, most), is_real)


def _is_real(retrieval: Retrieval, models: Models, keys: np.ndarray, words: list[str]) -> np.ndarray:
    """Ireland is no typo for Iceland."""
    is_attested = retrieval.holders(retrieval.index.lists(keys)) > len(retrieval.index.table_ids) // _TABLES_PER_CHANCE
    return is_attested | np.fromiter(map(models.retriever.session.pieces.knows, words), bool)


def _from_lake(query: Query, stack: Stack, models: Models, is_real: IsReal) -> Iterable[Mentions]:
    header = match_header(query.sheet.headers[query.column], stack, models.retriever)
    return _FINDERS[query.task](query, stack, header, is_real).mentions()


def _from_sheet(query: Query) -> Iterator[Mentions]:
    if query.task != "headers":
        yield from sequences.sequences(query)
    if query.task == "cells":
        yield from sequences.blends(query)
        yield from arithmetic.formulas(query)
        yield from extracts.extracts(query)
        yield from borrowed.borrowed(query)
        yield from repeats.dependencies(query)
        yield from repeats.repeats(query)
