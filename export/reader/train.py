"""Train the reader, also on queries whose answer is nowhere, so that its confidence can be believed."""

from collections.abc import Sequence
from random import Random

import numpy as np
import torch
from torch.nn import functional

from sheetlake.augment.reader import FEATURES
from sheetlake.models.retriever import TASKS
from sheetlake.table.arrays import stack_padded

from ..layers import bag_loss
from ..loop import fit, shuffled, task_batches
from ..plan import Run
from .examples import Example, examples
from .network import Reader, with_no_answer

_BATCH = 64


def train_reader(run: Run) -> Reader:
    found = examples(run)
    sizes = {"width": run.preset.width // 2, "layers": run.preset.layers, "vector_width": len(found[0].context)}
    network = Reader({**sizes, "features": FEATURES})

    def batches(rng: Random) -> list[Sequence[Example]]:
        ordered = sorted(shuffled(found, rng), key=lambda example: len(example.right) // 8)
        return task_batches(ordered, _BATCH, rng)

    def loss_of(batch: Sequence[Example]) -> torch.Tensor:
        tasks, *arrays = zip(*batch, strict=True)
        features, vectors, context, right = (torch.from_numpy(stack_padded(own)) for own in arrays)
        present = torch.from_numpy(stack_padded([np.ones(len(example.right), np.float32) for example in batch]))
        scores = network.scores(
            features.float(), vectors.float(), context.float(), present, torch.tensor([TASKS.index(tasks[0])])
        )
        answered = right.any(-1)
        if tasks[0] == "cells":
            return bag_loss(with_no_answer(scores), torch.cat([~answered[:, None], right], -1))
        each = functional.binary_cross_entropy_with_logits(scores, right.float(), reduction="sum") / present.sum()
        return 6 * each + (0.5 * bag_loss(scores[answered], right[answered]) if answered.any() else 0)

    progress = run.out / "reader.pt"
    network.config["losses"] = fit(
        network,
        batches,
        loss_of,
        epochs=run.preset.reader_epochs,
        rate=2e-3,
        decay=0.05,
        seed=run.seed,
        progress=progress,
    )
    return network
