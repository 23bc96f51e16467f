"""Cut a table into the three-row parts that the retriever embeds."""

from collections.abc import Iterable

from ..models.retriever import Passage
from ..table.grid import Grid, spread
from ..table.keys import split_camel_case

PART_ROWS = 3
# Parts of one table are much alike, and the exact-value index covers every row.
MOST_PARTS = 4
_MOST_COLUMNS = 24
_CELL_CHARACTERS = 50


def part_starts(grid: Grid) -> list[int]:
    return spread(range(0, max(len(grid.rows), 1), PART_ROWS), MOST_PARTS)


def parts(grid: Grid) -> list[Passage]:
    return [passage(grid, range(start, min(start + PART_ROWS, len(grid.rows)))) for start in part_starts(grid)]


def passage(grid: Grid, rows: Iterable[int], focus: int | None = None) -> Passage:
    cells = " ".join(text[:_CELL_CHARACTERS] for row in rows for text in grid.rows[row][:_MOST_COLUMNS])
    headers = split_camel_case(" ".join(grid.headers[:_MOST_COLUMNS]))
    return Passage(grid.caption, headers, cells, "" if focus is None else split_camel_case(grid.headers[focus]))
