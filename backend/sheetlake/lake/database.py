"""The SQLite file under the store: connections, transactions, and failures in words that say what to do."""

import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from ..errors import LakeError
from .schema import FORMAT_VERSION, upgrade

_WAIT_MS, _LOG_WAIT_MS = 600_000, 5_000
_FROZEN_SECONDS, _CACHE_KB = 1, 8_000
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
_FAILURES = (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def no_room(path: Path, cause: object) -> LakeError:
    return LakeError(
        f"{path} cannot be written ({cause}). Is its disk full? Nothing that was stored is lost. "
        "Free some space, then run the command again."
    )


class Database:
    """Each thread gets its own connection."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._log = path.with_name(f"{path.name}-wal")
        self._local = threading.local()
        if not path.exists():
            path.touch(mode=0o600)
        if (version := self._one("PRAGMA user_version")) > FORMAT_VERSION:
            raise LakeError(f"{path} has format {version}, from a newer sheetlake. Upgrade sheetlake to open it.")
        if version < FORMAT_VERSION:
            # SQLite does not wait for another process when it switches to a log.
            with FileLock(path.with_name("upgrade.lock")):
                self._all("PRAGMA journal_mode = WAL")
                with self.writing():
                    upgrade(self._db)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction: all of its changes are stored, or none."""
        with self._explained(), self._db as db:
            db.execute("BEGIN IMMEDIATE")
            yield
            db.execute("UPDATE meta SET value = value + 1 WHERE name = 'generation'")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One unchanging view, whatever other processes write meanwhile."""
        with self._explained():
            if (db := self._db).in_transaction:
                yield
                return
            with db:
                db.execute("BEGIN")
                yield

    def meta(self, name: str) -> Any:
        return self._one("SELECT value FROM meta WHERE name = ?", name)

    def set_meta(self, name: str, value: str | int) -> None:
        self._all("INSERT OR REPLACE INTO meta VALUES (?, ?)", name, value)

    def size(self) -> int:
        return self._one("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")

    def rewrite(self) -> None:
        """secure_delete misses the copies that a row leaves behind when SQLite moves it to another page."""
        self._all("VACUUM")

    def empty_log(self) -> None:
        """The log holds earlier versions of pages. If a reader is still using it, a later call empties it."""
        if self._log_size():
            self._all(f"PRAGMA busy_timeout = {_LOG_WAIT_MS}")
            try:
                self._all("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                self._all(f"PRAGMA busy_timeout = {_WAIT_MS}")

    @property
    def _db(self) -> sqlite3.Connection:
        local = self._local
        if not hasattr(local, "db") or (local.until and local.until < time.monotonic() and not local.db.in_transaction):
            try:
                local.db, local.until = self._connect("rw"), None
            except sqlite3.OperationalError as error:
                if _code(error) not in (*_NO_ROOM, sqlite3.SQLITE_CANTOPEN) or self._log_size():
                    raise
                # On a full disk SQLite cannot make the file that readers share, but then nobody is writing either.
                local.db, local.until = self._connect("ro&immutable=1"), time.monotonic() + _FROZEN_SECONDS
        return local.db

    def _connect(self, mode: str) -> sqlite3.Connection:
        # With no host in the address, a Windows network path stays a path.
        address = "file://" + self.path.absolute().as_uri().removeprefix("file:").replace("///", "/", 1)
        db = sqlite3.connect(f"{address}?mode={mode}", _WAIT_MS / 1000, isolation_level=None, uri=True)
        db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL")
        db.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
        return db

    def _log_size(self) -> int:
        return self._log.stat().st_size if self._log.exists() else 0

    def _all(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._db.execute(query, parameters).fetchall()
        except _FAILURES as error:
            raise self._explanation(error) from error

    def _one(self, query: str, *parameters: object) -> Any:
        rows = self._all(query, *parameters)
        return rows[0][0] if rows else None

    def _each(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        self._db.executemany(query, rows)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _FAILURES as error:
            raise self._explanation(error) from error

    def _explanation(self, error: Exception) -> LakeError:
        if _code(error) in _NO_ROOM:
            return no_room(self.path, error)
        if _code(error) == sqlite3.SQLITE_READONLY:
            return no_room(self.path, "it could be opened only for reading")
        if _code(error) not in _DAMAGED:
            return LakeError(f"{self.path} cannot be used: {error}.")
        return LakeError(
            f"{self.path} is damaged. Stop sheetlake, then restore that file from a backup, or move it away and "
            "`sheetlake lake add` your folders again. Only your corrections of tags, and the record of which "
            "cells sheetlake filled, cannot be read again."
        )


def _code(error: Exception) -> int:
    """An error without a code is from stored text that cannot be decoded."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
