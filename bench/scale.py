"""Measure lakes of growing size, up to a million tables. That one needs 20 GB of disk and 8 GB of memory."""

import argparse
import shutil
import tempfile
from pathlib import Path

from lake_costs import answers, first_answer, lake_command, sync_seconds
from large_lake import write_lake
from recall import recall_at_10
from serving import environment

_SIZES = (10_000, 100_000, 1_000_000)
_TASKS = ("cells", "rows", "headers")


def measure(shared: Path, folder: Path, size: int) -> dict[str, str]:
    home, files, stock = folder / "home", folder / "files", folder / "stock.csv"
    variables = environment(home, starter=False)
    write_lake(shared, files, size)
    adding = lake_command(variables, "add", files)
    start, asked = first_answer(variables), answers(shared, variables, ["suites"])
    figures = {
        "Adding, s": f"{adding.seconds:,.0f}",
        "Adding, MB": f"{adding.megabytes:,.0f}",
        "Store on disk, MB": f"{(home / 'lake.sqlite').stat().st_size / 2**20:,.0f}",
        "Index on disk, MB": f"{sum(own.stat().st_size for own in home.glob('index/*/*')) / 2**20:,.0f}",
        "Start to first answer, s": f"{start.seconds:.1f}",
        "Server after the queries, MB": f"{asked.megabytes:,.0f}",
        **{f"`{own}`, median / p95 ms": "{p50:.0f} / {p95:.0f}".format(**asked.latency[own]) for own in _TASKS},
        "MRR of cells / rows / headers": " / ".join(f"{asked.scores[f'{own}.mrr']:.2f}" for own in _TASKS),
        "hnswlib's recall at 10": f"{recall_at_10(shared, home):.3f}",
        "One changed file, command / running, s": "{:.2f} / {:.2f}".format(*sync_seconds(variables, stock)),
    }
    return figures | {"Removing a file, s": f"{lake_command(variables, 'remove', stock).seconds:,.0f}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--tables", type=int, nargs="+", default=_SIZES)
    options, columns = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as scratch:
        for size in options.tables:
            columns.append(measure(options.shared, Path(scratch, "lake"), size))
            shutil.rmtree(Path(scratch, "lake"))
    print("| Tables |", " | ".join(f"{size:,}" for size in options.tables), "|")
    print("|---" * (len(columns) + 1) + "|")
    for name in columns[0]:
        print(f"| {name} |", " | ".join(own[name] for own in columns), "|")


if __name__ == "__main__":
    main()
