"""A process that does one job for this one, and never outlives it.

multiprocessing would run the user's script again in the child, unless that script has a `__main__` guard.
"""

import ctypes
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

_START = "import sys; sys.path[:] = sys.argv[2:]; import importlib; importlib.import_module(sys.argv[1]).main()"
_PR_SET_PDEATHSIG = 1
_MOST_AHEAD = 4


class Child:
    """Runs a module's `main`, which must first call `attach`. What it prints is dropped: it may quote a cell.

    `bell` is set at each reply. Give several children the same one to wait for any of them.
    """

    def __init__(self, module: str, **variables: str) -> None:
        self.bell = threading.Event()
        self._replies: queue.Queue[Any] = queue.Queue(_MOST_AHEAD)
        self._ended = threading.Event()
        started: Future[subprocess.Popen[bytes]] = Future()
        threading.Thread(target=self._attend, args=(module, variables, started), daemon=True).start()
        self._process = started.result()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def has_replied(self) -> bool:
        return not self._replies.empty()

    def send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # `receive` tells that it has ended.
            self._process.stdin.write(pickle.dumps(message))
            self._process.stdin.flush()

    def receive(self, timeout: float | None = None) -> Any:
        """None once the child has ended. Raises queue.Empty."""
        return self._replies.get(timeout=timeout)

    def stop(self) -> None:
        assert self._process.stdin
        self._ended.set()
        self._process.kill()
        with suppress(OSError):
            self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):  # A read from a dead drive can outlast a kill.
            self._process.wait(5)

    def _attend(self, module: str, variables: dict[str, str], started: "Future[subprocess.Popen[bytes]]") -> None:
        """Linux ends the child with the thread that started it, so this one lasts as long as the child."""
        try:
            process = subprocess.Popen(
                [sys.executable, "-c", _START, module, *map(str, sys.path)],
                env=os.environ | variables,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl+C is for the parent.
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            started.set_exception(error)
            return
        started.set_result(process)
        assert process.stdout
        with process.stdout, suppress(EOFError, pickle.UnpicklingError):
            while self._hand_over(pickle.load(process.stdout)):
                pass
        self._hand_over(None)

    def _hand_over(self, reply: object) -> bool:
        while not self._ended.is_set():
            with suppress(queue.Full):
                self._replies.put(reply, timeout=0.2)
                self.bell.set()
                return True
        return False


def attach() -> tuple[Callable[[], Any], Callable[[object], None]]:
    """In the child: the functions that receive from the parent and send to it."""
    if sys.platform == "linux":
        # This also ends a parser that is stuck in C, where `listen` would never get its turn.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # What a library prints must not land among the replies.
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                messages.put(pickle.load(incoming))
        finally:
            os._exit(0)

    def send(message: object) -> None:
        outgoing.write(pickle.dumps(message))
        outgoing.flush()

    threading.Thread(target=listen, daemon=True).start()
    return messages.get, send
