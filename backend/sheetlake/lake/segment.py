"""An immutable index over some tables: postings for their terms, and the vectors of their parts."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .postings import Postings
from .vectors import Vectors

_ARRAYS = ("table_ids", "sizes", "postings", "vectors", "part_starts")
_GRAPH_FILE = "parts.hnsw"
# Larger arrays are mapped, so that a server's workers share them. A mapped file that is cut ends the process.
_MOST_LOADED_BYTES = 256 << 20


@dataclass
class Segment:
    """Tables are numbered by their place in `table_ids`. `sizes` counts their terms."""

    table_ids: np.ndarray
    sizes: np.ndarray
    postings: Postings
    vectors: Vectors

    @classmethod
    def build(cls, rows: Iterable[tuple[int, bytes, bytes]], width: int) -> "Segment":
        ids, term_counts, part_counts, vectors, terms = [], [], [0], bytearray(), bytearray()
        for table_id, table_vectors, table_terms in rows:
            ids.append(table_id)
            term_counts.append(len(table_terms) // 8)
            part_counts.append(len(table_vectors) // (2 * width))
            vectors += table_vectors
            terms += table_terms
        sizes, parts = np.array(term_counts, np.int64), np.frombuffer(vectors, np.float16).reshape(-1, width)
        postings = Postings.build(np.frombuffer(terms, np.uint64), sizes)
        return cls(np.array(ids, np.int64), sizes, postings, Vectors(parts, np.cumsum(part_counts)))

    @classmethod
    def load(cls, folder: Path) -> "Segment":
        ids, sizes, postings, parts, part_starts = (_array(folder / f"{name}.npy") for name in _ARRAYS)
        vectors = Vectors(parts, part_starts)
        vectors.load_graph(folder / _GRAPH_FILE)
        return cls(ids, sizes, Postings(postings, len(ids)), vectors)

    @staticmethod
    def files(folder: Path) -> list[Path]:
        return [*(folder / f"{name}.npy" for name in _ARRAYS), *folder.glob(_GRAPH_FILE)]

    @staticmethod
    def outline(folder: Path) -> tuple[np.ndarray, np.ndarray]:
        """The `table_ids` and `sizes` of a saved segment."""
        return np.load(folder / "table_ids.npy"), np.load(folder / "sizes.npy")

    def save(self, folder: Path) -> None:
        arrays = self.table_ids, self.sizes, self.postings.entries, self.vectors.parts, self.vectors.starts
        for name, array in zip(_ARRAYS, arrays, strict=True):
            np.save(folder / f"{name}.npy", array)
        self.vectors.save_graph(folder / _GRAPH_FILE)


def _array(path: Path) -> np.ndarray:
    return np.asarray(np.load(path, "r" if path.stat().st_size > _MOST_LOADED_BYTES else None))
