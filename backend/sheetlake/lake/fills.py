"""The cells that sheetlake wrote. Once their file is in the lake, they are no second vote for their source."""

from collections.abc import Iterable

import numpy as np

from ..files.read import TEXT
from ..table.found import FoundTable
from .store import Store

# A row and a column of the sheet, and the key of what was written there.
Fill = tuple[int, int, int]


def add_fills(store: Store, source: str, sheet: str, fills: set[Fill]) -> None:
    own = _sheet_name(source, sheet)
    store.put_fills(source, own, sorted(fills.union(store.fills(source, own))))


def fills_in(store: Store, source: str, found: FoundTable) -> list[Fill]:
    return store.fills(source, _sheet_name(source, found.sheet))


def still_filled(keys: np.ndarray, found: FoundTable, fills: Iterable[Fill]) -> set[tuple[int, int]]:
    """By their places in the table. A cell that the user has changed is theirs."""
    rows, columns = {found.sheet_row(row): row for row in range(len(found.rows))}, range(len(found.headers))
    cells = ((rows[row], column - found.left, key) for row, column, key in fills if row in rows)
    return {(row, column) for row, column, key in cells if column in columns and keys.item(row, column) == key}


def _sheet_name(source: str, sheet: str) -> str:
    """The only sheet of a text file is named after the file, and so differs in a copy."""
    return "" if source.lower().endswith(TEXT) else sheet
