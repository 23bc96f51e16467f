"""What each of the server's processes does before it answers."""

import atexit
import multiprocessing
import os
import socket
import threading
from collections.abc import Collection
from multiprocessing.connection import Connection

from flask import Flask

from ..engine import Engine
from ..errors import SheetlakeError
from ..garbage import collect_rarely
from ..lake.locks import locked
from ..settings import Settings
from .app import create_app
from .logs import log_discreetly
from .plain_door import serve_plainly


def load(
    settings: Settings,
    token: str,
    names: Collection[str],
    ports: Collection[int],
    door: socket.socket | None,
    news: Connection,
) -> Flask:
    """It sends the main process None once it has loaded, or else the error that the server is to end with."""
    log_discreetly()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        # In turns, so that only the first builds what the home lacks.
        with locked(settings.private_home() / "start.lock", lambda: None):
            engine = Engine(settings)
            engine.warm_up()
    except SheetlakeError as error:
        news.send(error)
        _end_with_parent()
    app = create_app(engine, token, names, ports)
    collect_rarely()
    engine.watch()
    # Python would otherwise end a thread that is still inside granian, which then prints a panic.
    atexit.register(os._exit, 0)
    if door:
        serve_plainly(app, door)
    news.send(None)
    return app


def _end_with_parent() -> None:
    """If the main process is killed, its workers would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
