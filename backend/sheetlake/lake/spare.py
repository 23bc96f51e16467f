"""One parser is kept for a while, because starting it takes longer than reading a small file.

This module imports little, so that a command can start a parser before it loads the rest.
"""

import os
import threading

from .child import Child

_PARSER = f"{__package__}.parsing"
_IDLE_SECONDS = 30

_lock = threading.Lock()
_kept: tuple["Parser", threading.Timer] | None = None


class Parser(Child):
    def __init__(self) -> None:
        # A parser multiplies no matrices, and starting numpy's threads would double the work of starting it.
        super().__init__(_PARSER, OPENBLAS_NUM_THREADS="1")
        self.has_started = False


def take() -> Parser:
    """The spare parser, or else a new one."""
    parser = _taken()
    if parser and not parser.is_running:
        parser.stop()
        return Parser()
    return parser or Parser()


def keep(parser: Parser) -> None:
    global _kept
    with _lock:
        if not _kept:
            _kept = parser, (timer := threading.Timer(_IDLE_SECONDS, release))
            timer.daemon = True
            timer.start()
            return
    parser.stop()


def warm_up() -> None:
    keep(take())


def release() -> None:
    if parser := _taken():
        parser.stop()


def _taken() -> Parser | None:
    global _kept
    with _lock:
        kept, _kept = _kept, None
    if not kept:
        return None
    kept[1].cancel()
    return kept[0]


def _forget() -> None:
    global _lock, _kept
    _lock, _kept = threading.Lock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
