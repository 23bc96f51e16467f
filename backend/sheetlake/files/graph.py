"""Read a knowledge graph: a folder with entities.tsv and, if it has relations, triples.tsv."""

import gzip
import lzma
import zlib
from collections.abc import Callable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import FileError
from ..table.keys import split_camel_case, words

_OPENERS: dict[str, Callable[..., Any]] = {".tsv": open, ".tsv.xz": lzma.open, ".tsv.gz": gzip.open}


class Described(NamedTuple):
    """`kind` is the words of its types and classes."""

    id: str
    names: list[str]
    kind: str


def read_entities(folder: Path) -> Iterator[Described]:
    if not _suffix(folder, "entities"):
        raise FileError(f"{folder} is not a folder with an entities.tsv, entities.tsv.xz or entities.tsv.gz.")
    for own in graph_records(folder, "entities", ("id", "name")):
        names = [name for name in [own["name"], *own.get("aliases", "").split("|")] if name.strip()]
        yield Described(own["id"], names, _words_of(f"{own.get('classes', '')}|{own.get('types', '')}"))


def read_triples(folder: Path) -> Iterator[tuple[str, str, str]]:
    """The head, the words of the relation, and the tail."""
    for own in graph_records(folder, "triples", ("head", "relation", "tail")):
        yield own["head"], _words_of(own["relation"]), own["tail"]


@lru_cache(maxsize=1 << 14)
def _words_of(labels: str) -> str:
    """Both dbo:birthPlace and fb:/people/person/birth_place give the words birth place."""
    bare = " ".join(label.rpartition(":")[2].rpartition("/")[2] for label in labels.split("|"))
    return " ".join(dict.fromkeys(words(split_camel_case(bare))))


def _suffix(folder: Path, name: str) -> str | None:
    return next((suffix for suffix in _OPENERS if (folder / f"{name}{suffix}").is_file()), None)


def graph_records(folder: Path, name: str, needed: tuple[str, ...]) -> Iterator[dict[str, str]]:
    if not (suffix := _suffix(folder, name)):
        return
    path = folder / f"{name}{suffix}"
    try:
        with _OPENERS[suffix](path, "rt", encoding="utf-8-sig") as lines:
            rows = ((number, line.split("\t")) for number, line in enumerate(lines, 1) if line.strip())
            headers = [header.strip().lower() for header in next(rows, (0, []))[1]]
            if missing := [header for header in needed if header not in headers]:
                raise FileError(f"{path} has no column {missing[0]!r}. Its first line must name them, between tabs.")
            for number, cells in rows:
                record = dict(zip(headers, map(str.strip, cells), strict=False))
                if "".join(cells[len(headers) :]).strip() or not record.keys() >= set(needed):
                    raise FileError(f"{path}: line {number} has {len(cells)} fields, the first line {len(headers)}.")
                yield record
    except UnicodeDecodeError as error:
        raise FileError(f"{path} is not in UTF-8. Save it in that encoding.") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise FileError(f"{path} cannot be read: {error}.") from error
