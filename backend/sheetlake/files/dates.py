"""Dates in text files, which spreadsheets save in the spelling of their locale."""

import datetime as dt
import re
from collections.abc import Iterable

_DATE_LIKE = re.compile(
    r"\d\d?[-/. ](\d\d?|[A-Za-z]{3,9})[-/. ]\d{4}|\d{4}[/.]\d\d?[/.]\d\d?|[A-Za-z]{3,9} \d\d?, \d{4}"
)
_SPELLINGS = (
    "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y", "%d.%m.%Y", "%Y/%m/%d", "%Y.%m.%d",
    "%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y",
)  # fmt: skip


def column_dates(texts: Iterable[str]) -> tuple[str, dict[str, dt.datetime]] | None:
    """The column's spelling and its dates. None where day and month could be either way round: those stay text."""
    distinct = {text for text in texts if _DATE_LIKE.fullmatch(text)}
    readings = []
    for spelling in _SPELLINGS if distinct else ():
        try:
            readings.append((spelling, {text: dt.datetime.strptime(text, spelling) for text in distinct}))
        except ValueError:
            continue
    return readings[0] if readings and all(dates == readings[0][1] for _, dates in readings) else None
