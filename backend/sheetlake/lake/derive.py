"""Give prepared tables their vectors, and keep what is stored in step with the weights and the code."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate

import numpy as np

from ..models.retriever import Retriever
from ..table.found import FoundTable
from .prepare import Prepared, prepare
from .records import Derived, Record
from .store import Store

# Raise this when keys, terms or parts change. Stored lakes then derive them again.
_DERIVATION = 3


def recipe(retriever: Retriever) -> str:
    return f"{_DERIVATION}.{retriever.fingerprint}"


def embed(batch: list[Prepared], retriever: Retriever) -> list[tuple[Record, Derived]]:
    vectors = retriever.encode([part for table in batch for part in table.parts], "part").astype(np.float16)
    ends = accumulate(len(table.parts) for table in batch)
    return [
        (table.record, Derived(table.keys, vectors[end - len(table.parts) : end].tobytes(), table.terms))
        for table, end in zip(batch, ends, strict=True)
    ]


def derive(tables: Iterable[FoundTable], retriever: Retriever) -> Iterator[tuple[Record, Derived]]:
    for batch in prepare(tables, retriever.most_parts):
        yield from embed(batch, retriever)


def refresh_derived(store: Store, retriever: Retriever) -> None:
    """Derive everything again if other weights or code derived it."""
    if store.meta("recipe") == recipe(retriever):
        return
    with store.writing():
        if store.meta("recipe") == recipe(retriever):
            return
        ids = store.table_ids()
        tables = (stored[1] for stored in map(store.table, ids) if stored)
        for table_id, (_, derived) in zip(ids, derive(tables, retriever), strict=True):
            store.replace_derived(table_id, derived)
        store.set_meta("recipe", recipe(retriever))
        store.set_meta("index", "")


@contextmanager
def writing_derived(store: Store, retriever: Retriever) -> Iterator[None]:
    """A transaction for tables that this retriever embedded. Another process may have used other weights meanwhile."""
    while True:
        with store.writing():
            if store.meta("recipe") == recipe(retriever):
                yield
                return
        refresh_derived(store, retriever)
