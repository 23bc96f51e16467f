"""Mentions of the columns that a sheet lacks: the other headers of tables like it."""

from collections.abc import Iterator

import numpy as np

from ..table.grid import Grid
from ..table.keys import shape
from .align import Aligner, IsReal
from .compare import HEADER_FEATURES, SHARED_HEADER_FEATURES, HeaderMatch, SheetValues, shared_headers
from .mentions import LakeMentions
from .query import Query
from .retrieve import Hit

FEATURES = (
    *HEADER_FEATURES, *SHARED_HEADER_FEATURES,
    "same_opening", "keys_found", "keys_found_count", "values_found", "own_overlap", "place", "after_shared",
    "is_next", "distance", "table_columns", "filled", "row_ratio", "same_shapes", "same_spelling",
    "between_shared", "from_end",
)  # fmt: skip
_MOST_HEADERS, _ALIGNED_TABLES = 30, 3
# A column that has this share of a sheet column's values is that column, under another name.
_SAME_COLUMN = 0.6


class NextHeaders:
    def __init__(self, query: Query, is_real: IsReal) -> None:
        self._query, self._aligner = query, Aligner(query, [query.column], is_real)
        self._sheet, self._columns = query.sheet, [query.column, *query.other_columns]
        self._values = SheetValues(list(query.sheet.keys[:, self._columns].T))
        self._own = set(query.sheet.header_keys)
        self._shapes = {c: query.shapes_of(c) for c in sorted(self._columns)[:3]}

    def mentions(self, hit: Hit, header: HeaderMatch) -> Iterator[LakeMentions]:
        sheet, table = self._sheet, hit.table
        counts = self._values.overlap(table)
        if hit.rank < _ALIGNED_TABLES:
            for (_, theirs), rows in self._aligner.align(table, lambda _: counts[0]).sure().items():
                counts[0, theirs] = min(counts[0, theirs] + rows, self._values.sizes[0])
        shares = counts / self._values.sizes[:, None]
        shared = [place for place, key in enumerate(table.header_keys) if key and key in self._own]
        renamed = [
            int(own.argmax())
            for column, own, count in zip(self._columns, shares, counts.max(1), strict=True)
            if own.max() >= _SAME_COLUMN and count > 1 and sheet.headers[column]
            and sheet.header_keys[column] not in table.header_keys
            and self._query.is_worded[column]
        ]  # fmt: skip
        last = max(shared + renamed, default=-1)
        new = [p for p, key in enumerate(table.header_keys) if key and key not in self._own and p not in renamed]
        columns = np.array(new[:_MOST_HEADERS], int)
        features = shared_headers(sheet, table) | header.features(int(header.overall().argmax())) | {
            "same_opening": np.mean([a == b for a, b in zip(sheet.header_keys, table.header_keys, strict=False)]),
            "keys_found": shares[0].max(),
            "keys_found_count": np.log1p(min(counts[0].max(), 30)) / 2,
            "values_found": shares.max(1).mean(),
            "own_overlap": shares[:, columns].max(0),
            "place": np.log1p(columns) / 2,
            "after_shared": columns > last,
            "is_next": columns == last + 1,
            "distance": np.log1p(np.abs(columns - last)) / 2,
            "table_columns": np.log(len(table.headers)) / 2,
            "filled": (table.keys[:50, columns] != 0).sum(0) / max(min(len(table.rows), 50), 1),
            "row_ratio": abs(np.log(min(len(table.rows) + 1, 21) / min(len(sheet.rows) + 1, 21))),
            "same_shapes": self._same_shapes(table),
            "same_spelling": len(set(sheet.headers).intersection(table.headers)) / len(sheet.headers),
            "between_shared": (columns > min(shared + renamed, default=0)) & (columns < last),
            "from_end": 1 / (len(table.headers) - columns),
        }  # fmt: skip
        weights = (0.01 + hit.weight) * (1 + (columns > last)) / np.sqrt(1 + np.abs(columns - last))
        keys = np.array(table.header_keys, np.uint64)[columns]
        yield LakeMentions(np.zeros_like(columns), keys, weights, features, hit, np.full(len(columns), -1), columns)

    def _same_shapes(self, table: Grid) -> float:
        """Whether the first columns look alike, in the table's columns of the same header or else the same place."""
        alike = 0
        for ours, shapes in self._shapes.items():
            key = self._sheet.header_keys[ours]
            theirs = table.header_keys.index(key) if key in table.header_keys else min(ours, len(table.headers) - 1)
            alike += sum(shape(row[theirs]) in shapes for row in table.rows[:2])
        return alike / (2 * len(self._shapes))
