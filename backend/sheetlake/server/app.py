"""The Flask application."""

from collections.abc import Collection

import msgspec
from flask import Blueprint, Flask, Response, current_app
from werkzeug.exceptions import Forbidden

from ..engine import Engine
from ..table.limits import MAX_PAIRING_BYTES
from .address import LOOPBACK_NAMES
from .bodies import drop_unread
from .browsers import with_headers
from .endpoint import endpoint
from .guard import Guard
from .lake_api import lake_api
from .openapi import description
from .pages import pages
from .ranges_api import ranges_api
from .tables_api import tables_api
from .threads import Threads
from .wire import refusal_of, reply

tokenless = Blueprint("server", __name__)


class Pairing(msgspec.Struct):
    code: str


class Paired(msgspec.Struct):
    token: str


def create_app(
    engine: Engine, token: str, names: Collection[str] = LOOPBACK_NAMES, ports: Collection[int] = ()
) -> Flask:
    app, guard = Flask(__name__, static_folder=None), Guard(engine, token, names, ports)
    app.config.update(HOME=engine.settings.home, NAMESPACE=engine.settings.namespace)
    app.extensions.update(guard=guard, threads=Threads())
    app.url_map.merge_slashes = False  # It would answer with a redirect in HTML.
    app.before_request(guard.admit)
    app.after_request(with_headers)
    app.after_request(drop_unread)
    app.register_error_handler(Exception, refusal_of)
    for blueprint in (tables_api, ranges_api, lake_api, tokenless, pages):
        app.register_blueprint(blueprint)
    return app


@tokenless.get("/healthz")
def health() -> Response:
    """Answers once the server is ready, however busy it is."""
    return reply({"status": "ok"})


@tokenless.get("/openapi.json")
def openapi() -> Response:
    """This description."""
    return reply(description(current_app))


@endpoint(tokenless, "/pair", {"code": "ABCD-EFGH-IJKL-MNOP"}, most_bytes=MAX_PAIRING_BYTES)
def pair(asked: Pairing) -> Paired:
    """Spend a one-time code on a token with the owner's rights."""
    if not (issued := current_app.extensions["guard"].access.redeem(asked.code)):
        raise Forbidden("That code is wrong, used or too old. `sheetlake pair` prints a new one.")
    return Paired(issued)
