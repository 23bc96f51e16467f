"""Time adding generated workbooks here and on a Ray cluster, and check that the two lakes are the same.

python bench/cluster.py [--files 200] [--rows 1000] [--ray HOST:PORT --scratch SHARED_FOLDER]
"""

import os
import sqlite3
import tempfile
import time
from contextlib import closing, nullcontext
from pathlib import Path
from random import Random

import click
import xlsxwriter
from local_ray import local_cluster
from xxhash import xxh3_64

from sheetlake import Engine, Settings


def write(path: Path, rows: int, rng: Random) -> None:
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["Part", "Maker", "Price", "Stock"])
        for row in range(1, rows + 1):
            part, maker = f"P{rng.getrandbits(32):x}", f"Works {rng.randrange(50)}"
            sheet.write_row(row, 0, [part, maker, rng.randrange(10_000) / 100, rng.randrange(500)])


def add(name: str, folder: Path, settings: Settings) -> tuple[int, str]:
    """The count of tables, and a digest of all that is stored of them."""
    engine, began, digest = Engine(settings), time.monotonic(), xxh3_64()
    report = engine.add(folder)
    print(f"{time.monotonic() - began:8.2f} s  {name}", flush=True)
    query = "SELECT body, keys, vectors, terms FROM tables JOIN derived USING (id) ORDER BY source, id"
    with closing(sqlite3.connect(settings.home / "lake.sqlite")) as db:
        for *whole, terms in db.execute(query):
            digest.update(b"".join(whole) + str(sorted(memoryview(terms).cast("Q"))).encode())
    return report.tables, digest.hexdigest()


@click.command()
@click.option("--files", type=click.IntRange(1), default=200, show_default=True)
@click.option("--rows", type=click.IntRange(2), default=1000, show_default=True)
@click.option("--ray", help="A cluster to use. Default: one that is started on this machine.")
@click.option("--scratch", type=click.Path(exists=True, file_okay=False), help="A folder that every node sees.")
def main(files: int, rows: int, ray: str | None, scratch: str | None) -> None:
    with tempfile.TemporaryDirectory(dir=scratch) as shared, tempfile.TemporaryDirectory() as homes:
        folder, rng = Path(shared), Random(0)
        for number in range(files):
            write(folder / f"parts {number}.xlsx", rows, rng)
        here = add(f"{files:,} workbooks of {rows:,} rows, here", folder, Settings(Path(homes, "here"), starter=False))
        with nullcontext(ray) if ray else local_cluster(os.cpu_count() or 1) as address:
            there = add("on Ray", folder, Settings(Path(homes, "ray"), starter=False, ray_address=address))
    if here != there or here[0] != files:
        raise click.ClickException("The lakes differ.")
    print("The lakes are the same.")


if __name__ == "__main__":
    main()
