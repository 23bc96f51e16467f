"""The saved segment on disk, for every process that uses the lake.

Its folder is named by its checksum, and the store holds that name. So one that is damaged, from another time or
from another lake is never used.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from hashlib import file_digest
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_64

from ..table.arrays import member
from .database import no_room
from .locks import locked
from .segment import Segment
from .store import Store
from .vectors import search_method

# The saved segment is built again once this share of its terms has been added or removed.
_STALE_SHARE = 0.1
# What a folder that is deleted or damaged while it is being read can raise.
_UNREADABLE = (OSError, ValueError, EOFError, RuntimeError)


class IndexFolder:
    def __init__(self, folder: Path, store: Store, width: int) -> None:
        self._folder, self._store, self._width = folder, store, width
        self._checked: object = None

    def load(self, name: str) -> Segment | None:
        with suppress(*_UNREADABLE):
            if self._is_whole(name):
                return Segment.load(self._folder / name)
        return None

    def is_whole(self) -> bool:
        with suppress(OSError):
            return self._is_whole(self._store.meta("index"))
        return False

    def is_current(self, exactly: bool = False) -> bool:
        """Whether it is whole and near enough to the store. `exactly` allows no table that has left the store."""
        with suppress(*_UNREADABLE):
            if self._is_whole(name := self._store.meta("index")):
                ids, sizes = Segment.outline(self._folder / name)
                live = member(ids, np.array(self._store.table_ids(), np.int64))
                added = self._store.term_count(int(ids.max(initial=0)))
                return (live.all() or not exactly) and not is_stale(sizes, sizes[~live].sum() + added)
        return False

    @contextmanager
    def alone(self, on_wait: Callable[[], None]) -> Iterator[None]:
        """Whatever lies beside the saved segment is an earlier one, or a draft that a kill left."""
        with locked(self._folder / "lock", on_wait):
            self._clear()
            try:
                yield
            finally:
                self._clear()

    def rebuild(self) -> None:
        """Inside `alone`. Until the store names the new segment, the old one stays in use."""
        with self._store.reading():
            recipe, segment = self._store.meta("recipe"), Segment.build(self._store.index_rows(0), self._width)
        draft = self._folder / "draft"
        try:
            draft.mkdir(mode=0o700)
            segment.save(draft)
            name = _name(draft)
            shutil.rmtree(self._folder / name, ignore_errors=True)  # A damaged copy of the same segment.
            self._checked = _stamps(draft.rename(self._folder / name))
        except OSError as error:
            raise no_room(self._folder, error.strerror or error) from error
        with self._store.writing():
            if self._store.meta("recipe") == recipe:
                self._store.set_meta("index", name)

    def _is_whole(self, name: str) -> bool:
        if not name:
            return False
        if (stamps := _stamps(self._folder / name)) != self._checked:
            if _name(self._folder / name) != name:
                return False
            self._checked = stamps
        return True

    def _clear(self) -> None:
        name = self._store.meta("index")
        for old in self._folder.glob("*/"):
            if old.name != name:
                shutil.rmtree(old, ignore_errors=True)


def is_stale(saved_sizes: np.ndarray, changed_terms: int) -> bool:
    return bool(changed_terms > _STALE_SHARE * saved_sizes.sum())


def _name(folder: Path) -> str:
    checksum: Any = xxh3_64()
    for path in Segment.files(folder):
        with path.open("rb") as file:
            file_digest(file, lambda: checksum)
    return f"{search_method()}-{checksum.hexdigest()}"


def _stamps(folder: Path) -> object:
    return {path: (own.st_size, own.st_mtime_ns, own.st_ctime_ns) for path in folder.iterdir() if (own := path.stat())}
