"""AnaMeta's baselines: its rules, and tree ensembles on the 31 statistics and 6 categories alone."""

from collections.abc import Callable, Iterable
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from field_scores import Ask, Record

from sheetlake import Table
from sheetlake.fields.sample import Sample
from sheetlake.fields.statistics import Column
from sheetlake.fields.vocabulary import PICKS, TAGS

_MOST_PAIRS = 50
# Boosting grows a tree for each class in each round, so it learns only the classes that have this many columns.
_LEAST_COLUMNS = 30


def _columns(table: Record) -> list[Column]:
    return Sample.of(Table(table["headers"], table["rows"], None, table.get("formats"))).columns


def _reply(fields: list[dict[str, Any]], pairs: Iterable[tuple[int, int]]) -> dict[str, Any]:
    return {"fields": fields, "measure_pairs": [{"columns": pair} for pair in pairs], "charts": []}


def rules(task: str, table: Record, **_: Any) -> dict[str, Any]:
    columns = _columns(table)
    numeric = [0 < len(own.numbers) == len(own.texts) for own in columns]
    fields = [
        {
            "role": "measure" if numeric[place] else "dimension",
            "natural_key": own.is_unique / (place + 1),
            "common_breakdown": (not numeric[place] and own.levels < 0.4 * len(own.texts)) / (place + 1),
            "common_measure": numeric[place] * (place + 1),
            "dimension_type": "sports.sports_team",
            "measure_type": "Count",
            "aggregation": "SUM",
        }
        for place, own in enumerate(columns)
    ]
    return _reply(fields, [(a, b) for a, b in pairwise(range(len(columns))) if numeric[a] and numeric[b]])


def trees(make: Callable[[], Any], records: Iterable[Record]) -> Ask:
    """One classifier for each task. A pair is described by the mean and the difference of its columns."""
    examples: dict[str, list[tuple[np.ndarray, Any]]] = {task: [] for task in (*TAGS, *PICKS, "pair")}
    rng = np.random.default_rng(0)
    for record in records:
        columns, labels = _columns(record), record["labels"]
        features = _features(columns)
        for tag in TAGS:
            known = labels.get(tag, {}).items()
            examples[tag] += [(features[int(p)], own if isinstance(own, str) else own[0]) for p, own in known]
        for pick in filter(labels.get, PICKS):
            examples[pick] += [(own, place in labels[pick]) for place, own in enumerate(features)]
        drawn = {tuple(sorted(pair)) for pair in labels.get("measure_pairs", [])}
        for pairs in (sorted(drawn), [pair for pair in _numeric_pairs(columns) if pair not in drawn]):
            chosen = [pairs[n] for n in rng.permutation(len(pairs))[: min(len(drawn), _MOST_PAIRS)]]
            examples["pair"] += [(_pair_features(features, pair), pair in drawn) for pair in chosen]
    models = {task: _fitted(make(), own) for task, own in examples.items()}

    def ask(task: str, table: Record, **_: Any) -> dict[str, Any]:
        columns = _columns(table)
        features, pairs = _features(columns), _numeric_pairs(columns)
        tags = {tag: models[tag].predict(features) for tag in TAGS}
        tags |= {pick: models[pick].predict_proba(features)[:, 1] for pick in PICKS}
        alike = models["pair"].predict([_pair_features(features, pair) for pair in pairs]) if pairs else []
        fields = [{name: own[place] for name, own in tags.items()} for place in range(len(columns))]
        return _reply(fields, [pair for pair, yes in zip(pairs, alike, strict=True) if yes])

    return ask


def _fitted(model: Any, examples: list[tuple[np.ndarray, Any]]) -> Any:
    features, labels = np.array([own for own, _ in examples]), np.array([label for _, label in examples])
    _, places, counts = np.unique(labels, return_inverse=True, return_counts=True)
    return model.fit(features[counts[places] >= _LEAST_COLUMNS], labels[counts[places] >= _LEAST_COLUMNS])


def _features(columns: list[Column]) -> np.ndarray:
    return np.array([[*own.statistics(), *own.categories()] for own in columns], np.float32)


def _numeric_pairs(columns: list[Column]) -> list[tuple[int, int]]:
    return list(combinations([place for place, own in enumerate(columns) if own.type == "decimal"], 2))


def _pair_features(features: np.ndarray, pair: tuple[int, int]) -> np.ndarray:
    first, second = features[list(pair)]
    return np.concatenate([(first + second) / 2, np.abs(first - second)])
