"""The endpoints that the pane and =AUGMENT() call."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Annotated

import msgspec
from flask import Blueprint, request
from msgspec import Meta

from ..errors import FileError, RequestError
from ..files.read import SUFFIXES
from ..ranges.formula import Call, Spill
from ..ranges.parts import PARTS, Part
from ..ranges.review import Review
from ..ranges.selection import Selection
from ..ranges.snapshot import Edit, Snapshot
from ..table.limits import MAX_CALLS, MAX_CELLS, MAX_LEFT_OUT, Text, check_answers
from ..table.request import Choices, Corrections, Limit
from .endpoint import Upload, endpoint
from .guard import engine, is_owner

ranges_api = Blueprint("ranges", __name__, url_prefix="/api/v1")

# Google Sheets gives a function 30 seconds.
_MOST_SECONDS = 20
_RANGE = {"values": [["Country", "ISO code", "Sales"], ["France", "FR", 120], ["Kenya", None, 45.5]]}
_WRITTEN = {"source": "sales.xlsx", "sheet": "May", "edits": [{"row": 2, "column": 1, "value": "KE"}]}


class Reviewed(msgspec.Struct):
    range: Snapshot
    parts: tuple[Part, ...] = PARTS
    limit: Limit = 5
    prefer: Choices = []
    corrections: Corrections = []


class Calls(msgspec.Struct):
    calls: Annotated[list[Call], Meta(max_length=MAX_CALLS)]


class Result(msgspec.Struct, omit_defaults=True):
    values: Spill | None = None
    error: str | None = None


class Results(msgspec.Struct):
    results: list[Result]


class Written(msgspec.Struct):
    source: Text
    sheet: Text
    edits: list[Edit]


class Noted(msgspec.Struct):
    pass


class Opened(msgspec.Struct):
    sheet: str
    rows: list[list[str]]


@endpoint(ranges_api, "/review", {"range": _RANGE})
def review(asked: Reviewed) -> Iterator[Review]:
    """What a host may write into a selected table, a step at a time."""
    _check_short_rows(asked.range)
    selection, corrections = Selection(asked.range), asked.corrections
    if "blanks" in asked.parts:
        check_answers(len(selection.gaps), asked.limit)
    if "columns" in asked.parts:
        check_answers(len(selection.rows), asked.limit, "rows")
    if corrections and is_owner() and any(selection.found.headers):
        engine().correct(selection.table, *corrections)
        corrections = []
    return engine().review(selection, asked.parts, limit=asked.limit, prefer=asked.prefer, corrections=corrections)


@endpoint(ranges_api, "/augment", {"calls": [{"range": _RANGE, "what": "cells"}]})
def augment(asked: Calls) -> Results:
    """Answers as many of the calls as time and room allow, in their order. The caller sends the others again."""
    deadline, cells, results = time.monotonic() + _MOST_SECONDS, 0, []
    for call in asked.calls:
        try:
            _check_short_rows(call.range)
            results.append(Result(spill := engine().augment(call)))
            cells += sum(map(len, spill))
        except RequestError as error:
            results.append(Result(error=str(error)))
        if time.monotonic() > deadline or cells >= MAX_CELLS:
            break
    return Results(results)


@endpoint(ranges_api, "/written", _WRITTEN, is_owners=True)
def written(asked: Written) -> Noted:
    """Note that these cells were filled in, and are no evidence of their own."""
    engine().remember(asked.source, asked.sheet, asked.edits)
    return Noted()


@endpoint(ranges_api, "/open", "Country,ISO code\nFrance,FR\n", is_owners=True)
def open_file(asked: Upload) -> Opened:
    """The first table of the file in the body, for the try-it page. The file is not kept."""
    name = PureWindowsPath(request.args.get("name", "")).name
    if not (suffix := next((own for own in SUFFIXES if name.lower().endswith(own)), None)):
        raise RequestError(f"{name}: sheetlake reads only {', '.join(SUFFIXES)} files.")
    with tempfile.TemporaryDirectory(dir=engine().settings.home) as folder:
        path = Path(folder, f"Sheet1{suffix}")
        with path.open("wb") as file:
            shutil.copyfileobj(asked, file)
        try:
            document = engine().open(path)
        except FileError as error:
            raise RequestError(str(error).replace(str(path), name)) from None
    return Opened(document.found.sheet, document.plain_rows())


def _check_short_rows(snapshot: Snapshot) -> None:
    snapshot.check()
    if snapshot.area.size - sum(map(len, snapshot.values)) > MAX_LEFT_OUT:
        raise RequestError(f"range has short rows that leave out more than {MAX_LEFT_OUT:,} cells. Select less.")
