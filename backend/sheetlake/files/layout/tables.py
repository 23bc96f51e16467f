"""Gather a sheet's blocks into tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from ...table.found import FoundTable
from ...table.keys import cell_key, shape
from ...table.values import Value
from ..limits import check_table
from ..sheet import Sheet
from .blocks import Block, blocks
from .footers import are_footnotes, data_rows
from .heads import Head, head_of, joined_headers
from .page import SAMPLE, Page
from .words import is_bold, likeness, usual_headers

_DEFAULT_SHEET = re.compile(r"(sheet|tabelle|feuil|hoja) ?\d*", re.IGNORECASE)
# A gap continues one of the tables just before it, even among very many.
_TABLES_ABOVE = 200


@dataclass
class _Draft:
    block: Block
    head: Head
    titles: list[str]

    @property
    def body(self) -> list[int]:
        return self.block.rows[self.head.start :]


def find_tables(sheet: Sheet, file_name: str) -> Iterator[FoundTable]:
    page = Page(sheet)
    if sheet.layout == "records":
        drafts = [_Draft(Block(list(range(len(sheet.rows))), range(len(sheet.rows[0]))), Head([], [0], 1), [])]
    else:
        drafts = _drafts(page)
    names = [file_name] if _DEFAULT_SHEET.fullmatch(sheet.name) else [file_name, sheet.name]
    for draft in drafts:
        block, head = draft.block, draft.head
        rows = draft.body if sheet.layout == "records" else data_rows(page, draft.body, head.headers, block.columns)
        if block.declared and block.declared.has_totals:
            rows = [row for row in rows if row != block.declared.area.bottom]
        if rows or (head.headers and len(block.columns) > 1):
            caption = " - ".join(filter(None, dict.fromkeys([*[*draft.titles, *head.titles][-2:], *names])))
            yield _found(page, caption, head.headers, rows, block.columns)


def _found(page: Page, caption: str, headers: list[int], rows: list[int], columns: range) -> FoundTable:
    top, height = (headers[0], headers[-1] - headers[0] + 1) if headers else (rows[0], 0)
    check_table(page.sheet.name, len(rows), len(columns))
    named, width = joined_headers(page, headers, columns), len(columns)
    found = FoundTable(
        sheet=page.sheet.name,
        caption=caption,
        headers=[text for text, _ in named],
        rows=page.rectangle(rows, columns),
        top=top,
        left=columns.start,
        sheet_rows=[] if rows == list(range(top + height, top + height + len(rows))) else rows,
        elsewhere={p - width: own for p, (_, own) in enumerate(named) if own and own != (headers[-1], columns[p])},
        header_rows=height,
        notices={column - columns.start: text for column, text in page.sheet.notices.items() if column in columns},
    )
    for place, (header, cell) in enumerate(named):
        if cell and (lowest := page.text(*cell).strip()) != header:
            found.typed[place - width] = Value(lowest, header)
    for number, row in enumerate(rows if page.errors else ()):
        found.errors += [number * width + own - columns.start for own in page.errors.get(row, ()) if own in columns]
    if page.anchors:
        _spread_merged(page, found, rows, columns)
    if typed := page.sheet.typed:
        places = map(found.elsewhere.get, range(len(rows) * width), product(rows, columns))
        found.typed |= {at: own for at, own in enumerate(map(typed.get, places)) if own}
    return found


def _spread_merged(page: Page, found: FoundTable, rows: list[int], columns: range) -> None:
    """A value that is merged down holds for each of its rows. One merged across stays in its own column."""
    for at, (row, column) in enumerate(product(rows, columns)):
        if (anchor := page.anchors.get((row, column))) and rows[0] <= anchor[0] < row and anchor[1] == column:
            found.rows[at // len(columns)][at % len(columns)], found.elsewhere[at] = page.text(*anchor), anchor


def _drafts(page: Page) -> list[_Draft]:
    drafts: list[_Draft] = []
    titles: list[str] = []
    found = list(blocks(page, list(range(len(page.sheet.rows))), range(page.width)))
    for number, block in enumerate(found):
        recent = reversed(drafts[-_TABLES_ABOVE:])
        above = next((own for own in recent if block.columns.start in own.block.columns), None)
        if above and _continues(page, above, block):
            is_undecided = _may_be_headers(page, above.block)
            above.block.rows += block.rows
            above.head = head_of(page, above.block) if is_undecided else above.head
        elif len(found) > 1 and _is_note(page, block, found[number + 1 : number + 1 + SAMPLE]):
            titles += [page.text(row, page.filled(row, block.columns)[0]).strip() for row in block.rows]
        elif (
            above
            and len(block.columns) == 1
            and are_footnotes([page.text(row, block.columns[0]) for row in block.rows])
        ):
            continue
        else:
            drafts.append(_Draft(block, head_of(page, block), titles))
            titles = []
    return [draft for draft in drafts if draft.body] or drafts


def _is_note(page: Page, block: Block, later: list[Block]) -> bool:
    """A title or a footnote, as opposed to a list of one column."""
    if block.declared:
        return False
    if len(block.columns) == 1:
        return len(block.rows) <= (3 if later else 1)
    below = (own for own in later if own.rows[0] > block.rows[0] and len(own.columns) > 1)
    # As in "Made by: Sales".
    are_labelled = len(block.rows) <= SAMPLE and all(
        page.text(row, block.columns[0]).endswith(":") for row in block.rows
    )
    return (len(block.rows) == 1 or are_labelled) and len(block.columns) < len(next(below, block).columns)


def _continues(page: Page, draft: _Draft, block: Block) -> bool:
    """Whether rows after a gap belong to the table above it."""
    table, body = draft.block, draft.block.rows[max(draft.head.start, len(draft.block.rows) - SAMPLE) :]
    if block.declared or block.columns.stop > table.columns.stop or block.rows[0] <= table.rows[-1]:
        return False
    if table.declared and block.rows[0] <= table.declared.area.bottom:
        return True
    # A lone cell may name the section that follows it.
    wide = [row for row in block.rows[:3] if len(page.filled(row, block.columns)) > 1]
    first = wide[0] if wide else block.rows[0]
    filled = page.filled(first, block.columns)
    is_worded = not any(page.is_number(first, column) for column in filled)
    if not body:
        return True
    if not is_worded and _may_be_headers(page, table) and not page.has_only_periods(first, filled):
        return True
    above = {column: [page.text(row, column) for row in body if page.text(row, column)] for column in filled}
    shapes = {column: {shape(text) for text in texts} for column, texts in above.items()}
    fits = {column: shape(page.text(first, column)) in shapes[column] for column in filled}
    numeric = page.numeric(body, filled)
    if numeric and all(page.is_word(first, column) for column in numeric):
        return False
    if len(filled) == 1 and len(table.columns) > 1:
        # A lone cell is a title or a note, unless the table's own rows still wait to be filled.
        waiting = any(len(page.filled(row, table.columns)) == 1 for row in body)
        return waiting and len(block.columns) == 1 and all(fits.values())
    if not is_worded or any(fits[column] and shapes[column] != {"a"} for column in filled):
        return not page.has_only_periods(first, filled) or all(fits.values())
    return first == block.rows[0] and _words_continue(page, draft, block, body, all(fits.values()))


def _words_continue(page: Page, draft: _Draft, block: Block, body: list[int], fits: bool) -> bool:
    """With words alone it is hard to tell data from a header, and a wrong header gives wrong answers."""
    row, table, headers = block.rows[0], draft.block, draft.head.headers[-1:]
    if headers and is_bold(page, headers[0], table.columns) and not is_bold(page, body[-1], table.columns):
        if is_bold(page, row, block.columns):
            return False
    elif usual_headers(page, row, block.columns) > likeness(page, row, body, block.columns):
        return False
    if likeness(page, row, body, block.columns) and not likeness(page, row, headers, block.columns):
        return True
    is_next = block.columns == table.columns and (row - table.rows[-1] == 2 or page.sheet.layout == "text")
    keys = {cell_key(page.text(own, table.columns.start)) for own in [*headers, *body]}
    is_new = keys.isdisjoint(cell_key(page.text(own, table.columns.start)) for own in block.rows[:SAMPLE])
    return is_next and fits and is_new and not _has_numbers_of_its_own(page, block, body)


def _has_numbers_of_its_own(page: Page, block: Block, body: list[int]) -> bool:
    return bool(set(page.numeric(block.rows[1:SAMPLE], block.columns)) - set(page.numeric(body, block.columns)))


def _may_be_headers(page: Page, block: Block) -> bool:
    """A few rows of words, whose numbers come only after a gap."""
    return len(block.rows) <= 4 and not any(page.is_number(row, own) for row in block.rows for own in block.columns)
