"""Time the syncing and watching of a folder of many small files.

python bench/watching.py [--files 20000]
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import click
import psutil

from sheetlake import Engine, Settings, Table
from sheetlake.lake.upkeep import has_traces

_IDLE_SECONDS = 30


def write(folder: Path, number: int, price: int) -> None:
    path = folder / f"team {number % 100}" / f"parts {number}.csv"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("Part,Price\n" + "".join(f"P{number}x{row},{price + row}\n" for row in range(8)))


def timed(name: str, work: Callable[..., object], *arguments: object) -> None:
    began = time.monotonic()
    work(*arguments)
    print(f"{time.monotonic() - began:8.2f} s  {name}", flush=True)


def wait_for(engine: Engine, price: int) -> None:
    ask = Table(["Part", "Price"], [["P7x0", None]])
    while price not in [own.value for own in engine.cells(ask).cells[0].suggestions]:
        time.sleep(0.05)


def usage(home: Path) -> tuple[float, dict[Path, int]]:
    """The processor time of this process's children, and when each file of the home was written."""
    seconds = sum(sum(child.cpu_times()[:2]) for child in psutil.Process().children(recursive=True))
    return seconds, {path: path.stat().st_mtime_ns for path in home.rglob("*") if not path.name.endswith("-shm")}


@click.command()
@click.option("--files", type=click.IntRange(8), default=20_000, show_default=True)
def main(files: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder, home = Path(scratch) / "files", Path(scratch) / "home"
        for number in range(files // 10):
            write(folder, number, 10)
        timed(f"add {files // 10:,} files", Engine(Settings(Path(scratch) / "tenth", starter=False)).add, folder)
        for number in range(files // 10, files):
            write(folder, number, 10)
        engine = Engine(Settings(home, starter=False))
        timed(f"add {files:,} files", engine.add, folder)
        timed("sync, nothing changed", engine.sync)
        write(folder, 7, 100)
        timed("sync, one file changed", engine.sync)
        engine.warm_up()
        stop = engine.watch()
        for price in range(200, 700, 100):
            time.sleep(price / 200)
            write(folder, 7, price)
            timed("watched, until a changed file is in the answer", wait_for, engine, price)
        while has_traces(engine._lake.store):
            time.sleep(1)
        time.sleep(_IDLE_SECONDS + 5)  # Until the parsers have ended.
        before = usage(home)
        time.sleep(_IDLE_SECONDS)
        after = usage(home)
        written = sum(before[1].get(path) != own for path, own in after[1].items())
        memory = sum(child.memory_info().rss for child in psutil.Process().children()) >> 20
        print(f"Idle: {(after[0] - before[0]) / _IDLE_SECONDS:.1%} of a core, {memory} MB, {written} files written.")
        stop()
        timed("remove one file, and wipe its traces", engine.remove, folder / "team 7" / "parts 7.csv")


if __name__ == "__main__":
    main()
