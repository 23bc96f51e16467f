"""Tag every column of a table with KDF."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec
import numpy as np

from ..models.session import Session
from ..table.arrays import softmax
from .corrections import Corrected
from .inputs import INPUT_NAMES, knowledge_inputs, table_inputs
from .knowledge import Knowledge
from .sample import Sample
from .statistics import Column
from .vocabulary import AGGREGATIONS, MEASURE_TYPES, NEVER_SUMMED, LabelNames

# Attention across columns is quadratic, so a wider table is read in slices.
_COLUMNS_AT_ONCE = 128
_LEAST_TYPE_CHANCE, _SURELY_UNTYPED, _LEAST_LISTED = 0.05, 0.8, 0.01
# A rarer type says more, and is given if it has this share of the likeliest one's chance.
_NEARLY_AS_LIKELY = 0.85
_ROLE_SIGNS = {"measure": 1, "dimension": -1, None: 0}


class Field(msgspec.Struct):
    """`aggregations` scores each function that is at all likely. `corrected` names the tags that the user set."""

    header: str
    role: Literal["measure", "dimension"]
    aggregation: str | None
    measure_type: str | None
    dimension_type: str | None
    natural_key: float
    common_breakdown: float
    common_measure: float
    aggregations: dict[str, float]
    corrected: list[str]


class MeasurePair(msgspec.Struct):
    columns: tuple[int, int]
    score: float


class Fields(msgspec.Struct):
    fields: list[Field]
    measure_pairs: list[MeasurePair]


@dataclass
class Tags:
    """For the first slice of columns, `charted` scores each [x, y] as the chart that someone would make.

    [y, y] is a chart of y in the order of the rows, and `alone` is the chance that a y has its chart to itself.
    """

    reply: Fields
    sample: Sample
    embeddings: np.ndarray
    charted: np.ndarray
    alone: np.ndarray

    @property
    def natural_key(self) -> int:
        return int(np.argmax([field.natural_key for field in self.reply.fields]))


class Tagger:
    def __init__(self, kdf: Session) -> None:
        self._kdf = kdf
        for name, expected in INPUT_NAMES.items():
            kdf.require(name, expected)
        self.labels: LabelNames = kdf.config["labels"]

    def tag(self, sample: Sample, knowledge: Knowledge, corrections: list[Corrected]) -> Tags:
        inputs = table_inputs(sample, self._kdf.pieces) | knowledge_inputs(sample, self._kdf.pieces, knowledge)
        inputs["roles"] = np.array([_ROLE_SIGNS[own.get("role")] for own in corrections], np.float32)
        reply, slices = Fields([], []), []
        for start in range(0, len(corrections), _COLUMNS_AT_ONCE):
            part = slice(start, start + _COLUMNS_AT_ONCE)
            outputs = self._kdf.run(**{name: array[None, part] for name, array in inputs.items()})
            scores = {name: array[0].astype(np.float64) for name, array in outputs.items()}
            described = enumerate(zip(sample.headers[part], sample.columns[part], corrections[part], strict=True))
            fields = [self._field({tag: own[p] for tag, own in scores.items()}, *column) for p, column in described]
            reply.fields += fields
            reply.measure_pairs += _pairs(_sigmoid(scores["comparable"]), fields, start)
            slices.append(scores)
        embeddings = np.vstack([scores["embeddings"] for scores in slices])
        return Tags(reply, sample, embeddings, slices[0]["charted"], _sigmoid(slices[0]["alone"]))

    def _field(self, scores: dict[str, np.ndarray], header: str, column: Column, corrected: Corrected) -> Field:
        measure = float(softmax(scores["role"])[1])
        key, breakdown, favourite = _sigmoid(scores["picks"]).tolist()
        tags: dict[str, Any] = dict.fromkeys(["aggregation", "measure_type", "dimension_type"])
        aggregations = {}
        if measure > 0.5:
            tags["measure_type"] = corrected.get("measure_type", MEASURE_TYPES[scores["measure_type"].argmax()])
            aggregations = _aggregations(scores["aggregation"], tags["measure_type"], column)
            tags["aggregation"] = next(iter(aggregations))
        else:
            tags["dimension_type"] = self._dimension_type(softmax(scores["dimension_type"]))
        # Only a key that the user chose scores 1, so that it wins.
        tags |= {"role": "measure" if measure > 0.5 else "dimension", "natural_key": key * 0.999} | corrected
        tags["natural_key"] = round(float(tags["natural_key"]), 6)
        return Field(
            header=header,
            common_breakdown=round(breakdown, 6),
            common_measure=round(favourite, 6),
            aggregations={corrected["aggregation"]: 1.0} if "aggregation" in corrected else aggregations,
            corrected=sorted(corrected),
            **tags,
        )

    def _dimension_type(self, chances: np.ndarray) -> str | None:
        """The labels run from the rarest to the commonest, and end with None."""
        best = chances[:-1].max()
        if chances[-1] > _SURELY_UNTYPED or best < _LEAST_TYPE_CHANCE:
            return None
        return self.labels["dimension_type"][int((chances >= _NEARLY_AS_LIKELY * best).argmax())]


def _aggregations(scores: np.ndarray, measure_type: str | None, column: Column) -> dict[str, float]:
    """Best first. Whatever the scores, a percentage is never summed."""
    never_summed = column.is_percent or measure_type in NEVER_SUMMED
    allowed = [place for place, name in enumerate(AGGREGATIONS) if name != "SUM" or not never_summed]
    ranked = sorted(zip(softmax(scores[allowed]).tolist(), allowed, strict=True), reverse=True)
    return {AGGREGATIONS[place]: round(chance, 4) for chance, place in ranked if chance >= _LEAST_LISTED}


def _pairs(chances: np.ndarray, fields: list[Field], start: int) -> list[MeasurePair]:
    measures = np.array([field.role == "measure" for field in fields])
    places = np.argwhere(np.triu(chances * np.outer(measures, measures), 1) > 0.5).tolist()
    return [MeasurePair((start + a, start + b), round(float(chances[a, b]), 4)) for a, b in places]


def _sigmoid(scores: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(scores / 2)) / 2
