"""The vectors of the parts of some tables, and the search for the nearest ones."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from ..table.arrays import expand_ranges

try:
    import hnswlib
except ImportError:
    hnswlib = None

_LINKS, _BUILD_EFFORT, _SEARCH_EFFORT = 16, 100, 128
# A large lake has many near copies, among which a search gets lost unless it is wider.
_POINTS_PER_EFFORT, _MOST_EFFORT = 1_250, 1_000
# Neighbouring parts are much alike, so the search is over points that are each the mean of this many.
_PARTS_PER_POINT = 4


def search_method() -> str:
    return "hnswlib" if hnswlib else "exact"


class Vectors:
    """`starts` has the first part of each table, and ends with the total."""

    def __init__(self, parts: np.ndarray, starts: np.ndarray) -> None:
        self.parts, self.starts = parts, starts
        points = -(-np.diff(starts) // _PARTS_PER_POINT)
        self._owners = np.arange(len(points), dtype=np.int32).repeat(points)
        self._graph: Any = None

    def save_graph(self, path: Path) -> None:
        if hnswlib and len(self.parts):
            graph = hnswlib.Index("ip", self.parts.shape[1])
            graph.init_index(len(self.points), M=_LINKS, ef_construction=_BUILD_EFFORT)
            graph.add_items(self.points)
            graph.save_index(str(path))
            # hnswlib returns normally from a write that failed.
            if path.stat().st_size != graph.index_file_size():
                raise OSError(f"{path} was not written whole")

    def load_graph(self, path: Path) -> None:
        if hnswlib and len(self.parts):
            self._graph = hnswlib.Index("ip", self.parts.shape[1])
            self._graph.load_index(str(path))
            self._graph.set_ef(min(max(_SEARCH_EFFORT, len(self._owners) // _POINTS_PER_EFFORT), _MOST_EFFORT))

    @cached_property
    def points(self) -> np.ndarray:
        """Needed only to build the graph, or to do without it."""
        places = np.arange(len(self._owners)) - self._owners.searchsorted(self._owners)
        firsts = self.starts[self._owners] + _PARTS_PER_POINT * places
        counts = np.diff(firsts, append=len(self.parts))
        points = self.parts[firsts].astype(np.float32)
        for step in range(1, _PARTS_PER_POINT):
            np.add(points, self.parts.take(firsts + step, 0, mode="clip"), out=points, where=(counts > step)[:, None])
        points /= counts[:, None].astype(np.float32)
        return points

    def nearest(self, vector: np.ndarray, count: int) -> np.ndarray:
        """The tables that own the `count` nearest points."""
        return self._owners[self.nearest_points(vector, count)]

    def nearest_points(self, vector: np.ndarray, count: int) -> np.ndarray:
        if count >= len(self._owners):
            return np.arange(len(self._owners))
        if self._graph:
            try:
                return self._graph.knn_query(vector, count, num_threads=1)[0][0].astype(np.int64)
            except RuntimeError:
                pass  # Many equal vectors can leave fewer than `count` points reachable.
        return np.argpartition(self.points @ -vector, count)[:count]

    def similarity(self, vector: np.ndarray, tables: np.ndarray) -> np.ndarray:
        """For each of the tables, the cosine of its nearest part."""
        counts = self.starts[tables + 1] - self.starts[tables]
        cosines = self.parts.take(expand_ranges(self.starts[tables], counts), 0).astype(np.float32) @ vector
        return np.maximum.reduceat(cosines, np.cumsum(counts) - counts)

    def of(self, table: int) -> np.ndarray:
        return self.parts[self.starts[table] : self.starts[table + 1]].astype(np.float32)
