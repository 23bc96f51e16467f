"""A second door on loopback, for browsers that do not trust the certificate, since granian opens only one."""

import socket
import threading
from contextlib import suppress
from functools import partial
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ErrorTask

from ..table.limits import MAX_BODY_BYTES, MAX_PAIRING_BYTES, MAX_SECONDS_PER_MIB
from .guard import Guard
from .thread_counts import CONNECTION_THREADS
from .wire import refusal

_MOST_CONNECTIONS = 400


def serve_plainly(app: Flask, door: socket.socket) -> None:
    server = create_server(
        app,
        sockets=[door],
        threads=CONNECTION_THREADS,
        connection_limit=_MOST_CONNECTIONS,
        channel_timeout=MAX_SECONDS_PER_MIB,
        cleanup_interval=5,
        max_request_body_size=MAX_BODY_BYTES + 1,
        asyncore_use_poll=True,
        channel_request_lookahead=1,  # With it, waitress notices a caller who hangs up.
    )
    server.channel_class = partial(_Channel, app.extensions["guard"])  # type: ignore[union-attr]
    threading.Thread(target=server.run, daemon=True).start()


class _Parser(HTTPRequestParser):
    """waitress stores a whole body before the application sees its headers. One that will be refused is left out."""

    def __init__(self, channel: "_Channel") -> None:
        super().__init__(channel.adj)
        self._channel = channel

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        guard, is_long = self._channel.guard, self.chunked or self.content_length > MAX_PAIRING_BYTES
        if self.content_length > MAX_BODY_BYTES or (is_long and not guard.grant(self.headers.get("AUTHORIZATION", ""))):
            self.body_rcv, self.content_length, self.expect_continue = None, 0, False
            self.headers = {**self.headers, "CONNECTION": "close"}
            self._channel.has_unread = True


class _Refusing(ErrorTask):
    channel: "_Channel"
    request: Any

    def execute(self) -> None:
        error = self.request.error
        message = f"The body has more than {MAX_BODY_BYTES:,} bytes." if error.code == 413 else f"{error.reason}."
        # To waitress, a Transfer-Encoding that it does not know is its own failure.
        response = refusal(error.reason, message, 400 if error.code == 501 else error.code)
        self.channel.has_unread = True
        self.status, self.content_length = response.status, response.content_length
        self.response_headers = [("Content-Type", response.content_type)]
        self.set_close_on_finish()
        self.write(response.get_data())


class _Channel(HTTPChannel):
    error_task_class = _Refusing

    def __init__(self, guard: Guard, *arguments: Any, **options: Any) -> None:
        self.guard, self.has_unread, self._has_replied = guard, False, False
        super().__init__(*arguments, **options)

    def parser_class(self, adjustments: object) -> _Parser:  # type: ignore[override]
        return _Parser(self)

    def received(self, data: bytes) -> bool:
        return not self.has_unread and super().received(data)

    def handle_close(self) -> None:
        """Closing under a caller who is still sending would cost them the refusal, so the rest is read and dropped."""
        if self.socket and self.has_unread and self.will_close and not self._has_replied:
            self._has_replied, self.will_close = True, False
            with suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                return
        super().handle_close()
