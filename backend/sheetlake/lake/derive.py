"""Compute what the indexes need from a table, once, when it is stored."""

from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from ..models.retriever import Retriever
from ..table.found import FoundTable
from ..table.grid import Grid
from .parts import parts
from .store import Derived
from .terms import table_terms

# Raise this when keys, terms or parts change. Stored lakes then derive them again.
_DERIVATION = 3
_BATCH = 128


def recipe(retriever: Retriever) -> str:
    return f"{_DERIVATION}.{retriever.fingerprint}"


def derive(tables: Iterable[FoundTable], retriever: Retriever) -> Iterator[tuple[FoundTable, Derived]]:
    stream = iter(tables)
    while batch := list(islice(stream, _BATCH)):
        grids = [Grid(table.caption, table.headers, table.rows, table.keys()) for table in batch]
        passages = [parts(grid, retriever.most_parts) for grid in grids]
        vectors = retriever.encode([part for own in passages for part in own], "part").astype(np.float16)
        by_table = np.split(vectors, np.cumsum([len(own) for own in passages])[:-1])
        for table, grid, own in zip(batch, grids, by_table, strict=True):
            yield table, Derived(grid.keys.tobytes(), own.tobytes(), table_terms(grid).tobytes())
