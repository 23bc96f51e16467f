"""Time a piece of work."""

import time
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 2) -> float:
    """The least of several runs."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)
