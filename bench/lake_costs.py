"""What a lake costs to build, to keep current and to ask, through the real command and server."""

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from serving import SHEETLAKE, post, resident_mb, server_process
from timing import seconds

from sheetlake import Engine, Settings

_FIRST_REQUEST = {"table": {"headers": ["Country", "Capital"], "rows": [["France", "Paris"], ["Kenya", None]]}}


class Cost(NamedTuple):
    """`megabytes` is the most that all the processes held together."""

    seconds: float
    megabytes: float


class Answers(NamedTuple):
    """The scorer's figures by name, its median and 95th percentile in ms by endpoint, and the server's memory after."""

    scores: dict[str, float]
    latency: dict[str, dict[str, float]]
    megabytes: float


def lake_command(variables: dict[str, str], *arguments: str | Path) -> Cost:
    started, most = time.perf_counter(), 0.0
    with psutil.Popen([*SHEETLAKE, "lake", *arguments], env=variables, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            most = max(most, resident_mb(process))
            time.sleep(min((time.perf_counter() - started) / 50, 0.2))
    if process.returncode:
        sys.exit(f"`lake {arguments[0]}` failed.")
    return Cost(time.perf_counter() - started, most)


def first_answer(variables: dict[str, str]) -> Cost:
    """From starting the server."""
    started = time.perf_counter()
    with server_process(variables) as (url, process):
        post(url, variables, "cells", _FIRST_REQUEST)
        return Cost(time.perf_counter() - started, resident_mb(process))


def answers(shared: Path, variables: dict[str, str], parts: Sequence[str]) -> Answers:
    """To the dev files of these parts of the data."""
    files = sorted(own for part in parts for own in shared.glob(f"data/{part}/*-dev.jsonl.xz"))
    with server_process(variables) as (url, process):
        command: list[str | Path] = [sys.executable, shared / "tools" / "score.py", *files, "--url", url]
        result: Any = json.loads(subprocess.check_output(command, env=variables))
        scores = {name: own["value"] for name, own in result["scores"].items()}
        return Answers(scores, result["latency_ms"], resident_mb(process))


def sync_seconds(variables: dict[str, str], file: Path) -> tuple[float, float]:
    """For one changed file of a hundred rows: through the command, and in a process that has synced before."""

    def change() -> None:
        file.write_text("Part,Stock\n" + "".join(f"P{n},{time.time_ns() % 997}\n" for n in range(100)), "utf-8")

    def by_command() -> None:
        change()
        subprocess.run([*SHEETLAKE, "lake", "sync"], env=variables, check=True, stdout=subprocess.DEVNULL)

    def in_process() -> None:
        change()
        assert engine.sync().read == 1

    engine = Engine(Settings(Path(variables["SHEETLAKE_HOME"]), starter=False))
    change()
    engine.add(file)
    return seconds(by_command, 3), seconds(in_process, 3)
