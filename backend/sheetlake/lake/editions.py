"""What a table's name says about its age. A file's time says nothing: copying an old list makes it the newest."""

import re
from typing import NamedTuple

from ..table.keys import split_camel_case, words

_DATE = re.compile(r"(?<!\d)(19[5-9]\d|20\d\d)(?:[-. ]?(0[1-9]|1[0-2])(?:[-. ]?([0-3]\d))?|[-. ]?[qQ]([1-4]))?(?!\d)")
_VERSION = re.compile(r"\b(?:v|version|rev) ?(\d{1,3})\b", re.IGNORECASE)
_OLD = frozenset({"old", "archive", "archived", "backup", "obsolete", "superseded", "previous"})


class Edition(NamedTuple):
    """Parts that the name lacks are empty."""

    is_old: bool
    date: tuple[int, ...]
    version: tuple[int, ...]

    def is_after(self, other: "Edition") -> bool:
        for ours, theirs in ((self.date, other.date), (self.version, other.version)):
            size = min(len(ours), len(theirs))
            if ours[:size] != theirs[:size]:
                return ours > theirs
        return other.is_old and not self.is_old


def edition_of(name: str) -> Edition:
    name = split_camel_case(name)
    dates = [
        (int(year), 3 * int(quarter)) if quarter else tuple(int(part) for part in (year, month, day) if part)
        for year, month, day, quarter in _DATE.findall(name)
    ]
    version = tuple(map(int, _VERSION.findall(name)[:1]))
    return Edition(not _OLD.isdisjoint(words(name)), max(dates, default=()), version)
