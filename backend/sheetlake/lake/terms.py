"""The terms of the word and exact-value index. Each is a 64-bit hash, salted by where it stands."""

from collections.abc import Iterable

import numpy as np

from ..table.grid import Grid
from ..table.headers import header_words
from ..table.keys import BLANK, cell_key, hash_text, words

_CAPTION_WORD, _HEADER, _HEADER_WORD, _CELL_WORD = (np.uint64(salt) for salt in range(1, 5))
_CELL_CHARACTERS = 80


def caption_terms(caption: str) -> np.ndarray:
    return _hashes(words(caption)) ^ _CAPTION_WORD


def header_terms(headers: Iterable[str]) -> np.ndarray:
    return header_key_terms(np.fromiter({cell_key(header) for header in headers} - {BLANK}, np.uint64))


def header_key_terms(keys: np.ndarray) -> np.ndarray:
    return keys ^ _HEADER


def header_word_terms(headers: Iterable[str]) -> np.ndarray:
    return _hashes(word for header in headers for word in header_words(header)) ^ _HEADER_WORD


def value_terms(keys: np.ndarray) -> np.ndarray:
    return np.fromiter(set(keys.ravel().tolist()) - {BLANK}, np.uint64)


def unpadded_terms(texts: Iterable[str]) -> np.ndarray:
    """The number 52 may stand for the code 00052."""
    return np.fromiter({cell_key(text.lstrip("0")) for text in texts if text[:1] == "0" and text.isdigit()}, np.uint64)


def cell_word_terms(texts: Iterable[str]) -> np.ndarray:
    found = set(words(" ".join(text[:_CELL_CHARACTERS] for text in set(texts))))
    return _hashes(word for word in found if len(word) > 1 and not word.isdigit()) ^ _CELL_WORD


def table_terms(grid: Grid) -> np.ndarray:
    """Every header and every cell of every row is indexed."""
    texts = {text for row in grid.rows for text in row}
    return np.concatenate(
        [
            caption_terms(grid.caption),
            header_terms(grid.headers),
            header_word_terms(grid.headers),
            value_terms(np.append(grid.keys, unpadded_terms(texts))),
            cell_word_terms(texts),
        ]
    )


def _hashes(texts: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(hash_text, set(texts)), np.uint64)
