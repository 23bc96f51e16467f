"""What Excel loads: the manifest and the task pane. Neither holds a token."""

from importlib.metadata import version
from importlib.resources import files
from pathlib import PurePath

from flask import Blueprint, Response, abort, render_template_string, request

pages = Blueprint("pages", __name__)

_TYPES = {".css": "text/css", ".html": "text/html", ".js": "text/javascript"}
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "script-src 'self' https://appsforoffice.microsoft.com https://ajax.aspnetcdn.com"
)


@pages.get("/manifest.xml")
def manifest() -> Response:
    template = files("sheetlake.manifests").joinpath("office.xml").read_text("utf-8")
    text = render_template_string(template, server=request.host_url.rstrip("/"), version=version("sheetlake"))
    return Response(text, mimetype="application/xml")


@pages.get("/addin/<name>")
def asset(name: str) -> Response:
    file = next((own for own in files("sheetlake.addin").iterdir() if own.name == name), None)
    if file is None or PurePath(name).suffix not in _TYPES:
        abort(404)
    headers = {"Cache-Control": "no-cache", "Content-Security-Policy": _POLICY}
    return Response(file.read_bytes(), headers=headers, mimetype=_TYPES[PurePath(name).suffix])
