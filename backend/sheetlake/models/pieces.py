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
        return len(self._tokenizer.encode(word, add_special_tokens=False).ids) <= 1

    def ids(self, texts: Sequence[str], most: int) -> np.ndarray:
        """One padded row of at most `most` piece ids for each text."""
        if not any(texts):
            return np.full((len(texts), 1), PADDING, np.int64)
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        # Tables repeat their words so much that splitting each once is several times faster.
        known = self._known
        every: list[int] = []
        counts = []
        for text in texts:
            pieces: list[int] = []
            for word in text[: most * _CHARACTERS_PER_PIECE].split()[:most]:
                if (own := known.get(word)) is None:
                    own = known[word] = self._tokenizer.encode(word, add_special_tokens=False).ids
                pieces += own
            del pieces[most:]
            every += pieces
            counts.append(len(pieces))
        ids = np.full((len(texts), max(counts, default=0) or 1), PADDING, np.int64)
        ids[np.arange(ids.shape[1]) < np.array(counts)[:, None]] = every
        return ids


@lru_cache(maxsize=4)
def word_pieces(folder: Path) -> WordPieces:
    return WordPieces(folder)
