"""The bounded part of a table that its tags come from."""

from dataclasses import dataclass
from functools import cached_property

from ..table.grid import spread
from ..table.request import Table
from ..table.summary import label_text
from ..table.values import row_texts
from .statistics import Column

_ROWS, _RUNS = 200, 10


def sampled_rows(count: int) -> list[int]:
    """Evenly spaced runs of rows, which keep the order that some statistics measure."""
    if count <= _ROWS:
        return list(range(count))
    return [start + step for start in spread(range(count), _RUNS) for step in range(_ROWS // _RUNS)]


@dataclass
class Sample:
    caption: str
    headers: list[str]
    rows: list[list[str]]
    formats: list[str | None]

    @classmethod
    def of(cls, table: Table) -> "Sample":
        """Reads no other row, so its time does not depend on the table's length."""
        chosen, width = sampled_rows(len(table.rows)), len(table.headers)
        table.check(chosen)
        rows = [[text.strip() for text in row_texts(table.rows[row], width)] for row in chosen]
        return cls(table.caption or "", row_texts(table.headers, width), rows, table.column_formats())

    @cached_property
    def columns(self) -> list[Column]:
        return [Column([row[c] for row in self.rows if row[c]], own or "") for c, own in enumerate(self.formats)]

    def name(self, place: int) -> str:
        return label_text(self.headers[place]) or f"Column {place + 1}"

    def cells(self, count: int) -> list[list[str]]:
        """For each column, its cells in the same `count` rows. Blanks stand in for rows that a short table lacks."""
        rows = spread(self.rows, count)
        return [[row[c] for row in rows] + [""] * (count - len(rows)) for c in range(len(self.headers))]
