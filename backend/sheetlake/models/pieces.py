"""Text to word pieces, shared by all the models."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from ..errors import ModelError

TOKENIZER_FILE = "tokenizer.json"
PADDING = 0
_CHARACTERS_PER_PIECE = 8
_MOST_REMEMBERED = 200_000


class WordPieces:
    def __init__(self, folder: Path) -> None:
        if not (folder / TOKENIZER_FILE).is_file():
            raise ModelError(f"{folder} has no {TOKENIZER_FILE}. Check SHEETLAKE_MODELS.")
        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        # tokenizers 1 needs this step. The train extra gets version 0, which transformers requires.
        self._tokenizer = tokenizer.compile() if hasattr(tokenizer, "compile") else tokenizer
        self._known: dict[str, list[int]] = {}

    def knows(self, word: str) -> bool:
        """Whether the word is common enough in English text to be one piece."""
        return self.ids([word], 2).size == 1

    def ids(self, texts: Sequence[str], most: int) -> np.ndarray:
        """One padded row of at most `most` piece ids for each text."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        # Tables repeat their words so much that splitting each once is several times faster.
        known = self._known
        split = [text[: most * _CHARACTERS_PER_PIECE].split()[:most] for text in texts]
        for word in {word for text in split for word in text if word not in known}:
            known[word] = self._tokenizer.encode(word, add_special_tokens=False).ids
        pieces = [[piece for word in text for piece in known[word]][:most] for text in split]
        ids = np.full((len(texts), max(map(len, pieces), default=0) or 1), PADDING, np.int64)
        for row, text_pieces in zip(ids, pieces, strict=True):
            row[: len(text_pieces)] = text_pieces
        return ids


@lru_cache(maxsize=4)
def word_pieces(folder: Path) -> WordPieces:
    return WordPieces(folder)
