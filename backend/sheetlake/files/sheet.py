"""The cells of one sheet, before its tables are found."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..table.a1 import Area
from ..table.values import Value, parse
from .limits import check_size

ERROR_TEXTS = frozenset(
    "#N/A #REF! #VALUE! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR! #BUSY! #BLOCKED! #CONNECT! #FIELD!".split()
)
# A page may hold many tables. A text file nearly always holds one, and records are exactly one.
Layout = Literal["page", "text", "records"]
# A cell's text, and its value if that text would be read as another.
Described = tuple[str, Value | None]
BLANK: Described = "", None


def described(value: Value) -> Described:
    return value.text, value if value.text.strip() and value != parse(value.text) else None


class Declared(NamedTuple):
    """An Excel table. Its area includes the rows that it says it has."""

    area: Area
    has_header: bool
    has_totals: bool


@dataclass
class Sheet:
    """`rows` starts at A1 and may be ragged. `typed` holds the cells that their text does not describe.

    Errors, and formulas that show nothing, read as blank and are listed in `errors`.
    `notices` says, by column, what could not be told for sure.
    """

    name: str
    layout: Layout = "page"
    rows: list[list[str]] = field(default_factory=list)
    typed: dict[tuple[int, int], Value] = field(default_factory=dict)
    errors: set[tuple[int, int]] = field(default_factory=set)
    bold: set[tuple[int, int]] = field(default_factory=set)
    merges: list[Area] = field(default_factory=list)
    declared: list[Declared] = field(default_factory=list)
    notices: dict[int, str] = field(default_factory=dict)
    _cells: int = field(default=0, init=False)
    _characters: int = field(default=0, init=False)

    def append(self, values: list[Value | None]) -> None:
        self.append_described([described(value) if value else BLANK for value in values])

    def append_described(self, cells: list[Described]) -> None:
        row = len(self.rows)
        texts: list[str] = []
        for text, value in cells:
            if text in ERROR_TEXTS:  # Some programs write an error as text.
                self.errors.add((row, len(texts)))
                text = ""
            elif value:
                self.typed[row, len(texts)] = value
            self._characters += len(text)
            texts.append(text)
        self._cells += len(texts)
        check_size(self.name, rows=row + 1, cells=self._cells, characters=self._characters)
        self.rows.append(texts)

    def text(self, row: int, column: int) -> str:
        cells = self.rows[row]
        return cells[column] if column < len(cells) and cells[column].strip() else ""

    def value(self, row: int, column: int) -> Value:
        return self.typed.get((row, column)) or parse(self.text(row, column))
