"""Turn a labelled table into KDF's inputs and targets."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch

from sheetlake.fields.inputs import (
    CAPTION_POSITION,
    CATEGORIES,
    FEATURES,
    FIRST_CELL,
    HEADER_POSITIONS,
    knowledge_inputs,
    table_inputs,
)
from sheetlake.fields.knowledge import Knowledge
from sheetlake.fields.sample import Sample
from sheetlake.fields.statistics import Column
from sheetlake.fields.vocabulary import NEVER_SUMMED, PICKS, LabelNames
from sheetlake.models.pieces import PADDING, WordPieces
from sheetlake.table.arrays import stack_padded

from .labels import Labelled, Labels

# A tag's target is a chance for each label, and all zeros where it is unknown.
# The other targets are 1 for yes and -1 for no. Padding, which is 0, then means unknown.
Example = dict[str, np.ndarray]
USAGE_TARGETS = ("picks", "comparable", "charted")
_BY_PAIR = ("comparable", "charted")


def example(table: Labelled, pieces: WordPieces, knowledge: Knowledge, names: LabelNames) -> Example:
    sample = Sample.of(table.as_table())
    labels, columns = table.labels, sample.columns
    return (
        table_inputs(sample, pieces)
        | knowledge_inputs(sample, pieces, knowledge)
        | {"roles": np.zeros(len(columns), "f4")}
        | _tags(labels, columns, names)
        | {"picks": _picks(labels, len(columns)), "comparable": _comparable(table, columns)}
        | _charts(labels, len(columns))
    )


def narrowed(own: Example, most: int, rng: Random) -> Example:
    """At most that many columns, those with the surest labels first. The features still describe the whole table."""
    if len(own["role"]) <= most:
        return own
    worth = own["role"].sum(1) + own["dimension_type"].sum(1) / 2 + (own["picks"] > 0).any(1)
    kept = np.sort(np.argsort([-float(value) - 0.7 * rng.random() for value in worth])[:most])
    return {name: array[np.ix_(kept, kept)] if name in _BY_PAIR else array[kept] for name, array in own.items()}


def stacked(examples: Sequence[Example]) -> Example:
    return {name: stack_padded([own[name] for own in examples]) for name in examples[0]}


def as_tensors(batch: Example) -> dict[str, torch.Tensor]:
    return {name: torch.from_numpy(array) for name, array in batch.items()}


def hide_some(batch: Example, rng: np.random.Generator) -> Example:
    """Users' tables often lack a caption, and their lakes know little.

    Some text columns also lose their cells or their header, or the few that people labelled would be known by heart.
    Some linked columns get meaningless cells, as the names in a user's own graph are, so that only the links tell.
    """
    owners, (count, width) = batch["owners"], batch["linked"].shape
    uncaptioned, unlinked = rng.random((2, count)) < np.array([[0.35], [0.15]])
    draw = rng.random((count, width))
    is_text = (batch["categories"][..., CATEGORIES.index("string")] > 0) & (
        batch["shapes"][..., HEADER_POSITIONS - 1] > 0
    )
    emptied, unnamed = is_text & (draw < 0.25), is_text & (draw > 0.9)
    hidden = rng.random(owners.shape) < np.where(owners >= FIRST_CELL, 0.23, 0.04)
    hidden |= (owners == CAPTION_POSITION) & uncaptioned[:, None, None]
    hidden |= ((owners >= FIRST_CELL) & emptied[..., None]) | ((owners < HEADER_POSITIONS) & unnamed[..., None])
    strange = is_text & (batch["linked"] > 0.6) & (draw > 0.65) & ~unlinked[:, None]
    cells = (owners >= FIRST_CELL) & (batch["pieces"] != PADDING)
    swapped = cells & strange[..., None]
    batch["pieces"][swapped] = rng.permutation(batch["pieces"][cells])[: swapped.sum()]
    batch["pieces"][hidden] = PADDING
    batch["shapes"][uncaptioned, :, CAPTION_POSITION] = 0
    batch["features"][uncaptioned, :, FEATURES.index("in_caption")] = 0
    for name in ("entities", "properties", "linked"):
        batch[name][unlinked] = 0
    return batch


def _tags(labels: Labels, columns: list[Column], label_names: LabelNames) -> Example:
    targets = {tag: np.zeros((len(columns), len(names)), np.float16) for tag, names in label_names.items()}
    for place, column in enumerate(columns):
        # Authors rarely chart dates or words, which leaves such columns unlabelled but not in doubt.
        plain = column.type == "date" or (column.type == "string" and not any(map(str.isdigit, "".join(column.texts))))
        role, measure_type = labels.role.get(place), labels.measure_type.get(place)
        aggregations = labels.aggregation.get(place, []) if role == "measure" else []
        if measure_type in NEVER_SUMMED or (aggregations and column.is_percent):
            aggregations = [own for own in aggregations if own != "SUM"] or ["AVERAGE"]
        untyped = role == "dimension" and column.type != "string"
        own: dict[str, Sequence[str | None]] = {
            "role": [role or ("dimension" if plain else None)],
            "aggregation": aggregations,
            "measure_type": [measure_type],
            "dimension_type": labels.dimension_type.get(place, [None] * untyped),
        }
        for tag, names in label_names.items():
            if right := [names.index(name) for name in own[tag] if name in names]:
                targets[tag][place, right] = (0.5 if tag == "role" and not role else 1) / len(right)
    return targets


def _picks(labels: Labels, width: int) -> np.ndarray:
    """As in the paper, the other columns of a table that has the label are its negatives."""
    targets = np.zeros((width, len(PICKS)), np.int8)
    for number, pick in enumerate(PICKS):
        if chosen := getattr(labels, pick):
            targets[:, number] = -1
            targets[chosen, number] = 1
    return targets


def _comparable(table: Labelled, columns: list[Column]) -> np.ndarray:
    """An author who drew no pair may still have had one. A generated table lists all that it has."""
    labels, targets = table.labels, np.zeros((len(columns), len(columns)), np.int8)
    if labels.measure_pairs or table.origin == "generated":
        numeric = [own.type == "decimal" and labels.role.get(p) != "dimension" for p, own in enumerate(columns)]
        targets[np.outer(numeric, numeric) & ~np.eye(len(columns), dtype=bool)] = -1
        for a, b in labels.measure_pairs:
            targets[a, b] = targets[b, a] = 1
    return targets


def _charts(labels: Labels, width: int) -> Example:
    """`charted` is by [x, y], with a chart of no x at [y, y]. `alone` is whether a y has its chart to itself."""
    charted, alone = np.zeros((width, width), np.int8), np.zeros(width, np.int8)
    for chart in sorted(labels.charts, key=lambda chart: -len(chart.y)):
        if chart.y:
            charted[charted == 0] = -1
            charted[chart.x[:1] or chart.y, chart.y] = 1
            alone[chart.y] = 1 if len(chart.y) == 1 else -1
    return {"charted": charted, "alone": alone}
