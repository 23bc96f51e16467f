"""Train the fusion of word, value and vector matches, on the pools that serving would see."""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from sheetlake.augment.retrieve import SIGNALS, gather
from sheetlake.lake.lake import Lake
from sheetlake.models.retriever import TASKS
from sheetlake.table.arrays import stack_padded

from ..layers import RULED_OUT, Network
from ..loop import fit, shuffled, task_batches
from ..plan import Run
from ..practice import Practice
from .answers import Answers
from .network import DenseScore, FusionNetwork


class _Example(NamedTuple):
    task: str
    signals: np.ndarray
    wanted: np.ndarray


def train_fusion(run: Run) -> dict[str, Network]:
    config, stage = {"kind": run.preset.kind, "signals": list(SIGNALS)}, run.preset.fusion
    if run.preset.kind == "bert":
        return {"fusion": DenseScore(config)}
    examples, network = _examples(run), FusionNetwork(config)

    def batches(rng: Random) -> list[Sequence[_Example]]:
        return task_batches(shuffled(examples, rng), stage.batch, rng)

    def loss_of(batch: Sequence[_Example]) -> torch.Tensor:
        tasks, *arrays = zip(*batch, strict=True)
        signals, wanted = (torch.from_numpy(stack_padded(own)) for own in arrays)
        scores = network(signals, torch.tensor([TASKS.index(tasks[0])])).masked_fill(~signals.any(-1), RULED_OUT)
        return torch.nn.functional.cross_entropy(scores, wanted)

    network.config["losses"] = fit(network, batches, loss_of, stage, seed=run.seed, progress=run.out / "fusion.pt")
    return {"fusion": network}


def _examples(run: Run) -> list[_Example]:
    practice, examples = Practice(run), []
    load = cache(Lake.table)
    rng, count = Random(run.seed + 1), run.preset.fusion.queries
    for cut, lake, hidden in chain(practice.queries(rng, count), practice.queries(rng, count // 3, "drills")):
        query, answers = cut.query, Answers(cut)
        pool = gather(query, lake.index(), practice.models.query.encode([query.passage()], query.task)[0], hidden)
        tables = [load(lake, int(table_id)) for table_id in lake.index().table_ids[pool.places]]
        # Squaring favours a table that holds much of the answer over many that hold a little.
        worth = np.array([answers.worth(table) ** 2 for table in tables if table], np.float32)
        if worth.any():
            examples.append(_Example(query.task, pool.signals, worth / worth.sum()))
    return examples
