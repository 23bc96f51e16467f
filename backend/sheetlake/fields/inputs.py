"""What KDF sees of a table. Training and serving both call this."""

from collections import Counter

import numpy as np

from ..models.pieces import PADDING, WordPieces
from ..table.grid import spread
from ..table.keys import hash_text, shape, split_camel_case
from .context import LAYOUT, VALUES, context
from .derived import DERIVED, derived
from .knowledge import Knowledge
from .sample import Sample
from .statistics import FIELD_TYPES, FLAGS, STATISTICS

# A column is read as ten positions: four for its header's words, the caption, four cells, and more cells as one.
HEADER_POSITIONS, CAPTION_POSITION, FIRST_CELL, POSITIONS = 4, 4, 5, 10
SHAPES = 512
PROFILE_ROWS = 24
FEATURES = (*STATISTICS, *VALUES, *LAYOUT, *DERIVED)
CATEGORIES = (*FIELD_TYPES, *FLAGS)
INPUT_NAMES = {"features": list(FEATURES), "categories": list(CATEGORIES)}

_OWN_CELLS = POSITIONS - FIRST_CELL - 1
_PIECES, _OTHER_CELL_PIECES, _ENTITY_PIECES = 18, 48, 12


def table_inputs(sample: Sample, pieces: WordPieces) -> dict[str, np.ndarray]:
    """Every array has one entry for each column. Columns with one number format have equal `formats`."""
    columns, cells, texts, others = sample.columns, sample.cells(PROFILE_ROWS), [], []
    caption, own_rows = split_camel_case(sample.caption), _own_rows(sample)
    for header, column, own in zip(sample.headers, columns, cells, strict=True):
        first = [own[row] for row in own_rows]
        texts += [*_header_parts(header), caption, *first]
        rest = [text[:24] for text in dict.fromkeys(own) if text and text not in first]
        others.append(" ".join(rest[: None if column.type == "string" else 2]))
    ids = pieces.ids(texts, _PIECES).reshape(len(columns), POSITIONS - 1, -1)
    more = pieces.ids(others, _OTHER_CELL_PIECES)
    owners = np.arange(POSITIONS).repeat([ids.shape[2]] * (POSITIONS - 1) + [more.shape[1]])
    shapes = np.array([_shape_id(text) for text in texts], np.int64).reshape(len(columns), -1)
    shapes = np.column_stack([shapes, more[:, 0] != PADDING])
    shapes[:, 0] = np.maximum(shapes[:, 0], 1)  # Shape 0 marks an empty position, and a column needs one that is not.
    formats = {own: number for number, own in enumerate(sample.formats)}
    parsed = [[*map(column.parsed.get, own)] for column, own in zip(columns, cells, strict=True)]
    numbers = np.array(parsed, np.float64).clip(-1e30, 1e30)
    described = [[*column.statistics(), *own] for column, own in zip(columns, context(sample), strict=True)]
    return _packed(np.hstack([ids.reshape(len(columns), -1), more]), owners) | {
        "shapes": shapes,
        "features": np.hstack([described, derived(numbers)], dtype="f4"),
        "categories": np.array([column.categories() for column in columns], "f4"),
        "formats": np.array([formats[own] for own in sample.formats], np.int64),
        "profiles": _profiles(numbers),
    }


def knowledge_inputs(sample: Sample, pieces: WordPieces, knowledge: Knowledge) -> dict[str, np.ndarray]:
    """The words for each cell position's entity, and for each column's type and property."""
    texts, known, own_rows = [], [], _own_rows(sample)
    for links in knowledge.link(sample.cells(PROFILE_ROWS)):
        votes = Counter(word for kind in links.entities for word in kind.split())
        most = max(votes.values(), default=0)
        usual = " ".join(word for word, count in votes.most_common() if 2 * count >= most)
        texts += [*(links.entities[row] for row in own_rows), usual, links.property]
        known.append(sum(map(bool, links.entities)) / max(min(len(sample.rows), PROFILE_ROWS), 1))
    ids = pieces.ids(texts, _ENTITY_PIECES).reshape(len(known), _OWN_CELLS + 2, -1)
    # The column's type also describes the position that holds the other cells.
    return {"entities": ids[:, :-1], "properties": ids[:, -1], "linked": np.array(known, "f4")}


def _own_rows(sample: Sample) -> list[int]:
    """Which of the profile's rows have a position of their own."""
    return spread(range(max(min(len(sample.rows), PROFILE_ROWS), _OWN_CELLS)), _OWN_CELLS)


def _header_parts(header: str) -> list[str]:
    """The first word, those between, and the last two. The last ones most often say what a column holds."""
    words = split_camel_case(header).replace("(", " (").replace("( ", "(").replace(" )", ")").split()
    if len(words) < HEADER_POSITIONS:
        return [""] * (HEADER_POSITIONS - len(words)) + words
    return [words[0], " ".join(words[1:-2]), *words[-2:]]


def _shape_id(text: str) -> int:
    return hash_text(shape(text)) % (SHAPES - 2) + 2 if text else 0


def _packed(ids: np.ndarray, owners: np.ndarray) -> dict[str, np.ndarray]:
    """Each column as one run of word pieces, with the position that each belongs to."""
    padding = ids == PADDING
    order = padding.argsort(axis=1, kind="stable")[:, : max((~padding).sum(1).max(), 1)]
    return {"pieces": np.take_along_axis(ids, order, 1), "owners": owners[order]}


def _profiles(numbers: np.ndarray) -> np.ndarray:
    """The numbers of some rows, scaled so that the product of two columns is their correlation."""
    known = ~np.isnan(numbers)
    means = np.nansum(numbers, 1, keepdims=True) / known.sum(1, keepdims=True).clip(1)
    centred = np.where(known, numbers - means, 0)
    return (centred / (np.linalg.norm(centred, axis=1, keepdims=True) + 1e-12)).astype("f4")
