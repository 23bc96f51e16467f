"""The tables that KDF learns from: the train files, the lake, and generated ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import msgspec

from sheetlake.files.graph import graph_records
from sheetlake.table.keys import fold

from ..corpus import records
from ..generated.tag_codes import Tag
from .labels import Labelled, Labels
from .model_labels import add_model_labels

_MOST_ROWS, _MOST_COLUMNS = 100, 24
_LEAST_ENTITIES, _LONGEST_NAME = 16, 24


class _Grouped(msgspec.Struct):
    group: str


def train_tables(data: Path) -> list[Labelled]:
    tables = [t for name in ("usage", "types") for t in records(data / "fields" / f"{name}-train.jsonl.xz", Labelled)]
    for table in tables:
        if table.is_from_an_author:
            add_model_labels(table)
    return tables


def dimension_types(data: Path) -> list[str]:
    """The rarest first. Of two types that are about as likely, serving gives the rarer, which says more."""
    tables = records(data / "fields" / "types-train.jsonl.xz", Labelled)
    counts = Counter(name for table in tables for own in table.labels.dimension_type.values() for name in own)
    return sorted((data / "fields" / "dimension_types.txt").read_text("utf-8").split(), key=lambda name: counts[name])


def lake_tables(data: Path) -> Iterator[Labelled]:
    """Some have model-labelled columns. Of the dev files only the groups are read, to leave them out."""
    barred = {own.group for path in data.glob("fields/*-dev.jsonl.xz") for own in records(path, _Grouped)}
    for path in sorted(data.glob("lake/*.jsonl.xz")):
        for table in records(path, Labelled):
            if table.group not in barred and table.rows:
                del table.rows[_MOST_ROWS:]
                add_model_labels(table)
                yield table


def worth_learning(tables: list[Labelled], unlabelled: int, rng: Random) -> list[Labelled]:
    """Those with labels, and for the teacher to label, some that have numbers under a header not seen before."""
    chosen = [table for table in tables if table.labels != Labels()]
    seen = {fold(header) for table in chosen for header in table.headers}
    wanted = len(chosen) + unlabelled
    for table in rng.sample(tables, len(tables)):
        numeric = {
            fold(header) for header, text in zip(table.headers, table.rows[0], strict=True) if text[:1].isdigit()
        }
        if len(chosen) < wanted and len(numeric - seen) > 1:
            chosen.append(table)
            seen |= numeric
    return [_narrowed(table, rng) for table in chosen]


def name_lists(tables: list[Labelled]) -> list[list[str]]:
    """The distinct values of model-labelled text columns, where they are short enough to be headers."""
    columns = ([row[place] for row in table.rows] for table in tables for place in table.labels.dimension_type)
    lists = (list(dict.fromkeys(filter(str.strip, column))) for column in columns)
    return [own for own in lists if len(own) > 2 and max(map(len, own)) <= _LONGEST_NAME]


def graph_tables(data: Path, count: int, rng: Random) -> Iterator[Labelled]:
    """Lists of entities of one type. They teach what the names of each type look like, also of the rare types."""
    by_type: dict[str, list[tuple[str, list[str]]]] = defaultdict(list)
    for entity in graph_records(data / "kg", "entities", ("name", "types")):
        types = list(filter(None, entity["types"].split("|")))
        for name in types:
            by_type[name].append((entity["name"], types))
    lists = [(name, own) for name, own in by_type.items() if len(own) >= _LEAST_ENTITIES]
    for name, own in rng.choices(lists, [len(own) ** 0.5 for _, own in lists], k=count) if lists else ():
        chosen = rng.sample(own, rng.randint(3, _LEAST_ENTITIES))
        shared = Counter(other for _, types in chosen for other in types)
        labels, noun = Labels(), name.partition(".")[2].replace("_", " ")
        labels.add_tag(0, Tag(dimension_types=tuple(other for other, n in shared.items() if n > 0.7 * len(chosen))))
        header, caption = rng.choice([("", ""), ("Name", ""), ("Name", f"List of {noun}s"), (noun.split()[-1], "")])
        yield Labelled([header], [[text] for text, _ in chosen], "graph", labels, caption=caption)


def add_broader_types(tables: list[Labelled], examples: list[Labelled]) -> None:
    """A model-labelled column names only its narrowest types. It gets those that the examples mostly give with them."""
    together: dict[str | None, Counter[str | None]] = defaultdict(Counter)
    for types in (types for table in examples for types in table.labels.dimension_type.values()):
        for name in types:
            together[name].update(types)
    for types in (types for table in tables for types in table.labels.dimension_type.values()):
        broader = (other for name in types for other, n in together[name].items() if n > 0.6 * together[name][name])
        types[:] = dict.fromkeys([*types, *broader])


def _narrowed(table: Labelled, rng: Random) -> Labelled:
    """Tables with picks are never this wide."""
    labels, width = table.labels, len(table.headers)
    if width <= _MOST_COLUMNS:
        return table
    kept = sorted({0, *labels.role, *rng.sample(range(width), _MOST_COLUMNS)})
    narrow = msgspec.structs.replace(
        table, headers=[table.headers[p] for p in kept], rows=[[row[p] for p in kept] for row in table.rows]
    )
    narrow.labels = Labels()
    for place in labels.role:
        aggregation = labels.aggregation.get(place, [None])[0]
        types = tuple(labels.dimension_type.get(place, ()))
        narrow.labels.add_tag(kept.index(place), Tag(labels.measure_type.get(place), aggregation, types))
    return narrow
