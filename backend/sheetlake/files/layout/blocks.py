"""Cut a sheet into blocks of cells that stand together."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..sheet import Declared
from .page import SAMPLE, Page

_WIDEST_SPACER = 2


@dataclass
class Block:
    """Rows of a sheet, none of them empty, within a run of columns."""

    rows: list[int]
    columns: range
    declared: Declared | None = None


def blocks(page: Page, rows: list[int], columns: range) -> Iterator[Block]:
    """Cut at empty rows, then at empty columns, until neither is left."""
    stored, within = page.sheet.rows, slice(columns.start, columns.stop)
    for band in _runs([row for row in rows if "".join(stored[row][within]).strip()]):
        used = _used(page, band, columns)
        if used[-1] + 1 < columns.stop and page.anchors:
            # The name of a group reaches over columns that are empty here.
            groups = ((row, column) for row in band[:SAMPLE] for column in range(used[-1] + 1, columns.stop))
            used += sorted({column for row, column in groups if used[0] < page.anchor(row, column)[1] <= used[-1]})
        spans = _joined(page, band, _runs(used)) if page.sheet.layout == "page" else [range(used[0], used[-1] + 1)]
        for span in spans:
            yield from _apart(page, Block(list(band), span)) if len(spans) == 1 else blocks(page, list(band), span)


def _used(page: Page, band: range, columns: range) -> list[int]:
    used: set[int] = set()
    for row in band:
        used.update(page.filled(row, columns))
        if len(used) == len(columns):
            break
    return sorted(used)


def _joined(page: Page, band: range, spans: list[range]) -> list[range]:
    joined = spans[:1]
    for span in spans[1:]:
        if span.start - joined[-1].stop <= _WIDEST_SPACER and _is_one_table(page, band, joined[-1], span):
            span = range(joined.pop().start, span.stop)
        joined.append(span)
    return joined


def _is_one_table(page: Page, band: range, left: range, right: range) -> bool:
    """Whether the empty columns between two spans are only a spacer: just one side names the rows."""
    if any(own.area.left == right.start and own.area.top in band for own in page.sheet.declared):
        return False
    ours, theirs = ([row for row in band if page.filled(row, span)] for span in (left, right))
    if len(left) == 1 and len(right) > 1 and ours == theirs:
        return True
    body = theirs[-SAMPLE:][len(theirs) > 1 :]
    if any(not page.filled(row, left) for row in body[:-1]) and theirs[-1] > ours[-1]:
        return False
    values = [row for row in body if any(page.is_number(row, column) for column in right)]
    has_words = any(page.is_word(row, column) for row in values for column in right)
    is_labelled = any(page.is_word(row, column) for row in values or body for column in left[:_WIDEST_SPACER])
    if not values:
        return len(theirs) == 1 and len(right) == 1 and len(band) <= 2
    return (
        not has_words and is_labelled and not _names_rows(page, values, right) and _ends_with(page, values, ours, left)
    )


def _names_rows(page: Page, rows: list[int], columns: range) -> bool:
    """Whether numbers have a key of their own: a first column of dates, or of whole numbers that only rise."""
    values = [page.sheet.value(row, columns.start) for row in rows]
    wholes = [own.value for own in values if isinstance(own.value, int)]
    rises = len(wholes) == len(values) > 2 and all(first < second for first, second in pairwise(wholes))
    return len(columns) > 1 and (rises or all(own.type == "date" for own in values))


def _ends_with(page: Page, theirs: list[int], ours: list[int], left: range) -> bool:
    """Below the numbers, the labels' side has at most notes."""
    later = [row for row in ours if row > theirs[-1]]
    return theirs[-1] <= ours[-1] and not any(page.is_number(row, column) for row in later[:SAMPLE] for column in left)


def _apart(page: Page, block: Block) -> Iterator[Block]:
    """Cut where tables touch: at the edges of Excel tables, and where words head the numbers again."""
    rows, columns = block.rows, block.columns
    inside = [own for own in page.sheet.declared if rows[0] <= own.area.top <= rows[-1] and own.area.left in columns]
    edges = {own.area.left for own in inside for other in inside if other.area.right < own.area.left}
    if edges:
        for part in (range(columns.start, min(edges)), range(min(edges), columns.stop)):
            yield from blocks(page, rows, part)
        return
    starts = {own.area.top for own in inside} | {own.area.bottom + 1 for own in inside}
    if cuts := sorted(row for row in (starts if inside else _later_headers(page, block)) if rows[0] < row <= rows[-1]):
        for start, stop in pairwise([rows[0], *cuts, rows[-1] + 1]):
            yield from blocks(page, list(range(start, stop)), columns)
    else:
        yield Block(rows, columns, inside[0] if inside else None)


def _later_headers(page: Page, block: Block) -> Iterator[int]:
    """Rows of different words between two rows of numbers, unless they only repeat the header for a new page."""
    rows, columns = block.rows, block.columns
    numeric = page.numeric(rows[1:SAMPLE], columns) or page.numeric(rows[1:4], columns)
    if len(numeric) < 2:
        return
    header = page.texts(rows[0], columns)
    for above, row, below in zip(rows[1:], rows[2:], rows[3:], strict=False):
        if page.text(row, numeric[-1])[:1].isalpha() and all(
            page.is_word(row, column) for column in [columns[0], *numeric]
        ):
            texts = page.texts(row, columns)
            is_between = all(page.is_number(own, column) for own in (above, below) for column in numeric)
            if is_between and texts != header and len(set(texts)) == len(texts):
                yield row


def _runs(numbers: list[int]) -> list[range]:
    """The runs of consecutive numbers in a sorted list."""
    jumps = [(last, first) for last, first in pairwise(numbers) if first > last + 1]
    firsts, lasts = [*numbers[:1], *(first for _, first in jumps)], [*(last for last, _ in jumps), *numbers[-1:]]
    return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]
