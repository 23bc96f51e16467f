"""Train KDF on all of its tasks at once."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from sheetlake.fields.tags import INPUT_NAMES
from sheetlake.models.pieces import WordPieces
from sheetlake.table.arrays import stack_padded

from ..backbone import piece_vectors
from ..corpus import records
from ..layers import RULED_OUT, Network, bag_loss
from ..loop import chunks, fit, shuffled
from ..plan import Run
from .examples import Example, ExampleMaker
from .labels import AGGREGATIONS, Labelled, generated
from .network import TYPE_TAGS, Kdf

# How often a table of each origin is seen in an epoch. Authors' own labels are scarce, and worth the most.
_SHOWINGS = {"semtab": 0.15, "sotab": 0.4, "weak": 0.5, "limaye": 0.5}
_OTHER_SHOWINGS = 2


def train_kdf(run: Run) -> dict[str, Network]:
    vectors, folder = piece_vectors(run), run.data / "fields"
    tables = [table for name in ("usage", "types") for table in records(folder / f"{name}-train.jsonl.xz", Labelled)]
    names: dict[str, list[str | None]] = {
        "aggregation": [*AGGREGATIONS],
        "measure_type": [*(folder / "measure_types.txt").read_text("utf-8").splitlines(), "Others"],
        "dimension_type": [*(folder / "dimension_types.txt").read_text("utf-8").splitlines(), None],
    }
    maker = ExampleMaker(WordPieces(run.checkpoints), names)
    sizes = {"kind": "bags", "pieces": len(vectors), "width": vectors.shape[1], "layers": run.preset.layers}
    network = Kdf({**sizes, **INPUT_NAMES, "labels": names})
    network.bag.weight.data = vectors

    def batches(rng: Random) -> list[Sequence[Example]]:
        shown = [t for t in tables for _ in range(int(_SHOWINGS.get(t.origin, _OTHER_SHOWINGS) + rng.random()))]
        shown += [generated(rng) for _ in range(run.preset.generated_tables)]
        by_width: dict[int, list[Example]] = {}
        for table in shuffled(shown, rng):
            by_width.setdefault(len(table.headers), []).append(maker.make(table, rng))
        # Tables of one width need no padding.
        own = [batch for width, same in by_width.items() for batch in chunks(same, run.preset.kdf.batch // width + 1)]
        return shuffled(own, rng)

    def loss_of(batch: Sequence[Example]) -> Tensor:
        arrays = {name: torch.from_numpy(stack_padded([example[name] for example in batch])) for name in batch[0]}
        outputs = dict(zip(network.outputs, network(**{name: arrays[name] for name in network.axes}), strict=True))
        return _loss(outputs, arrays) / run.preset.kdf.batch * 4

    network.config["losses"] = fit(
        network, batches, loss_of, run.preset.kdf, piece_rate=5e-4, seed=run.seed, progress=run.out / "kdf.pt"
    )
    return {"kdf": network}


def _loss(outputs: dict[str, Tensor], targets: dict[str, Tensor]) -> Tensor:
    """Summed over tables, so that a label weighs the same in any batch."""
    traits, pairs = outputs["traits"], outputs["pairs"]
    loss = _yes_or_no(traits[..., 0], targets["traits"][..., 0]).sum()
    ranks, wanted = traits[..., 1:].transpose(1, 2), targets["traits"][..., 1:].transpose(1, 2)
    loss = loss + _yes_or_no(ranks, wanted).mean(-1).sum() + _best_of(ranks, wanted)
    comparable = targets["pairs"][..., 0]
    errors = _yes_or_no(pairs[..., 0], comparable)
    for side in (comparable > 0, comparable < 0):  # Yes and no weigh the same, however wide the table.
        loss = loss + ((errors * side).sum((1, 2)) / side.sum((1, 2)).clamp(min=1)).sum()
    loss = loss + _best_of(pairs[..., 1].flatten(1), targets["pairs"][..., 1].flatten(1))
    for tag in TYPE_TAGS:
        known = targets[tag].any(-1)
        right = targets[tag][known].float()
        loss = loss + functional.cross_entropy(
            outputs[tag][known], right / right.sum(-1, keepdim=True), reduction="sum"
        )
    return loss


def _yes_or_no(scores: Tensor, targets: Tensor) -> Tensor:
    return functional.softplus(-scores * targets) * targets.abs()


def _best_of(scores: Tensor, targets: Tensor) -> Tensor:
    """The best score along the last axis should be one that is labelled yes."""
    known = (targets > 0).any(-1)
    if not known.any():
        return scores.new_zeros(())
    return bag_loss(scores.masked_fill(targets == 0, RULED_OUT)[known], targets[known] > 0) * known.sum()
