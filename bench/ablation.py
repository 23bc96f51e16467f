"""Score the dev suites with one part of the shipped models taken out at a time. Prints a Markdown table."""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
from ranking import Suites
from scores import score
from sheetlake.export import checkpoints, convert
from sheetlake.export.layers import Network
from sheetlake.export.reader.network import Reader
from sheetlake.export.retriever.network import DenseScore

from sheetlake.augment.reader import CANDIDATE_FEATURES
from sheetlake.settings import SHIPPED_MODELS

_TASKS = ("rows", "headers", "cells")
_FIELD_FIGURES = ("fields.role", "fields.natural_key", "fields.dimension_type", "charts.fields_in_top3")


class _RetrievalScores(Reader):
    """A candidate's confidence is the summed retrieval weight of the tables that propose it."""

    def forward(
        self, features: torch.Tensor, vectors: torch.Tensor, context: torch.Tensor, present: torch.Tensor,
        mentions: torch.Tensor, owners: torch.Tensor, task: torch.Tensor,
    ) -> torch.Tensor:  # fmt: skip
        return features[..., CANDIDATE_FEATURES.index("retrieval_weight")].square().clamp(max=1)


def _shipped(name: str) -> Network:
    return checkpoints.load(SHIPPED_MODELS / name)


def _silent_query_encoder() -> Network:
    network = _shipped("query")
    for weight in network.parameters():
        weight.data.zero_()
    return network


def _random_kdf() -> Network:
    torch.manual_seed(0)
    network = type(_shipped("kdf"))(_shipped("kdf").config)
    torch.nn.init.normal_(network.backbone.bag.weight[1:])
    return network


# The model that is replaced, and what takes its place. Before the end-to-end step, the two encoders are one.
_VARIANTS: dict[str, tuple[str, Callable[[], Network]]] = {
    "No dense retrieval": ("query", _silent_query_encoder),
    "No word index": ("fusion", lambda: DenseScore(_shipped("fusion").config)),
    "No end-to-end step": ("query", lambda: _shipped("retriever")),
    "Retrieval scores in place of the reader": ("reader", lambda: _RetrievalScores(_shipped("reader").config)),
}


def _swapped(folder: Path, name: str, make: Callable[[], Network]) -> Path:
    shutil.copytree(SHIPPED_MODELS, folder)
    convert.export(make(), folder / name)
    return folder


def _show(name: str, shared: Path, home: Path, weights: Path) -> None:
    measured = Suites(shared, home, weights).measure()
    kinds = ("mrr", "ndcg10", "answer_bearing")
    columns = [" / ".join(f"{measured.mean(f'{task}.{kind}'):.3f}" for task in _TASKS) for kind in kinds]
    print(f"| {name} | {' | '.join(columns)} | {measured.mean('lookup.filled_right'):.3f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--other", type=Path, help="score only this folder of weights, such as a paper preset's")
    parser.add_argument("--keep", type=Path, help="keep the lakes here, to be used again")
    options = parser.parse_args()
    print("| | MRR | NDCG@10 | Answer-bearing MRR | `lookup.filled_right` |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        homes = options.keep or Path(scratch)
        _show(str(options.other or "Shipped"), options.shared, homes / "suites", options.other or SHIPPED_MODELS)
        if options.other:
            return
        for name, variant in _VARIANTS.items():
            _show(name, options.shared, homes / "suites", _swapped(Path(scratch, name), *variant))
        os.environ["SHEETLAKE_MODELS"] = str(_swapped(Path(scratch, "random"), "kdf", _random_kdf))
        scores = score(options.shared, "fields", homes)["scores"]
        print("Random KDF:", ", ".join(f"{figure} {scores[figure]['value']:.3f}" for figure in _FIELD_FIGURES))


if __name__ == "__main__":
    main()
