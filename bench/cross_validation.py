"""Cross-validate KDF on the train files, in folds that split no group. Settings are chosen with this, not on dev.

With --keep, each fold's network is trained once, and other penalties then only fit the usage heads again.
"""

import argparse
import tempfile
from pathlib import Path

import torch
from field_scores import FIGURES, Cases, cases_of, engine_ask, show
from fields import with_kdf
from sheetlake.export import checkpoints, convert
from sheetlake.export.corpus import records
from sheetlake.export.kdf.lessons import lessons
from sheetlake.export.kdf.train import fit_network, untrained
from sheetlake.export.kdf.usage_fit import Penalties, fit_usage
from sheetlake.export.plan import PRESETS, Run
from sheetlake.export.training import show_progress

from sheetlake.table.keys import hash_text

_FOLDS = 4
# Like the dev files, the held-out tables have headers and no rule-made labels.
_NOT_SCORED = ("weak", "semtab", "sotab", "limaye")


def _fold_of(group: str) -> int:
    return hash_text(group) % _FOLDS


def _score_fold(shared: Path, keep: Path, fold: int, penalties: Penalties, scratch: Path) -> Cases:
    run, saved = Run(shared / "data", keep / "training", PRESETS["fast"], 0), keep / f"fold {fold}" / "kdf"
    held_out = [
        record
        for path in sorted(run.data.glob("fields/*-train.jsonl.xz"))
        for record in records(path)
        if record["origin"] not in _NOT_SCORED and _fold_of(record["group"]) == fold
    ]
    torch.manual_seed(0)
    network, pieces = untrained(run)
    groups = {record["group"] for record in held_out}
    taught = [own for own in lessons(run, pieces, network.config["labels"]) if own.group not in groups]
    if not saved.is_dir():
        fit_network(run, network, taught)
        checkpoints.save(network, saved)
    network = checkpoints.load(saved)
    fit_usage(network, taught, penalties)
    convert.export(network, scratch / "kdf")
    return cases_of(shared, engine_ask(scratch / "home", with_kdf(scratch / "kdf", scratch / "models")), held_out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--keep", type=Path, help="keep the examples and the trained networks here")
    parser.add_argument("--folds", type=int, nargs="+", choices=range(_FOLDS), default=range(_FOLDS))
    for name, default in Penalties()._asdict().items():
        parser.add_argument(f"--{name}", type=float, default=default, help="a penalty, by default %(default)s")
    options = parser.parse_args()
    show_progress()
    penalties, folds = Penalties(*(getattr(options, name) for name in Penalties._fields)), {}
    with tempfile.TemporaryDirectory() as name:
        for fold in options.folds:
            keep, scratch = options.keep or Path(name), Path(name, str(fold))
            folds[f"Fold {fold}"] = _score_fold(options.shared, keep, fold, penalties, scratch)
    pooled = {figure: [table for cases in folds.values() for table in cases[figure]] for figure in FIGURES}
    show(folds | {"all": pooled}, "all")


if __name__ == "__main__":
    main()
