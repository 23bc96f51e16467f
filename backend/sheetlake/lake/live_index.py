"""The index that a process answers from, kept in step with the store without making a request wait long."""

import threading
import time
from contextlib import suppress

import numpy as np

from ..errors import LakeError
from .index import Index
from .index_folder import IndexFolder, is_stale
from .segment import Segment
from .store import Store

# Indexing this many terms, or putting this many tables in order, takes a request about a tenth of a second.
_QUICK_TERMS, _QUICK_TABLES = 2_000_000, 150_000
# A watcher that has saved no index in this time is in trouble, as on a full disk.
_MOST_SECONDS_BEHIND = 120


class LiveIndex:
    """While it `is_watched`, long work is left to the watcher or a thread, and the index from before stays in use.

    That index is safe, since each id is then looked up in the store: a removed table is not found there, and a
    replaced one leads to its successor.
    """

    def __init__(self, folder: IndexFolder, store: Store, width: int) -> None:
        self.is_watched = False
        self._folder, self._store, self._width = folder, store, width
        self._lock = threading.Lock()
        self._saved, self._saved_as = Segment.build([], width), ("", "")
        self._index: Index | None = None
        self._state: tuple[int, str, str] | None = None
        self._deadline: float | None = None
        self._aside: threading.Thread | None = None

    def get(self) -> Index:
        with self._lock:
            is_late = self._deadline is not None and (time.monotonic() > self._deadline or not self.is_watched)
            if self._index and not is_late and self._store.state() == self._state and not self._is_refreshing():
                return self._index
            if self._index and self.is_watched and len(self._index.table_ids) > _QUICK_TABLES:
                if not self._is_refreshing():
                    self._aside = threading.Thread(target=self._refresh_aside, args=(is_late,), daemon=True)
                    self._aside.start()
                return self._index
            if self._aside:
                self._aside.join()
            self._index = self._refreshed(is_late)
            return self._index

    def _is_refreshing(self) -> bool:
        return self._aside is not None and self._aside.is_alive()

    def _refresh_aside(self, is_late: bool) -> None:
        with suppress(LakeError):  # Requests meet the same trouble, and tell it.
            self._index = self._refreshed(is_late)

    def _refreshed(self, is_late: bool) -> Index:
        if not self._index and not self._folder.is_whole():
            self._repair()
        with self._store.reading():
            _, name, recipe = state = self._store.state()
            if (name, recipe) != self._saved_as and (saved := self._folder.load(name)):
                self._saved, self._saved_as = saved, (name, recipe)
            elif recipe != self._saved_as[1]:
                self._saved, self._saved_as = Segment.build([], self._width), ("", recipe)
            last = int(self._saved.table_ids.max(initial=0))
            if self._index and self.is_watched and not is_late and self._is_long_work(last):
                self._state, self._deadline = state, self._deadline or time.monotonic() + _MOST_SECONDS_BEHIND
                return self._index
            recent = Segment.build(self._store.index_rows(last), self._width)
            index = Index(self._saved, recent, np.array(self._store.ids_by_source(), np.int64))
            self._state, self._deadline = state, None
            return index

    def _is_long_work(self, last: int) -> bool:
        added = self._store.term_count(last)
        return added > _QUICK_TERMS and is_stale(self._saved.sizes, added)

    def _repair(self) -> None:
        """If another process is at it, or the disk is full, the store is indexed in memory."""

        def give_up() -> None:
            raise LakeError("The index is being built.")

        with suppress(LakeError), self._folder.alone(give_up):
            if not self._folder.is_whole():
                self._folder.rebuild()
