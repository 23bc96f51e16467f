"""Turn a labelled table into KDF's inputs and targets."""

from random import Random

import numpy as np

from sheetlake.fields.inputs import kdf_inputs, sampled_columns
from sheetlake.fields.knowledge import Knowledge
from sheetlake.fields.statistics import Column
from sheetlake.fields.tags import TRAITS
from sheetlake.lake import starter
from sheetlake.models.pieces import PADDING, WordPieces
from sheetlake.table.grid import Grid

from .labels import NEVER_SUMMED, Labelled, Labels

# Targets are 1 for yes and -1 for no. Padding, which is 0, then means unknown.
Example = dict[str, np.ndarray]


class ExampleMaker:
    def __init__(self, pieces: WordPieces, names: dict[str, list[str | None]]) -> None:
        self._pieces, self._names = pieces, names
        self._known = Knowledge({t.sheet: Grid.of(t.caption, t.headers, t.rows) for t in starter.tables()})
        self._unknown = Knowledge({})

    def make(self, table: Labelled, rng: Random) -> Example:
        """Each call hides other things, since users' tables often lack a caption or formats."""
        rows = table.rows
        if len(rows) > 8 and rng.random() < 0.3 and not table.labels.common_breakdown:
            start = rng.randrange(len(rows) // 2)
            rows = rows[start : start + rng.randint(4, len(rows))]
        grid = Grid.of((table.caption or "") * (rng.random() < 0.6), table.headers, rows)
        formats = table.formats if table.formats and rng.random() < 0.75 else [None] * len(table.headers)
        columns = sampled_columns(grid, formats)
        inputs = kdf_inputs(grid, columns, self._pieces, self._known if rng.random() < 0.8 else self._unknown)
        if table.labels.common_measure or table.labels.common_breakdown:
            # These few tables are seen often, and would be known by their words alone.
            hidden = [
                [rng.random() < 0.3] * 2 + [rng.random() < 0.5] * (inputs["shapes"].shape[1] - 2) for _ in columns
            ]
            inputs["pieces"][np.array(hidden) & (table.origin != "generated")] = PADDING
        return (
            inputs
            | self._types(table, columns)
            | {"traits": _traits(table.labels, columns), "pairs": _pairs(table, columns)}
        )

    def _types(self, table: Labelled, columns: list[Column]) -> Example:
        labels = table.labels
        targets = {tag: np.zeros((len(columns), len(names)), bool) for tag, names in self._names.items()}
        for place, column in enumerate(columns):
            measure_type, role = labels.measure_type.get(place), labels.role.get(place)
            aggregations = labels.aggregation.get(place, []) if role == "measure" else []
            if measure_type in NEVER_SUMMED or (aggregations and column.flags()[0]):
                aggregations = ["AVERAGE"]
            elif measure_type == "Count" and table.origin == "weak":
                aggregations = ["SUM"]
            untyped = [None] if role == "dimension" and column.type != "string" else []
            own: dict[str, list[str] | list[str | None]] = {
                "aggregation": aggregations,
                "measure_type": [measure_type],
                "dimension_type": labels.dimension_type.get(place, list(untyped)),
            }
            for tag, names in self._names.items():
                targets[tag][place, [names.index(name) for name in own[tag] if name in names]] = True
        return targets


def _traits(labels: Labels, columns: list[Column]) -> np.ndarray:
    targets = np.zeros((len(columns), len(TRAITS)), np.int8)
    for place, column in enumerate(columns):
        # Authors rarely chart years, dates or words, which leaves such columns unlabelled but not in doubt.
        plain = column.type == "date" or (column.type == "string" and not any(map(str.isdigit, "".join(column.texts))))
        role = labels.role.get(place, "dimension" if plain else None)
        targets[place, 0] = {"measure": 1, "dimension": -1, None: 0}[role]
    for number, trait in enumerate(TRAITS[1:], 1):
        if chosen := getattr(labels, trait):
            targets[:, number] = -1
            targets[chosen, number] = 1
    return targets


def _pairs(table: Labelled, columns: list[Column]) -> np.ndarray:
    targets = np.zeros((len(columns), len(columns), 2), np.int8)
    if table.labels.measure_pairs:
        roles = [table.labels.role.get(place) for place in range(len(columns))]
        numeric = np.array(
            [own.type == "decimal" and role != "dimension" for own, role in zip(columns, roles, strict=True)]
        )
        targets[np.outer(numeric, numeric) & ~np.eye(len(columns), dtype=bool), 0] = -1
        for a, b in table.labels.measure_pairs:
            targets[a, b, 0] = targets[b, a, 0] = 1
    if charts := [chart for chart in table.labels.charts if len(chart.x) == 1 and chart.y]:
        targets[..., 1] = -1
        for chart in charts:
            targets[chart.x[0], chart.y, 1] = 1
    return targets
