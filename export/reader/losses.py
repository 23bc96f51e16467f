"""What each reader is trained to lower. Both learn "no answer" from queries whose answer is nowhere."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sheetlake.models.retriever import TASKS
from sheetlake.table.arrays import stack_padded

from ..layers import bag_loss
from .cross_encoder import CrossEncoder
from .examples import Example
from .network import Reader, with_no_answer


def reader_loss(network: Reader | CrossEncoder, batch: Sequence[Example]) -> Tensor:
    if isinstance(network, CrossEncoder):
        return torch.stack([_cross_loss(network, example) for example in batch]).mean()
    scores, right, present = batch_scores(network, batch)
    if batch[0].task == "cells":
        return one_answer_loss(scores, right)
    answered = right.any(-1)
    each = functional.binary_cross_entropy_with_logits(scores, right.float(), reduction="sum") / present.sum()
    return 6 * each + (0.5 * bag_loss(scores[answered], right[answered]) if answered.any() else 0)


def one_answer_loss(scores: Tensor, right: Tensor) -> Tensor:
    return bag_loss(with_no_answer(scores), torch.cat([~right.any(-1, keepdim=True), right], -1))


def batch_scores(network: Reader, batch: Sequence[Example]) -> tuple[Tensor, Tensor, Tensor]:
    """For examples of one task: each candidate's score, whether it is right, and whether it is no padding."""
    features, vectors, context, counts = (
        torch.from_numpy(stack_padded([example.inputs[name] for example in batch]))
        for name in ("features", "vectors", "context", "counts")
    )
    mentions = torch.from_numpy(np.concatenate([example.inputs["mentions"] for example in batch])).float()
    mentions = functional.pad(mentions, (0, network.mention_inputs - mentions.shape[1]))
    present, owners, task = (counts > 0).float(), torch.repeat_interleave(counts.flatten()), TASKS.index(batch[0].task)
    scores = network.scores(
        features.float(), vectors.float(), context.float(), present, mentions, owners, torch.tensor([task])
    )
    return scores, torch.from_numpy(stack_padded([example.right for example in batch])), present


def marked_right(example: Example) -> np.ndarray:
    """The right candidates that the cross-encoder gets to see."""
    return example.right & example.inputs["answers"].any((0, 1))


def _cross_loss(network: CrossEncoder, example: Example) -> Tensor:
    """The paper's loss on the summed scores of the right answers."""
    chances = network.chances(**{name: torch.from_numpy(own) for name, own in example.inputs.items()})
    right = marked_right(example)
    return -(chances[torch.from_numpy(np.append(not right.any(), right))].sum() + 1e-9).log()
