"""The training tables, and which of them queries may be cut from."""

import lzma
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from sheetlake.table.keys import hash_text

from .generated.business import business_table, revised


class Source(msgspec.Struct):
    """A lake table. The `held_*` fields are rows and a column that the training lake lacks."""

    id: str
    group: str
    caption: str
    headers: list[str]
    rows: list[list[str]]
    synonyms: list[list[str]] = []
    held_rows: list[int] = []
    held_column: int | None = None

    def stored(self) -> dict[str, Any]:
        """What goes into the training lake."""
        columns = [column for column in range(len(self.headers)) if column != self.held_column]
        kept = [row for number, row in enumerate(self.rows) if number not in self.held_rows]
        headers, *rows = ([row[column] for column in columns] for row in [self.headers, *kept])
        return {"id": self.id, "caption": self.caption, "headers": headers, "rows": rows}


def records(path: Path, kind: Any = dict) -> Iterator[Any]:
    with lzma.open(path) as lines:
        yield from map(msgspec.json.Decoder(kind).decode, lines)


class Corpus:
    """Made the same way by every command, so that they can share one training lake."""

    def __init__(self, data: Path, seed: int, generated: int) -> None:
        rng = Random(seed)
        self.wiki: list[Source] = list(records(data / "lake" / "wiki.jsonl.xz", Source))
        self.open: list[Source] = list(records(data / "lake" / "open.jsonl.xz", Source))
        self.generated = list(_generated(rng, generated))
        # Only the ids of the suites are read, to keep their tables out of the queries.
        asked = {query["id"] for suite in sorted(data.glob("suites/*.jsonl.xz")) for query in records(suite)}
        self._barred = {source.group for source in self.wiki + self.open if source.id in asked}
        self.lookup_sources = [
            source
            for source in [*self.open, *self.generated, *rng.sample(self.wiki, len(self.wiki) // 20)]
            if source.group not in self._barred and len(source.rows) >= 3 and len(source.headers) >= 2
        ]
        for source in self.lookup_sources:
            source.held_rows = rng.sample(range(len(source.rows)), min(len(source.rows) // 4, 6))
            if len(source.headers) > 2 and rng.random() < 0.4:
                source.held_column = rng.randrange(1, len(source.headers))

    @property
    def sources(self) -> list[Source]:
        return self.wiki + self.open + self.generated

    def share(self, sources: list[Source], model: str) -> list[Source]:
        """The bi-encoder learns from other groups than the models that read its scores, or they would overtrust it."""
        usable = (source for source in sources if source.group not in self._barred)
        return [source for source in usable if (hash_text(source.group) % 3 == 0) == (model == "retriever")]


def _generated(rng: Random, count: int) -> Iterator[Source]:
    for number in range(count):
        table = business_table(rng)
        synonyms = [column.kind.names.split("|") for column in table.columns]
        for edition, own in enumerate([table, revised(rng, table)] if rng.random() < 0.08 else [table]):
            name = f"generated/{number}"
            yield Source(f"{name}/{edition}", name, own.caption, own.headers, own.rows, synonyms)
