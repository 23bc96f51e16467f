"""Tune KDF's heads on the charts and pivot tables in the user's own workbooks."""

import copy
from random import Random

import torch
from torch import Tensor, nn

from sheetlake.errors import LakeError
from sheetlake.fields.knowledge import Knowledge
from sheetlake.fields.sample import Sample
from sheetlake.fields.tags import Tagger
from sheetlake.fields.vocabulary import TAGS
from sheetlake.lake.lake import Lake
from sheetlake.models.bundle import Models
from sheetlake.settings import SHIPPED_MODELS, Region
from sheetlake.table.keys import fold

from .. import checkpoints
from ..loop import minimise
from ..plan import Tuned
from .authored import authored_tables
from .examples import example
from .invented import invented
from .labels import Labelled
from .lessons import Lesson
from .losses import tag_loss
from .network import Kdf
from .usage_fit import Batch, heads_loss, usage_batches

_LEAST_SCHEMAS, _MOST_OF_A_SCHEMA, _FOLDS = 6, 5, 3
# Generated tables rehearse what the user has no case of, such as a ZIP code.
_REHEARSED, _REHEARSAL_WEIGHT = 300, 0.1
# How firmly each weight is held to its shipped value. Workbooks with little in common need the firmer hold.
_PULLS = (8, 100)
_TUNED_TAGS = ("role", "aggregation")
_SURELY_NOT_SUMMED = 0.1


def tune_kdf(lake: Lake, region: Region, seed: int) -> tuple[Kdf, Tuned]:
    """Each table's loss is measured by weights that saw no table with its headers."""
    schemas: dict[tuple[str, ...], list[Labelled]] = {}
    for table in authored_tables(list(lake.store.stamps()), region):
        schemas.setdefault(tuple(map(fold, table.headers)), []).append(table)
    if len(schemas) < _LEAST_SCHEMAS:
        raise LakeError(
            f"The lake's workbooks have charts or pivot tables on {len(schemas)} different tables, too few both to "
            f"tune on and to test with. {_LEAST_SCHEMAS} will do."
        )
    session, shipped = Models(SHIPPED_MODELS).kdf, checkpoints.load(SHIPPED_MODELS / "kdf")
    tagger, rng = Tagger(session), Random(seed)
    assert isinstance(shipped, Kdf)
    folded = [(number % _FOLDS, t) for number, own in enumerate(schemas.values()) for t in own[:_MOST_OF_A_SCHEMA]]
    tables = [_without_default_sums(table, tagger) for _, table in folded]
    tables += [invented(rng) for _ in range(_REHEARSED)]
    labels = shipped.config["labels"]
    lessons = [Lesson(t.origin, t.group, example(t, session.pieces, Knowledge(), labels)) for t in tables]
    batches = usage_batches(shipped, lessons, [1] * len(folded) + [_REHEARSAL_WEIGHT] * _REHEARSED)
    folds = torch.tensor([own for own, _ in folded] + [-1] * _REHEARSED)

    def only(kept: Tensor) -> list[Batch]:
        return [batch | {"weight": batch["weight"] * kept[batch["number"]]} for batch in batches]

    def held_out_loss(pull: float) -> float:
        fitted = ((_fitted(shipped, only(folds != own), pull), only(folds == own)) for own in range(_FOLDS))
        return sum(_loss(network, held_out).item() for network, held_out in fitted)

    before, (after, pull) = _loss(shipped, only(folds >= 0)).item(), min((held_out_loss(own), own) for own in _PULLS)
    return _fitted(shipped, batches, pull), Tuned(len(folded), before / len(folded), after / len(folded))


def _without_default_sums(table: Labelled, tagger: Tagger) -> Labelled:
    """Excel sums whatever it is given. Where the shipped model is sure that a sum is wrong, it was no choice."""
    roles = [{"role": "measure"} if place in table.labels.aggregation else {} for place in range(len(table.headers))]
    fields = tagger.tag(Sample.of(table.as_table()), Knowledge(), roles).reply.fields
    for place, functions in table.labels.aggregation.items():
        if fields[place].aggregations.get("SUM", 0) < _SURELY_NOT_SUMMED:
            functions[:] = [own for own in functions if own != "SUM"]
    return table


def _tuned_weights(network: Kdf) -> list[nn.Parameter]:
    heads = [network.usage, *(network.tags[TAGS.index(tag)] for tag in _TUNED_TAGS)]
    return [weight for head in heads for weight in head.parameters()]


def _fitted(shipped: Kdf, batches: list[Batch], pull: float) -> Kdf:
    network = copy.deepcopy(shipped)
    pairs = list(zip(_tuned_weights(network), _tuned_weights(shipped), strict=True))

    def loss() -> Tensor:
        drift = torch.stack([(ours - theirs.detach()).square().sum() for ours, theirs in pairs]).sum()
        return _loss(network, batches) + pull * drift

    minimise(_tuned_weights(network), loss)
    return network


def _loss(network: Kdf, batches: list[Batch]) -> Tensor:
    losses = []
    for batch in batches:
        tags = [tag_loss(network.tags[TAGS.index(tag)](batch["embeddings"]), batch[tag].float()) for tag in _TUNED_TAGS]
        losses.append(torch.stack([heads_loss(network.usage, batch), *tags]).sum(0) @ batch["weight"])
    return torch.stack(losses).sum()
