"""Train KDF: first the whole network on every task, and then its usage heads on what real authors did."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
import torch
from torch import Tensor

from sheetlake.fields.inputs import INPUT_NAMES
from sheetlake.fields.vocabulary import label_names
from sheetlake.models.pieces import PADDING, WordPieces

from ..backbone import piece_vectors
from ..bert import word_pieces_of
from ..layers import Network
from ..loop import chunks, fit, shuffled
from ..plan import Run
from .backbones import BagBackbone, BertBackbone
from .examples import USAGE_TARGETS, Example, as_tensors, hide_some, narrowed, stacked
from .lessons import Lesson, lessons
from .losses import tags_loss, usage_loss
from .network import Kdf
from .sources import dimension_types
from .usage_fit import Penalties, fit_usage

# How often a table of each origin is seen in an epoch. Those that people labelled are scarce, and worth the most.
_SHOWINGS = {
    "semtab": 0.3,
    "sotab": 0.3,
    "weak": 0.4,
    "limaye": 0.4,
    "lake": 1,
    "generated": 0.25,
    "graph": 0.4,
    "look-alike": 0.35,
    "picked": 1,
    "turl": 6,
}
_OTHER_SHOWINGS = 2
_MOST_COLUMNS = {"lake": 5, "weak": 5, "limaye": 4}
_OTHER_MOST_COLUMNS = 12
_PIECE_RATE = 3e-3


def train_kdf(run: Run) -> dict[str, Network]:
    network, pieces = untrained(run)
    taught = lessons(run, pieces, network.config["labels"])
    fit_network(run, network, taught)
    fit_usage(network, taught, Penalties())
    return {"kdf": network}


def untrained(run: Run) -> tuple[Kdf, WordPieces]:
    preset = run.preset
    config: dict[str, Any] = {**INPUT_NAMES, **preset.kdf_shape._asdict()}
    config["labels"] = label_names(dimension_types(run.data))
    if preset.kind == "bert":
        assert preset.backbone
        bert = BertBackbone.pretrained(preset.backbone, {})
        assert bert.tokenizer
        pieces, vectors = word_pieces_of(bert.tokenizer), bert.bert.get_input_embeddings().weight.data
        network = Kdf(config | bert.config | {"pieces": len(vectors), "start": int(pieces.ids(["[CLS]"], 1)[0, 0])})
        network.backbone.load_state_dict(bert.state_dict())
        network.tokenizer = bert.tokenizer
    else:
        vectors, pieces = piece_vectors(run, preset.kdf_shape.width), WordPieces(run.checkpoints)
        network = Kdf(config | {"kind": "bags", "pieces": len(vectors)})
        assert isinstance(network.backbone, BagBackbone)
        network.backbone.bag.weight.data = vectors
    start = vectors[:, : preset.kdf_shape.entity_width]
    network.entity.weight.data[:, : start.shape[1]] = start
    network.entity.weight.data[PADDING] = 0
    return network, pieces


def fit_network(run: Run, network: Kdf, taught: list[Lesson]) -> None:
    stage = run.preset.kdf
    network.standardise(torch.from_numpy(np.concatenate([own.example["features"] for own in taught])))

    def batches(rng: Random) -> list[tuple[Sequence[Example], int]]:
        shown = [own for own in taught for _ in range(int(_SHOWINGS.get(own.origin, _OTHER_SHOWINGS) + rng.random()))]
        by_width: dict[int, list[Example]] = {}
        for lesson in shuffled(shown, rng)[: stage.queries or None]:
            own = narrowed(_without_usage(lesson), _MOST_COLUMNS.get(lesson.origin, _OTHER_MOST_COLUMNS), rng)
            by_width.setdefault(len(own["role"]), []).append(own)
        # Tables of one width need no padding.
        made = [batch for width, same in by_width.items() for batch in chunks(same, stage.batch // width + 1)]
        return [(batch, rng.getrandbits(32)) for batch in shuffled(made, rng)]

    def loss_of(batch: tuple[Sequence[Example], int]) -> Tensor:
        arrays = as_tensors(hide_some(stacked(batch[0]), np.random.default_rng(batch[1])))
        outputs = network.understand(arrays)
        return (tags_loss(outputs, arrays) + usage_loss(outputs, arrays)).sum() / stage.batch

    network.config["losses"] = fit(
        network, batches, loss_of, stage, piece_rate=_PIECE_RATE, seed=run.seed, progress=run.out / "kdf.pt"
    )


def _without_usage(lesson: Lesson) -> Example:
    """The encoders would learn people's few choices by heart, and the usage heads would then overtrust them."""
    own = lesson.example
    return own | {name: np.zeros_like(own[name]) for name in USAGE_TARGETS} if lesson.has_real_picks else own
