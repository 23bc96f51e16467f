"""Take apart one number as any locale spells it: 1.234,50 €, (1'200), 12,5- or ₹1,23,456."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from ...table.values import CURRENCY_SIGNS, Value, parse_number

_GROUP_MARKS = "'’ \u00a0\u202f\u2009"
_PARTS = re.compile(
    rf"(?P<before>\D{{0,8}}?)(?P<digits>[0-9](?:[0-9.,{_GROUP_MARKS}]*[0-9])?|(?<![^\W\d])[.,][0-9]+)"
    r"(?P<exponent>[eE][-+]?[0-9]{1,3})?(?:[.,][-–]{1,2})?(?P<after>\D{0,8})"
)
_WHOLE = re.compile(
    r"0?|[1-9]\d*|[1-9]\d{0,2}(?P<group>\D)\d{3}(?:(?P=group)\d{3})*|[1-9]\d?(?:,\d\d)+(?P<indian>,)\d{3}"
)
_SIGN = re.compile(r"[-−–+()]")
_SIGN_PATTERNS = ("0", "+0", "-0", "0-", "(0)")
_LETTERED_SIGN = re.compile(r"[A-Z]{0,3}(\W)|(\W) ?[A-Z]{2,3}")
_CURRENCY_WORDS = "kr kr. Kr Kr. zł Kč Ft lei Fr. SFr. Rs Rs. Rp RM TL руб. р. грн лв. 円 元 원".split()
_PLAIN = {mark: str.maketrans(mark, ".", _GROUP_MARKS + other) for mark, other in (".,", ",.")}


class Reading(NamedTuple):
    """With one decimal mark: the mark between thousands, if any, and the format that shows the number alike."""

    group: str
    format: str | None


class Numeral(NamedTuple):
    """It holds for every text of the same shape. `signs` is one of 0, +0, -0, 0- and (0)."""

    digits: str
    start: int
    stop: int
    signs: str
    unit: str
    is_unit_first: bool
    readings: dict[str, Reading]

    @property
    def has_letters(self) -> bool:
        return any(map(str.isalpha, self.unit))

    @property
    def has_marks(self) -> bool:
        return "." in self.digits or "," in self.digits

    def value(self, text: str, mark: str) -> Value | None:
        """By `mark` where it reads both ways."""
        mark = mark if mark in self.readings else next(iter(self.readings))
        number = parse_number(text[self.start : self.stop].translate(_PLAIN[mark]) + "%" * (self.unit == "%"))
        if number is None:
            return None
        return Value(text, -number if self.signs not in ("0", "+0") else number, "number", self.readings[mark].format)


@lru_cache(maxsize=4096)
def numeral(text: str) -> Numeral | None:
    if not (parts := _PARTS.fullmatch(text)):
        return None
    before, digits, exponent, after = parts.groups("")
    signs = "".join([*_SIGN.findall(before), "0", *_SIGN.findall(after)]).replace("−", "-").replace("–", "-")
    first, last = _SIGN.sub("", before), _SIGN.sub("", after)
    unit = first.strip() or last.strip()
    if signs not in _SIGN_PATTERNS or (first.strip() and last.strip()):
        return None
    if unit and not is_currency(unit) and last.strip() != "%":
        return None
    readings = {}
    for mark in ".,":
        whole, found, fraction = digits.partition(mark)
        if (grouping := _WHOLE.fullmatch(whole)) and (fraction.isdigit() or not found):
            group = grouping["group"] or grouping["indian"] or ""
            body = ("#,##0" if group else "0") + ("." + "0" * len(fraction) if found else "")
            readings[mark] = Reading(group, None if exponent else _format(body, unit, bool(first.strip())))
    if not readings:
        return None
    start = len(before)
    return Numeral(digits, start, start + len(digits + exponent), signs, unit, bool(first.strip()), readings)


def is_currency(unit: str) -> bool:
    if signed := _LETTERED_SIGN.fullmatch(unit):
        return unicodedata.category(signed[1] or signed[2]) == "Sc"
    return unit in _CURRENCY_WORDS or (len(unit) == 3 and unit.isupper() and unit in _currency_codes())


def _format(body: str, unit: str, is_first: bool) -> str | None:
    if not unit or unit == "%":
        return None if body + unit == "0" else body + unit
    if not is_first:
        return f'{body} "{unit}"'
    return unit + body if unit in CURRENCY_SIGNS else f'"{unit}{" " * (len(unit) > 1)}"{body}'


@cache
def _currency_codes() -> set[str]:
    from babel.numbers import list_currencies

    return list_currencies()
