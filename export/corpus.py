"""The training tables, and which of them queries may be cut from."""

import lzma
from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import msgspec

from sheetlake.table.keys import hash_text

from .cleaning import Limits, clean
from .generated.business import business_table, revised

# Of twelve shares of the pages, which teach each model. A model that reads another's scores must learn from
# other pages, or it would overtrust them. Confidence is then set on pages that taught nothing.
_SHARES = {"retriever": range(4), "reader": range(4, 11), "held out": range(11, 12)}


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
    """`pages` give RATA's three tasks, and `lists` give look-ups. No query is cut from a `barred` group.

    It is made the same way by every command, so that they can share one training lake.
    """

    def __init__(
        self, pages: list[Source], lists: list[Source], barred: Collection[str], limits: Limits, rng: Random
    ) -> None:
        self.sources = list({source.id: source for source in pages + lists}.values())
        self._pages, self._limits = [source for source in pages if source.group not in barred], limits
        self.lookup_sources = [s for s in lists if s.group not in barred and len(s.rows) >= 3 and len(s.headers) >= 2]
        for source in self.lookup_sources:
            source.held_rows = rng.sample(range(len(source.rows)), min(len(source.rows) // 4, 6))
            if len(source.headers) > 2 and rng.random() < 0.4:
                source.held_column = rng.randrange(1, len(source.headers))

    @cached_property
    def pages(self) -> list[Source]:
        return list(clean(self._pages, self._limits))


def share(sources: list[Source], model: str) -> list[Source]:
    return [source for source in sources if hash_text(source.group) % 12 in _SHARES[model]]


def public_corpus(data: Path, seed: int, generated: int, lake_share: float, limits: Limits) -> Corpus:
    rng = Random(seed)
    wiki, others = (list(records(data / "lake" / f"{name}.jsonl.xz", Source)) for name in ("wiki", "open"))
    # Only the ids of the suites are read, to keep their tables out of the queries.
    asked = {query["id"] for suite in sorted(data.glob("suites/*.jsonl.xz")) for query in records(suite)}
    barred = {source.group for source in wiki + others if source.id in asked}
    wiki, others = ([source for source in own if rng.random() < lake_share] for own in (wiki, others))
    lists = [*others, *generated_sources(rng, generated), *rng.sample(wiki, len(wiki) // 20)]
    return Corpus(wiki, lists, barred, limits, rng)


def extra_pages(data: Path, limits: Limits) -> list[Source]:
    """Tables that give queries but are in no lake. They have no captions."""
    path = data / "lake" / "wiki-extra.jsonl.xz"
    return list(clean(records(path, Source), limits._replace(needs_caption=False))) if path.exists() else []


def generated_sources(rng: Random, count: int) -> Iterator[Source]:
    for number in range(count):
        table = business_table(rng)
        synonyms = [column.kind.names.split("|") for column in table.columns]
        for edition, own in enumerate([table, revised(rng, table)] if rng.random() < 0.08 else [table]):
            name = f"generated/{number}"
            yield Source(f"{name}/{edition}", name, own.caption, own.headers, own.rows, synonyms)
