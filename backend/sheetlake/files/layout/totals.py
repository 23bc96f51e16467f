"""Tell the rows that sum up others. A label alone is not enough: Total is also a company, and Max a person."""

import math
import re
from collections.abc import Iterable
from itertools import compress

from ...table.keys import TOTAL_KEYS, cell_key
from .page import SAMPLE, Page

_OTHER_TOTALS = """Sum, Sub-total, Total general, Total geral, Sous-total, Totale, Totaal, Totalt, Eindtotaal, Gesamt,
    Gesamtergebnis, Gesamtsumme, Summe, Zwischensumme, Insgesamt, Summa, Suma, Razem, Celkem, Összesen, Yhteensä, I alt,
    Toplam, Итого, Всего, 合計, 合计, 总计, 総計, 小計, 小计, 합계"""
_TOTALS = TOTAL_KEYS | {cell_key(label) for label in _OTHER_TOTALS.split(",")}
_MEANS = {cell_key(label) for label in "Average, Avg, Mean, Mittelwert, Moyenne, Promedio".split(",")}
_OTHER_STATISTICS = "Median, Min, Minimum, Max, Maximum, Count, Std dev, Stdev, Standard deviation"
_STATISTICS = _MEANS | {cell_key(label) for label in _OTHER_STATISTICS.split(",")}
# "North Total" is how a pivot table names one. "Total North" may be one, and "Total Recall" is not.
_SURELY_TOTAL = re.compile(r"\b(sub-?)?totals?\W*$|^\W*(sub-?total\b|grand total\b|totals?\s*[:(=])", re.IGNORECASE)
_STARTS_WITH_TOTAL = re.compile(r"\W*total\b", re.IGNORECASE)
_MAY_BE_TOTAL = re.compile(r"\W*(totals?|sum|all|overall)\b", re.IGNORECASE)
# Rules out most rows at a glance.
_HINTS = ["total", r"all\b", *(label.strip().lower() for label in _OTHER_TOTALS.split(","))]
_LEAST_ADDED, _MOST_ADDED = 2, 200


def without_totals(page: Page, rows: list[int], columns: range) -> list[int]:
    rows = rows[: _first_statistic(page, rows, columns)]
    kept: list[int] = []
    # Where the rows start that no total has covered yet.
    uncovered = 0
    hinted = {*_hinted(page, rows, columns), *rows[-1:]}
    for row in rows:
        if row in hinted and _is_total(page, row, kept, uncovered, columns, row == rows[-1]):
            uncovered = len(kept)
        else:
            kept.append(row)
    heads_them = kept and _MAY_BE_TOTAL.match(_label(page, kept[0], columns))
    return kept[1:] if heads_them and any(_sums(page, kept[0], [kept[1:]], columns)) else kept


def _hinted(page: Page, rows: list[int], columns: range) -> Iterable[int]:
    stored, span = page.sheet.rows, slice(columns.start, columns.stop)
    lines = [" ".join(stored[row][span]).lower() for row in rows]
    # Most tables have few of the hints or none, and each one makes the search of a row slower.
    whole = "\n".join(lines)
    hints = "|".join(own for own in _HINTS if own.removesuffix(r"\b") in whole)
    return compress(rows, map(re.compile(hints).search, lines)) if hints else ()


def _is_total(page: Page, row: int, above: list[int], uncovered: int, columns: range, is_last: bool) -> bool:
    first = next(column for column in columns if page.text(row, column))
    label = page.text(row, first)
    is_named = _is_named(label)
    # As in "North | Total".
    names_group = any(cell_key(own) in _TOTALS for own in page.sheet.rows[row][first + 1 : columns.stop][:2] if own)
    if not (is_named or names_group or is_last or _MAY_BE_TOTAL.match(label)):
        return False
    others = page.filled(row, columns)[1:]
    has_words = any(own != label for own in _words(page, row, columns))
    if is_named and not has_words:
        return bool(others) or cell_key(label) in _TOTALS or ":" in label
    if has_words and not (is_named or names_group):
        return False
    starts = {uncovered, 0, _group_start(page, above, first, label)}
    # Adding up before every "All Saints" of a long list would take too long.
    runs = [above[start:] for start in starts if is_last or len(above) - start <= _MOST_ADDED]
    if is_named or names_group or _MAY_BE_TOTAL.match(label):
        is_set_off = is_last and _STARTS_WITH_TOTAL.match(label) and others and _lacks_words(page, row, above, columns)
        return bool(is_set_off) or any(_sums(page, row, runs, columns))
    if first > columns.start and page.is_number(row, first):
        return all(_sums(page, row, runs, columns) or [False])
    # Under any other label, 1 + 2 = 3 would be too little to go by.
    sums = _sums(page, row, [own for own in runs if len(own) > _LEAST_ADDED], columns) if others else []
    return len(sums) > 1 and all(sums)


def _is_named(label: str) -> bool:
    return cell_key(label) in _TOTALS or bool(_SURELY_TOTAL.search(label))


def _label(page: Page, row: int, columns: range) -> str:
    return page.text(row, page.filled(row, columns)[0])


def _words(page: Page, row: int, columns: range) -> list[str]:
    texts = (page.text(row, column) for column in page.filled(row, columns) if page.is_word(row, column))
    return [text for text in texts if any(map(str.isalpha, text))]


def _group_start(page: Page, above: list[int], column: int, label: str) -> int:
    start = len(above)
    while start and len(above) - start <= _MOST_ADDED and page.shown(above[start - 1], column) == label:
        start -= 1
    return start


def _lacks_words(page: Page, row: int, above: list[int], columns: range) -> bool:
    """Whether the row is blank where every other has a word."""
    blank = (column for column in columns if not page.text(row, column))
    return len(above) > _LEAST_ADDED and any(all(page.is_word(own, at) for own in above[-SAMPLE:]) for at in blank)


def _numbers(page: Page, rows: list[int], column: int) -> list[float]:
    values = (page.sheet.value(row, column) for row in rows)
    return [float(own.value) for own in values if own.type == "number"]


def _sums(page: Page, row: int, runs: list[list[int]], columns: range) -> list[bool]:
    """For each number of the row, whether it is the sum of one of the runs of rows."""

    def is_sum(total: float, run: list[int], column: int) -> bool:
        # Most rows are ruled out by the last few above them.
        if (last := _numbers(page, run[-SAMPLE:], column)) and min(last) >= 0 and sum(last) > 2 * abs(total):
            return False
        parts = _numbers(page, run, column)
        return sum(map(bool, parts)) >= _LEAST_ADDED and math.isclose(total, sum(parts), rel_tol=1e-3)

    totals = ((total, column) for column in columns for total in _numbers(page, [row], column))
    return [any(is_sum(total, run, column) for run in runs) for total, column in totals]


def _first_statistic(page: Page, rows: list[int], columns: range) -> int:
    """Where rows such as Average and Maximum start at the foot of a table, as a number among its rows."""
    start, labels = len(rows), list[int]()
    while start and (key := cell_key(_label(page, rows[start - 1], columns))) in _STATISTICS | _TOTALS:
        if any(cell_key(own) != key for own in _words(page, rows[start - 1], columns)):
            break
        start, labels = start - 1, [*labels, key]
    if start < _LEAST_ADDED or not _STATISTICS.intersection(labels):
        return len(rows)
    if len(labels) > 1:
        return start if (_MEANS | _TOTALS).intersection(labels) else len(rows)
    means = ((own, _numbers(page, rows[:start], at)) for at in columns for own in _numbers(page, rows[-1:], at))
    is_mean = labels[0] in _MEANS and any(
        parts and math.isclose(own, math.fsum(parts) / len(parts), rel_tol=0.02) for own, parts in means
    )
    return start if is_mean else len(rows)
