"""Sixteen clients ask a server while the files of its lake change, and `lake sync` runs beside it.

    python bench/load.py [--seconds 300] [--workers 1]
    python bench/load.py --rates --workers 2 --seconds 20     requests a second on a still lake, for 1 to 2 workers

Each price says which version of its file it is from. An answer is right if it is from no older a version than the last
finished `lake sync` saw, and from none that is still to be written.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np
from serving import MB, SHEETLAKE, connect, environment, server_process

_CLIENTS, _FILES, _ROWS, _GAPS, _PERIODS = 16, 40, 500, 5, 10
_CHANGE_SECONDS, _SAMPLE_SECONDS, _MOST_GROWTH = 0.25, 0.25, 1.1
_ENDPOINTS = ["cells", "cells", "cells", "augment", "rows", "headers", "fields", "charts"]


class Answer(NamedTuple):
    at: float
    seconds: float
    error: str


class Load:
    def __init__(self, root: Path) -> None:
        self.folder, self._draft = root / "lake", root / "draft"
        self.variables, self.ended, self.syncs = environment(root / "home", starter=True), threading.Event(), 0
        self.begun, self._written, self._synced = [0] * _FILES, [0] * _FILES, [0] * _FILES
        self.folder.mkdir()
        for file in range(_FILES):
            self._write(file)
        self._lake("add", str(self.folder))

    def change_files(self) -> None:
        """Files that nobody asks about also come and go."""
        rng = Random(0)
        for number in count():
            if self.ended.wait(_CHANGE_SECONDS):
                return
            self.begun[file := rng.randrange(_FILES)] += 1
            self._write(file)
            (self.folder / f"notes {number}.csv").write_text(f"Note,Author\nN{number},Ada\nM{number},Bo\n", "utf-8")
            (self.folder / f"notes {number - 10}.csv").unlink(missing_ok=True)

    def sync(self) -> None:
        while not self.ended.is_set():
            written = list(self._written)
            self._lake("sync")
            for file, version in enumerate(written):
                if self.begun[file] == version:  # A file that changes during a sync may be left for the next.
                    self._synced[file] = version
            self.syncs += 1

    def ask(self, url: str, seed: int) -> list[Answer]:
        rng, answers = Random(seed), []
        headers = {"Authorization": f"Bearer {self.variables['SHEETLAKE_TOKEN']}"}
        with closing(connect(url)) as connection:
            while not self.ended.is_set():
                name, file, rows = rng.choice(_ENDPOINTS), rng.randrange(_FILES), rng.sample(range(_ROWS), _GAPS)
                oldest, began = self._synced[file], time.monotonic()
                try:
                    connection.request("POST", f"/api/v1/{name}", json.dumps(_body(name, file, rows)), headers)
                    text, status = (reply := connection.getresponse()).read(), reply.status
                    versions = range(oldest, self.begun[file] + 1)
                    error = _fault(name, json.loads(text), rows, versions) if status == 200 else f"status {status}"
                except Exception as failure:
                    error = repr(failure)
                    connection.close()
                answers.append(Answer(began, time.monotonic() - began, error and f"{name}: {error}"))
        return answers

    def _write(self, file: int) -> None:
        lines = (f"{_sku(file, row)},{_price(row, self.begun[file])}\n" for row in range(_ROWS))
        self._draft.write_text("SKU,Price\n" + "".join(lines), "utf-8")
        self._draft.replace(self.folder / f"prices {file}.csv")
        self._written[file] = self.begun[file]

    def _lake(self, *arguments: str) -> None:
        subprocess.run([*SHEETLAKE, "lake", *arguments], env=self.variables, check=True, stdout=subprocess.DEVNULL)


def _sku(file: int, row: int) -> str:
    return f"F{file:02}-{row:04}"


def _price(row: int, version: int) -> int:
    return (version + 1) * _ROWS + row * 37 % _ROWS


def _body(name: str, file: int, rows: list[int]) -> dict[str, Any]:
    headers, cells = ["SKU", "Price"], [[_sku(file, row), None] for row in rows]
    if name == "augment":
        return {"calls": [{"range": {"values": [headers, *cells]}}]}
    return {"table": {"headers": headers, "rows": cells}}


def _fault(name: str, reply: Any, rows: list[int], versions: range) -> str:
    """All of an answer must be from one version."""
    if name == "cells":
        prices = [cell["fill"] and cell["fill"]["value"] for cell in reply["cells"]]
    elif name == "augment":
        prices = [price for _, price in reply["results"][0]["values"][1:]]
    else:
        return ""
    if any(prices == [_price(row, version) for row in rows] for version in versions):
        return ""
    if not all(prices):
        return "a gap was not filled"
    return f"prices of versions {[price // _ROWS - 1 for price in prices]}, not of {versions[0]} to {versions[-1]}"


def _run(
    load: Load, workers: int, seconds: float, chores: list[Callable[[], None]]
) -> tuple[list[Answer], list[float]]:
    """The answers, timed from the start, and samples of the workers' memory."""
    variables, memory = load.variables | {"SHEETLAKE_WORKERS": str(workers)}, []
    load.ended.clear()
    with server_process(variables) as (url, process), ThreadPoolExecutor(_CLIENTS + len(chores)) as threads:
        began = time.monotonic()
        beside = [threads.submit(chore) for chore in chores]
        clients = [threads.submit(load.ask, url, seed) for seed in range(_CLIENTS)]
        try:
            while time.monotonic() < began + seconds and not any(own.done() for own in beside):
                # The watcher is left out, since its parsers come and go.
                memory.append(sum(own.memory_info().rss for own in process.children()) / MB)
                time.sleep(_SAMPLE_SECONDS)
        finally:
            load.ended.set()
        for own in beside:
            own.result()
        return [own._replace(at=own.at - began) for client in clients for own in client.result()], memory


def rates(load: Load, most_workers: int, seconds: float) -> bool:
    """The clients take their share of this computer too."""
    print("Workers  Requests a second  Errors  Median ms  99% ms  Workers' MB")
    errors = 0
    for workers in range(1, most_workers + 1):
        answers, memory = _run(load, workers, seconds, [])
        errors += (wrong := sum(bool(own.error) for own in answers))
        rate = sum(own.at + own.seconds <= seconds for own in answers) / seconds
        median, high = np.percentile([1000 * own.seconds for own in answers], [50, 99])
        print(f"{workers:7}{rate:19.1f}{wrong:8}{median:11.0f}{high:8.0f}{memory[-1]:13.0f}")
    return not errors


def endurance(load: Load, workers: int, seconds: float) -> bool:
    answers, memory = _run(load, workers, seconds, [load.change_files, load.sync])
    print(f"{len(answers):,} requests from {_CLIENTS} clients, {sum(load.begun):,} changes, {load.syncs} runs of sync.")
    print("Until s  Requests  Errors  Median ms  99% ms  Longest ms  Workers' MB")
    for period, sizes in enumerate(np.array_split(memory, _PERIODS)):
        own = [answer for answer in answers if answer.at * _PERIODS // seconds == period]
        median, high, longest = np.percentile([1000 * answer.seconds for answer in own] or [np.nan], [50, 99, 100])
        counts = f"{seconds * (period + 1) / _PERIODS:7.0f}{len(own):10,}{sum(bool(one.error) for one in own):8}"
        print(f"{counts}{median:11.0f}{high:8.0f}{longest:12.0f}{np.median(sizes):13.0f}")
    errors = Counter(answer.error for answer in answers if answer.error)
    for error, times in errors.most_common():
        print(f"{times:,} times: {error}")
    # The first quarter fills the caches.
    _, warm, _, last = map(np.median, np.array_split(memory, 4))
    print(
        f"{errors.total():,} errors. Memory went from {warm:.0f} MB in the second quarter to {last:.0f} MB in the last."
    )
    return not errors and bool(last <= _MOST_GROWTH * warm)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=float, default=300)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--rates", dest="bench", action="store_const", const=rates, default=endurance)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(not options.bench(Load(Path(scratch)), options.workers, options.seconds))
