"""Time every feature through every interface that offers it, on tiny, wide and long sheets. Prints Markdown."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import interfaces
import stand_ins
from interfaces import ENDPOINTS, Run, Setup
from serving import environment, server_process
from sized_sheets import Sized, Sources, write_csv

from sheetlake import Engine, Settings
from sheetlake.garbage import collect_rarely

_INTERFACES = {
    "Python": interfaces.python,
    "HTTP": interfaces.http,
    "CLI": interfaces.command_line,
    "pane": interfaces.pane,
    "AUGMENT": interfaces.function,
    "xlwings": stand_ins.xlwings,
    "gspread": stand_ins.gspread,
}
_FEATURES = {
    **{name: f"`{name}`" for name in ENDPOINTS},
    "all": "All five",
    "fill": "Writing the fills",
    "formula": "A formula in each row, per row",
}
_SHEETS = ("tiny", "wide", "long", "longest")
# Beyond this, the stand-ins for Excel and Google take minutes of their own.
_MOST_HOSTED_ROWS = 10_000
_MOST_RUNS, _ENOUGH_SECONDS = 3, 0.5


def best(sheet: Sized, feature: str, run: Callable[[], Run]) -> str:
    """The least of several runs, or one that is slow."""
    runs: list[Run] = []
    spent = 0.0
    while len(runs) < _MOST_RUNS and spent < _ENOUGH_SECONDS:
        seconds, own = interfaces.timed(run)
        if not sheet.is_right(feature, own.answer):
            return "WRONG"
        runs.append(own._replace(answer=()))
        spent += seconds
    seconds, _, calls = min(runs)
    return f"{1000 * seconds:,.0f}" + (f" ({calls:,})" if calls else "")


def print_table(setup: Setup, names: list[str], features: list[str]) -> bool:
    """Whether every answer was right."""
    sheet, is_right = setup.sheet, True
    names = [name for name in names if len(sheet.rows) <= _MOST_HOSTED_ROWS or name not in ("xlwings", "gspread")]
    offered = [_INTERFACES[name](setup) for name in names]
    gaps = sum(row.count(None) for row in sheet.rows)
    print(f"\n{sheet.name.title()}: {len(sheet.rows):,} rows of {len(sheet.headers)} columns, with {gaps:,} gaps.\n")
    print(f"| | {' | '.join(names)} |\n|---|{'---|' * len(names)}")
    for feature in features:
        cells = [best(sheet, feature, own[feature]) if feature in own else "" for own in offered]
        is_right &= "WRONG" not in cells
        if any(cells):
            print(f"| {_FEATURES[feature]} | {' | '.join(cells)} |", flush=True)
    return is_right


def warm(setup: Setup) -> None:
    """The first answer from a long source has to load it, and the first preview starts the renderer."""
    for name, feature in [("Python", "cells"), ("pane", "all"), ("xlwings", "fill")]:
        _INTERFACES[name](setup)[feature]()


def main(folder: Path, options: argparse.Namespace) -> None:
    variables, sources = environment(folder / "home", starter=True), Sources()
    engine = Engine(Settings(folder / "home"))
    engine.add(*sources.write(folder))
    makers = {
        "tiny": lambda: sources.orders("tiny", 10),
        "wide": lambda: sources.readings("wide", 50),
        "long": lambda: sources.orders("long", 10_000),
        "longest": lambda: sources.orders("longest", options.rows),
    }
    print("In milliseconds. In brackets, the calls to Excel or the requests to Google, whose own time is left out.")
    are_right = []
    with server_process(variables) as (url, _):
        setup = Setup(makers["tiny"](), folder / "sheet.csv", engine, url, variables)
        warm(setup)
        for name in options.sheets:
            setup = replace(setup, sheet=makers[name]())
            write_csv(setup.file, setup.sheet.values)
            collect_rarely()  # As the server and the command line do. The bench's own rows are no garbage to scan.
            are_right.append(print_table(setup, options.interfaces, options.features))
    if not all(are_right):
        sys.exit("Some answers were wrong.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, choices in [("sheets", _SHEETS), ("interfaces", _INTERFACES), ("features", _FEATURES)]:
        parser.add_argument(f"--{option}", nargs="+", choices=list(choices), default=list(choices))
    parser.add_argument("--rows", type=int, default=100_000, help="of the longest sheet")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args())
