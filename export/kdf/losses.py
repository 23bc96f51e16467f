"""KDF's losses. Each gives one number for each table of a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from sheetlake.fields.vocabulary import TAGS

from ..layers import RULED_OUT


def tag_loss(scores: Tensor, chances: Tensor) -> Tensor:
    """Cross-entropy. A field with several true labels shares its weight among them."""
    return -(scores.log_softmax(-1) * chances).flatten(1).sum(1)


def tags_loss(outputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    """Lists of dimension types are incomplete, so half of that loss asks only for some type of the list."""
    losses = {tag: tag_loss(outputs[tag], targets[tag].float()) for tag in TAGS}
    listed = targets["dimension_type"].float()
    any_listed = _best_of(outputs["dimension_type"], torch.where(listed > 0, 1, -1)) * listed.sum(-1)
    losses["dimension_type"] = (losses["dimension_type"] + any_listed.sum(1)) / 2
    return torch.stack(list(losses.values())).sum(0)


def usage_loss(outputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    """Among pairs, yes and no weigh the same, however wide the table."""
    picks, picked = outputs["picks"].transpose(1, 2), targets["picks"].transpose(1, 2)
    pairs, paired = outputs["comparable"].flatten(1), targets["comparable"].flatten(1)
    return (
        (yes_or_no(picks, picked) + _best_of(picks, picked)).sum(1)
        + yes_or_no(pairs, paired.clamp(min=0))
        + yes_or_no(pairs, paired.clamp(max=0))
        + _best_of(outputs["charted"].flatten(1), targets["charted"].flatten(1))
    )


def yes_or_no(scores: Tensor, targets: Tensor) -> Tensor:
    """Binary cross-entropy, averaged over the labelled items of the last axis."""
    errors = functional.softplus(-scores * targets) * targets.abs()
    return errors.sum(-1) / targets.abs().sum(-1).clamp(min=1)


def _best_of(scores: Tensor, targets: Tensor) -> Tensor:
    """The best score along the last axis should be one that is labelled yes."""
    labelled, right = (scores.masked_fill(others, RULED_OUT).logsumexp(-1) for others in (targets == 0, targets <= 0))
    return (labelled - right) * (targets > 0).any(-1)
