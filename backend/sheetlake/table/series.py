"""Continue a series from two of its values: numbers, dates, months, weekdays, letters, or numbers inside text."""

import datetime as dt
import re
import string
from collections.abc import Callable

from .values import parse_date, parse_number

NUMBERS = re.compile(r"([0-9]{1,15})")
_MONTHS = "January February March April May June July August September October November December".split()
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()
_CYCLES = [[name[:length] for name in names] for names in (_MONTHS, _DAYS) for length in (None, 3)]
_ROMAN = [tens + ones for tens in ("", "X", "XX", "XXX") for ones in " I II III IV V VI VII VIII IX".split(" ")][1:]
_RUNS = [_ROMAN, list(string.ascii_uppercase)]
_WRITTEN_DATE = re.compile(
    r"(?:(?P<early>\d\d?)[ -])?(?P<month>[A-Z][a-z]+)(?: (?P<late>\d\d?))?(?: ?,?[ -](?P<year>\d{4}))?"
)
_ORDINAL = re.compile(r"(\d+)( ?)(?:st|nd|rd|th)\b")
_SEASON = re.compile(r"(\d{4})([-–/])(\d\d)")
# A date with no year is taken to be in one that is no leap year.
_SOME_YEAR = 2001

# From two numbers of a series, the one that is wanted, if it is whole.
Step = Callable[[int, int], int | None]


def extend(first: str, second: str, apart: int, ahead: int) -> str | None:
    """The value `ahead` rows after `first`, given that `second` stands `apart` rows after it."""

    def step(start: int, end: int) -> int | None:
        return None if (end - start) % apart else start + (end - start) // apart * ahead

    if first == second:
        return None
    if (early := parse_date(first)) and (late := parse_date(second)):
        date = _date(early, late, step) if len(first) == 10 else None
        return (date and str(date)) or None
    return next(filter(None, (way(first, second, step) for way in (_named, _written_date, _season, _numbered))), None)


def calendar_places(texts: list[str]) -> list[int]:
    """Where each text stands in the year or the week. Empty unless all are months, or all weekdays."""
    for names in (_MONTHS, _DAYS):
        places = {name[:length].lower(): place for place, name in enumerate(names) for length in (None, 3, 4)}
        if all(text.lower() in places for text in texts):
            return [places[text.lower()] for text in texts]
    return []


def _date(early: dt.date, late: dt.date, step: Step) -> dt.date | None:
    if early.day == late.day <= 28:
        month = step(early.year * 12 + early.month - 1, late.year * 12 + late.month - 1)
        return dt.date(month // 12, month % 12 + 1, early.day) if month and 12 <= month < 120_000 else None
    day = step(early.toordinal(), late.toordinal())
    return dt.date.fromordinal(day) if day and 0 < day < 3_000_000 else None


def _named(first: str, second: str, step: Step) -> str | None:
    """The last word is a month, a weekday, a Roman numeral or a letter."""
    (stem, space, ours), (other_stem, _, theirs) = first.rpartition(" "), second.rpartition(" ")
    names = next((own for own in [*_CYCLES, *_RUNS] if ours in own and theirs in own), None)
    if stem != other_stem or not names:
        return None
    start, end, wraps = names.index(ours), names.index(theirs), names in _CYCLES
    place = step(start, start + (end - start) % len(names) if wraps else end)
    return (
        stem + space + names[place % len(names)] if place is not None and (wraps or 0 <= place < len(names)) else None
    )


def _written_date(first: str, second: str, step: Step) -> str | None:
    ours, theirs = _WRITTEN_DATE.fullmatch(first), _WRITTEN_DATE.fullmatch(second)
    names = (
        ours and theirs and next((own for own in _CYCLES[:2] if ours["month"] in own and theirs["month"] in own), None)
    )
    if not ours or not theirs or not names:
        return None
    try:
        early, late = (
            dt.date(
                int(own["year"] or _SOME_YEAR), names.index(own["month"]) + 1, int(own["early"] or own["late"] or 1)
            )
            for own in (ours, theirs)
        )
    except ValueError:
        return None
    if not (date := _date(early, late, step)):
        return None
    padded = any((own["early"] or own["late"] or "")[:1] == "0" for own in (ours, theirs))
    day = f"{date.day:0{1 + padded}}"
    for group, text in {"year": str(date.year), "late": day, "month": names[date.month - 1], "early": day}.items():
        if ours[group]:
            first = first[: ours.start(group)] + text + first[ours.end(group) :]
    return first


def _season(first: str, second: str, step: Step) -> str | None:
    """After 1998-99 comes 1999-00."""
    ours, theirs = _SEASON.fullmatch(first), _SEASON.fullmatch(second)
    if not ours or not theirs or any((int(own[1]) + 1) % 100 != int(own[3]) for own in (ours, theirs)):
        return None
    year = step(int(ours[1]), int(theirs[1]))
    return f"{year}{ours[2]}{(year + 1) % 100:02}" if year else None


def _numbered(first: str, second: str, step: Step) -> str | None:
    ours, theirs = (NUMBERS.split(_ORDINAL.sub(r"\1\2th", text)) for text in (first, second))
    if ours[::2] != theirs[::2] or (len(ours) > 3 and parse_number(first) is not None):
        return None
    for place in range(1, len(ours), 2):
        number = step(int(ours[place]), int(theirs[place]))
        if number is None or number < 0:
            return None
        ours[place] = str(number).zfill(len(ours[place]) if "0" in (ours[place][0], theirs[place][0]) else 0)
    return _ORDINAL.sub(_ordinal, "".join(ours))


def _ordinal(match: re.Match[str]) -> str:
    number = int(match[1][-2:])
    return match[1] + match[2] + ("th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th"))
