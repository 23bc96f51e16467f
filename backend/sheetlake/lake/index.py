"""The searchable view of the store: a saved segment, and a small one for what came after it."""

import shutil
import uuid
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from filelock import FileLock

from ..table.arrays import member
from .segment import Segment, search_method
from .store import Store

# The saved segment is built again once this share of its terms has been added or removed.
_STALE_SHARE = 0.1
# Rarity is judged as if in a lake of at least this size: in a lake of three tables, no term is common.
_NOMINAL_TABLES = 50_000


class Index:
    """Tables are numbered by their place in `table_ids`. Removed ones keep a place, but are not `live`."""

    def __init__(self, saved: Segment, recent: Segment, live_ids: np.ndarray) -> None:
        self.saved = saved
        self._segments = (saved, recent)
        self.table_ids = np.concatenate([saved.table_ids, recent.table_ids])
        self.sizes = np.concatenate([saved.sizes, recent.sizes])
        self.live = member(self.table_ids, live_ids)
        self._stale_terms = self.sizes[~self.live].sum() + recent.sizes.sum()

    @property
    def is_stale(self) -> bool:
        return bool(self._stale_terms > _STALE_SHARE * self.saved.sizes.sum())

    def match(self, groups: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
        """For each group of terms: the summed rarity of those that each table has, and of them all."""
        size = max(len(self.table_ids), _NOMINAL_TABLES)
        scores, totals = np.zeros((len(groups), len(self.table_ids)), np.float32), np.zeros(len(groups), np.float32)
        for number, terms in enumerate(groups):
            if len(terms):
                found = [segment.find(terms) for segment in self._segments]
                rarity = np.log1p(size / (1 + sum(counts for _, counts in found)))
                weighed = [part.weigh(*places, rarity) for part, places in zip(self._segments, found, strict=True)]
                scores[number], totals[number] = np.concatenate(weighed), rarity.sum()
        return scores, totals

    def holders(self, terms: np.ndarray, masks: list[np.ndarray]) -> np.ndarray:
        saved, recent = self._segments
        older, newer = zip(*(np.split(mask, [len(saved.table_ids)]) for mask in masks), strict=True)
        return saved.holders(terms, list(older)) + recent.holders(terms, list(newer))

    def part_vectors(self, place: int) -> np.ndarray:
        saved, recent = self._segments
        count = len(saved.table_ids)
        return saved.part_vectors(place) if place < count else recent.part_vectors(place - count)

    def nearest(self, vector: np.ndarray, count: int) -> np.ndarray:
        saved, recent = (segment.nearest(vector, count) for segment in self._segments)
        return np.concatenate([saved, recent + len(self.saved.table_ids)])

    def similarity(self, vector: np.ndarray, places: np.ndarray) -> np.ndarray:
        """`places` must be sorted."""
        saved, recent = self._segments
        split = places.searchsorted(len(saved.table_ids))
        older = saved.similarity(vector, places[:split])
        return np.concatenate([older, recent.similarity(vector, places[split:] - len(saved.table_ids))])


class IndexFolder:
    """Keeps the saved segment on disk, for every process that uses this lake."""

    def __init__(self, folder: Path, store: Store, width: int) -> None:
        self._folder, self._store, self._width = folder, store, width

    def open(self, saved: Segment | None = None) -> Index:
        """An index that equals the store. `saved` spares loading a segment that is still good."""
        if saved and not (index := self._beside(saved)).is_stale:
            return index
        self._folder.mkdir(mode=0o700, exist_ok=True)
        with FileLock(self._folder / "lock"):
            for folder in self._folder.glob(f"{self._prefix()}-*"):
                try:
                    saved = Segment.load(folder)
                except (OSError, ValueError, EOFError, RuntimeError):
                    continue
                if not (index := self._beside(saved)).is_stale:
                    return index
            return self._beside(self._rebuild())

    def _prefix(self) -> str:
        return f"{self._store.meta('identity')}-{self._store.meta('recipe')}-{search_method()}"

    def _beside(self, saved: Segment) -> Index:
        with self._store.reading():
            recent = Segment.build(self._store.index_rows(int(saved.table_ids.max(initial=0))), self._width)
            return Index(saved, recent, np.array(self._store.table_ids(), np.int64))

    def _rebuild(self) -> Segment:
        for old in self._folder.glob("*/"):
            shutil.rmtree(old, ignore_errors=True)  # Windows keeps files that another process has mapped.
        name = uuid.uuid4().hex[:8]
        draft = self._folder / name
        draft.mkdir()
        Segment.build(self._store.index_rows(0), self._width).save(draft)
        return Segment.load(draft.rename(self._folder / f"{self._prefix()}-{name}"))
