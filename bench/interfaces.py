"""Each feature as Python, HTTP, the command line, the pane and =AUGMENT() ask for it."""

import json
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from serving import SHEETLAKE, connect
from sheetlake.addin.assets import script
from sized_sheets import Sized, read_csv

from sheetlake import Engine, Table

_Result = TypeVar("_Result")
FORMULAS = 100
ENDPOINTS = ("cells", "rows", "headers", "fields", "charts")
_PARTS = dict(zip(ENDPOINTS, ("blanks", "rows", "columns", "tags", "previews"), strict=True))
_ACCEPT = """
const [seen, offers] = JSON.parse(require("fs").readFileSync(0));
const started = performance.now();
const change = changeFor(seen, 0, offers);
extent(change);
const { written } = outcomeOf(change, allowed(change, seen), seen, seen);
const edits = runs(written).flat();
console.log(JSON.stringify([(performance.now() - started) / 1000, edits]));
"""


class Run(NamedTuple):
    """`answer` is as `Sized.is_right` takes it. `calls` are those to the spreadsheet."""

    seconds: float
    answer: Sequence[Any]
    calls: int | None = None


Features = dict[str, Callable[[], Run]]


@dataclass
class Setup:
    """`file` holds the sheet. The engine, the server at `url` and a command with these `variables` share a lake."""

    sheet: Sized
    file: Path
    engine: Engine
    url: str
    variables: dict[str, str]

    def post(self, endpoint: str, asked: object) -> tuple[float, list[Any]]:
        """The seconds until the last byte, and each line of the reply."""
        body, headers = msgspec.json.encode(asked), {"Authorization": f"Bearer {self.variables['SHEETLAKE_TOKEN']}"}
        with closing(connect(self.url)) as connection:

            def exchange() -> bytes:
                connection.request("POST", f"/api/v1/{endpoint}", body, headers)
                return connection.getresponse().read()

            seconds, reply = timed(exchange)
        return seconds, [msgspec.json.decode(line) for line in reply.splitlines()]

    def answer(self, feature: str, reply: Any) -> Sequence[Any]:
        """From the reply of an endpoint."""
        if feature == "cells":
            fills = (own for own in reply["cells"] if own["fill"])
            return self.sheet.filled((own["row"], own["column"], own["fill"]["value"]) for own in fills)
        if feature == "fields":
            return [own["header"] for own in reply["fields"]]
        return reply["charts"] if feature == "charts" else [own["text"] for own in reply["suggestions"]]

    def new_file(self, suffix: str) -> Path:
        return self.file.with_name(f"{time.time_ns()}{suffix}")


def timed(work: Callable[[], _Result]) -> tuple[float, _Result]:
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def python(setup: Setup) -> Features:
    engine, table = setup.engine, Table(setup.sheet.headers, setup.sheet.rows)

    def ask(feature: str) -> Run:
        seconds, reply = timed(partial(getattr(engine, feature), table))
        return Run(seconds, setup.answer(feature, msgspec.to_builtins(reply)))

    def suggest() -> Run:
        seconds, reply = timed(partial(engine.suggest, setup.file))
        return Run(seconds, setup.answer("cells", msgspec.to_builtins(reply.cells)))

    def fill() -> Run:
        seconds, _ = timed(partial(engine.fill, setup.file, out := setup.new_file(".csv")))
        return Run(seconds, read_csv(out)[1:])

    return {**{feature: partial(ask, feature) for feature in ENDPOINTS}, "all": suggest, "fill": fill}


def http(setup: Setup) -> Features:
    def ask(feature: str) -> Run:
        seconds, (reply,) = setup.post(feature, {"table": {"headers": setup.sheet.headers, "rows": setup.sheet.rows}})
        return Run(seconds, setup.answer(feature, reply))

    return {feature: partial(ask, feature) for feature in ENDPOINTS}


def command_line(setup: Setup) -> Features:
    def run(name: str, *options: str | Path) -> tuple[float, Any]:
        command = [*SHEETLAKE, name, str(setup.file), *map(str, options), "--json"]
        seconds, printed = timed(partial(subprocess.check_output, command, env=setup.variables))
        return seconds, msgspec.json.decode(printed)

    def tag() -> Run:
        seconds, reply = run("tag")
        return Run(seconds, setup.answer("fields", reply))

    def chart() -> Run:
        seconds, reply = run("chart", "-o", setup.new_file(".xlsx"))
        return Run(seconds, reply["charts"])

    def suggest() -> Run:
        seconds, reply = run("suggest")
        return Run(seconds, setup.answer("cells", reply["cells"]))

    def fill() -> Run:
        seconds, _ = run("fill", "-o", out := setup.new_file(".csv"))
        return Run(seconds, read_csv(out)[1:])

    return {"fields": tag, "charts": chart, "all": suggest, "fill": fill}


def pane(setup: Setup) -> Features:
    seen = {"values": setup.sheet.values, "formats": [], "taken": [], "top": 0, "left": 0}

    def review(*parts: str) -> tuple[float, dict[str, list[Any]]]:
        seconds, steps = setup.post("review", {"range": seen, "parts": parts})
        names = ("blanks", "rows", "columns", "tags", "charts")
        found = {name: [own for step in steps for own in step.get(name, [])] for name in names}
        return seconds, found | {"sure": [own["offers"][0] for own in found["blanks"] if not own["why_not"]]}

    def filled(edits: list[Any]) -> Sequence[Any]:
        return setup.sheet.filled((own["row"] - 1, own["column"], own["value"]) for own in edits)

    def ask(feature: str) -> Run:
        seconds, found = review(*(_PARTS.values() if feature == "all" else [_PARTS[feature]]))
        answers = {
            "rows": [own["text"] for own in found["rows"]],
            "headers": [own["text"] for own in found["columns"]],
            "fields": [own["header"] for own in found["tags"]],
            "charts": [own for own in found["charts"] if own["svg"]],
        }
        return Run(seconds, answers.get(feature, filled([own["edits"][0] for own in found["sure"]])))

    def accept() -> Run:
        """The pane's own script decides what to write, and the server notes that."""
        command = ["node", "--input-type=commonjs", "-e", script("common/writing.js") + _ACCEPT]
        given = msgspec.json.encode([seen, review("blanks")[1]["sure"]])
        deciding, edits = json.loads(subprocess.check_output(command, input=given))
        noting, _ = setup.post("written", {"source": str(setup.new_file(".xlsx")), "sheet": "May", "edits": edits})
        return Run(deciding + noting, filled(edits))

    return {**{feature: partial(ask, feature) for feature in (*ENDPOINTS, "all")}, "fill": accept}


def function(setup: Setup) -> Features:
    sheet = setup.sheet

    def ask(feature: str) -> Run:
        seconds, (reply,) = setup.post("augment", {"calls": [{"range": {"values": sheet.values}, "what": feature}]})
        spill = reply["results"][0]["values"]
        firsts = [row[0] for row in spill]
        return Run(seconds, {"cells": spill[1:], "rows": firsts, "headers": spill[0], "fields": firsts[1:]}[feature])

    def in_each_row() -> Run:
        """As =AUGMENT(A2, "Weight g"), filled down. The seconds are those of one formula."""
        calls = [{"range": {"values": [row[:1]]}, "what": sheet.headers[-1]} for row in sheet.rows[:FORMULAS]]
        seconds, (reply,) = setup.post("augment", {"calls": calls})
        rows = [[*row[:-1], *own["values"][0]] for row, own in zip(sheet.whole, reply["results"], strict=False)]
        return Run(seconds / len(calls), [*rows, *sheet.whole[len(calls) :]])

    return {**{feature: partial(ask, feature) for feature in ENDPOINTS[:4]}, "formula": in_each_row}
