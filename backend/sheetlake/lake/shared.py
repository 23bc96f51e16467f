"""The part of a lake that the owner shares with someone else."""

import threading
from collections.abc import Sequence
from pathlib import PurePath

import numpy as np

from ..files.google_link import is_url
from . import starter
from .index import Index
from .lake import Lake
from .segment import Segment


class SharedLake(Lake):
    """The starter lake and some folders. It has an index of its own, so that no other table can sway an answer."""

    def __init__(self, whole: Lake, folders: Sequence[str]) -> None:
        vars(self).update(vars(whole))
        self._folders, self._index_lock = folders, threading.Lock()
        self._index: tuple[tuple[int, str], Index] | None = None
        self._start_caches()

    def name(self, source: str) -> str | None:
        """From the shared folder's own name on, which says nothing of where that is."""
        if source == starter.SOURCE or (is_url(source) and source in self._folders):
            return source
        path = PurePath(source)
        folder = next((PurePath(own) for own in self._folders if path.is_relative_to(own)), None)
        return path.relative_to(folder.parent).as_posix() if folder else None

    def folders(self) -> list[str]:
        return sorted(folder if is_url(folder) else PurePath(folder).name for folder in self._folders)

    def _current_index(self) -> Index:
        with self._index_lock, self.store.reading():
            state, width = (self.store.meta("changes"), self.store.meta("recipe")), self._retriever.width
            if not self._index or self._index[0] != state:
                ids = self.store.ids_by_source(list(filter(self.name, self.store.stamps())))
                if self._index and self._index[0][1] == state[1] and self._index[1].table_ids.tolist() == ids:
                    self._index = state, self._index[1]
                else:
                    shared = Segment.build(self.store.index_rows_of(ids), width)
                    self._index = state, Index(shared, Segment.build([], width), np.array(ids, np.int64))
            return self._index[1]
