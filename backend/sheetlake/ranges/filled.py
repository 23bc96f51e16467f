"""The cells that sheetlake itself wrote. They are no examples, and no second vote for their source."""

from collections.abc import Iterable

from ..files.document import Document
from ..lake.lake import Lake
from ..lake.shared import SharedLake
from .offers import Entry
from .room import Target
from .selection import Selection
from .snapshot import Edit


def filled_before(lake: Lake, target: Target) -> set[tuple[int, int]]:
    """By their places in the table."""
    filled = target.filled() if isinstance(target, Selection) else set()
    if target.origin.source and not isinstance(lake, SharedLake):
        filled |= lake.filled_cells(target.origin.source, target.found)
    return filled


def filled_in_copy(lake: Lake, document: Document, entries: list[Entry]) -> Iterable[Edit]:
    """Those that were just written, and those that the copy took over from its file."""
    found, values = document.found, {own[:2]: own.value for own in entries}
    for row, column in filled_before(lake, document):
        values[found.sheet_row(row), found.left + column] = found.value(row, column)
    return (Edit(*place, own.value, None, own.text) for place, own in values.items())
