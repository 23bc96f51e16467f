"""The few threads that do the work. A connection waits on a thread of its own, so a stalled one holds none of them."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import copy_context
from typing import TypeVar

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

from ..table.limits import LIMITED_TOKEN_RATE, MAX_LIMITED_AT_ONCE, MAX_PAIRINGS_AT_ONCE
from .guard import caller, is_owner
from .thread_counts import OTHERS_THREADS, OWNERS_THREADS

_Done = TypeVar("_Done")


class Threads:
    """Each worker has its own, and counts for itself: the limits guard its threads, and grow with their number."""

    def __init__(self) -> None:
        self._owners, self._others = ThreadPoolExecutor(OWNERS_THREADS), ThreadPoolExecutor(OTHERS_THREADS)
        self._limited = _Places(MAX_LIMITED_AT_ONCE, "requests from limited tokens")
        self._pairings = _Places(MAX_PAIRINGS_AT_ONCE, "pairings")
        self._limiter, self._rate = FixedWindowRateLimiter(MemoryStorage()), parse(LIMITED_TOKEN_RATE)

    def place(self) -> AbstractContextManager[None]:
        """To be held until the reply is sent."""
        if is_owner():
            return nullcontext()
        if not (grant := caller()):
            return self._pairings.one()
        if not self._limiter.hit(self._rate, grant.name):
            seconds = self._limiter.get_window_stats(self._rate, grant.name).reset_time - time.time()
            wait = max(math.ceil(seconds), 1)
            message = f"This token's requests are limited to {LIMITED_TOKEN_RATE}. Try again in {wait} seconds."
            raise TooManyRequests(message, retry_after=wait)
        return self._limited.one()

    def start(self, work: Callable[[], _Done]) -> Future[_Done]:
        return (self._owners if is_owner() else self._others).submit(copy_context().run, work)


class _Places:
    def __init__(self, count: int, what: str) -> None:
        self._free, self._message = threading.Semaphore(count), f"At most {count} {what} are taken at once. Try again."

    @contextmanager
    def one(self) -> Iterator[None]:
        if not self._free.acquire(blocking=False):
            raise TooManyRequests(self._message, retry_after=1)
        try:
            yield
        finally:
            self._free.release()
