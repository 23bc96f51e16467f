"""Tag every column of a table with KDF."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec
import numpy as np

from ..models.bundle import Models
from ..table.arrays import softmax
from ..table.grid import Grid
from .inputs import CATEGORIES, FEATURES, kdf_inputs, sampled_columns
from .knowledge import ENTITY_KINDS, Knowledge
from .statistics import Column

# The yes-or-no outputs for a column, in order. Those for a pair are "comparable" and "charted".
TRAITS = ("measure", "natural_key", "common_breakdown", "common_measure")
INPUT_NAMES = {"features": list(FEATURES), "categories": list(CATEGORIES), "entity_kinds": list(ENTITY_KINDS)}

# Attention across columns is quadratic, so a wider table is read in slices.
_COLUMNS_AT_ONCE = 128
_LEAST_TYPE_CONFIDENCE = 0.2


class Field(msgspec.Struct):
    header: str
    role: Literal["measure", "dimension"]
    aggregation: str | None
    measure_type: str | None
    dimension_type: str | None
    natural_key: float
    common_breakdown: float
    common_measure: float


class MeasurePair(msgspec.Struct):
    columns: tuple[int, int]
    score: float


class Fields(msgspec.Struct):
    fields: list[Field]
    measure_pairs: list[MeasurePair]


@dataclass
class Tags:
    """`charted` holds, for the first columns, the chance of each [x, y] being the chart that someone makes."""

    reply: Fields
    columns: list[Column]
    charted: np.ndarray

    @property
    def natural_key(self) -> int:
        return int(np.argmax([field.natural_key for field in self.reply.fields]))


class Tagger:
    def __init__(self, models: Models, knowledge: Knowledge) -> None:
        self._models, self._knowledge = models, knowledge
        for name, expected in INPUT_NAMES.items():
            models.kdf.require(name, expected)

    def tag(self, grid: Grid, formats: Sequence[str | None]) -> Tags:
        columns = sampled_columns(grid, formats)
        inputs = kdf_inputs(grid, columns, self._models.kdf.pieces, self._knowledge)
        reply, charted = Fields([], []), []
        for start in range(0, len(columns), _COLUMNS_AT_ONCE):
            part = slice(start, start + _COLUMNS_AT_ONCE)
            outputs = self._models.kdf.run(**{name: array[None, part] for name, array in inputs.items()})
            scores = {name: array[0].astype(np.float64) for name, array in outputs.items()}
            fields = [self._field(header, scores, place) for place, header in enumerate(grid.headers[part])]
            reply.fields += fields
            measures = np.array([field.role == "measure" for field in fields])
            comparable = _sigmoid(scores["pairs"][..., 0]) * np.outer(measures, measures)
            for a, b in np.argwhere(np.triu(comparable, 1) > 0.5).tolist():
                reply.measure_pairs.append(MeasurePair((start + a, start + b), round(float(comparable[a, b]), 4)))
            charted.append(softmax(scores["pairs"][..., 1]))
        return Tags(reply, columns, charted[0])

    def _field(self, header: str, scores: dict[str, np.ndarray], place: int) -> Field:
        def label(tag: str, least: float = 0) -> str | None:
            chances = softmax(scores[tag][place])
            return self._models.kdf.config["labels"][tag][chances.argmax()] if chances.max() >= least else None

        measure, key, breakdown, favourite = _sigmoid(scores["traits"][place]).tolist()
        ranks = (round(chance, 6) for chance in (key, breakdown * (1 - measure), favourite * measure))
        if measure > 0.5:
            return Field(header, "measure", label("aggregation"), label("measure_type"), None, *ranks)
        return Field(header, "dimension", None, None, label("dimension_type", _LEAST_TYPE_CONFIDENCE), *ranks)


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(scores / 2)) / 2
