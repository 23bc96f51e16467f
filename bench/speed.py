"""Measure the speed goals in one run, beside the paper's models on the same CPU. Prints a Markdown table."""

import argparse
import csv
import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import misspelt
from lake_costs import Answers, Cost, answers, first_answer, lake_command, sync_seconds
from large_lake import write_lake
from paper import Paper, time_paper
from recall import recall_at_10
from serving import SHEETLAKE, environment, post, server_process, suite_lake
from speed_plot import plot
from timing import seconds

_ENDPOINTS = ("cells", "rows", "headers", "fields", "charts")
_SUITE_TABLES, _ITEMS, _J12_ROWS = 48_823, 200_000, 10_000
_HEADERS = ["SKU", "Weight g"]
# The work, what was measured, how that compares, the goal, and whether it is met.
Row = tuple[str, str, str, str, bool]


def requests(paper: Paper, asked: Answers, goal: int, remark: str = "") -> Iterator[Row]:
    for name in _ENDPOINTS:
        median, slow = asked.latency[name]["p50"], asked.latency[name]["p95"]
        times, spread = 1000 * paper.query / median, slow / median
        compared, is_met = f"{times:.0f}× faster; p95 {spread:.1f}×", times >= goal and spread <= 3
        yield f"`{name}`{remark}", f"{median:.1f} ms, p95 {slow:.0f}", compared, f"{goal}×; 3×", is_met


def suite_lake_rows(shared: Path, folder: Path, paper: Paper, picture: Path | None) -> Iterator[Row]:
    variables = environment(folder / "suite", starter=False)
    adding, start = lake_command(variables, "add", *suite_lake(shared)), first_answer(variables)
    asked = answers(shared, variables, ["suites", "fields"])
    yield from requests(paper, asked, 150)
    times = paper.indexing / adding.seconds
    yield "Adding the lake", _cost(adding), f"{times:,.0f}× faster", "300×, 2 GB", times >= 300 and adding[1] <= 2048
    share, is_met = start.seconds / paper.query, start.seconds <= paper.query and start.megabytes <= 1024
    yield "From start to the first answer", _cost(start), f"{share:.2f} of a query", "1, 1 GB", is_met
    recall = recall_at_10(shared, folder / "suite")
    yield "hnswlib's recall at 10", f"{recall:.3f}", "", "0.95", recall >= 0.95
    for way, own in zip(("`lake sync`", "running"), sync_seconds(variables, folder / "stock.csv"), strict=True):
        share = adding.seconds / own
        yield f"One changed file, {way}", f"{own:.2f} s", f"1/{share:,.0f} of a build", "1/100", share >= 100
    yield from tenfold_lake(shared, folder, adding, asked)
    yield from long_sheets(folder, variables, paper)

    (folder / "bare").mkdir()
    (folder / "bare" / "hnswlib.py").write_text("raise ImportError")
    variables["PYTHONPATH"] = os.pathsep.join([str(folder / "bare"), *filter(None, [variables.get("PYTHONPATH")])])
    lake_command(variables, "sync")
    assert list(folder.glob("suite/index/exact-*"))
    exact = answers(shared, variables, ["suites", "fields"])
    yield from requests(paper, exact, 75, ", no hnswlib")
    for label, found in (("With hnswlib", asked), ("Without", exact)):
        print(f"{label}:", {name: value for name, value in found.scores.items() if name.endswith((".mrr", "_right"))})
    print(f"The server held {asked.megabytes:.0f} MB after its queries.")
    if picture:
        plot(paper.query, {"with hnswlib": asked.latency, "without": exact.latency}, picture)


def tenfold_lake(shared: Path, folder: Path, adding: Cost, asked: Answers) -> Iterator[Row]:
    variables = environment(folder / "tenth", starter=False)
    write_lake(shared, folder / "tenth-files", _SUITE_TABLES // 10)
    tenth = lake_command(variables, "add", folder / "tenth-files").seconds
    growth, measured = adding.seconds / tenth, f"{tenth:.1f} s, then {adding.seconds:.0f}"
    yield "Ten times the lake, adding", measured, f"{growth:.1f}× the time", "12×", growth <= 12
    small = answers(shared, variables, ["suites"]).latency
    name = max(small, key=lambda own: asked.latency[own]["p50"] / small[own]["p50"])
    before, after = small[name]["p50"], asked.latency[name]["p50"]
    measured, growth = f"{before:.1f} ms, then {after:.1f}", after / before
    yield f"Ten times the lake, `{name}` (the worst)", measured, f"{growth:.1f}× the time", "2×", growth <= 2


def long_sheets(folder: Path, variables: dict[str, str], paper: Paper) -> Iterator[Row]:
    """Every row has a gap, and the lake has a table of 200,000 items too."""
    items = _write(folder / "items.csv", [[f"S{n:06}", _weight(n)] for n in range(1, _ITEMS + 1)])
    lake_command(variables, "add", items)
    with server_process(variables) as (url, _):

        def fill(count: int, repeats: int) -> float:
            body, replies = json.dumps({"table": {"headers": _HEADERS, "rows": _sheet(count)}}).encode(), []
            taken = seconds(lambda: replies.append(post(url, variables, "cells", body)), repeats)
            fills = [cell["fill"] and cell["fill"]["value"] for cell in json.loads(replies[-1])["cells"]]
            assert fills == [_weight(int(sku[1:])) for sku, _ in _sheet(count)]
            return taken

        first, times = fill(_J12_ROWS, 1), {count: fill(count, 3) for count in (1_000, 10_000, 100_000)}
    command = [*SHEETLAKE, "fill", _write(folder / "sheet.csv", _sheet(_J12_ROWS)), "-o", folder / "filled.csv"]
    by_command = seconds(partial(subprocess.run, command, env=variables, check=True, capture_output=True), 1)
    for way, own in (("HTTP", first), ("`fill`", by_command)):
        work, share = f"10,000 rows from 200,000, first use, {way}", own / paper.query
        yield work, f"{own:.2f} s", f"{share:.2f} of a query", "0.33", share <= 1 / 3
    for count in (1_000, 10_000):
        growth, measured = times[10 * count] / times[count], f"{times[count]:.2f} s, then {times[10 * count]:.2f}"
        yield f"{count:,} rows, then ten times that", measured, f"{growth:.1f}× the time", "12×", growth <= 12


def misspelt_rows(folder: Path) -> Iterator[Row]:
    for kind in misspelt.KINDS:
        figures = misspelt.measure(kind, folder)
        print(f"Misspelt {kind}: {figures}")
        for use, own in (("first use", figures.first), ("again", figures.again)):
            times = {name: rival.seconds / own.seconds for name, rival in figures.rivals.items()}
            compared = ", ".join(f"{times[name]:.1f}× faster than `{name}`" for name in times)
            yield f"Misspelt {kind}, {use}", f"{own.seconds:.2f} s", compared, "10×", min(times.values()) >= 10


def _weight(number: int) -> int:
    return 100 + 37 * number % 900


def _sheet(count: int) -> list[list[Any]]:
    return [[f"S{number:06}", None] for number in range(1, _ITEMS, _ITEMS // count)]


def _write(path: Path, rows: list[list[Any]]) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([_HEADERS, *rows])
    return path


def _cost(cost: Cost) -> str:
    return f"{cost.seconds:.1f} s, {cost.megabytes:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--paper", type=Path, help="keep the paper's exported models here, to be used again")
    parser.add_argument("--plot", type=Path, help="draw the endpoints' times into this picture")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paper = time_paper(options.shared, options.paper or folder / "paper")
        print(f"The paper: a query takes {paper.query:.2f} s, and indexing {paper.indexing / 3600:.1f} hours.")
        rows = [*suite_lake_rows(options.shared, folder, paper, options.plot), *misspelt_rows(folder)]
    print("\n| Work | Measured | That is | Goal | Met |\n|---|---|---|---|---|")
    for *cells, is_met in rows:
        print("|", " | ".join(map(str, cells)), "| yes |" if is_met else "| **no** |")


if __name__ == "__main__":
    main()
