"""The tables that were used last, kept in memory as long as the store has them."""

import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from ..table.keys import BLANK
from .fills import Fill, fills_in, still_filled
from .index import Index
from .lake_table import LakeTable
from .store import Store
from .stored_table import lazy_table

_MOST_CELLS = 3_000_000


class _Cached(NamedTuple):
    """`generation` is when the table and its fills were last seen to be as the store has them."""

    id: int
    table: LakeTable
    source: str
    fills: list[Fill]
    generation: int


class TableCache:
    """`name` gives what replies call a source, or None if they must not mention it."""

    def __init__(self, store: Store, name: Callable[[str], str | None]) -> None:
        self.generation = -1
        self._store, self._name, self._lock = store, name, threading.Lock()
        self._tables: LRUCache[int, _Cached] = LRUCache(
            _MOST_CELLS, lambda cached: min(cached.table.keys.size + 1, _MOST_CELLS // 2)
        )

    def get(self, table_id: int) -> LakeTable | None:
        """If it has been replaced since the caller got its id, the table that took its place."""
        store, generation = self._store, self.generation
        with self._lock:
            cached = self._tables.get(table_id)
        if cached and cached.generation == generation:
            return cached.table
        if (
            cached
            and store.current_id(table_id) == cached.id
            and cached.fills == fills_in(store, cached.source, cached.table.found)
        ):
            cached = cached._replace(generation=generation)
        elif not (cached := self._load(table_id, generation)):
            with store.reading():
                cached = self._load(store.current_id(table_id) or table_id, generation)
        with self._lock:
            if cached:
                self._tables[table_id] = cached
            else:
                self._tables.pop(table_id, None)
        return cached.table if cached else None

    def sources(self) -> set[str]:
        with self._lock:
            return {cached.source for cached in self._tables.values()}

    def keep_only(self, index: Index) -> None:
        """Tables that have left the lake would otherwise stay in memory until the cache is full."""
        with self._lock:
            for table_id in self._tables.keys() - index.table_ids[index.places_of(self._tables)].tolist():
                del self._tables[table_id]

    def _load(self, table_id: int, generation: int) -> _Cached | None:
        if not (stored := self._store.table(table_id, lazy_table)) or not (name := self._name(stored[0])):
            return None
        source, found, keys = stored
        matrix = np.frombuffer(keys, np.uint64).reshape(len(found.rows), len(found.headers))
        if fills := fills_in(self._store, source, found):
            matrix = matrix.copy()
            for cell in still_filled(matrix, found, fills):
                matrix[cell] = BLANK
        table = LakeTable(found.caption, found.headers, found.rows, matrix, name, found)
        return _Cached(table_id, table, source, fills, generation)
