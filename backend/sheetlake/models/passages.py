"""A piece of a table, as bags of words for the fast models and as RATA's text for a BERT."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..table.keys import split_camel_case
from .pieces import WordPieces

BEGIN_MARK, END_MARK = "«", "»"
MOST_PIECES = {"caption": 32, "headers": 48, "cells": 80, "focus": 16}
_QUERY_PIECES, _PART_PIECES = 64, 128
_CAPTION_CHARACTERS = 100
_UNMARKED = str.maketrans(BEGIN_MARK + END_MARK, "<>")


class Passage(NamedTuple):
    """`focus` is the column that a query asks about. A query for cells has its gap in the first row."""

    caption: str = ""
    headers: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = ()
    focus: int | None = None

    def bags(self) -> tuple[str, str, str, str]:
        """In the order of MOST_PIECES."""
        focus = "" if self.focus is None else split_camel_case(self.headers[self.focus])
        cells = " ".join([text for row in self.rows for text in row])
        return self.caption, split_camel_case(" ".join(self.headers)) if self.headers else "", cells, focus

    def as_query(self, task: str) -> str:
        if task == "cells":
            return self._titled("", self._by_row(lambda at, text: "[MASK]" if at == (0, self.focus) else text))
        columns = self._by_column(lambda _, text: text)
        if task == "headers":
            return self._titled("COLUMN ", " * ".join([*columns, "COLUMN"]))
        return self._titled("ROW ", " * ".join(own + ", ROW" * (n == self.focus) for n, own in enumerate(columns)))

    def as_part(self, marked: Sequence[tuple[int, int]] = ()) -> str:
        """Each marked place, a row and a column, stands between the two marks. Row -1 is the header."""

        def mark(at: tuple[int, int], text: str) -> str:
            return f"{BEGIN_MARK} {text} {END_MARK}" if at in marked else text

        by_header = any(row < 0 for row, _ in marked)
        return self._titled("", " * ".join(self._by_column(mark)) if by_header else self._by_row(mark))

    def _titled(self, prefix: str, body: str) -> str:
        return f"{prefix}{_plain(self.caption[:_CAPTION_CHARACTERS])} [SEP] {body}"

    def _by_row(self, write: Callable[[tuple[int, int], str], str]) -> str:
        return " | ".join(
            " * ".join(f"{_plain(self.headers[c])}: {write((r, c), _plain(text))}" for c, text in enumerate(row))
            for r, row in enumerate(self.rows)
        )

    def _by_column(self, write: Callable[[tuple[int, int], str], str]) -> list[str]:
        return [
            f"{write((-1, c), _plain(header))}: {', '.join(_plain(row[c]) for row in self.rows)}"
            for c, header in enumerate(self.headers)
        ]


def _plain(text: str) -> str:
    return text.translate(_UNMARKED)


def encoder_inputs(kind: str, pieces: WordPieces, passages: Sequence[Passage], role: str) -> dict[str, np.ndarray]:
    """The word pieces for an encoder of either kind, "bags" or "bert"."""
    if kind == "bags":
        texts = zip(*(passage.bags() for passage in passages), strict=True)
        return {bag: pieces.ids(own, most) for (bag, most), own in zip(MOST_PIECES.items(), texts, strict=True)}
    if role == "text":
        return {"ids": pieces.ids([f"[CLS] {passage.bags()[2]} [SEP]" for passage in passages], _QUERY_PIECES)}
    written = [passage.as_part() if role == "part" else passage.as_query(role) for passage in passages]
    most = _PART_PIECES if role == "part" else _QUERY_PIECES
    return {"ids": pieces.ids([f"[CLS] {text} [SEP]" for text in written], most)}
