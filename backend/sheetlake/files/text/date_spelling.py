"""Take apart one date as any locale spells it, and write another like it."""

import datetime as dt
import re
from collections.abc import Callable
from functools import lru_cache

from ...table.keys import fold
from .languages import calendar_of, is_weekday, month_number

Parts = re.Match[str]

_WORD = r"[^\W\d_]{2,12}"
_WEEKDAY = rf"(?:(?P<weekday>{_WORD}(?:-feira)?)\.?,? )?"
_TIME = (
    r"(?P<time>(?:T|,? +| at )(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2})(?P<rest>[.,]\d+)?)?"
    r"(?:\s?(?P<half>[AaPp])\.? ?[Mm]\.?)?(?P<zone>Z| ?(?:UTC|GMT)| ?[-+]\d\d(?::?\d\d)?)?)?"
)
_DAY, _YEAR, _NAME = r"(?P<day>[0-9]{1,2})", r"(?P<year>[0-9]{4}|[0-9]{2})", rf"(?P<name>{_WORD}\.?)"
_MONTH, _LONG_YEAR, _ORDINAL = r"(?P<month>[0-9]{1,2})", r"(?P<year>[0-9]{4})", r"(?P<ordinal>st|nd|rd|th|er)?"
# In the first, which alone has a `separator`, day and month may be the other way round.
_SPELLINGS = [
    re.compile(_WEEKDAY + date + _TIME)
    for date in (
        rf"{_DAY}(?P<separator>[-/]|\. ?){_MONTH}(?P=separator){_YEAR}\.?",
        rf"{_LONG_YEAR}(?P<mark>[-/]|\. ?){_MONTH}(?P=mark){_DAY}\.?",
        rf"{_DAY}{_ORDINAL}(?:[-/ ]|\. ?| de | of ){_NAME}(?:[-/]|,? | de ){_YEAR}(?: ?г\.)?",
        rf"{_NAME}[- ]{_DAY}{_ORDINAL}(?:-|,? |,){_LONG_YEAR}",
        rf"{_LONG_YEAR}(?:-|\.? ){_NAME}[- ]{_DAY}\.?",
        rf"{_LONG_YEAR}[年년] ?{_MONTH}[月월] ?{_DAY}[日일]",
    )
]
# A quick test that all of them pass, and few other cells do.
_MAY_BE_DATE = re.compile(r"\D*+\d{1,4}+(?:\D++\d{1,4}+){1,2}(?:$|[ ,.Tг日일])")
# A short year is safe to write only within these: Excel's versions and LibreOffice agree on them.
_SAFE_YEARS = range(1950, 2030)


@lru_cache(maxsize=4096)
def spelling_of(shape: str) -> re.Pattern[str] | None:
    """The pattern that takes apart the dates of this shape, if they can be dates."""
    if not _MAY_BE_DATE.match(shape):
        return None
    parts = next(filter(None, (own.fullmatch(shape) for own in _SPELLINGS)), None)
    if not parts or (parts["weekday"] and not is_weekday(parts["weekday"])):
        return None
    return parts.re if "name" not in parts.re.groupindex or month_number(parts["name"]) else None


def separator(parts: Parts) -> str:
    """Blank unless the order of day and month is open."""
    return parts["separator"][0] if "separator" in parts.re.groupindex else ""


def moment(parts: Parts, order: str, first_year: int) -> dt.datetime | None:
    """A short year is one of the hundred from `first_year`. A time is kept as its own zone shows it."""
    month = month_number(parts["name"]) or 0 if "name" in parts.re.groupindex else int(parts["month"])
    day, year = int(parts["day"]), int(parts["year"])
    is_short = len(parts["year"]) == 2
    if order == "mdy":
        day, month = month, day
    elif order == "ymd":
        if not is_short:
            return None
        day, year = year, day
    year = first_year + (year - first_year) % 100 if is_short else year
    try:
        if not parts["time"]:
            return dt.datetime(year, month, day) if year >= 1000 else None
        hour = int(parts["hour"])
        hour = hour % 12 + 12 * (parts["half"] in "Pp") if parts["half"] and hour <= 12 else hour
        return dt.datetime(year, month, day, hour, int(parts["minute"]), int(parts["second"] or 0))
    except ValueError:
        return None


def writer(examples: list[Parts], order: str) -> Callable[[dt.datetime], str]:
    """Writes a date as these are written. They all have the same pattern."""
    like = max(examples, key=lambda own: (bool(own["second"]), bool(own["time"])))
    groups = like.groupdict()
    names = {own["name"] for own in examples} if "name" in groups else set()
    calendar = calendar_of(names, like["weekday"]) if names or like["weekday"] else None

    has_points = any(name.endswith(".") for name in names)

    def width(group: str) -> int:
        texts = [own[group] for own in examples if group in groups and own[group]]
        return min(map(len, texts), default=2)

    def date_width(group: str, other: str) -> int:
        """In 1/12/2024 the day shows that the month is not padded either."""
        is_padded = group in groups and any(own[group][0] == "0" for own in examples)
        return 2 if is_padded else 1 if names else min(width(group), width(other))

    widths = date_width("day", "month"), date_width("month", "day"), width("hour")

    def write(when: dt.datetime) -> str:
        is_short = len(like["year"]) == 2 and when.year in _SAFE_YEARS
        first, second = (when.month, when.day) if order == "mdy" else (when.day, when.month)
        texts = {
            "day": f"{first:0{widths[0]}}",
            "month": f"{second:0{widths[1]}}",
            "year": f"{when.year % 100:02}" if is_short else f"{when.year:04}",
            "hour": f"{(when.hour - 1) % 12 + 1 if like['half'] else when.hour:0{widths[2]}}",
            "minute": f"{when.minute:02}" + f":{when.second:02}" * bool(when.second and not like["second"]),
            "second": f"{when.second:02}",
            "half": _cased("AP"[when.hour >= 12], like["half"]),
            # A value from elsewhere does not share the example's zone.
            **dict.fromkeys(("ordinal", "rest", "zone"), ""),
        }
        if calendar:
            long, short = calendar.weekdays
            weekdays = long if fold(like["weekday"] or "") in map(fold, long) else short
            texts["weekday"] = _cased(weekdays[when.weekday()], like["weekday"])
            name = calendar.months[when.month - 1]
            texts["name"] = _cased(name if has_points else name.rstrip("."), groups.get("name"))
        text = like.string
        for group in sorted((own for own in texts if groups.get(own)), key=like.start, reverse=True):
            text = text[: like.start(group)] + texts[group] + text[like.end(group) :]
        return text if like["time"] or when.time() == dt.time() else f"{text} {when.time()}"

    return write


def _cased(word: str, like: str | None) -> str:
    return word.upper() if like and like.isupper() else word.lower() if like and like.islower() else word.capitalize()
