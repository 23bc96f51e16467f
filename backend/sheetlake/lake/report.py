"""What a change to the lake tells its caller, while it runs and at its end."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

# Called with what is being done, and how many of how many bytes have been read.
Progress = Callable[[str, int, int], None]


def quietly(step: str, done: int, total: int) -> None:
    """Progress that nobody is watching."""


@dataclass
class SyncReport:
    """Counts of files, apart from `tables`, which counts those in the files that were read.

    `notices` says, for those files, why a column was kept as text.
    """

    read: int = 0
    tables: int = 0
    unchanged: int = 0
    removed: int = 0
    skipped: dict[str, str] = field(default_factory=dict)
    notices: dict[str, list[str]] = field(default_factory=dict)

    def note_read(self, source: str, tables: int, notices: Iterable[str]) -> None:
        self.read += 1
        self.tables += tables
        if distinct := list(dict.fromkeys(notices)):
            self.notices[source] = distinct
