"""Train the reader of either preset on what the serving code finds."""

from collections.abc import Sequence
from functools import partial
from random import Random

from sheetlake.augment.reader import FEATURES

from ..layers import Network
from ..loop import fit, shuffled, task_batches
from ..plan import Run
from .calibrate import calibrate
from .cross_encoder import CrossEncoder
from .examples import Example, examples
from .losses import marked_right, reader_loss
from .network import Reader

# Five parts seldom hold the answer, and a cross-encoder fed every such query learns only to say "no answer".
_UNANSWERED_STEP = 10


def train_reader(run: Run) -> dict[str, Network]:
    network = _untrained(run)
    fit_reader(run, network, *examples(run, network.tokenizer))
    return {"reader": network}


def fit_reader(run: Run, network: Reader | CrossEncoder, learnt: list[Example], held_out: list[Example]) -> None:
    stage, progress = run.preset.reader, run.out / "reader.pt"

    if isinstance(network, CrossEncoder):
        learnt = [own for n, own in enumerate(learnt) if marked_right(own).any() or n % _UNANSWERED_STEP == 0]

    def batches(rng: Random) -> list[Sequence[Example]]:
        ordered = sorted(shuffled(learnt, rng), key=lambda example: len(example.right) // 8)
        return task_batches(ordered, stage.batch, rng)

    loss_of = partial(reader_loss, network)
    network.config["losses"] = fit(network, batches, loss_of, stage, seed=run.seed, progress=progress)
    if isinstance(network, Reader):
        calibrate(network, held_out)


def _untrained(run: Run) -> Reader | CrossEncoder:
    preset = run.preset
    if preset.reader_backbone:
        return CrossEncoder.pretrained(preset.reader_backbone, {})
    sizes = {"width": preset.width // 2, "layers": preset.layers, "vector_width": preset.width}
    return Reader({"kind": "bags", **sizes, "features": FEATURES})
