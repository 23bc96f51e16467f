"""Leave out the rows of a table that are not its data: totals, footnotes, rules, and headers of a section or a page."""

import re

from .page import SAMPLE, Page
from .totals import without_totals

_FOOTNOTE = re.compile(
    r"\s*([*†‡©¹²³]|```|\(?[a-z\d]\)\s|\[\w\]|(foot)?notes?\s*([:.]|$)|sources?\s*(:|$)|legend\b|n\.b\.|as (of|at)\s"
    r"|(last updated|(updated|prepared|printed|generated|exported|compiled)( (on|by|at)\b|\s*:))|page \d+ of \d)",
    re.IGNORECASE,
)
# These are a note's signs only where no key above has them.
_NUMBERED, _SENTENCE = re.compile(r"\s*\d[.)]?\s+[A-Z]"), re.compile(r"\S+ .*\b[a-z]{4,}\b.* \S+[.!]\s*$")
_RULE = re.compile(r"[-=_]{3,}")
_LONG = 50


def data_rows(page: Page, rows: list[int], headers: list[int], columns: range) -> list[int]:
    rows = rows[: _first_footnote(page, rows, columns)]
    if len(columns) > 1:
        rows = _without_dividers(page, rows, headers, columns)
    return without_totals(page, rows, columns)


def are_footnotes(texts: list[str]) -> bool:
    return 2 * sum(bool(_FOOTNOTE.match(text)) or len(text) > _LONG for text in texts) > len(texts)


def _without_dividers(page: Page, rows: list[int], headers: list[int], columns: range) -> list[int]:
    """Repeated headers, rules, and the names of sections, which are bold or merged across."""
    stored, first, span = page.sheet.rows, columns.start, slice(columns.start, columns.stop)
    repeated = page.cut(headers, columns)
    bold = {row for row in rows if (row, first) in page.sheet.bold}
    # Where most keys are bold, that marks no section.
    sections = bold if 2 * len(bold) <= len(rows) else set()
    sections |= {row for row in rows if _is_across(page, row, columns)} if page.anchors else set()
    return [
        row
        for row in rows
        if (cells := stored[row][span]) not in repeated
        and not (len(cells) > 1 and _RULE.fullmatch(cells[0]) and all(map(_RULE.fullmatch, cells)))
        and not (row in sections and not any(cells[1:]))
    ]


def _is_across(page: Page, row: int, columns: range) -> bool:
    return page.anchors.get((row, columns[-1])) == (row, columns.start)


def _first_footnote(page: Page, rows: list[int], columns: range) -> int:
    """Its number among the rows. A lone cell may as well be a key that waits to be filled, so it needs a sign."""
    start = len(rows)
    while len(columns) > 1 and start > 1 and len(rows) - start < SAMPLE and _is_sparse(page, rows[start - 1], columns):
        start -= 1
    keys = [page.text(row, column) for row in rows[:start][-SAMPLE:] for column in columns[:2]]
    longest = max(_LONG, 2 * max(map(len, keys), default=0))
    signs = [_FOOTNOTE, *(sign for sign in (_NUMBERED, _SENTENCE) if start > 1 and not any(map(sign.match, keys)))]
    for place, row in enumerate(rows[start:], start):
        first, *others = page.filled(row, columns)
        text = page.text(row, first)
        if _FOOTNOTE.match(text) and text.rstrip().endswith(":") and len(columns) > 2:
            return place
        if not others and (any(sign.match(text) for sign in signs) or len(text) > longest):
            return place
    return len(rows)


def _is_sparse(page: Page, row: int, columns: range) -> bool:
    """A note, or a sign and what it means."""
    filled = page.filled(row, columns)
    return len(filled) < min(len(columns), 3) and not any(page.is_number(row, column) for column in filled)
