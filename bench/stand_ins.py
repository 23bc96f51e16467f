"""Each feature through xlwings and gspread, against the tests' stand-ins for Excel and the Sheets API.

The time that a stand-in takes says nothing of the real host, so it is left out, and the calls to it are counted.
"""

import json
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from interfaces import Features, Run, Setup, timed
from sheetlake.addin.xlwings_host.engines import packed
from sheetlake.addin.xlwings_host.ribbon import press
from sized_sheets import MISSING_HEADER

from sheetlake.cli.main import main
from sheetlake.table.a1 import Area

sys.path.append(str(Path(__file__).parents[1] / "tests" / "hosts"))
import sheets_server  # type: ignore[import-not-found]
import xlwings_engine  # type: ignore[import-not-found]

_BUTTONS = {"rows": "rows", "headers": "headers", "fields": "tags", "charts": "chart", "fill": "fill"}


class Stopwatch:
    """Adds up the time inside the functions that it wraps, which may call one another."""

    def __init__(self) -> None:
        self.seconds, self._depth = 0.0, 0

    def around(self, work: Callable[..., Any]) -> Callable[..., Any]:
        def watched(*arguments: Any) -> Any:
            self._depth, started = self._depth + 1, time.perf_counter()
            try:
                return work(*arguments)
            finally:
                self._depth -= 1
                self.seconds += 0 if self._depth else time.perf_counter() - started

        return watched


def xlwings(setup: Setup) -> Features:
    sheet = setup.sheet
    height, width = len(sheet.rows), len(sheet.headers)

    def click(feature: str) -> Run:
        with _excel(sheet.values) as (excel, stopwatch):
            seconds, _ = timed(partial(press, _BUTTONS[feature], packed(setup.engine.settings)))
            seconds, calls = seconds - stopwatch.seconds, excel.calls
            now = excel.value(str(Area(0, 0, height + 1, width + 4)))
        answers = {
            "rows": now[-1][:1],
            "headers": now[0] if MISSING_HEADER in excel.said[0] else [],
            # The message lists only the first columns.
            "fields": sheet.headers if excel.said[0].startswith(f"{sheet.headers[0]}: dimension") else [],
            "charts": excel.book.sheets[-1].charts,
            "fill": [row[:width] for row in now[1:-1]],
        }
        return Run(seconds, answers[feature], calls)

    return {feature: partial(click, feature) for feature in _BUTTONS}


def gspread(setup: Setup) -> Features:
    sheet = setup.sheet
    body = Area(1, 0, len(sheet.rows), len(sheet.headers) - 1)

    def run(command: str) -> Run:
        with _sheets_api(setup) as (sheets, stopwatch):
            tab = sheets_server.Tab("Plan", sheet.values, size=(body.bottom + 1, body.right + 1))
            book = sheets_server.Book(f"book{time.time_ns()}", "Orders", [tab])
            sheets.books[book.key] = book
            arguments = [command, book.url, "--json"]
            seconds, done = timed(partial(CliRunner().invoke, main, arguments, env=setup.variables))
        answer = tab[str(body)] if command == "fill" else setup.answer("cells", json.loads(done.stdout)["cells"])
        return Run(seconds - stopwatch.seconds, answer, len(sheets.calls))

    return {"all": partial(run, "suggest"), "fill": partial(run, "fill")}


@contextmanager
def _excel(values: list[list[Any]]) -> Iterator[tuple[Any, Stopwatch]]:
    """As most sheets do, it has a number format under a header that has none."""
    with pytest.MonkeyPatch.context() as patch:
        excel, stopwatch, cells = xlwings_engine.open_excel(patch), Stopwatch(), xlwings_engine.Range
        excel.enter(values)
        excel.sheet.range(str(Area(1, 2, len(values) - 1, len(values[0]) - 1))).number_format = "0"
        excel.select("A1")
        excel.calls, excel.answers = 0, ["yes"]
        for name in ("get", "set"):
            patch.setattr(cells, name, stopwatch.around(getattr(cells, name)))
        for owner, name in [(cells, "raw_value"), (cells, "current_region"), (xlwings_engine.Sheet, "used_range")]:
            own = getattr(owner, name)
            patch.setattr(owner, name, property(stopwatch.around(own.fget), own.fset and stopwatch.around(own.fset)))
        patch.setattr(xlwings_engine.Sheet, "range", stopwatch.around(xlwings_engine.Sheet.range))
        yield excel, stopwatch


@contextmanager
def _sheets_api(setup: Setup) -> Iterator[tuple[Any, Stopwatch]]:
    """Every request goes to the stand-in on loopback, so the key is never used."""
    if not (key_file := setup.engine.settings.google_key_file()).exists():
        key = rsa.generate_private_key(65537, 2048).private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        account = {"client_email": "filler@example.invalid", "private_key": key.decode(), "token_uri": "unused"}
        key_file.write_text(json.dumps(account))
    with sheets_server.running_sheets() as sheets, pytest.MonkeyPatch.context() as patch:
        sheets.answer = (stopwatch := Stopwatch()).around(sheets.answer)
        patch.setattr("gspread.http_client.AuthorizedSession", lambda _: sheets_server.LoopbackSession(sheets.address))
        yield sheets, stopwatch
