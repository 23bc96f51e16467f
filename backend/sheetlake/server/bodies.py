"""Receive a request's body in bounded memory and time."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from flask import Response, current_app, g, request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge, RequestTimeout, UnsupportedMediaType

from ..table.limits import MAX_SECONDS_PER_MIB
from .json_size import JsonSize
from .thread_counts import DROPPING_THREADS

_Read = Callable[[int], bytes]
_MIB = 2**20
# A longer body waits for its turn in a file that has no name.
_MOST_IN_MEMORY = 8 * _MIB
_MOST_DROPPED_MIB = 1024
_droppers = threading.Semaphore(DROPPING_THREADS)


@contextmanager
def received(most_bytes: int, is_json: bool) -> Iterator[IO[bytes]]:
    if (request.content_encoding or "identity").lower() != "identity":
        raise UnsupportedMediaType("Send the body as it is, with no Content-Encoding.")
    _check_length(request.content_length or 0, most_bytes)
    with SpooledTemporaryFile(_MOST_IN_MEMORY, dir=current_app.config["HOME"]) as file:
        size = JsonSize()
        for block in _blocks(_reader(), min(most_bytes + 1, _MIB)):
            _check_length(file.tell() + len(block), most_bytes)
            if is_json:
                size.add(block)
            file.write(block)
        if file.tell() < (request.content_length or 0):
            raise ClientDisconnected("The body is shorter than its Content-Length.")
        g.is_received = True
        file.seek(0)
        yield file


def drop_unread(response: Response) -> Response:
    """granian hangs up on a body that nobody reads, and a caller who is still sending would miss the refusal."""
    is_unread = (request.content_length or "Transfer-Encoding" in request.headers) and "is_received" not in g
    if is_unread and _is_under_granian():
        response.headers["Connection"] = "close"
        if response.status_code != RequestTimeout.code:
            response.response = _then_dropping(response.get_data(), _reader())
    return response


def _then_dropping(refusal: bytes, read: _Read) -> Iterator[bytes]:
    yield refusal
    if _droppers.acquire(blocking=False):
        with suppress(RequestTimeout):
            deque(islice(_blocks(read, _MIB), _MOST_DROPPED_MIB), maxlen=0)
        _droppers.release()


def _check_length(length: int, most: int) -> None:
    if length > most:
        raise RequestEntityTooLarge(f"The body has more than {most:,} bytes. Send less at a time.")


def _blocks(read: _Read, length: int) -> Iterator[bytes]:
    while len(block := read(length)) == length:
        yield block
    yield block


def _is_under_granian() -> bool:
    """waitress calls the application only once it has the whole body."""
    return request.environ.get("SERVER_SOFTWARE") == "Granian"


def _reader() -> _Read:
    return partial(_read_in_time, request.input_stream) if _is_under_granian() else request.input_stream.read


def _read_in_time(stream: Any, length: int) -> bytes:
    """granian's `read` would wait for ever. The one that it keeps for gevent can be cancelled."""
    arrived: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    cancel = stream._read_cb(length, arrived.put)
    try:
        return arrived.get(timeout=MAX_SECONDS_PER_MIB)
    except queue.Empty:
        cancel()
        raise RequestTimeout(f"Each MiB of the body must arrive within {MAX_SECONDS_PER_MIB} seconds.") from None
