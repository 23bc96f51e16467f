"""A table as it comes out of the store."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ..table.found import FoundTable

_decode_row = msgspec.json.Decoder(list[str]).decode


class _Rows(Sequence[list[str]]):
    def __init__(self, rows: list[msgspec.Raw]) -> None:
        self._rows = rows

    def __getitem__(self, place: Any) -> Any:
        rows = self._rows[place]
        return list(map(_decode_row, rows)) if type(place) is slice else _decode_row(rows)

    def __iter__(self) -> Iterator[list[str]]:
        return map(_decode_row, self._rows)

    def __len__(self) -> int:
        return len(self._rows)


class _Stored(FoundTable):
    rows: list[msgspec.Raw]  # type: ignore[assignment]


def whole_table(body: bytes) -> FoundTable:
    return msgspec.json.decode(body, type=FoundTable)


def lazy_table(body: bytes) -> FoundTable:
    """A query reads few rows, so each is decoded only when it is read. That also keeps the table small."""
    body.decode()  # Damage to its text would otherwise show only then.
    table: Any = msgspec.json.decode(body, type=_Stored)
    table.rows = _Rows(table.rows)
    return table
