"""Make an endpoint of a typed function. Its annotations decode the request, and describe it in OpenAPI."""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import IO, Any, get_args, get_origin, get_type_hints

import msgspec
from flask import Blueprint, Response, current_app
from werkzeug.exceptions import Forbidden

from ..table.limits import MAX_BODY_BYTES
from .bodies import received
from .guard import is_owner
from .threads import Threads
from .wire import LINES, decoded, refusal_of, reply

Upload = IO[bytes]
_Function = Callable[..., object]


class Endpoint:
    """The function's parameter `asked` is the body. If it returns an iterator, each item is sent as a line."""

    def __init__(self, function: _Function, example: object, is_owners: bool, most_bytes: int) -> None:
        hints = get_type_hints(function)
        self.function, self.example, self.is_owners, self.most_bytes = function, example, is_owners, most_bytes
        self.asked: Any = hints.get("asked")
        self.sends_lines = get_origin(hints["return"]) is Iterator
        self.answer: Any = get_args(hints["return"])[0] if self.sends_lines else hints["return"]
        self.__doc__ = function.__doc__

    def __call__(self) -> Response:
        try:
            return self._response()
        except BaseException as error:  # A panic in a library's Rust code is no Exception.
            return refusal_of(error)

    def _response(self) -> Response:
        if self.is_owners and not is_owner():
            raise Forbidden("This token can only ask for suggestions.")
        threads: Threads = current_app.extensions["threads"]
        if not self.sends_lines:
            with ExitStack() as held:
                work = self._work(threads, held)
                return threads.start(lambda: reply(work())).result()
        lines = self._lines(threads)
        next(lines)  # A failure before the first line is an ordinary refusal.
        return Response(lines, mimetype=LINES)

    def _work(self, threads: Threads, held: ExitStack) -> Callable[[], Any]:
        held.enter_context(threads.place())
        if self.asked is None:
            return self.function
        body = held.enter_context(received(self.most_bytes, is_json=self.asked != Upload))
        return lambda: self.function(body if self.asked == Upload else decoded(body, self.asked))

    def _lines(self, threads: Threads) -> Iterator[bytes]:
        """Starts with an empty one, once the first is ready. The work stops when the caller hangs up."""
        made: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        hung_up = threading.Event()
        with ExitStack() as held:
            making = threads.start(partial(_make_lines, self._work(threads, held), made.put, hung_up))
            making.add_done_callback(lambda _: made.put(None))
            held.callback(hung_up.set)
            line = made.get()
            if line is None:
                making.result()
            yield b""
            while line is not None:
                yield line
                line = made.get()


def endpoint(
    api: Blueprint, path: str, example: object = None, *, is_owners: bool = False, most_bytes: int = MAX_BODY_BYTES
) -> Callable[[_Function], None]:
    def add(function: _Function) -> None:
        view = Endpoint(function, example, is_owners, most_bytes)
        api.add_url_rule(path, function.__name__, view, methods=["POST" if view.asked else "GET"])

    return add


def _make_lines(work: Callable[[], Iterator[object]], send: Callable[[bytes], None], hung_up: threading.Event) -> None:
    """A failure after the first line is the last line."""
    steps = work()
    send(msgspec.json.encode(next(steps)) + b"\n")
    try:
        for step in steps:
            send(msgspec.json.encode(step) + b"\n")
            if hung_up.is_set():
                return
    except BaseException as error:
        send(refusal_of(error).get_data() + b"\n")
