"""The retriever: a bi-encoder over bags of word pieces."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from .pieces import WordPieces
from .session import GRAPH_FILE, Session

TASKS = ("rows", "headers", "cells")
# What is being encoded: a query for one of the tasks, a part of a lake table, or a short text alone.
ROLES = (*TASKS, "part", "text")
_BATCH = 64
_MOST_REMEMBERED = 50_000


class Passage(NamedTuple):
    """The four bags. `focus` is the header that a query asks about."""

    caption: str = ""
    headers: str = ""
    cells: str = ""
    focus: str = ""


MOST_PIECES = {"caption": 32, "headers": 48, "cells": 80, "focus": 16}


def passage_ids(pieces: WordPieces, passages: Sequence[Passage]) -> dict[str, np.ndarray]:
    return {bag: pieces.ids([getattr(passage, bag) for passage in passages], most) for bag, most in MOST_PIECES.items()}


class Retriever:
    def __init__(self, folder: Path, pieces: WordPieces, device: str) -> None:
        self.session = Session(folder, device)
        self.session.require("roles", list(ROLES))
        self.width: int = self.session.config["width"]
        self.fingerprint = xxh3_64_hexdigest((folder / GRAPH_FILE).read_bytes())
        self._pieces = pieces
        self._known: dict[str, np.ndarray] = {}

    def encode(self, passages: Sequence[Passage], role: str) -> np.ndarray:
        """A unit vector for each passage, or zeros for an empty one."""
        vectors = np.empty((len(passages), self.width), np.float32)
        for start in range(0, len(passages), _BATCH):
            ids = passage_ids(self._pieces, passages[start : start + _BATCH])
            vectors[start : start + _BATCH] = self.session.run(**ids, role=np.array([ROLES.index(role)]))["vector"]
        return vectors

    def text_vectors(self, texts: Sequence[str]) -> np.ndarray:
        """Vectors of headers or cells, whose dot product says how alike they are in meaning."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        known = self._known
        new = list({text for text in texts if text not in known})
        known.update(zip(new, self.encode([Passage(cells=text) for text in new], "text"), strict=True))
        return np.array([known[text] for text in texts], np.float32).reshape(len(texts), self.width)
