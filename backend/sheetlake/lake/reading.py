"""Gather what is read of each file until it is whole, whether it is read here or on a cluster."""

import pickle
from collections.abc import Generator, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from .database import no_room
from .parsing import Ending
from .records import Derived, Record
from .report import Progress
from .scan import Seen

_SPOOL_BYTES = 4 << 20


class Begun(NamedTuple):
    """Whatever was heard of the file before no longer counts."""


class Embedded(NamedTuple):
    tables: list[tuple[Record, Derived]]
    bytes_read: int


# A source and the next thing that is known of it. None only says that time has passed.
News = tuple[str, Begun | Embedded | Ending] | None


class Reading:
    """The tables wait in a file without a name, so that the store is locked only while they are copied in."""

    def __init__(self, home: Path) -> None:
        self.ending, self.count, self.bytes_read = Ending(), 0, 0
        self.notices: dict[str, None] = {}
        self._home, self._batches = home, 0
        self._spool = SpooledTemporaryFile(_SPOOL_BYTES, dir=str(home))  # noqa: SIM115

    def add(self, batch: Embedded) -> None:
        try:
            pickle.dump(batch.tables, self._spool)
            self._spool.flush()
        except OSError as error:
            raise no_room(self._home, error.strerror) from error
        self._batches += 1
        self.count += len(batch.tables)
        self.bytes_read = batch.bytes_read
        self.notices |= {notice: None for record, _ in batch.tables for notice in record.notices}

    def tables(self) -> Iterator[tuple[Record, Derived]]:
        self._spool.seek(0)
        for _ in range(0 if self.ending.problem else self._batches):
            yield from pickle.load(self._spool)

    def close(self) -> None:
        with suppress(OSError):  # On a full disk, closing tries once more to write.
            self._spool.close()


def gather(
    news: Iterable[News], files: Mapping[str, Seen], home: Path, progress: Progress
) -> Generator[tuple[str, Reading], None, None]:
    """Each file as it ends. Progress is told while waiting too, since that is where a caller can cancel."""
    under_way: dict[str, Reading] = {}
    step, done, total = "Reading", 0, sum(seen.size for seen in files.values())
    try:
        for item in news:
            match item:
                case source, Begun():
                    if earlier := under_way.get(source):
                        done -= earlier.bytes_read
                        earlier.close()
                    step, under_way[source] = Path(source).name, Reading(home)
                case source, Embedded() as batch:
                    done += batch.bytes_read - under_way[source].bytes_read
                    under_way[source].add(batch)
                    if not batch.bytes_read:
                        continue
                    step = Path(source).name
                case source, Ending() as ending:
                    (reading := under_way[source]).ending = ending
                    done += files[source].size - reading.bytes_read
                    yield source, reading
                    under_way.pop(source).close()
                    continue
            progress(step, done, total)
    finally:
        for reading in under_way.values():
            reading.close()
