"""Cut a table into the three-row parts that the retriever embeds."""

from collections.abc import Iterable

from ..models.passages import Passage
from ..table.grid import Grid, spread

PART_ROWS = 3
PART_COLUMNS = 24
_CELL_CHARACTERS = 50


def parts(grid: Grid, most: int) -> list[Passage]:
    """Parts of one table are much alike, and the exact-value index covers every row, so a few can stand for all."""
    starts = spread(range(0, max(len(grid.rows), 1), PART_ROWS), most)
    return [passage(grid, part_rows(grid, start)) for start in starts]


def part_rows(grid: Grid, row: int) -> range:
    """The rows of the part that holds this one."""
    start = row - row % PART_ROWS
    return range(start, min(start + PART_ROWS, len(grid.rows)))


def passage(grid: Grid, rows: Iterable[int], focus: int | None = None) -> Passage:
    """Of a wide table, the first columns and the focus."""
    columns = list(range(min(len(grid.headers), PART_COLUMNS)))
    if focus is not None and focus >= PART_COLUMNS:
        columns[-1], focus = focus, PART_COLUMNS - 1
    cells = [[grid.rows[row][column][:_CELL_CHARACTERS] for column in columns] for row in rows]
    return Passage(grid.caption, [grid.headers[column] for column in columns], cells, focus)
