"""Time reading tiny, wide and long tables as CSV and as xlsx, and tagging and charting them."""

import csv
import datetime as dt
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import xlsxwriter
from timing import seconds

from sheetlake import Engine, Settings
from sheetlake.files.found_cells import as_table
from sheetlake.files.read import read_tables
from sheetlake.garbage import collect_rarely
from sheetlake.settings import Region
from sheetlake.table.found import FoundTable

_HEADERS = ["Order", "Region", "Quantity", "Amount", "Date"]
_REGIONS = ["North", "South", "East", "West"]
# Rows, and how often the columns repeat.
_SIZES = {"tiny": (20, 1), "wide": (100, 100), "long": (100_000, 1)}


def cells(height: int, repeats: int) -> list[list]:
    random = Random(0)

    def order(number: int) -> list:
        day = dt.date(2020, 1, 1) + dt.timedelta(random.randrange(1500))
        return [f"A-{number}", random.choice(_REGIONS), random.randrange(500), random.randrange(10**6) / 100, day]

    headers = [f"{header} {number + 1}" for number in range(repeats) for header in _HEADERS]
    return [headers, *([cell for _ in range(repeats) for cell in order(number)] for number in range(height))]


def write(path: Path, rows: list[list]) -> Path:
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(rows)
    else:
        with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def read(path: Path) -> FoundTable:
    (found,) = read_tables(path, Region())
    return found


def main(work: Path) -> None:
    engine = Engine(Settings(work / "home", starter=False))
    print("| Table | Cells | CSV, ms | xlsx, ms | fields, ms | charts, ms |\n|---|---|---|---|---|---|")
    for name, size in _SIZES.items():
        headers, *rows = written = cells(*size)
        paths = [write(work / f"{name}{suffix}", written) for suffix in (".csv", ".xlsx")]
        collect_rarely()
        for path in paths:
            table = as_table(read(path))
            assert table.headers == headers
            assert table.rows == [[str(own) if isinstance(own, dt.date) else own for own in row] for row in rows]
        assert engine.charts(table).charts
        jobs: list[Callable[[], object]] = [partial(read, path) for path in paths]
        jobs += [partial(engine.fields, table), partial(engine.charts, table)]
        print(f"| {name} | {len(rows) * len(headers):,} |", *(f"{1000 * seconds(job):,.1f} |" for job in jobs))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
