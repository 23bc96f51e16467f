"""The process that parses files. A parser that crashes or hangs takes only this process with it."""

import errno
import faulthandler
import gc
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..errors import FileError
from ..files.read import read_tables
from ..settings import Region
from .child import attach
from .prepare import Prepared, prepare
from .scan import Stamp, stamp_of

READY = "ready"
CHANGED = "It changed while it was being read."


class Job(NamedTuple):
    """`seconds` is how long the parser may go without a result."""

    source: str
    stamp: Stamp
    region: Region
    most_parts: int
    seconds: float


class Batch(NamedTuple):
    tables: list[Prepared]
    bytes_read: int


class Ending(NamedTuple):
    """A problem that is `passing` says nothing about what is in the file."""

    problem: str | None = None
    passing: bool = False


CHANGING = Ending(CHANGED, passing=True)


def main() -> None:
    receive, send = attach()
    gc.set_threshold(50_000, 20, 100)  # Tables are many small lists, and hold no cycles to collect.
    send(READY)
    while True:
        job = receive()
        faulthandler.dump_traceback_later(job.seconds, exit=True)
        try:
            ending = _read(job, send) if _is_as_scanned(job) else CHANGING
            ending = ending if _is_as_scanned(job) else CHANGING
        except OSError as error:
            ending = Ending(f"It cannot be read now ({error.strerror}).", passing=True)
        faulthandler.cancel_dump_traceback_later()
        send(ending)


def unusable(error: Exception) -> Ending:
    """The error's own words may quote a cell, or be no valid text."""
    if isinstance(error, UnicodeError):
        return Ending("It holds characters that are not valid text.")
    return Ending(f"Its tables cannot be indexed ({type(error).__name__}).")


def _is_as_scanned(job: Job) -> bool:
    """A link that has taken the place of the file, or of a folder above it, has another stamp."""
    try:
        return stamp_of(Path(job.source).lstat(), job.region) == job.stamp
    except FileNotFoundError:
        return False


def _read(job: Job, send: Callable[[object], None]) -> Ending:
    """Raises OSError if the drive is at fault, and not the file."""
    path, bytes_read = Path(job.source), 0

    def note(count: int) -> None:
        nonlocal bytes_read
        bytes_read = count

    try:
        for tables in prepare(read_tables(path, job.region, note), job.most_parts):
            faulthandler.cancel_dump_traceback_later()
            send(Batch(tables, bytes_read))
            faulthandler.dump_traceback_later(job.seconds, exit=True)
    except FileError as error:
        cause: BaseException | None = error
        while cause := cause.__cause__ or cause.__context__ if cause else None:
            # A damaged archive makes its reader seek to before the start, which is EINVAL.
            if isinstance(cause, OSError) and cause.errno not in (None, errno.EINVAL):
                raise cause from None
        with path.open("rb") as file:  # Parsers that are not written in Python hide why they could not open it.
            file.read(1)
        return Ending(str(error).encode(errors="replace").decode())
    except Exception as error:
        return unusable(error)
    return Ending()
