"""The Flask application."""

import hmac
from collections.abc import Callable

import msgspec
from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, NotFound, Unauthorized

from ..engine import Engine
from ..errors import RequestError
from ..table.request import Request
from .pages import pages

MAX_REQUEST_BYTES = 64 * 2**20

_ENDPOINTS: dict[str, Callable[[Engine, Request], msgspec.Struct]] = {
    "headers": lambda engine, asked: engine.headers(asked.table, limit=asked.limit, origin=asked.origin),
    "rows": lambda engine, asked: engine.rows(asked.table, limit=asked.limit, origin=asked.origin),
    "cells": lambda engine, asked: engine.cells(
        asked.table, asked.gaps, limit=asked.limit, origin=asked.origin, prefer=asked.prefer
    ),
    "fields": lambda engine, asked: engine.fields(asked.table, origin=asked.origin),
    "corrections": lambda engine, asked: engine.correct(asked.table, *asked.corrections, origin=asked.origin),
    "charts": lambda engine, asked: engine.charts(asked.table, limit=asked.limit, origin=asked.origin),
    "embeddings": lambda engine, asked: engine.embeddings(asked.table, origin=asked.origin),
    "sentences": lambda engine, asked: engine.sentences(asked.table, origin=asked.origin),
    "questions": lambda engine, asked: engine.questions(asked.table, origin=asked.origin),
}


def create_app(engine: Engine, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    # A page elsewhere can point its own name at 127.0.0.1, but it cannot send our Host.
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, TRUSTED_HOSTS=["localhost", "127.0.0.1"])
    app.register_blueprint(pages)

    @app.before_request
    def require_token() -> None:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        matches = scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), token.encode())
        if request.path.startswith("/api/") and not matches:
            raise Unauthorized("Send the header `Authorization: Bearer TOKEN`. `sheetlake token` prints the token.")

    @app.get("/healthz")
    def health() -> Response:
        return _json({"status": "ok"})

    @app.post("/api/v1/<name>")
    def answer(name: str) -> Response:
        if name not in _ENDPOINTS:
            raise NotFound(f"The endpoints are {', '.join(_ENDPOINTS)}.")
        return _json(_ENDPOINTS[name](engine, _decode(request.get_data())))

    @app.errorhandler(RequestError)
    def refuse_malformed(error: RequestError) -> Response:
        return _error("invalid_request", str(error), 400)

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        response = _error(error.name.lower().replace(" ", "_"), error.description or error.name, error.code or 500)
        response.headers.extend((name, value) for name, value in error.get_headers() if name == "Allow")
        if isinstance(error, Unauthorized):
            response.headers["WWW-Authenticate"] = "Bearer"
        return response

    return app


def _decode(body: bytes) -> Request:
    try:
        return msgspec.json.decode(body, type=Request)
    except msgspec.ValidationError as error:
        raise RequestError(f"{str(error).replace('$.', '')}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise RequestError(f"The body must be a JSON object with a `table`: {error}.") from None


def _json(reply: object, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(msgspec.json.encode(reply), status, headers, mimetype="application/json")


def _error(code: str, message: str, status: int) -> Response:
    return _json({"error": {"code": code, "message": message}}, status)
