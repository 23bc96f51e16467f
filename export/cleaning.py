"""RATA's corpus cleaning. It chooses the tables that training queries are cut from, and never changes a lake."""

import calendar
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol, TypeVar

from sheetlake.table.keys import fold, hash_text

_BLANKS = frozenset({"", "-", "--", "?"})
_FORUM_WORDS = frozenset("topic|topics|thread|threads|replies|views|posts|last post|author|forum|started by".split("|"))
_PEER_COUNTS = ({"seeds", "leeches"}, {"seeders", "leechers"}, {"seeds", "peers"}, {"se", "le"})
_DAYS, _MONTHS = [name.lower() for name in calendar.day_name], [name.lower() for name in calendar.month_name[1:]]
_CALENDARS = (_DAYS, [_DAYS[-1], *_DAYS[:-1]], _MONTHS)


class Limits(NamedTuple):
    """The least rows and columns of a table, and the most characters of a header and of a cell."""

    rows: int = 4
    columns: int = 4
    header: int = 40
    cell: int = 80
    needs_caption: bool = True


class _Table(Protocol):
    caption: str
    headers: list[str]
    rows: list[list[str]]


Table = TypeVar("Table", bound=_Table)


def clean(tables: Iterable[Table], limits: Limits) -> Iterator[Table]:
    """Tables that are relational, not too small, not prose, and not a repeat of an earlier one."""
    seen = set()
    for table in tables:
        headers, rows = _content(table)
        if (limits.needs_caption and not table.caption) or not _fits(headers, rows, limits) or _is_listing(headers):
            continue
        if (digest := hash_text(repr((headers, rows)))) not in seen:
            seen.add(digest)
            yield table


def _content(table: _Table) -> tuple[list[str], list[list[str]]]:
    """Folded text, without empty rows and empty or unnamed columns."""
    headers, *rows = ([t * (t not in _BLANKS) for t in map(fold, row)] for row in [table.headers, *table.rows])
    columns = [number for number, header in enumerate(headers) if header and any(row[number] for row in rows)]
    kept = ([row[column] for column in columns] for row in rows)
    return [headers[column] for column in columns], [row for row in kept if any(row)]


def _fits(headers: list[str], rows: list[list[str]], limits: Limits) -> bool:
    return (
        len(rows) >= limits.rows
        and len(headers) >= limits.columns
        and max(map(len, headers)) <= limits.header
        and max(len(text) for row in rows for text in row) <= limits.cell
    )


def _is_listing(headers: list[str]) -> bool:
    """A calendar, a forum's index or a list of torrents."""
    is_calendar = any(
        all(header and name.startswith(header) for header, name in zip(headers[start:], names, strict=False))
        for names in _CALENDARS
        for start in range(len(headers) - len(names) + 1)
    )
    is_forum = sum(header not in _FORUM_WORDS for header in headers) <= 1 < len(headers) - 1
    return is_calendar or is_forum or any(pair <= set(headers) for pair in _PEER_COUNTS)
