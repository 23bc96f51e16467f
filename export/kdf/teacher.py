"""Distil a large encoder: a classifier on its header vectors labels the numeric columns that have no label."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from sheetlake.fields.inputs import CAPTION_POSITION, FEATURES, FIRST_CELL, HEADER_POSITIONS
from sheetlake.table.keys import split_camel_case

from ..backbone import piece_vectors, sentence_vectors
from ..layers import unit
from ..loop import chunks, fit, shuffled
from ..plan import Run, Stage
from .examples import Example
from .losses import tag_loss

_TAGS = ("role", "aggregation", "measure_type")
_STAGE = Stage(0, 10, 256, 2e-3, decay=0.1)
_HIDDEN = 512
# A teacher's label counts for less than one that was read.
_WEIGHT = 0.5


def add_soft_labels(run: Run, encoder: str, headers: list[list[str]], examples: list[Example]) -> None:
    numeric = [np.flatnonzero(own["features"][:, FEATURES.index("starts_with_digit")] > 0.5) for own in examples]
    places = [(number, int(place)) for number, own in enumerate(numeric) for place in own]
    texts = [split_camel_case(headers[number][place]) for number, place in places]
    inputs = torch.cat([sentence_vectors(encoder, texts) * 8, _surroundings(run, examples, numeric)], 1)
    targets = {tag: torch.from_numpy(np.array([examples[n][tag][p] for n, p in places], "f4")) for tag in _TAGS}
    sizes = [targets[tag].shape[1] for tag in _TAGS]
    network = nn.Sequential(
        nn.Dropout(0.1), nn.Linear(inputs.shape[1], _HIDDEN), nn.ReLU(), nn.Dropout(0.3), nn.Linear(_HIDDEN, sum(sizes))
    )
    known = targets["role"].any(1).nonzero()[:, 0].tolist()

    def batches(rng: Random) -> list[Sequence[int]]:
        return chunks(shuffled(known, rng), _STAGE.batch)

    def loss_of(rows: Sequence[int]) -> Tensor:
        scores = zip(_TAGS, network(inputs[list(rows)]).split(sizes, 1), strict=True)
        return torch.stack([tag_loss(own, targets[tag][list(rows)]) for tag, own in scores]).sum() / len(rows)

    fit(network, batches, loss_of, _STAGE, seed=run.seed, progress=run.out / "kdf-teacher.pt")
    with torch.no_grad():
        chances = dict(zip(_TAGS, (own.softmax(1).numpy() for own in network(inputs).split(sizes, 1)), strict=True))
    for row, (number, place) in enumerate(places):
        own = examples[number]
        for tag in _TAGS:
            if not own[tag][place].any():
                weight = 1 if tag == "role" else own["role"][place, 1] / own["role"][place].sum()
                own[tag][place] = chances[tag][row] * _WEIGHT * weight


def _surroundings(run: Run, examples: list[Example], numeric: list[np.ndarray]) -> Tensor:
    """What a header alone does not say: the words of the caption and the cells, and the features."""
    vectors, words, features = piece_vectors(run, run.preset.width), [], []
    for own, places in zip(examples, numeric, strict=True):
        owners = own["owners"][places]
        parts = np.stack([owners < HEADER_POSITIONS, owners == CAPTION_POSITION, owners >= FIRST_CELL], 1)
        words.append(unit(torch.from_numpy(parts).float() @ vectors[own["pieces"][places]]).flatten(1))
        features.append(torch.from_numpy(np.hstack([own["features"][places], own["categories"][places]])))
    described = torch.cat(features)
    standard = ((described - described.mean(0)) / (described.std(0) + 1e-6)).clamp(-4, 4)
    return torch.cat([torch.cat(words) * 3, standard / 2], 1)
