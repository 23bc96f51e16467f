"""Keep a watching process running. In the server's own, a scan would wait behind every request for its turn."""

import logging
import queue
import threading
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..settings import Settings
from . import watching
from .child import Child

_FIRST_PAUSE, _LONGEST_PAUSE = 1, 60
_log = logging.getLogger(__name__)


class Watcher:
    """Of all those on one home, the one that holds the lock runs the process. The others stand by to take over."""

    def __init__(self, settings: Settings, retriever_folder: Path) -> None:
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._supervise, args=(settings, retriever_folder), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """It is killed, which the store is built to survive."""
        self._stopped.set()
        self._thread.join()

    def _supervise(self, settings: Settings, retriever_folder: Path) -> None:
        pause, lock = _FIRST_PAUSE, FileLock(settings.home / "watch.lock", mode=0o600, blocking=False)
        while True:
            try:
                with lock:
                    child = Child(watching.__name__)
                    child.send((settings, retriever_folder))
                    self._relay(child)
                    child.stop()
            except Timeout:
                if self._stopped.wait(_FIRST_PAUSE):
                    return
                continue
            except OSError as error:
                _log.warning("The lake's folders cannot be watched now: %s.", error.strerror)
            if self._stopped.wait(pause):
                return
            _log.warning("The process that watches the lake's folders is not running. Starting it again.")
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _relay(self, child: Child) -> None:
        while not self._stopped.is_set():
            with suppress(queue.Empty):
                if (complaint := child.receive(0.25)) is None:
                    return
                _log.warning("%s", complaint)
