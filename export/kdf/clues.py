"""The few numbers from which the usage heads judge a column or a pair. Nothing here has weights."""

import torch
from torch import Tensor
from torch.nn import functional

from sheetlake.fields.inputs import CATEGORIES, FEATURES
from sheetlake.fields.vocabulary import MEASURE_TYPES, PICKS

from ..layers import RULED_OUT, unit

_COMPARED = (
    "magnitude", "smallest", "largest", "decimals", "integer", "negative", "in_0_1", "filled", "gini", "levels",
    "header_words", "header_has_digit", "rising", "is_total", "in_total", "says_total",
)  # fmt: skip
COLUMN_CLUES = len(FEATURES) + len(CATEGORIES) + len(MEASURE_TYPES) + 2 * len(PICKS) + 21
PAIR_CLUES = len(_COMPARED) + 19
CHART_CLUES = 12
# How far a user's correction moves the score of a role.
_CORRECTION = 50


def corrected_roles(read: dict[str, Tensor]) -> Tensor:
    return read["role"] + torch.stack([-read["roles"], read["roles"]], -1) * _CORRECTION


def clues(read: dict[str, Tensor]) -> dict[str, Tensor]:
    present = read["present"]
    measure = corrected_roles(read).softmax(-1)[..., 1] * present
    pairs, likeness = _pair_clues(read, measure)
    return {
        "columns": _column_clues(read, measure, likeness),
        "pairs": pairs,
        "charts": _chart_clues(read, measure, likeness),
        "header": read["header"],
        "embeddings": read["embeddings"],
    }


def _feature(read: dict[str, Tensor], name: str) -> Tensor:
    return read["features"][..., FEATURES.index(name)]


def _around(share: Tensor) -> list[Tensor]:
    """How many columns of a kind stand before and after each, and whether it is the first or the last of them."""
    before = (share.cumsum(1) - share).relu()
    after = (share.sum(1, keepdim=True) - before - share).relu()
    return [before.log1p(), after.log1p(), 2 * share * (1 - before).relu(), 2 * share * (1 - after).relu()]


def _column_clues(read: dict[str, Tensor], measure: Tensor, likeness: Tensor) -> Tensor:
    present = read["present"]
    dimension, unique = present - measure, (_feature(read, "unique") > 0).float()
    varies = (_feature(read, "constant") <= 0).float()
    size = _feature(read, "magnitude") + (measure < 0.5).float() * -10
    within = (read["picks"] + ((1 - present) * RULED_OUT)[..., None]).log_softmax(1).clamp(min=-8)
    own = [
        measure * 2,
        *_around(measure * varies),
        *_around(dimension * varies * (1 - unique)),
        *_around(dimension * unique),
        functional.pad(measure, (1, 0))[:, :-1],
        functional.pad(measure, (0, 1))[:, 1:],
        (size - size.amax(1, keepdim=True)).clamp(min=-3) * measure,
        (read["header"] * read["caption"]).sum(-1) * 4,
        read["aggregation"].softmax(-1)[..., 0] * measure * 2,
        read["dimension_type"].softmax(-1)[..., -1] * dimension,
        (likeness.sum(-1)).log1p(),
        likeness.amax(-1) * 2,
    ]
    types = read["measure_type"].softmax(-1) * measure[..., None]
    parts = [read["features"] / 2, read["categories"], types, within / 2, read["picks"].clamp(-8, 8) / 4]
    return torch.cat([*parts, torch.stack(own, -1)], -1)


def _products(vectors: Tensor) -> Tensor:
    return vectors @ vectors.transpose(1, 2)


def _offsets(like: Tensor) -> Tensor:
    """By [a, b], how far b stands to the right of a."""
    places = torch.arange(like.shape[1]).float()[None].expand_as(like)
    return places[:, None] - places[:, :, None]


def _pair_clues(read: dict[str, Tensor], measure: Tensor) -> tuple[Tensor, Tensor]:
    """Also a first guess at whether each two are comparable measures."""
    compared = torch.stack([_feature(read, name) for name in _COMPARED], -1)
    distance, both = _offsets(measure).abs(), measure[:, :, None] * measure[:, None]
    others = both * (distance > 0).float()
    headers, meanings = _products(read["header"]), _products(unit(read["embeddings"]))
    correlation, digits = _products(read["profiles"]), _feature(read, "header_has_digit").relu()
    differences = (compared[:, :, None] - compared[:, None]).abs().clamp(max=2)
    guess = read["comparable"].clamp(-8, 8) / 4
    likeness = read["comparable"].sigmoid() * others

    def usual(scores: Tensor) -> Tensor:
        """How the two columns of a pair score with all the other measures."""
        means = (scores * others).sum(-1) / (others.sum(-1) + 0.1)
        return (means[:, :, None] + means[:, None]) / 2

    def against_the_rest(scores: Tensor) -> Tensor:
        return scores - usual(scores)

    own = [
        headers * 2, against_the_rest(headers) * 2, _products(read["last_word"]),
        meanings * 2, against_the_rest(meanings) * 2, against_the_rest(differences[..., 0]),
        _products(read["measure_type"].softmax(-1).sqrt()) * 2, _products(read["aggregation"].softmax(-1).sqrt()) * 2,
        (distance == 1).float(), distance.log1p(), (read["formats"][:, :, None] == read["formats"][:, None]).float(),
        correlation, correlation.abs(), guess, usual(guess), _products(unit(likeness)), both * 2,
        digits[:, :, None] * digits[:, None] / 4, measure.sum(1).log1p()[:, None, None].expand_as(both),
    ]  # fmt: skip
    return torch.cat([differences, torch.stack(own, -1)], -1), likeness


def _chart_clues(read: dict[str, Tensor], measure: Tensor, likeness: Tensor) -> Tensor:
    offsets, present = _offsets(measure), read["present"]
    absent = (1 - present[:, :, None] * present[:, None]) * RULED_OUT
    guess = (read["charted"] + absent).flatten(1).log_softmax(1).clamp(min=-10).reshape(offsets.shape)
    scatter, correlation = measure[:, :, None].expand_as(offsets), _products(read["profiles"]).abs()
    own = [
        (offsets == 1).float(), (offsets == -1).float(), (offsets > 0).float(), offsets.abs().log1p(), guess / 2,
        correlation * scatter, correlation * (1 - scatter), likeness, _products(read["header"]),
        (offsets == 1).float() * scatter, (offsets > 0).float() * scatter, offsets.abs().log1p() * scatter,
    ]  # fmt: skip
    return torch.stack(own, -1) * (offsets != 0).float()[..., None]
