"""A training query with its right answers."""

from dataclasses import dataclass, field

from sheetlake.augment.query import Query
from sheetlake.table.keys import cell_key

from .corpus import Source


@dataclass
class Cut:
    """`gold` holds the keys of the right answers: one set for each gap, or one for the whole query."""

    query: Query
    gold: list[set[int]]
    source: Source
    # RATA's queries hide their own page. A user's sheet usually has its source in the lake.
    hide_source: bool
    # The keys of the gaps' rows as the source spells them, where the sheet may not.
    meant: set[int] = field(default_factory=set)


def keys_of(texts: list[str]) -> set[int]:
    return set(map(cell_key, texts)) - {0}


def name_column(rows: list[list[str]]) -> int | None:
    """The first column that names the rows in words, or failing that in any way."""
    columns = list(zip(*rows, strict=True))[:6]
    unique = [number for number, cells in enumerate(columns) if len(keys_of(list(cells))) >= 0.9 * len(cells)]
    worded = [number for number in unique if sum(any(map(str.isalpha, c)) for c in columns[number]) > 0.7 * len(rows)]
    return next(iter(worded or unique), None)
