"""A table that was found on a sheet, as a request about it: its typed cells, and its gaps."""

from collections import Counter
from collections.abc import Callable

from ..table.a1 import Area
from ..table.found import FoundTable
from ..table.request import Table
from ..table.values import Cell, Value


def gaps_of(found: FoundTable, chosen: Area | None, is_blank: Callable[[int, int], bool]) -> list[tuple[int, int]]:
    """Of several chosen cells, only their blanks. `is_blank` is asked by the sheet's row and column.

    An error is no gap, nor is a cell of a column that is only a spacer.
    """
    top, left, bottom, right = chosen if chosen and chosen.size > 1 else found.area
    errors, width = set(found.errors), len(found.headers)
    columns = [
        column
        for column, header in enumerate(found.headers)
        if left <= found.left + column <= right and (header or any(row[column] for row in found.rows))
    ]
    return [
        (row, column)
        for row, texts in enumerate(found.rows)
        if "" in texts and top <= (at := found.sheet_row(row)) <= bottom
        for column in columns
        if not texts[column] and row * width + column not in errors and is_blank(at, found.left + column)
    ]


def as_table(found: FoundTable) -> Table:
    """What a host would send: typed values, and each column's most common format."""
    columns = [_column(found, column) for column in range(len(found.headers))]
    rows = list(map(list, zip(*(cells for cells, _ in columns), strict=True)))
    return Table(list(found.headers), rows, found.caption, [usual for _, usual in columns])


def is_code(value: Value, usual_format: str | None) -> bool:
    """An account shown as 00417 is matched as it is shown, and so is a 5.10 that stands among 5.8 and 5.9."""
    if value.text.isdigit():
        return value.text[0] == "0" and len(value.text) > 1
    return value.format == "0.00" and usual_format == "0.0" and value.text[-1] == "0"


def _column(found: FoundTable, column: int) -> tuple[list[Cell], str | None]:
    """Its cells and their most common format. A text is parsed once, however often it stands there."""
    width, parsed = len(found.headers), dict[str, Value]()
    typed = map(found.typed.get, range(column, len(found.rows) * width, width))
    values = [
        known or parsed.get(text := texts[column]) or parsed.setdefault(text, found.value(row, column))
        for row, (texts, known) in enumerate(zip(found.rows, typed, strict=True))
    ]
    formats = Counter([own.format for own in values if own.text])
    usual = max(formats, key=formats.__getitem__, default=None)
    return [own.text if own.type == "text" or is_code(own, usual) else own.value for own in values], usual
