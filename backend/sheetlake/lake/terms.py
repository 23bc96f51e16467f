"""The terms of the word and exact-value index. Each is a 64-bit hash, salted by where it stands."""

from collections.abc import Iterable

import numpy as np

from ..table.grid import Grid
from ..table.keys import BLANK, cell_key, hash_text, header_words, words

_CAPTION_WORD, _HEADER, _HEADER_WORD, _CELL_WORD = (np.uint64(salt) for salt in range(1, 5))
_CELL_CHARACTERS = 80


def caption_terms(caption: str) -> np.ndarray:
    return _hashes(words(caption)) ^ _CAPTION_WORD


def header_terms(headers: Iterable[str]) -> np.ndarray:
    return np.fromiter({cell_key(header) for header in headers} - {BLANK}, np.uint64) ^ _HEADER


def header_word_terms(headers: Iterable[str]) -> np.ndarray:
    return _hashes(word for header in headers for word in header_words(header)) ^ _HEADER_WORD


def value_terms(keys: np.ndarray) -> np.ndarray:
    return np.fromiter(set(keys.ravel().tolist()) - {BLANK}, np.uint64)


def cell_word_terms(texts: Iterable[str]) -> np.ndarray:
    found = set(words(" ".join(text[:_CELL_CHARACTERS] for text in set(texts))))
    return _hashes(word for word in found if len(word) > 1 and not word.isdigit()) ^ _CELL_WORD


def table_terms(grid: Grid) -> np.ndarray:
    """Every header and every cell of every row is indexed."""
    return np.concatenate(
        [
            caption_terms(grid.caption),
            header_terms(grid.headers),
            header_word_terms(grid.headers),
            value_terms(grid.keys),
            cell_word_terms(text for row in grid.rows for text in row),
        ]
    )


def _hashes(texts: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(hash_text, set(texts)), np.uint64)
