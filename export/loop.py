"""The training loops of every model."""

import logging
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import torch

from sheetlake.models.retriever import TASKS

from .layers import PieceBag
from .plan import Stage

Batch = TypeVar("Batch")
log = logging.getLogger(__name__)


def fit(
    network: torch.nn.Module,
    batches: Callable[[Random], Sequence[Batch]],
    loss_of: Callable[[Batch], torch.Tensor],
    stage: Stage,
    *,
    seed: int,
    progress: Path,
    piece_rate: float = 0,
) -> list[float]:
    """Returns each epoch's mean loss. An interrupted run goes on from the last epoch saved in `progress`."""
    epochs, rate = stage.epochs, stage.rate
    tables = [module.weight for module in network.modules() if isinstance(module, PieceBag)]
    dense = [weight for weight in network.parameters() if not any(weight is table for table in tables)]
    optimisers: list[torch.optim.Optimizer] = [torch.optim.AdamW(dense, rate, weight_decay=stage.decay, fused=True)]
    optimisers += [torch.optim.SparseAdam(tables, piece_rate)] if tables else []
    losses: list[float] = []
    if progress.exists():
        weights, states, losses = torch.load(progress)
        network.load_state_dict(weights)
        for optimiser, state in zip(optimisers, states, strict=True):
            optimiser.load_state_dict(state)
    for epoch in range(len(losses), epochs):
        torch.manual_seed(seed + epoch)
        network.train()
        own, total, reported = batches(Random(seed + epoch)), 0.0, time.monotonic()
        for step, batch in enumerate(own):
            done = (epoch + (step + 0.5) / len(own)) / epochs
            network.zero_grad()
            loss = loss_of(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(dense, 1)
            for optimiser, peak in zip(optimisers, (rate, piece_rate), strict=False):
                optimiser.param_groups[0]["lr"] = peak * _rate_share(done, stage.warm_up)
                optimiser.step()
            total += loss.item()
            if time.monotonic() > reported + 60:
                reported = time.monotonic()
                log.info("%s: %.0f%% done, loss %.4f", progress.stem, 100 * done, total / (step + 1))
        losses.append(total / max(len(own), 1))
        log.info("%s: epoch %d of %d, loss %.4f", progress.stem, epoch + 1, epochs, losses[-1])
        draft = progress.with_suffix(".draft")
        torch.save((network.state_dict(), [optimiser.state_dict() for optimiser in optimisers], losses), draft)
        draft.replace(progress)
    progress.unlink()
    network.eval()
    return losses


def _rate_share(done: float, warm_up: float) -> float:
    return done / warm_up if done < warm_up else (1 - done) / (1 - warm_up)


def minimise(
    weights: Sequence[torch.Tensor], loss: Callable[[], torch.Tensor], steps: int = 80, history: int = 20
) -> None:
    """For problems that are small enough to solve whole, with no learning rate to choose."""
    optimiser = torch.optim.LBFGS(weights, max_iter=steps, history_size=history, line_search_fn="strong_wolfe")

    def step() -> torch.Tensor:
        optimiser.zero_grad()
        (found := loss()).backward()
        return found

    optimiser.step(step)


def chunks(items: Sequence[Batch], size: int) -> list[Sequence[Batch]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def task_batches(examples: Sequence[Any], size: int, rng: Random) -> list[Sequence[Any]]:
    """Batches of one `task` each, in random order. Within a task, the examples keep their order."""
    return shuffled([batch for task in TASKS for batch in chunks([e for e in examples if e.task == task], size)], rng)


def shuffled(items: Sequence[Batch], rng: Random) -> list[Batch]:
    return rng.sample(list(items), len(items))
