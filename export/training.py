"""Train one model. The reader needs the retriever of the same --out folder, and end-to-end needs both."""

import argparse
import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch

from . import checkpoints
from .convert import export
from .kdf.train import train_kdf
from .layers import Network
from .plan import PRESETS, Run
from .reader.train import train_reader
from .retriever.end_to_end import tune_query_encoder
from .retriever.fusion import train_fusion
from .retriever.train import train_bi_encoder

Step = Callable[[Run], dict[str, Network]]
_STEPS: dict[str, list[Step]] = {
    "retriever": [train_bi_encoder, train_fusion],
    "reader": [train_reader],
    "end-to-end": [tune_query_encoder],
    "kdf": [train_kdf],
}
_NEEDS = {"reader": "fusion", "end-to-end": "reader"}
log = logging.getLogger(__package__)


def take_step(run: Run, step: Step) -> None:
    """Save and export what the step trains, so that the next step can serve it."""
    torch.manual_seed(run.seed)
    run.checkpoints.mkdir(parents=True, exist_ok=True)
    for name, network in step(run).items():
        network.config["seed"] = run.seed
        checkpoints.save(network, run.checkpoints / name)
        log.info(export(network, run.models / name))


def show_progress() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    log.setLevel(logging.INFO)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=_STEPS)
    parser.add_argument("--data", type=Path, required=True, help="the folder with lake/, suites/, fields/ and kg/")
    parser.add_argument("--out", type=Path, default=Path("build/training"), help="default: %(default)s")
    parser.add_argument("--preset", choices=PRESETS, default="fast")
    parser.add_argument("--backbone", help="a Hugging Face name or folder for the retriever or KDF")
    parser.add_argument("--reader-backbone", help="the same for the reader of a paper preset")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    backbones = {name: own for name in ("backbone", "reader_backbone") if (own := getattr(options, name))}
    run = Run(options.data, options.out, replace(PRESETS[options.preset], **backbones), options.seed)
    if not (run.data / "lake").is_dir():
        parser.error(f"{run.data} has no lake folder")
    if options.reader_backbone and run.preset.kind != "bert":
        parser.error(f"the reader of the {options.preset} preset has no backbone")
    if (needed := _NEEDS.get(options.model)) and not (run.models / needed).is_dir():
        parser.error(f"{run.out} has no {needed}: train the retriever, the reader and end-to-end in that order")
    show_progress()
    for step in _STEPS[options.model]:
        take_step(run, step)


if __name__ == "__main__":
    main()
