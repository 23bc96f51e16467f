"""Read files on this machine: other processes parse them, and this one embeds their tables."""

import os
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass, field

from ..errors import LakeError
from ..models.retriever import Retriever
from . import parsing, spare
from .derive import embed
from .parsing import Ending, Job
from .reading import Begun, Embedded, News
from .scan import Seen
from .spare import Parser

_LEAST_SECONDS, _SECONDS_PER_MB = 120, 30
_WAIT_SECONDS = 0.5
# One process embeds and stores for all the parsers, and cannot keep up with more.
_MOST_PARSERS = min(os.cpu_count() or 1, 8)
# A megabyte of files is worth starting a parser for. Opening a file takes as long as reading 4 kB of one.
_BYTES_PER_PARSER, _BYTES_PER_FILE = 1 << 20, 4 << 10
# A workbook takes many times its size in memory. A parser does not give that back, so a large file is its last.
_BYTES_AT_ONCE, _LARGE_BYTES = 32 << 20, 8 << 20


@dataclass
class _Turn:
    job: Job
    size: int
    parser: Parser
    heard: float = field(default_factory=time.monotonic)


def read_here(
    files: Mapping[str, Seen], retriever: Retriever, is_wanted: Callable[[str], bool], most_parsers: int | None = None
) -> Generator[News, None, None]:
    """`is_wanted` is asked when a file's turn comes."""
    work = sum(seen.size + _BYTES_PER_FILE for seen in files.values())
    crew = _Crew(retriever, most_parsers or min(_MOST_PARSERS, 1 + work // _BYTES_PER_PARSER))
    waiting = deque(files.items())
    try:
        while waiting or crew.turns or crew.ended:
            while waiting and crew.has_room(waiting[0][1].size):
                source, seen = waiting.popleft()
                if is_wanted(source):
                    crew.begin(source, seen)
                    yield source, Begun()
            # Only now, so that the parsers work while these are stored.
            while crew.ended:
                yield crew.ended.popleft()
            if crew.turns:
                yield from crew.listen()
    finally:
        crew.close()


class _Crew:
    """Each parser has one file at a time, so that a crash costs no other."""

    def __init__(self, retriever: Retriever, size: int) -> None:
        self.turns: list[_Turn] = []
        self.ended: deque[News] = deque()
        self._retriever, self._size = retriever, size
        self._idle: list[Parser] = []
        self._bell = threading.Event()

    def has_room(self, size: int) -> bool:
        is_small = size + sum(turn.size for turn in self.turns) <= _BYTES_AT_ONCE
        return not self.turns or (is_small and len(self.turns) < self._size)

    def begin(self, source: str, seen: Seen) -> None:
        seconds = _LEAST_SECONDS + _SECONDS_PER_MB * seen.size / 1e6
        job = Job(source, seen.stamp, seen.region, self._retriever.most_parts, seconds)
        parser = self._idle.pop() if self._idle else spare.take()
        parser.bell = self._bell
        self.turns.append(_Turn(job, seen.size, parser))
        parser.send(job)
        _ = self._retriever.session.pieces  # It loads while the parser starts.

    def listen(self) -> Iterator[News]:
        """Takes a reply from each parser that has one, or else waits a while."""
        self._bell.clear()
        replied = [turn for turn in self.turns if turn.parser.has_replied]
        if not replied and not self._bell.wait(_WAIT_SECONDS):
            yield None
        for turn in replied:
            if batch := self._take_reply(turn):
                yield turn.job.source, batch
            turn.heard = time.monotonic()

    def close(self) -> None:
        for turn in self.turns:
            turn.parser.stop()
        for parser in self._idle:
            spare.keep(parser)

    def _take_reply(self, turn: _Turn) -> Embedded | None:
        match turn.parser.receive():
            case parsing.READY:
                turn.parser.has_started = True
            case parsing.Batch(prepared, bytes_read):
                try:
                    return Embedded(embed(prepared, self._retriever), bytes_read)
                except Exception as error:
                    self._end(turn, parsing.unusable(error), keep=False)
            case Ending() as ending:
                self._end(turn, ending, keep=turn.size < _LARGE_BYTES)
            case _ if turn.parser.has_started:
                hung = time.monotonic() - turn.heard > turn.job.seconds / 2
                cause = (
                    f"gave no result in {turn.job.seconds:,.0f} seconds" if hung else "crashed, or ran out of memory"
                )
                self._end(turn, Ending(f"Its parser {cause}. `sheetlake lake sync` tries it again."), keep=False)
            case _:
                raise LakeError("The process that reads files could not be started. Run the command again.")
        return None

    def _end(self, turn: _Turn, ending: Ending, keep: bool) -> None:
        self.turns.remove(turn)
        self.ended.append((turn.job.source, ending))
        if keep:
            self._idle.append(turn.parser)
        else:
            turn.parser.stop()
