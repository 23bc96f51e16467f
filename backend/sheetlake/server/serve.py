"""The server's main process: it starts granian's workers, and says when they are ready."""

import datetime as dt
import multiprocessing
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server.common import AbstractServer

from ..errors import SheetlakeError
from ..settings import Settings
from .access import Access
from .address import LOOPBACK, Address
from .credentials import certificate, owner_token
from .thread_counts import CONNECTION_THREADS

_LINK_LIFETIME = dt.timedelta(days=1)
_THIS_COMPUTER = Address()
_CONNECTIONS_PER_WORKER = 1024


def serve(settings: Settings, port: int, secure: bool, address: Address = _THIS_COMPUTER, workers: int = 1) -> None:
    if workers > 1 and sys.platform == "win32":
        raise SheetlakeError("On Windows the server can have only one worker. Leave out --workers.")
    address.check(secure)
    _check_free(address, port)
    public, private = certificate(settings) if secure and not address.key else (address.certificate, address.key)
    server = Granian(
        "sheetlake",
        address=str(address.ip),
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=CONNECTION_THREADS,
        backpressure=_CONNECTIONS_PER_WORKER,  # By default they would share that many, and each might have too few.
        backpressure_response=429,
        http=HTTPModes.http1,  # Under HTTP/2 one connection could stall hundreds of requests.
        websockets=False,
        log_level=LogLevels.error,  # It warns of so many threads, though they only wait.
        ssl_cert=public,
        ssl_key=private,
        workers_kill_timeout=5,
    )
    # It is opened here, so that the workers share it and it outlasts each.
    door = _plain_socket(port + 1) if secure else None
    plain_port, url = door.getsockname()[1] if door else port, address.url(port, secure)
    page = f"http://{LOOPBACK}:{plain_port}" if door else url
    link = f"{page}/#pair={Access(settings).new_code('browser', _LINK_LIFETIME)}"
    load = partial(_load, settings, owner_token(settings), address.all_names(), (port, plain_port), door)
    _run(server, load, partial(_announce, url, link, (address.local_ip, port)))


def _check_free(address: Address, port: int) -> None:
    """granian would share a port with another server, and each would get some of the requests."""
    try:
        family = socket.AF_INET6 if address.ip.version == 6 else socket.AF_INET
        socket.create_server((str(address.ip), port), family=family).close()
    except OSError as error:
        raise SheetlakeError(
            f"Port {port} of {address.ip} cannot be used. Stop what is using it, or pass another --port or --host."
        ) from error


def _plain_socket(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError):
        print(f"Port {port} is in use, so Google Sheets and a tunnel to it will not find this server.", file=sys.stderr)
        return socket.create_server((LOOPBACK, 0))


def _load(*arguments: Any) -> Callable[..., object]:
    """Runs in a worker. Its imports would cost the main process half a second and 50 MB."""
    from .worker import load

    return load(*arguments)


def _run(server: AbstractServer[Any], load: Callable[..., Callable[..., object]], on_ready: Callable[[], None]) -> None:
    """Until it is stopped, or a worker cannot load. A worker that dies is replaced only once all have loaded."""
    heard, news = multiprocessing.Pipe(duplex=False)
    failures: list[SheetlakeError] = []

    def listen() -> None:
        with suppress(EOFError):  # The server has stopped.
            loaded = 0
            while not (failure := heard.recv()):
                if (loaded := loaded + 1) == server.workers:
                    server.respawn_failed_workers = True
                    on_ready()
            failures.append(failure)
            server.signal_handler_interrupt()

    threading.Thread(target=listen, daemon=True).start()
    server.serve(target_loader=partial(load, news), wrap_loader=False)
    if failures:
        raise failures[0]


def _announce(url: str, link: str, place: tuple[str, int]) -> None:
    """A worker opens its port only after loading, and a script may connect as soon as it reads this line."""
    while True:
        try:
            socket.create_connection(place).close()
            break
        except OSError:
            time.sleep(0.01)
    print(f"sheetlake is ready at {url}. `sheetlake token` prints its token. Stop it with Ctrl+C.")
    print(f"Try it in a browser: {link}", flush=True)
