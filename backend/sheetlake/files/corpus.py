"""Read a JSON Lines corpus: one table a line, with its header as row 1 of a sheet named by its id."""

import codecs
import gzip
import lzma
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from ..errors import FileError
from ..table.found import FoundTable
from ..table.values import Cell, row_texts

_UNPACK: dict[str, Callable[[Any], Any]] = {".xz": lzma.open, ".gz": gzip.open}


class _Line(msgspec.Struct):
    headers: list[Cell]
    rows: list[list[Cell]]
    id: str | int | None = None
    caption: str | None = None


def read_corpus(path: Path, on_read: Callable[[int], None]) -> Iterator[FoundTable]:
    decoder = msgspec.json.Decoder(_Line)
    with path.open("rb") as packed:
        for number, text in enumerate(_UNPACK.get(path.suffix.lower(), iter)(packed), 1):
            if not text.strip():
                continue
            try:
                line = decoder.decode(text.removeprefix(codecs.BOM_UTF8))
            except msgspec.DecodeError as error:
                raise FileError(f'Line {number} is not a table with "headers" and "rows": {error}.') from error
            on_read(packed.tell())
            if width := max(map(len, [line.headers, *line.rows])):
                headers, *rows = (row_texts(row, width) for row in [line.headers, *line.rows])
                yield FoundTable(
                    f"line {number}" if line.id is None else str(line.id), line.caption or "", headers, rows
                )
