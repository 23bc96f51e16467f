"""Tell which files and tables of the lake a request comes from."""

from collections.abc import Callable, Iterator, Set
from functools import lru_cache
from pathlib import PureWindowsPath
from urllib.parse import unquote

from ..files.google_link import canonical, is_url
from .store import Store

_REMEMBERED = 256


class Sources:
    """`name` gives what replies call a source, or None if they must not mention it."""

    def __init__(self, store: Store, name: Callable[[str], str | None]) -> None:
        self._store, self._name, self._named = store, name, lru_cache(_REMEMBERED)(self._find)

    def named(self, name: str) -> list[str]:
        """A host may know a whole path, an address or only a name: the parts that it knows must match."""
        return self._named(name, self._store.meta("changes")) if name else []

    def _find(self, name: str, _changes: int) -> list[str]:
        # This class splits at both kinds of slash.
        parts = PureWindowsPath(unquote(name.rpartition("/")[2]) if "://" in name else name).parts
        files = (source for source in self._store.sources_ending(parts[-1]) if not is_url(source)) if parts else ()
        found = [own for own in files if PureWindowsPath(self._name(own) or "").parts[-len(parts) :] == parts]
        if is_url(address := canonical(name)) and self._name(address) and self._store.sources_ending(address):
            found.append(address)
        return found


class GrowingIds(Set[int]):
    """Every id that `find` has given, asked again whenever the store has changed. For one request."""

    def __init__(self, store: Store, find: Callable[[], set[int]]) -> None:
        self._store, self._find, self._changes = store, find, -1
        self._ids: set[int] = set()
        self._current()

    def __contains__(self, table_id: object) -> bool:
        return table_id in self._current()

    def __iter__(self) -> Iterator[int]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())

    def _current(self) -> set[int]:
        if self._store.meta("changes") != self._changes:
            with self._store.reading():
                self._changes, self._ids = self._store.meta("changes"), self._ids | self._find()
        return self._ids
