"""A stored table, ready to be matched."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

import numpy as np
from xxhash import xxh3_64_intdigest

from ..files.google_link import is_url
from ..table.found import FoundTable
from ..table.grid import Grid
from . import starter
from .editions import Edition, edition_of


@dataclass(eq=False)
class LakeTable(Grid):
    source: str
    found: FoundTable

    @property
    def is_starter(self) -> bool:
        return self.source == starter.SOURCE

    def column(self, column: int) -> list[str]:
        return self.found.column(column)

    @cached_property
    def edition(self) -> Edition:
        # A spreadsheet's address is random letters and digits. Its title is in the caption.
        path = PurePath("" if is_url(self.source) else self.source)
        return edition_of(f"{path.parent.name} | {path.stem} | {self.found.sheet} | {self.caption}")

    @cached_property
    def digest(self) -> int:
        """Equal for copies of a table, however their rows and columns are sorted."""
        headers = np.array(self.header_keys, np.uint64)
        rows = np.sort(self.keys @ (headers | np.uint64(1)))
        return xxh3_64_intdigest(rows.tobytes() + np.sort(headers).tobytes())
