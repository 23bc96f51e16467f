"""The rules for writing into a sheet, for the hosts that run Python. common/writing.js has them for the others."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from sheetlake.ranges.offers import Offer
from sheetlake.ranges.snapshot import Dated, Edit, HostCell, Snapshot
from sheetlake.table.a1 import Area


class Host(Protocol):
    def read(self, sheet: str, area: Area, formatted: Area | None) -> Snapshot:
        """What lies beyond the sheet's last row or column is blank.

        Only the part `formatted` needs its formats, which in Excel cost most of the calls.
        """

    def write(self, sheet: str, edits: list[Edit]) -> None:
        """Touches no other cell."""


class Change(msgspec.Struct):
    """Edits that were worked out for a sheet as it was `seen`. All the cells of `rooms` must be blank."""

    seen: Snapshot
    header: int | None
    edits: list[Edit]
    rooms: list[Area] = []


class Outcome(NamedTuple):
    written: list[Edit]
    skipped: int


def change_for(seen: Snapshot, header: int | None, offers: Sequence[Offer]) -> Change:
    """New rows go below one another, and new columns side by side."""
    change, grown = Change(seen, header, [], []), {"down": 0, "right": 0}
    for offer in offers:
        down, right = (grown[way] if offer.grows == way else 0 for way in grown)
        change.edits += [replace(edit, row=edit.row + down, column=edit.column + right) for edit in offer.edits]
        if offer.grows and (room := offer.room):
            change.rooms.append(Area(room.top + down, room.left + right, room.bottom + down, room.right + right))
            grown[offer.grows] += 1
    return change


def apply(host: Host, change: Change, keep: Callable[[Change], None] | None = None) -> Outcome:
    """`keep` gets the way to undo it, first as it is planned: the writing may break off."""
    sheet, area = change.seen.sheet, change.seen.area.spanning(*change.rooms, *filter(None, [_extent(change.edits)]))
    before = host.read(sheet, area, _extent([edit for edit in change.edits if edit.format]))
    written = [
        replace(edit, format=None) if edit.format and edit.format == before.format(edit.row, edit.column) else edit
        for edit in allowed(change, before)
    ]
    if written and keep:
        undo = Change(_as_planned(before, written, area), change.header, [_cleared(own, before) for own in written])
        keep(undo)
        host.write(sheet, written)
        keep(replace(undo, seen=host.read(sheet, area, formatted=None)))
    elif written:
        host.write(sheet, written)
    return Outcome(written, len(change.edits) - len(written))


def allowed(change: Change, now: Snapshot) -> list[Edit]:
    """An edit holds only while its cell, its row and its header are as they were seen: rows may have been sorted."""
    seen, targets = change.seen, {(edit.row, edit.column) for edit in change.edits}
    was_taken, is_taken = seen.taken_cells(), now.taken_cells()

    def is_as_seen(row: int, column: int) -> bool:
        old, new = seen.cell(row, column), now.cell(row, column)
        return old == new and isinstance(old, bool) == isinstance(new, bool)

    def still_holds(row: int, column: int) -> bool:
        old = seen.cell(row, column)
        # A formula's number may change at every calculation.
        is_free = old is None or (row, column) in targets or ((row, column) in was_taken and not isinstance(old, str))
        return is_free or is_as_seen(row, column)

    if any(now.cell(*cell) is not None or cell in is_taken for room in change.rooms for cell in room.cells()):
        return []
    columns = range(seen.left, seen.area.right + 1)
    rows = {row for row in {row for row, _ in targets} if all(still_holds(row, column) for column in columns)}
    return [
        edit
        for edit in change.edits
        if edit.row in rows and is_as_seen(edit.row, edit.column) and (edit.row, edit.column) not in is_taken
        if change.header is None or still_holds(change.header, edit.column)
    ]


def runs(edits: Sequence[Edit]) -> Iterator[list[Edit]]:
    """Cells that are directly below one another."""
    ordered = enumerate(sorted(edits, key=lambda edit: (edit.column, edit.row)))
    for _, run in groupby(ordered, lambda pair: (pair[1].column, pair[1].row - pair[0])):
        yield [edit for _, edit in run]


def typed_input(value: HostCell) -> str | bool | int | float:
    """What to type for a value. The apostrophe keeps text as text, and ISO text is a date in every locale."""
    if isinstance(value, Dated):
        return value.date.replace("T", " ")
    if isinstance(value, str):
        return f"'{value}"
    return "" if value is None else value


def _extent(edits: list[Edit]) -> Area | None:
    rows, columns = [edit.row for edit in edits], [edit.column for edit in edits]
    return Area(min(rows), min(columns), max(rows), max(columns)) if edits else None


def _cleared(edit: Edit, before: Snapshot) -> Edit:
    return Edit(edit.row, edit.column, None, edit.format and (before.format(edit.row, edit.column) or "General"))


def _as_planned(before: Snapshot, edits: list[Edit], area: Area) -> Snapshot:
    columns = range(area.left, area.right + 1)
    values = [[before.cell(row, column) for column in columns] for row in range(area.top, area.bottom + 1)]
    for edit in edits:
        values[edit.row - area.top][edit.column - area.left] = edit.value
    return replace(before, values=values, formats=[])
