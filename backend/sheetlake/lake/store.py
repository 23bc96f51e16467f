"""The SQLite store: the only source of truth about the lake."""

from collections.abc import Callable, Collection, Iterable
from typing import Literal

import msgspec

from ..settings import Region
from ..table.found import FoundTable
from . import starter
from .database import Database
from .records import Derived, FileEntry, Record, TableEntry
from .roots import Roots
from .stored_table import whole_table

_NOW = "CAST(strftime('%s') AS INTEGER)"
_REPLACED_SECONDS = 3600
_AMONG = "IN (SELECT value FROM json_each(?))"


class Store(Database):
    """Every change must be made inside `writing`."""

    def state(self) -> tuple[int, str, str]:
        """What an index depends on: the count of changes, the name of the saved segment, and the recipe."""
        meta = dict(self._all("SELECT name, value FROM meta"))
        return meta["changes"], meta["index"], meta["recipe"]

    def roots(self) -> Roots:
        with self._explained():
            rows = self._all("SELECT path, region FROM roots")
            return {path: region and msgspec.json.decode(region, type=Region) for path, region in rows}

    def set_roots(self, roots: Roots) -> None:
        self._all("DELETE FROM roots")
        rows = [(path, bool(region), region and msgspec.json.encode(region)) for path, region in roots.items()]
        self._each("INSERT INTO roots VALUES (?, ?, ?)", rows)

    def region(self, paths: Iterable[str]) -> Region | None:
        """Of the longest of these paths that is a root."""
        query = f"SELECT region FROM roots WHERE path {_AMONG} ORDER BY length(path) DESC LIMIT 1"
        region = self._one(query, _json(list(paths)))
        return region and msgspec.json.decode(region, type=Region)

    def stamps(self) -> dict[str, str]:
        # One row, since fetching each would wait its turn behind every busy thread.
        with self._explained():
            return msgspec.json.decode(self._one("SELECT json_group_object(source, stamp) FROM files"))

    def sources_ending(self, text: str) -> list[str]:
        query = "SELECT source FROM files WHERE substr(source, -length(?1)) = ?1"
        return [source for (source,) in self._all(query, text.encode(errors="replace").decode())]

    def stamp(self, source: str) -> str | None:
        return self._one("SELECT stamp FROM files WHERE source = ?", source)

    def is_skipped(self, source: str, stamp: str, problem: str | None) -> bool:
        return bool(self._one("SELECT 1 FROM files WHERE (source, stamp, problem) = (?, ?, ?)", source, stamp, problem))

    def mount(self, source: str) -> str | None:
        return self._one("SELECT mount FROM files WHERE source = ?", source)

    def problems(self) -> dict[str, str]:
        query = "SELECT source, problem FROM files WHERE problem IS NOT NULL UNION SELECT * FROM unreachable ORDER BY 1"
        return dict(self._all(query))

    def unreachable(self) -> dict[str, str]:
        return dict(self._all("SELECT * FROM unreachable"))

    def set_unreachable(self, problems: dict[str, str]) -> None:
        self._all("DELETE FROM unreachable")
        self._each("INSERT INTO unreachable VALUES (?, ?)", list(problems.items()))

    def notices(self) -> dict[str, list[str]]:
        """By source, what could not be told for sure when it was read."""
        found: dict[str, list[str]] = {}
        for source, notice in self._all("SELECT source, notice FROM notices ORDER BY source, rowid"):
            found.setdefault(source, []).append(notice)
        return found

    def put_file(
        self,
        source: str,
        stamp: str,
        tables: Iterable[tuple[Record, Derived]],
        mount: str = "",
        problem: str | None = None,
        renamed_from: str | None = None,
    ) -> None:
        """In place of the tables that it had before. Its fills stay."""
        earlier = self._outline(renamed_from or source)
        had = self._db.execute("DELETE FROM files WHERE source = ?", (source,)).rowcount
        self.note_change("replaced" if had else "changes")
        self._all("INSERT INTO files VALUES (?, ?, ?, ?)", source, stamp, problem, mount)
        for record, derived in tables:
            table_id = self._db.execute("INSERT INTO tables VALUES (NULL, ?, ?, ?, ?, ?, ?)", (source, *record[:-1]))
            self._db.execute("INSERT INTO derived VALUES (?, ?, ?, ?)", (table_id.lastrowid, *derived))
            self._each("INSERT OR IGNORE INTO notices VALUES (?, ?)", [(source, own) for own in record.notices])
        pairs = _successors(earlier, self._outline(source)) if earlier else []
        self._each("UPDATE replaced SET new = ? WHERE new = ?", pairs)
        self._each(f"INSERT INTO replaced (new, old, time) VALUES (?, ?, {_NOW})", pairs)

    def postpone_file(self, source: str, problem: str) -> None:
        """It keeps its tables. No file has an empty stamp, so every sync will try it again."""
        query = "INSERT INTO files VALUES (?, '', ?, '') ON CONFLICT (source) DO UPDATE SET stamp = '', problem = ?"
        self._all(query, source, problem, problem)
        self.note_change("changes")

    def drop_file(self, source: str) -> None:
        self._all("DELETE FROM files WHERE source = ?", source)
        self._all("DELETE FROM fills WHERE source = ?", source)
        self.note_change("removed")

    def note_change(self, kind: Literal["changes", "replaced", "removed"]) -> None:
        self._all("UPDATE meta SET value = (SELECT value + 1 FROM meta WHERE name = 'changes') WHERE name = ?", kind)
        self._all("UPDATE meta SET value = (SELECT value FROM meta WHERE name = ?) WHERE name = 'changes'", kind)

    def replace_derived(self, table_id: int, derived: Derived) -> None:
        self._all("INSERT OR REPLACE INTO derived VALUES (?, ?, ?, ?)", table_id, *derived)

    def current_id(self, table_id: int) -> int | None:
        """Its own, or that of the table that has just replaced it. None if it has been removed."""
        query = "SELECT id FROM tables WHERE id = coalesce((SELECT new FROM replaced WHERE old = ?), ?)"
        return self._one(query, table_id, table_id)

    def earlier_ids(self, ids: Collection[int]) -> list[int]:
        """Of the tables that these have just replaced."""
        return [old for (old,) in self._all(f"SELECT old FROM replaced WHERE new {_AMONG}", _json(ids))]

    def forget_replaced(self) -> None:
        self._all(f"DELETE FROM replaced WHERE time < {_NOW} - {_REPLACED_SECONDS}")

    def put_fills(self, source: str, sheet: str, cells: list[tuple[int, int, int]]) -> None:
        self._all("INSERT OR REPLACE INTO fills VALUES (?, ?, ?)", source, sheet, msgspec.json.encode(cells))

    def move_fills(self, source: str, renamed_to: str) -> None:
        self._all("UPDATE OR REPLACE fills SET source = ? WHERE source = ?", renamed_to, source)

    def fills(self, source: str, sheet: str) -> list[tuple[int, int, int]]:
        cells = self._one("SELECT cells FROM fills WHERE source = ? AND sheet = ?", source, sheet)
        if not cells:
            return []
        with self._explained():
            return msgspec.json.decode(cells, type=list[tuple[int, int, int]])

    def corrections(self) -> list[tuple[bytes, bytes]]:
        """Oldest first."""
        return self._all("SELECT headers, tags FROM corrections ORDER BY rowid")

    def put_corrections(self, headers: bytes, tags: bytes | None) -> None:
        self._all("DELETE FROM corrections WHERE headers = ?", headers)
        if tags:
            self._all("INSERT INTO corrections VALUES (?, ?)", headers, tags)

    def table_ids(self) -> list[int]:
        return sorted(msgspec.json.decode(self._one("SELECT json_group_array(id) FROM tables")))

    def ids_by_source(self, sources: Collection[str] | None = None) -> list[int]:
        """In an order that every lake of the same files has: the starter lake first."""
        where, among = ("", []) if sources is None else (f"WHERE source {_AMONG}", [_json(sources)])
        query = f"SELECT json_group_array(id) FROM (SELECT id FROM tables {where} ORDER BY source != ?, source, id)"
        return msgspec.json.decode(self._one(query, *among, starter.SOURCE))

    def places(self, source: str) -> list[tuple[int, str, str]]:
        """The id, sheet and range of each table of a file."""
        return self._all("SELECT id, sheet, area FROM tables WHERE source = ?", source)

    def entries(self) -> list[TableEntry]:
        rows = self._all("SELECT source, sheet, area, headers, row_count FROM tables ORDER BY source, id")
        with self._explained():
            decode = msgspec.json.decode
            return [TableEntry(source, sheet, area, decode(headers), n) for source, sheet, area, headers, n in rows]

    def files(self) -> list[FileEntry]:
        query = """SELECT source, count(id), coalesce(sum(row_count), 0), problem
            FROM files LEFT JOIN tables USING (source) GROUP BY source ORDER BY source"""
        return [FileEntry(*row) for row in self._all(query)]

    def table(
        self, table_id: int, decode: Callable[[bytes], FoundTable] = whole_table
    ) -> tuple[str, FoundTable, bytes] | None:
        """The source, table and keys, or None if it has been removed."""
        query = "SELECT source, body, keys FROM tables JOIN derived USING (id) WHERE id = ?"
        with self._explained():
            row = self._db.execute(query, (table_id,)).fetchone()
            return row and (row[0], decode(row[1]), row[2])

    def first_keys(self, table_id: int, most: int) -> tuple[list[str], bytes] | None:
        """The headers, and the keys of as many whole rows as have at most `most` cells."""
        with self.reading():
            if not (current := self.current_id(table_id)):
                return None
            headers = msgspec.json.decode(self._one("SELECT headers FROM tables WHERE id = ?", current))
            with self._db.blobopen("derived", "keys", current, readonly=True) as keys:
                return headers, keys.read(most // len(headers) * len(headers) * 8)

    def term_count(self, after: int) -> int:
        """Of all the tables with a higher id."""
        return self._one("SELECT coalesce(sum(length(terms)), 0) / 8 FROM derived WHERE id > ?", after)

    def index_rows(self, after: int) -> Iterable[tuple[int, bytes, bytes]]:
        """The id, vectors and terms of each table with a higher id. Inside `reading`."""
        return self._db.execute("SELECT id, vectors, terms FROM derived WHERE id > ? ORDER BY id", (after,))

    def index_rows_of(self, ids: list[int]) -> Iterable[tuple[int, bytes, bytes]]:
        return self._db.execute(f"SELECT id, vectors, terms FROM derived WHERE id {_AMONG} ORDER BY id", (_json(ids),))

    def _outline(self, source: str) -> list[tuple[int, str, bytes]]:
        return self._all("SELECT id, sheet, headers FROM tables WHERE source = ? ORDER BY id", source)


def _json(values: Collection[object]) -> str:
    return msgspec.json.encode(list(values)).decode()


def _successors(earlier: list[tuple[int, str, bytes]], later: list[tuple[int, str, bytes]]) -> list[tuple[int, int]]:
    """New and old ids, paired in order: first tables with the same sheet and headers, then those that are left."""
    waiting: dict[tuple[str, bytes], list[int]] = {}
    for old, sheet, headers in reversed(earlier):
        waiting.setdefault((sheet, headers), []).append(old)
    paired = {new: alike.pop() for new, sheet, headers in later if (alike := waiting.get((sheet, headers)))}
    rest = sorted(old for alike in waiting.values() for old in alike)
    return [*paired.items(), *zip([new for new, _, _ in later if new not in paired], rest, strict=False)]
