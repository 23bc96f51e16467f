"""Kill imports and syncs of a generated folder at random moments, and check that nothing is lost or repeated.

python bench/kills.py [--kills 200] [--seed 0]
"""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import closing
from functools import wraps
from pathlib import Path
from random import Random
from typing import Any

import click
import psutil
import xlsxwriter

from sheetlake import Engine, Settings, Table
from sheetlake.lake import database, index_folder, reader, segment, spare, store, sync

Rows = list[list[str]]
# The steps that the process to be killed announces, so that kills can be spread over all of them.
STEPS: dict[str, tuple[Any, str]] = {
    "scanning": (sync, "make_plan"),
    "starting the parser": (spare.Parser, "__init__"),
    "parsing": (reader._Crew, "_take_reply"),
    "storing a file": (sync.Syncer, "_store_file"),
    "dropping a file": (store.Store, "drop_file"),
    "building the index": (index_folder.IndexFolder, "rebuild"),
    "saving the index": (segment.Segment, "save"),
    "rewriting the store": (database.Database, "rewrite"),
    "emptying the log": (database.Database, "empty_log"),
}
_FILES, _KILLS_PER_HOME = 40, 5
_HEADERS = ["Part", "Version", "Note"]


class Folder:
    """Files whose every version is known, so that a stored file can be checked cell by cell."""

    def __init__(self, path: Path, rng: Random) -> None:
        self.path, self._rng, self._serial = path, rng, 0
        self.tables: dict[str, list[Rows]] = {}
        path.mkdir()
        while len(self.tables) < _FILES:
            self._write(self._new_name())

    def change(self) -> None:
        edited, other, deleted, renamed = self._rng.sample(sorted(self.tables), 4)
        for source in (edited, other, self._new_name()):
            self._write(source)
        Path(deleted).unlink()
        del self.tables[deleted]
        target = Path(renamed).rename(Path(self._new_name()).with_suffix(Path(renamed).suffix))
        self.tables[str(target)] = self.tables.pop(renamed)

    def _new_name(self) -> str:
        self._serial += 1
        folder = self.path / f"team {self._serial % 3}"
        folder.mkdir(exist_ok=True)
        return str(folder / f"parts {self._serial}{self._rng.choice(['.csv', '.csv', '.xlsx', '.jsonl'])}")

    def _write(self, source: str) -> None:
        self._serial += 1
        path = Path(source)
        count = {".csv": 1, ".xlsx": 2, ".jsonl": self._rng.randint(20, 200)}[path.suffix]
        self.tables[source] = tables = [self._rows(number, 600 // count + 3) for number in range(count)]
        if path.suffix == ".csv":
            path.write_text("".join(",".join(row) + "\n" for row in [_HEADERS, *tables[0]]))
        elif path.suffix == ".jsonl":
            path.write_text("".join(json.dumps({"headers": _HEADERS, "rows": rows}) + "\n" for rows in tables))
        else:
            with xlsxwriter.Workbook(source) as book:
                for rows in tables:
                    sheet = book.add_worksheet()
                    for number, row in enumerate([_HEADERS, *rows]):
                        sheet.write_row(number, 0, row)

    def _rows(self, table: int, count: int) -> Rows:
        version = self._serial
        return [[f"P{version}x{table}x{n}", f"v{version}", f"note {self._rng.getrandbits(40):x}"] for n in range(count)]


def announced_add(folder: str) -> None:
    """`lake add` the first time, and `lake sync` after that. It prints each step as it begins and ends."""

    def announced(name: str, work: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(work)
        def step(*arguments: Any, **options: Any) -> Any:
            print(f"+{name}", flush=True)
            result = work(*arguments, **options)
            print(f"-{name}", flush=True)
            return result

        return step

    for name, (owner, attribute) in STEPS.items():
        setattr(owner, attribute, announced(name, getattr(owner, attribute)))
    engine = Engine(Settings(starter=False))
    engine.sync() if engine.inventory().folders else engine.add(folder)


def run_and_kill(home: Path, folder: Path, rng: Random, seconds: dict[str, float]) -> str | None:
    """The step in which the kill landed, or None if the work ended first. `seconds` learns how long steps take."""
    aim, skips = rng.choice(list(STEPS)), rng.randrange(4 if home.exists() else _FILES)
    skips *= aim in ("parsing", "storing a file")
    command = [sys.executable, __file__, "--victim", str(folder)]
    began: dict[str, float] = {}
    children: list[psutil.Process] = []
    with subprocess.Popen(command, env=os.environ | {"SHEETLAKE_HOME": str(home)}, stdout=subprocess.PIPE) as process:
        assert process.stdout
        for line in process.stdout:
            sign, name = chr(line[0]), line[1:].decode().strip()
            if sign == "-":
                taken = time.monotonic() - began.pop(name)
                seconds[name] = taken if aim else seconds.get(name, 0)
                continue
            began[name] = time.monotonic()
            if name == "parsing" and not children:
                children = psutil.Process(process.pid).children()
            if name == aim and (skips := skips - 1) < 0:
                time.sleep(rng.random() * seconds.get(name, 0))
                process.kill()
                aim = ""
    if process.returncode > 0:
        raise click.ClickException("The command failed without being killed.")
    for child in psutil.wait_procs(children, 0)[1]:
        _require_end(child)
    return next(reversed(began), "between steps") if process.returncode else None


def stored(home: Path) -> dict[str, tuple[list[int], list[Rows]]]:
    """From a copy, so that it is the next command that has to recover the store."""
    files: dict[str, tuple[list[int], list[Rows]]] = defaultdict(lambda: ([], []))
    with tempfile.TemporaryDirectory() as copy:
        for file in home.glob("lake.sqlite*"):
            shutil.copy(file, copy)
        with closing(sqlite3.connect(Path(copy) / "lake.sqlite")) as db:
            _require(db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "The store is damaged.")
            query = (
                "SELECT source, id, body, keys FROM files LEFT JOIN tables USING (source) LEFT JOIN derived USING (id)"
            )
            for source, table_id, body, keys in db.execute(f"{query} ORDER BY id"):
                _require(bool(body and keys), f"{source} is stored without its tables.")
                files[source][0].append(table_id)
                files[source][1].append(json.loads(body)["rows"])
    return dict(files)


def check(before: dict[str, Any], after: dict[str, Any], folder: Folder, touched: set[str]) -> None:
    """`touched` are the files that have been written since they were last stored."""
    for source, (ids, tables) in after.items():
        is_as_before = before.get(source) == (ids, tables)
        _require(is_as_before or tables == folder.tables.get(source), f"{source} is neither old nor new.")
        _require(is_as_before or source not in before or source in touched, f"{source} was read twice.")
    for source in before.keys() - after.keys():
        _require(source not in folder.tables, f"{source} was lost.")
        names = [name for name, tables in folder.tables.items() if tables == before[source][1]]
        _require(all(name in after for name in names), f"{source} was lost while it was renamed.")
    _require(len({str(tables[0][0]) for _, tables in after.values()}) == len(after), "A file is stored twice.")


def check_finished(home: Path, folder: Folder) -> None:
    """As the kill left it, the lake must answer. After a sync, it must equal a fresh build."""
    with tempfile.TemporaryDirectory() as other:
        engine, fresh = Engine(Settings(home, starter=False)), Engine(Settings(Path(other), starter=False))
        for _, tables in list(stored(home).values())[:5]:
            _require(_notes(engine, [tables[-1][-1]]) == [tables[-1][-1][2]], "A stored table does not answer.")
        engine.add(folder.path)
        fresh.add(folder.path)
        _require({own: tables for own, (_, tables) in stored(home).items()} == folder.tables, "The lake is not whole.")
        _require(engine.tables() == fresh.tables(), "The tables differ from a fresh build's.")
        for rows in (tables[-1][:2] for tables in folder.tables.values()):
            _require(_notes(engine, rows) == _notes(fresh, rows) == [row[2] for row in rows], "An answer is wrong.")
        _require(len(list(home.glob("index/*/"))) == 1, "A draft of the index is left.")


def _notes(engine: Engine, rows: Rows) -> list[str | None]:
    cells = engine.cells(Table(["Part", "Note"], [[row[0], None] for row in rows])).cells
    return [cell.suggestions[0].text if cell.suggestions else None for cell in cells]


def _require_end(child: psutil.Process) -> None:
    deadline = time.monotonic() + 5
    try:
        while child.status() != psutil.STATUS_ZOMBIE:
            _require(time.monotonic() < deadline, "A parser outlived its parent.")
            time.sleep(0.01)
    except psutil.NoSuchProcess:
        pass


def _require(holds: bool, failure: str) -> None:
    if not holds:
        raise click.ClickException(failure)


@click.command()
@click.option("--kills", default=200, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--victim", hidden=True)
def main(kills: int, seed: int, victim: str | None) -> None:
    if victim:
        announced_add(victim)
        return
    rng, landed, seconds = Random(seed), Counter[str](), dict[str, float]()
    with tempfile.TemporaryDirectory() as scratch:
        folder, homes, importing = Folder(Path(scratch).resolve() / "files", rng), 0, 0
        while landed.total() < kills:
            home, before, homes = Path(scratch) / f"home {homes}", dict[str, Any](), homes + 1
            last = min(landed.total() + _KILLS_PER_HOME, kills)
            while landed.total() < last:
                folder.change()
                touched = {source for source, (_, tables) in before.items() if tables != folder.tables.get(source)}
                if step := run_and_kill(home, folder.path, rng, seconds):
                    landed[step] += 1
                    importing += len(before) < _FILES
                check(before, before := stored(home), folder, touched)
            check_finished(home, folder)
    for step, count in landed.most_common():
        print(f"{count:4}  {step}")
    print(f"{importing} landed in a first import, and {landed.total() - importing} in a sync.")
    print(f"{landed.total()} kills in {homes} lakes: nothing lost, nothing repeated, and each equals a fresh build.")


if __name__ == "__main__":
    main()
