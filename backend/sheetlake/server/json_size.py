"""Measure JSON as it arrives, so that one which would fill the memory is refused before it is decoded."""

import numpy as np
from werkzeug.exceptions import RequestEntityTooLarge

from ..errors import RequestError
from ..table.limits import MAX_CELLS, MAX_DEPTH, MAX_LISTS

_AS_LISTS = bytes.maketrans(b"{}", b"[]")
_NO_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))


class JsonSize:
    def __init__(self) -> None:
        self._values, self._lists, self._depth = 1, 0, 0
        self._is_in_text, self._open_escape = False, b""

    def add(self, block: bytes) -> None:
        marks = self._marks(block)
        steps = (marks == ord("[")).astype(np.int8) - (marks == ord("]"))
        depths = self._depth + steps[steps != 0].cumsum()
        self._values += int(np.count_nonzero(marks == ord(",")))
        self._lists += int(np.count_nonzero(steps > 0))
        self._depth += int(steps.sum())
        if depths.max(initial=0) > MAX_DEPTH:
            raise RequestError(f"The body's JSON is nested more than {MAX_DEPTH} deep.")
        if self._lists > MAX_LISTS:
            raise RequestEntityTooLarge(f"The body has more than {MAX_LISTS:,} lists and objects. Send fewer rows.")
        if self._values > MAX_CELLS:
            raise RequestEntityTooLarge(f"The body has more than {MAX_CELLS:,} values. Send fewer cells.")

    def _marks(self, block: bytes) -> np.ndarray:
        """The brackets and commas that are not inside a text."""
        if b"\\" in (block := self._open_escape + block):  # Looking for one byte is far quicker than for two.
            block = block.replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if block.endswith(b"\\") else b""
        marks = np.frombuffer(block.translate(_AS_LISTS, _NO_STRUCTURE), np.uint8)
        is_in_text = np.logical_xor.accumulate(np.append(self._is_in_text, marks == ord('"')))
        self._is_in_text = is_in_text[-1]
        return marks[~is_in_text[1:]]
