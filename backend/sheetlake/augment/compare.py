"""Compare the headers of a sheet with those of the retrieved tables."""

from typing import NamedTuple

import numpy as np

from ..models.retriever import Retriever
from ..table.grid import Grid
from ..table.headers import header_words, one_contains_other
from ..table.keys import cell_key, split_camel_case
from .stack import Stack


class HeaderMatch(NamedTuple):
    """How alike one header of the sheet is to that of each column of a stack, from 0 to 1."""

    same: np.ndarray
    shared_words: np.ndarray
    contained: np.ndarray
    meaning: np.ndarray

    def overall(self) -> np.ndarray:
        return self.same + (self.shared_words + self.meaning) / 2

    def features(self, columns: int | np.ndarray) -> dict[str, np.ndarray]:
        return {name: own[columns] for name, own in zip(HEADER_FEATURES, self, strict=True)}


HEADER_FEATURES = tuple(f"header_{name}" for name in HeaderMatch._fields)
SHARED_HEADER_FEATURES = ("sheet_headers_shared", "table_headers_shared")


def match_header(header: str, stack: Stack, retriever: Retriever) -> HeaderMatch:
    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(other, len(numbers)) for table in stack.tables for other in table.headers]
    key, words = cell_key(header), header_words(header)
    vectors = retriever.text_vectors([split_camel_case(text) for text in [header, *numbers]])
    scores = np.zeros((len(HeaderMatch._fields), len(numbers)))
    scores[3] = vectors[1:] @ vectors[0]
    for other, number in numbers.items():
        if shared := len(words & (own := header_words(other))):
            scores[1:3, number] = shared / len(words | own), one_contains_other(header, other)
    scores = scores[:, columns]
    scores[:, (stack.header_keys == key) & (key != 0)] = 1
    return HeaderMatch(*scores)


def shared_headers(sheet: Grid, stack: Stack) -> dict[str, np.ndarray]:
    """For each table, the share of the sheet's headers that it has, and of its own that the sheet has."""
    ours = set(sheet.header_keys) - {0}
    shared = np.array([len(ours.intersection(table.header_keys)) for table in stack.tables])
    return dict(zip(SHARED_HEADER_FEATURES, (shared / len(sheet.headers), shared / stack.widths), strict=True))
