"""The retriever's encoders: one for the parts of lake tables, and one for queries."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_hexdigest

from .passages import Passage, encoder_inputs
from .session import GRAPH_FILE, Session

TASKS = ("rows", "headers", "cells")
# What is being encoded: a query for one of the tasks, a part of a lake table, a short text alone, or
# a query as a guess at the text of its answer.
ROLES = (*TASKS, "part", "text", *(f"{task} answer" for task in TASKS))
_BATCH = {"bags": 192, "bert": 32}
_MOST_REMEMBERED = 50_000


class Retriever:
    def __init__(self, folder: Path, device: str) -> None:
        self.session = Session(folder, device)
        self.session.require("roles", list(ROLES))
        self.width: int = self.session.config["width"]
        self.most_parts: int = self.session.config["parts"]
        self._known: dict[str, bytes] = {}

    @cached_property
    def fingerprint(self) -> str:
        return xxh3_64_hexdigest((self.session.folder / GRAPH_FILE).read_bytes())

    def encode(self, passages: Sequence[Passage], role: str) -> np.ndarray:
        """A vector for each passage. The dot product of a query's and a part's is their score."""
        vectors, kind = np.empty((len(passages), self.width), np.float32), self.session.config["kind"]
        order, size = list(range(len(passages))), _BATCH[kind] * self.session.batch_scale
        if kind == "bert":  # It pays for padding, so passages of like size go together.
            order.sort(key=lambda place: len(str(passages[place])))
        for start in range(0, len(passages), size):
            batch = order[start : start + size]
            ids = encoder_inputs(kind, self.session.pieces, [passages[place] for place in batch], role)
            vectors[batch] = self.session.run(**ids, role=np.array([ROLES.index(role)]))["vector"]
        return vectors

    def text_vectors(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors of headers or cells, whose dot product says how alike they are in meaning."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known = {}
        known = self._known
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            vectors = self.encode([Passage("", (), ((text,),)) for text in new], "text")
            vectors /= np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-6)
            known.update(zip(new, map(np.ndarray.tobytes, vectors), strict=True))
        return np.frombuffer(b"".join([known[text] for text in texts]), np.float32).reshape(len(texts), self.width)
