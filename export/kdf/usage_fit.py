"""Fit the usage heads to what real authors did, with the rest of the network held still."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from ..loop import chunks, minimise
from .clues import clues
from .examples import as_tensors, stacked
from .lessons import Lesson
from .losses import usage_loss, yes_or_no
from .network import Kdf
from .usage import UsageHeads

Batch = dict[str, Tensor]
_COLUMNS_IN_A_BATCH, _GENERATED = 1500, 1000


class Penalties(NamedTuple):
    """The weight of the squared weights of each part of the heads."""

    columns: float = 20
    combined: float = 7
    header: float = 1.5
    meaning: float = 8
    pairs: float = 0.5
    charts: float = 2


def fit_usage(network: Kdf, taught: Sequence[Lesson], penalties: Penalties) -> None:
    """Generated tables add what authors never label: measures that must not share an axis."""
    real = [own for own in taught if own.has_real_picks]
    chosen = real + [own for own in taught if own.origin == "generated"][:_GENERATED]
    fit_heads(network.usage, usage_batches(network, chosen, weights_of(chosen)), penalties)


def weights_of(lessons: Sequence[Lesson]) -> list[float]:
    """One publisher's hundred tables are not a hundred opinions, and a generated table is hardly one."""
    sizes = Counter(own.group for own in lessons)
    return [0.1 if own.origin == "generated" else min(1, (5 / sizes[own.group]) ** 0.5) for own in lessons]


@torch.no_grad()
def usage_batches(network: Kdf, lessons: Sequence[Lesson], weights: Sequence[float]) -> list[Batch]:
    """Each has the clues, the targets, and the `weight` and `number` of its tables."""
    by_width, batches = defaultdict(list), []
    for number, own in enumerate(lessons):
        by_width[len(own.example["role"]).bit_length()].append(number)
    for bits, same in by_width.items():
        for numbers in chunks(same, (_COLUMNS_IN_A_BATCH >> bits) + 1):
            batch = as_tensors(stacked([lessons[number].example for number in numbers]))
            tables = {"weight": torch.tensor([float(weights[n]) for n in numbers]), "number": torch.tensor(numbers)}
            batches.append(batch | clues(network.eval().understand(batch)) | tables)
    return batches


def heads_loss(heads: UsageHeads, batch: Batch) -> Tensor:
    outputs = heads(batch)
    return usage_loss(outputs, batch) + yes_or_no(outputs["alone"], batch["alone"])


def fit_heads(heads: UsageHeads, batches: list[Batch], penalties: Penalties) -> None:
    def loss() -> Tensor:
        parts = [(getattr(heads, name), own) for name, own in penalties._asdict().items()]
        sizes = [own * weight.square().sum() for part, own in parts for weight in part.parameters() if weight.dim() > 1]
        return torch.stack([*sizes, *(heads_loss(heads, batch) @ batch["weight"] for batch in batches)]).sum()

    minimise(list(heads.parameters()), loss)
