"""The process that follows the lake's folders for a server. It never calls Google."""

import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path

from ..errors import SheetlakeError
from ..models.retriever import Retriever
from ..settings import Settings
from .child import attach
from .index_folder import IndexFolder
from .plan import Plan, make_plan
from .report import quietly
from .store import Store
from .sync import Syncer
from .upkeep import has_traces, tidy

_LEAST_PAUSE, _SETTLE_SECONDS = 1.0, 0.5
# A pause is this many times the processor time of the work before it, and no shorter than that work's wait.
_REST, _WIPE_REST = 25, 10
_FIRST_RETRY, _LONGEST_RETRY = 2.0, 60.0


class Follower:
    """Each call is one look at the folders, and returns how long to pause before the next."""

    def __init__(self, store: Store, syncer: Syncer) -> None:
        self._store, self._syncer = store, syncer
        # For each file that could not be read for now: its stamp, when to try again, and the last delay.
        self._postponed: dict[str, tuple[str, float, float]] = {}

    def __call__(self) -> float:
        began, used = time.monotonic(), time.thread_time()
        first = self._plan()
        pause = max(_LEAST_PAUSE, _REST * (time.thread_time() - used), time.monotonic() - began)
        if first.changed or first.gone or first.unreachable != self._store.unreachable():
            time.sleep(max(0, began + _SETTLE_SECONDS - time.monotonic()))
            with self._syncer.alone(quietly):
                plan = self._plan()
                plan.keep_settled(first)
                skipped = self._syncer.follow(plan, quietly).skipped
            for source in skipped.keys() & plan.changed.keys():
                before = self._postponed.get(source)
                delay = min(2 * before[2], _LONGEST_RETRY) if before else _FIRST_RETRY
                self._postponed[source] = plan.changed[source].stamp, time.monotonic() + delay, delay
        return pause

    def _plan(self) -> Plan:
        plan, now = make_plan(self._store), time.monotonic()
        stamps = {source: seen.stamp for source, seen in plan.changed.items()}
        self._postponed = {source: own for source, own in self._postponed.items() if stamps.get(source) == own[0]}
        for source, (_, due, _) in self._postponed.items():
            if now < due:
                del plan.changed[source]
        return plan


class Keeper:
    """Each call does the upkeep that is due. Wiping rewrites everything, so it waits longer in a larger lake."""

    def __init__(self, store: Store, folder: IndexFolder) -> None:
        self._store, self._folder = store, folder
        self._tidied: object = None
        self._next_wipe = 0.0

    def __call__(self) -> float:
        began, state = time.monotonic(), self._store.state()
        wipe = began >= self._next_wipe and has_traces(self._store)
        if wipe or state != self._tidied or not self._folder.is_whole():
            tidy(self._store, self._folder, lambda: None, wipe)
            self._tidied = state
        self._store.empty_log()
        if wipe:
            self._next_wipe = time.monotonic() + _WIPE_REST * (time.monotonic() - began)
        return max(_LEAST_PAUSE, time.monotonic() - began)


def main() -> None:
    receive, send = attach()
    settings: Settings
    settings, retriever_folder = receive()
    store, retriever = Store(settings.home / "lake.sqlite"), Retriever(retriever_folder, settings.device)
    _ = retriever.fingerprint  # Of the weights as they are now: tuning may replace their files.
    keeper = Keeper(store, IndexFolder(settings.home / "index", store, retriever.width))
    threading.Thread(target=repeat, args=(keeper, send), daemon=True).start()
    repeat(Follower(store, Syncer(store, retriever, settings)), send)


def repeat(work: Callable[[], float], complain: Callable[[str], None]) -> None:
    """For ever, whatever goes wrong. A failure that lasts is told once."""
    told, delay = None, _FIRST_RETRY
    while True:
        try:
            pause = work()
            told, delay = None, _FIRST_RETRY
        except Exception as error:
            if (complaint := f"The lake could not be kept up to date. {_described(error)}") != told:
                complain(told := complaint)
            pause, delay = delay, min(2 * delay, _LONGEST_RETRY)
        time.sleep(pause)


def _described(error: Exception) -> str:
    """The words of an unforeseen error may quote a cell."""
    if isinstance(error, SheetlakeError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}."
