"""Keep Python's search for garbage out of the way, in a process that does nothing but run sheetlake."""

import gc


def collect_rarely() -> None:
    """What exists by now is there to stay. Scanning long tables for garbage would take a fifth of the time."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)


def collect_for_the_last_time() -> None:
    """It closes the databases. Taking every module apart after that would take longer than most commands."""
    gc.collect()
    gc.freeze()
