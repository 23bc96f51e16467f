"""Run the dev suites in this process, for what the HTTP scorer cannot see: the retriever's ranks, and calibration."""

import runpy
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from statistics import fmean
from typing import Any

from sheetlake.export.metrics import ndcg_at_10, reciprocal_rank

from sheetlake import Engine, Settings, Table
from sheetlake.augment.query import Query
from sheetlake.augment.retrieve import retrieve
from sheetlake.lake.lake import Lake
from sheetlake.models.bundle import Models


@dataclass
class Measured:
    cases: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    # For each task, the confidence of each top suggestion, and whether it was right.
    tops: dict[str, list[tuple[float, bool]]] = field(default_factory=lambda: defaultdict(list))

    def mean(self, figure: str) -> float:
        return fmean(self.cases[figure] or [0])


class Suites:
    """`home` holds the suite lake, which is added if it is not there."""

    def __init__(self, shared: Path, home: Path, weights: Path) -> None:
        scorer = runpy.run_path(str(shared / "tools" / "score.py"))
        self._norm, settings = scorer["norm"], Settings(home, starter=False, models=weights)
        self._records = [
            own for suite in sorted(shared.glob("data/suites/*-dev.jsonl.xz")) for own in scorer["read"](suite)
        ]
        self._engine, self._models = Engine(settings), Models(weights)
        self._engine.add(*(shared / "data" / "lake" / f"{name}.jsonl.xz" for name in ("wiki", "open")))
        self._lake = Lake(settings, self._models.retriever)

    def measure(self) -> Measured:
        measured = Measured()
        for record in self._records:
            (self._lookup if record["task"] == "lookup" else self._ranking)(record, measured)
        return measured

    def _ranking(self, record: dict[str, Any], measured: Measured) -> None:
        task, table, gold = record["task"], Table(**record["table"]), set(map(self._norm, record["gold"]))
        if task == "cells":
            ((row, column),) = record["gaps"]
            offered, query = (
                self._engine.cells(table, [(row, column)]).cells[0],
                Query(task, table.grid(), column, [row]),
            )
        else:
            offered, query = getattr(self._engine, task)(table), Query(task, table.grid(), table.key or 0)
        hits = [text in gold for text in dict.fromkeys(self._norm(own.text) for own in offered.suggestions)]
        measured.cases[f"{task}.mrr"].append(reciprocal_rank(hits))
        measured.cases[f"{task}.ndcg10"].append(ndcg_at_10(hits, len(gold)))
        measured.tops[task] += [(own.confidence, hits[0]) for own in offered.suggestions[:1]]
        tables = (hit.table for hit in retrieve(query, self._lake, self._models, ()).hits)
        texts = (own.headers if task == "headers" else {text for row in own.rows for text in row} for own in tables)
        bearing = (not gold.isdisjoint(map(self._norm, own)) for own in texts)
        measured.cases[f"{task}.answer_bearing"].append(reciprocal_rank(bearing))

    def _lookup(self, record: dict[str, Any], measured: Measured) -> None:
        cells = self._engine.cells(Table(**record["table"]), record["gaps"], limit=3).cells
        for cell, gold, answerable in zip(cells, record["gold"], record["answerable"], strict=True):
            right = [self._norm(own.text) == self._norm(gold) for own in cell.suggestions[:1]]
            measured.tops["look-ups"] += [(own.confidence, right[0]) for own in cell.suggestions[:1]]
            if answerable:
                measured.cases["lookup.filled_right"].append(bool(cell.fill) and right[0])
