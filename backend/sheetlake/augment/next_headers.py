"""Mentions of the columns that a sheet lacks: the other headers of tables like it."""

from collections.abc import Iterator

import numpy as np

from .compare import HEADER_FEATURES, SHARED_HEADER_FEATURES, HeaderMatch, SheetValues, shared_headers
from .mentions import LakeMentions
from .query import Query
from .retrieve import Hit

FEATURES = (
    *HEADER_FEATURES, *SHARED_HEADER_FEATURES,
    "same_opening", "keys_found", "keys_found_count", "values_found", "own_overlap", "place", "after_shared",
    "is_next", "distance", "table_columns", "filled", "row_ratio",
)  # fmt: skip
_MOST_HEADERS = 30
# A column that has this share of a sheet column's values is that column, under another name.
_SAME_COLUMN = 0.6


class NextHeaders:
    def __init__(self, query: Query) -> None:
        self._sheet, self._columns = query.sheet, [query.column, *query.other_columns]
        self._values = SheetValues(list(query.sheet.keys[:, self._columns].T))
        self._own = set(query.sheet.header_keys)

    def mentions(self, hit: Hit, header: HeaderMatch) -> Iterator[LakeMentions]:
        sheet, table = self._sheet, hit.table
        counts = self._values.overlap(table)
        shares = counts / self._values.sizes[:, None]
        shared = [place for place, key in enumerate(table.header_keys) if key and key in self._own]
        renamed = [
            int(own.argmax())
            for column, own, count in zip(self._columns, shares, counts.max(1), strict=True)
            if own.max() >= _SAME_COLUMN and count > 1 and sheet.headers[column]
            and sheet.header_keys[column] not in table.header_keys
            and sheet.has_words(column)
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
            "row_ratio": min(abs(np.log((len(table.rows) + 1) / (len(sheet.rows) + 1))), 3),
        }  # fmt: skip
        weights = (0.01 + hit.weight) * (1 + (columns > last)) / np.sqrt(1 + np.abs(columns - last))
        keys = np.array(table.header_keys, np.uint64)[columns]
        yield LakeMentions(np.zeros_like(columns), keys, weights, features, hit, np.full(len(columns), -1), columns)
