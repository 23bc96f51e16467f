"""What =AUGMENT(range, what, count) spills, for every host."""

from dataclasses import dataclass

import msgspec

from ..errors import RequestError
from ..inquiry import Advisor, Inquiry
from ..table.a1 import Area
from ..table.keys import fold
from ..table.limits import MAX_LIMIT, SentCell, check_answers
from ..table.values import Cell, cell_text
from .filled import filled_before
from .offers import Offer, cell_offer, column_offers, row_offers
from .selection import Selection
from .snapshot import HostCell, Snapshot

Spill = list[list[HostCell]]

_KINDS = ("cells", "rows", "headers", "fields", "sources")
_USUAL_COUNT, _LEAST_ASKED = 5, 10


class Call(msgspec.Struct):
    """The arguments as a host has them. One that was left out is null."""

    range: Snapshot
    what: SentCell = None
    count: SentCell = None


@dataclass
class Formula:
    advisor: Advisor

    def spill(self, call: Call) -> Spill:
        """A rectangle that is never empty, with "" and never null for no answer."""
        call.range.check()
        what, count = cell_text(call.what).strip() or "cells", _checked_count(call.count)
        values = _rectangle(call.range.values)
        snapshot = msgspec.structs.replace(call.range, values=values, taken=[], selection=None)
        if not any(cell != "" for row in values for cell in row):
            return values
        if what.lower() not in _KINDS:
            return self._column(snapshot, what)
        return _rectangle(self._kind(snapshot, what.lower(), count))

    def _kind(self, snapshot: Snapshot, kind: str, count: int | None) -> Spill:
        selection, most = Selection(snapshot), count or _USUAL_COUNT
        if kind == "rows":
            offers, width = row_offers(selection, self._inquiry(selection).rows(most)), len(snapshot.values[0])
            rows = [{edit.column - snapshot.left: edit.value for edit in own.edits} for own in offers]
            return [[row.get(column) for column in range(width)] for row in rows]
        if kind == "headers":
            offers = column_offers(selection, self._inquiry(selection).headers(max(most, _LEAST_ASKED)))
            return [[own.text for own in offers[:most]]]
        if kind == "fields":
            tags = self._inquiry(selection).tags().reply.fields[:count]
            described: Spill = [[f.header, f.role, f.measure_type or f.dimension_type, f.aggregation] for f in tags]
            return [["Column", "Role", "Type", "Aggregation"], *described]
        spill: Spill = [list(row) if kind == "cells" else [""] * len(row) for row in snapshot.values]
        for offer in self._fills(selection):
            (edit,) = offer.edits
            spill[edit.row - snapshot.top][edit.column - snapshot.left] = (
                edit.value if kind == "cells" else offer.cited()
            )
        return spill

    def _column(self, snapshot: Snapshot, header: str) -> Spill:
        """One column, with a cell for each row of the range, so that it lines up whether or not that has headers."""
        first, width = snapshot.values[0], len(snapshot.values[0])
        own = [place for place, cell in enumerate(first) if isinstance(cell, str) and fold(cell) == fold(header)]
        if own:
            return [[row[own[0]]] for row in self._kind(snapshot, "cells", None)]
        unnamed: list[HostCell] = [""] * width
        bare = self._lookups(snapshot, [[*unnamed, header], *snapshot.values], 1)
        if 0 not in bare and len(snapshot.values) > 1:
            headed = self._lookups(snapshot, [[*first, header], *snapshot.values[1:]], 0)
            names = {fold(name) for offer in headed.values() for cited in offer.evidence for name in cited.headers}
            if len(headed) > len(bare) or any(isinstance(cell, str) and fold(cell) in names - {""} for cell in first):
                return [[header], *_values(headed, len(snapshot.values))[1:]]
        if not bare and not self.advisor.lake.has_header_like(header):
            raise RequestError(f"{header!r} is neither a header in the lake nor one of {', '.join(_KINDS)}.")
        return _values(bare, len(snapshot.values))

    def _lookups(self, snapshot: Snapshot, values: Spill, added_rows: int) -> dict[int, Offer]:
        """The fills for the last column of `values`, by their row in the range."""
        wider = msgspec.structs.replace(snapshot, values=values, formats=[[]] * added_rows + snapshot.formats)
        last = snapshot.left + len(values[0]) - 1
        wider.selection = Area(snapshot.top, last, snapshot.top + len(values), last)
        offers = self._fills(Selection(wider, is_exact=True))
        return {own.edits[0].row - snapshot.top - added_rows: own for own in offers}

    def _fills(self, selection: Selection) -> list[Offer]:
        check_answers(len(selection.gaps), 1)
        answers = self._inquiry(selection).cells(selection.gaps, 1, filled_before(self.advisor.lake, selection)).cells
        return [cell_offer(selection, own, own.fill) for own in answers if own.fill]

    def _inquiry(self, selection: Selection) -> Inquiry:
        return Inquiry(self.advisor, selection.table, selection.origin)


def _checked_count(count: Cell) -> int | None:
    if count is None or count == "":
        return None
    if isinstance(count, str | bool) or not 1 <= count <= MAX_LIMIT:
        raise RequestError(f"count is {count!r}; it must be a number from 1 to {MAX_LIMIT}.")
    return int(count)


def _rectangle(rows: Spill) -> Spill:
    width = max([1, *map(len, rows)])
    return [["" if cell is None else cell for cell in [*row, *[""] * (width - len(row))]] for row in rows or [[]]]


def _values(offers: dict[int, Offer], height: int) -> Spill:
    return [[offers[row].edits[0].value if row in offers else ""] for row in range(height)]
