"""Score anything that answers `fields` and `charts` with score.py's own code, and give each figure an interval."""

import runpy
import statistics
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from sheetlake import Engine, Settings, Table

Record = dict[str, Any]
Ask = Callable[..., dict[str, Any]]
# For each figure, the cases of each table.
Cases = dict[str, list[list[float]]]

FIGURES = (
    "fields.role", "fields.role.numeric_dimension", "fields.natural_key", "fields.common_breakdown",
    "fields.common_measure", "fields.dimension_type", "fields.measure_type", "fields.measure_pair",
    "fields.aggregation", "fields.aggregation.not_sum", "charts.fields_in_top3",
)  # fmt: skip


def cases_of(shared: Path, ask: Ask, records: Iterable[Record]) -> Cases:
    scorer = runpy.run_path(str(shared / "tools" / "score.py"))["Scores"]
    found: Cases = {figure: [] for figure in FIGURES}
    for record in records:
        scores = scorer(ask)
        scores.score(record)
        for figure, own in scores.cases.items():
            found[figure].append(own)
    return found


def engine_ask(home: Path, models: Path | None = None, graph: Path | None = None) -> Ask:
    engine = Engine(Settings(home, starter=True, models=models))
    if graph:
        engine.add_graph(graph)
    return lambda task, table, **more: msgspec.to_builtins(getattr(engine, task)(Table(**table), **more))


def mean(tables: list[list[float]]) -> str:
    return f"{statistics.fmean(case for own in tables for case in own):.3f}" if tables else ""


def interval(tables: list[list[float]]) -> str:
    """95%, by resampling tables, since the columns of one table are right or wrong together."""
    if not tables:
        return ""
    sums, counts = np.array([[sum(own), len(own)] for own in tables]).T
    drawn = np.random.default_rng(0).integers(len(tables), size=(2000, len(tables)))
    low, high = np.percentile(sums[drawn].sum(1) / counts[drawn].sum(1), [2.5, 97.5])
    return f"{low:.3f} to {high:.3f}"


def show(columns: dict[str, Cases], with_interval: str) -> None:
    """A Markdown table, with a column for each system."""
    print(f"| Figure | {' | '.join(columns)} | 95% for {with_interval} | Cases |\n{'|---' * (len(columns) + 3)}|")
    for figure in FIGURES:
        means, own = (mean(cases[figure]) for cases in columns.values()), columns[with_interval][figure]
        print(
            f"| `{figure.removeprefix('fields.')}` | {' | '.join(means)} | {interval(own)} | {sum(map(len, own)):,} |"
        )
