"""Train one of the three models. The reader needs the retriever of the same --out folder."""

import argparse
import logging
from collections.abc import Callable
from pathlib import Path

import torch

from . import checkpoints
from .convert import export
from .kdf.train import train_kdf
from .layers import Network
from .plan import PRESETS, Run
from .reader.train import train_reader
from .retriever.fusion import train_fusion
from .retriever.train import train_bi_encoder

_STEPS: dict[str, dict[str, Callable[[Run], Network]]] = {
    "retriever": {"retriever": train_bi_encoder, "fusion": train_fusion},
    "reader": {"reader": train_reader},
    "kdf": {"kdf": train_kdf},
}
log = logging.getLogger(__package__)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=_STEPS)
    parser.add_argument("--data", type=Path, required=True, help="the folder with lake/, suites/ and fields/")
    parser.add_argument("--out", type=Path, default=Path("build/training"), help="default: %(default)s")
    parser.add_argument("--preset", choices=PRESETS, default="fast")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    run = Run(options.data, options.out, PRESETS[options.preset], options.seed)
    if not (run.data / "lake").is_dir():
        parser.error(f"{run.data} has no lake folder")
    if options.model == "reader" and not (run.models / "fusion").is_dir():
        parser.error(f"{run.out} has no retriever: train that first")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    log.setLevel(logging.INFO)
    for name, train in _STEPS[options.model].items():
        torch.manual_seed(run.seed)
        network = train(run)
        network.config |= {"preset": options.preset, "seed": run.seed}
        checkpoints.save(network, run.checkpoints / name)
        log.info(export(network, run.models / name))


if __name__ == "__main__":
    main()
