"""Score the dev suites with each shipped network in turn replaced by one that has random weights."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

import torch
from scores import score
from sheetlake.export import checkpoints, convert

from sheetlake.settings import SHIPPED_MODELS

_FIGURES = {
    "suites": ["rows.mrr", "headers.mrr", "cells.mrr", "lookup.filled_right"],
    "fields": ["fields.role", "fields.natural_key", "fields.dimension_type", "charts.fields_in_top3"],
}


def without(name: str, folder: Path) -> Path:
    shutil.copytree(SHIPPED_MODELS, folder)
    torch.manual_seed(0)
    network = checkpoints.NETWORKS[name](checkpoints.load(folder / name).config)
    if hasattr(network, "bag"):
        torch.nn.init.normal_(network.bag.weight[1:])
    convert.export(network, folder / name)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    shared = parser.parse_args().shared
    with tempfile.TemporaryDirectory() as scratch:
        for name in checkpoints.NETWORKS:
            part = "fields" if name == "kdf" else "suites"
            os.environ["SHEETLAKE_MODELS"] = str(without(name, Path(scratch, name)))
            scores = score(shared, part, Path(scratch))["scores"]
            figures = ", ".join(f"{figure} {scores[figure]['value']:.3f}" for figure in _FIGURES[part])
            print(f"Random {name}: {figures}", flush=True)


if __name__ == "__main__":
    main()
