"""A table as it comes out of the store."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from types import GenericAlias
from typing import Any, cast

import msgspec

from ..table.found import FoundTable

_WIDE = 32
_decode_row = msgspec.json.Decoder(list[str]).decode
_split_rows = msgspec.json.Decoder(list[msgspec.Raw]).decode


class _Rows(Sequence[list[str]]):
    """A query reads few rows, so each is decoded only when it is read. That also keeps the table small."""

    def __init__(self, text: msgspec.Raw) -> None:
        self.text, self._rows = text, _split_rows(text)

    def __getitem__(self, place: Any) -> Any:
        if type(place) is slice:
            return list(map(_decode_row, self._rows[place]))
        return _decode_row(self._rows[place])

    def __iter__(self) -> Iterator[list[str]]:
        return map(_decode_row, self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def decoded(self) -> list[list[str]]:
        return list(self)


class _Stored(FoundTable):
    rows: msgspec.Raw  # type: ignore[assignment]

    def column(self, column: int) -> list[str]:
        rows = cast(_Rows, self.rows)
        if len(self.headers) > _WIDE:  # Scanning it all for each column would take the square of its width.
            return [row[column] for row in rows.decoded]
        return [row.text for row in _column_decoder(column).decode(rows.text)]


@cache
def _column_decoder(column: int) -> msgspec.json.Decoder[Any]:
    """It skips the other cells of each row."""
    fields = [*((f"before_{place}", msgspec.Raw) for place in range(column)), ("text", str)]
    return msgspec.json.Decoder(GenericAlias(list, msgspec.defstruct("Row", fields, array_like=True, gc=False)))


def whole_table(body: bytes) -> FoundTable:
    return msgspec.json.decode(body, type=FoundTable)


def lazy_table(body: bytes) -> FoundTable:
    body.decode()  # Damage to its text would otherwise show only when a row is read.
    table: Any = msgspec.json.decode(body, type=_Stored)
    table.rows = _Rows(table.rows)
    return table
