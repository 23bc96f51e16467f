"""Compare the columns of a sheet with those of a lake table, by their values and by their headers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..models.retriever import Retriever
from ..table.grid import Grid
from ..table.headers import header_words, one_contains_other
from ..table.keys import cell_key, split_camel_case
from .retrieve import Hit


class SheetValues:
    """Some sets of keys, such as the columns of a sheet, ready to be counted in many tables."""

    def __init__(self, groups: Sequence[np.ndarray]) -> None:
        self._keys = np.unique(np.concatenate([*groups, np.zeros(1, np.uint64)]))
        self._members = np.zeros((len(self._keys), len(groups)), bool)
        for number, keys in enumerate(groups):
            self._members[self._keys.searchsorted(keys), number] = True
        self._members[0] = False  # The blank.
        # A look at the low bits of a cell's key rules out most cells, far faster than a search does.
        self._low_bits = np.zeros(2**16, bool)
        self._low_bits[self._keys[1:].astype(np.uint16)] = True
        self.sizes = np.maximum(self._members.sum(0), 1)

    def overlap(self, table: Grid) -> np.ndarray:
        """[group, column]: how many distinct keys of the group that column of the table has."""
        cells = np.flatnonzero(self._low_bits.take(table.keys.astype(np.uint16)))
        keys = table.keys.take(cells)
        places = self._keys.searchsorted(keys)
        held = self._keys.take(places, mode="clip") == keys
        width, groups = len(table.headers), self._members.shape[1]
        found, columns = np.divmod(np.unique((places * width + cells % width)[held]), width)
        pairs, in_group = self._members[found].nonzero()
        return np.bincount(in_group * width + columns[pairs], minlength=groups * width).reshape(groups, width)


class HeaderMatch(NamedTuple):
    """How alike one header of the sheet is to each header of a table, from 0 to 1."""

    same: np.ndarray
    shared_words: np.ndarray
    contained: np.ndarray
    meaning: np.ndarray

    def overall(self) -> np.ndarray:
        return self.same + (self.shared_words + self.meaning) / 2

    def features(self, column: int) -> dict[str, float]:
        return {name: own[column] for name, own in zip(HEADER_FEATURES, self, strict=True)}


HEADER_FEATURES = tuple(f"header_{name}" for name in HeaderMatch._fields)


def match_header(header: str, hits: Sequence[Hit], retriever: Retriever) -> list[HeaderMatch]:
    """One match for each hit."""
    others = [other for hit in hits for other in hit.table.headers]
    key, words = cell_key(header), header_words(header)
    vectors = retriever.text_vectors([split_camel_case(text) for text in [header, *others]])
    scores = np.zeros((len(HeaderMatch._fields), len(others)))
    scores[3] = vectors[1:] @ vectors[0]
    for place, other in enumerate(others):
        own = header_words(other)
        shared = len(words & own)
        if key and key == cell_key(other):
            scores[:, place] = 1
        elif shared:
            scores[1:3, place] = shared / len(words | own), one_contains_other(header, other)
    ends = np.cumsum([len(hit.table.headers) for hit in hits], dtype=int)
    return [HeaderMatch(*scores[:, end - len(hit.table.headers) : end]) for hit, end in zip(hits, ends, strict=True)]


def shared_headers(sheet: Grid, table: Grid) -> dict[str, float]:
    shared = len(set(sheet.header_keys).intersection(table.header_keys) - {0})
    return {"sheet_headers_shared": shared / len(sheet.headers), "table_headers_shared": shared / len(table.headers)}


SHARED_HEADER_FEATURES = ("sheet_headers_shared", "table_headers_shared")
