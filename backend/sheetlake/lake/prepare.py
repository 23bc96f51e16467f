"""Compute what the store and the indexes need from a table, up to the step that needs a model."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from ..models.passages import Passage
from ..table.found import FoundTable
from ..table.grid import Grid
from .parts import parts
from .records import Record
from .terms import table_terms

_BATCH_TABLES, _BATCH_BYTES = 128, 8 << 20


class Prepared(NamedTuple):
    record: Record
    keys: bytes
    terms: bytes
    parts: list[Passage]


def prepare(tables: Iterable[FoundTable], most_parts: int) -> Iterator[list[Prepared]]:
    """In batches, for `derive.embed`."""
    batch: list[Prepared] = []
    size = 0
    for table in tables:
        batch.append(_prepared(table, most_parts))
        size += len(batch[-1].record.body)
        if len(batch) == _BATCH_TABLES or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _prepared(table: FoundTable, most_parts: int) -> Prepared:
    grid, encode = Grid(table.caption, table.headers, table.rows, table.keys()), msgspec.json.encode
    notices = list(table.notices.values())
    record = Record(table.sheet, str(table.area), encode(table.headers), len(table.rows), encode(table), notices)
    return Prepared(record, grid.keys.tobytes(), table_terms(grid).tobytes(), parts(grid, most_parts))
