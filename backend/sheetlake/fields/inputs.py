"""What KDF sees of a table. Training and serving both call this."""

import re
from collections.abc import Sequence

import numpy as np

from ..models.pieces import WordPieces
from ..table.grid import Grid, spread
from ..table.keys import hash_text, shape, split_camel_case
from .knowledge import Knowledge
from .statistics import FIELD_TYPES, FLAGS, STATISTICS, Column

# Each column is read as its header, the header's last word, the caption, and then some cells.
LEADING_POSITIONS = 3
SHAPES = 512
_CELLS, _PIECES, _SAMPLED_ROWS, _RUNS = 8, 14, 200, 10
_LEADING_NUMBER = re.compile(r"\W?\d")

# The published statistics squeeze sizes to almost nothing, and say nothing of a column's place.
_CONTEXT = (
    "magnitude", "smallest", "largest", "decimals", "numeric", "starts_with_digit", "filled", "unique", "rows",
    "place", "is_first", "is_last", "columns", "same_type_before", "same_type_after", "first_unique", "unnamed",
)  # fmt: skip
FEATURES = (*STATISTICS, *_CONTEXT)
CATEGORIES = (*FIELD_TYPES, *FLAGS)


def sampled_rows(count: int) -> list[int]:
    """Evenly spaced runs of rows, which keep the order that some statistics measure."""
    if count <= _SAMPLED_ROWS:
        return list(range(count))
    return [start + step for start in spread(range(count), _RUNS) for step in range(_SAMPLED_ROWS // _RUNS)]


def sampled_columns(grid: Grid, formats: Sequence[str | None]) -> list[Column]:
    rows = [grid.rows[row] for row in sampled_rows(len(grid.rows))]
    return [Column([text for row in rows if (text := row[c].strip())], own or "") for c, own in enumerate(formats)]


def kdf_inputs(grid: Grid, columns: list[Column], pieces: WordPieces, knowledge: Knowledge) -> dict[str, np.ndarray]:
    """Every array has one entry for each column. Columns with one number format have equal `formats`."""
    rows, formats = spread(range(len(grid.rows)), _CELLS), [column.format for column in columns]
    texts = []
    for number, header in enumerate(map(split_camel_case, grid.headers)):
        texts += [header, " ".join(header.split()[-1:]), grid.caption, *(grid.rows[row][number] for row in rows)]
    layout = (len(columns), LEADING_POSITIONS + len(rows))
    shapes = np.array([hash_text(shape(text)) % (SHAPES - 1) + 1 if text.strip() else 0 for text in texts])
    shapes = shapes.reshape(layout).astype(np.int64)
    shapes[:, 0] = np.maximum(shapes[:, 0], 1)  # Shape 0 marks an empty position, and a column needs one that is not.
    return {
        "pieces": pieces.ids(texts, _PIECES).reshape(*layout, -1),
        "shapes": shapes,
        "formats": np.array([formats.index(own) for own in formats], np.int64),
        "entities": np.pad(knowledge.link(grid.keys[rows].T), ((0, 0), (LEADING_POSITIONS, 0))),
        "features": np.array(
            [[*c.statistics(), *own] for c, own in zip(columns, _context(grid, columns), strict=True)], np.float32
        ),
        "categories": np.array([[*(c.type == own for own in FIELD_TYPES), *c.flags()] for c in columns], np.float32),
    }


def _context(grid: Grid, columns: list[Column]) -> list[list[float]]:
    """In the order of _CONTEXT."""
    types, rows = [column.type for column in columns], len(sampled_rows(len(grid.rows)))
    unique = [len(set(column.texts)) == len(column.texts) > 0 for column in columns]
    first_unique = next((place for place, own in enumerate(unique) if own and types[place] == "string"), None)
    context = []
    for place, column in enumerate(columns):
        count = max(len(column.texts), 1)
        sizes = np.log10(np.sort(np.abs(column.numbers)) + 0.01) / 3 if len(column.numbers) else np.zeros(1)
        context.append([
            sizes[len(sizes) // 2], sizes[0], sizes[-1],
            min(sum(len(text.partition(".")[2]) for text in column.texts) / count, 6) / 3 * (column.type == "decimal"),
            len(column.numbers) / count,
            sum(bool(_LEADING_NUMBER.match(text)) for text in column.texts) / count,
            len(column.texts) / max(rows, 1), unique[place], np.log1p(rows) / 3,
            place / len(columns), place == 0, place == len(columns) - 1, np.log(len(columns)) / 2,
            np.log1p(types[:place].count(column.type)), np.log1p(types[place + 1 :].count(column.type)),
            place == first_unique, not grid.headers[place],
        ])  # fmt: skip
    return context
