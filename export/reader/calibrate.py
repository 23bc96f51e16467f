"""Make the fast reader's confidence true on pages that it has not learnt from."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from sheetlake.models.retriever import TASKS

from ..layers import RULED_OUT
from ..loop import chunks, minimise
from .examples import Example
from .losses import batch_scores, one_answer_loss
from .network import Reader, calibrated

_LEAST_EXAMPLES, _BATCH = 1000, 256
# The pull of the curve towards no change, for stretches that few scores fall in.
_PULL = 2e-4


def calibrate(network: Reader, held_out: Sequence[Example]) -> None:
    """Fits a curve for each task. A task with few examples keeps the one that it has.

    Rows and headers are fitted on the hard case alone, which the easy one would hide: the source is not in the lake.
    """
    for number, task in enumerate(TASKS):
        own = [example for example in held_out if example.task == task]
        if task != "cells":
            own = [example._replace(right=example.as_spelled) for example in own if example.as_spelled is not None]
        if len(own) >= _LEAST_EXAMPLES:
            heights = torch.tensor([float(example.inputs["features"][0, network.height]) for example in own])
            network.calibration[number] = _fit(
                task, *_scores(network, own), heights[:, None], network.calibration[number]
            )


@torch.no_grad()
def _scores(network: Reader, examples: Sequence[Example]) -> tuple[Tensor, Tensor]:
    batches = [batch_scores(network, batch) for batch in chunks(examples, _BATCH)]
    most = max(len(example.right) for example in examples)
    scores = [functional.pad(own, (0, most - own.shape[1]), value=RULED_OUT) for own, _, _ in batches]
    return torch.cat(scores), torch.cat([functional.pad(own, (0, most - own.shape[1])) for _, own, _ in batches])


def _fit(task: str, scores: Tensor, right: Tensor, heights: Tensor, start: Tensor) -> Tensor:
    curve = start.clone().requires_grad_()
    # The best of many noisy scores is too high on average, and the best is the one that users read.
    best, places = scores.max(-1, keepdim=True)

    def loss() -> Tensor:
        if task == "cells":
            own = one_answer_loss(calibrated(scores, heights, curve), right)
        else:
            wanted = right.gather(1, places).float()
            own = functional.binary_cross_entropy_with_logits(calibrated(best, heights, curve), wanted)
        return own + _PULL * curve.square().sum()

    minimise([curve], loss, steps=100, history=100)
    return curve.detach()
