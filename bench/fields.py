"""AnaMeta's comparison on the dev files: its rules, GBDT, a random forest, KDF, and KDF with parts left out.

Each KDF with a part left out is trained anew, unless --keep already holds it.
"""

import argparse
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from field_rivals import rules, trees
from field_scores import Ask, cases_of, engine_ask, show
from sheetlake.export.corpus import records
from sheetlake.export.kdf.train import train_kdf
from sheetlake.export.plan import PRESETS, Run
from sheetlake.export.training import show_progress, take_step
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier

from sheetlake.settings import SHIPPED_MODELS

_WITHOUT = {
    "No knowledge": {"knowledge": False},
    "No distribution": {"distribution": False},
    "Neither": {"knowledge": False, "distribution": False},
}


def with_kdf(kdf: Path, folder: Path) -> Path:
    """The shipped models, with another KDF."""
    shutil.copytree(SHIPPED_MODELS, folder, ignore=shutil.ignore_patterns("kdf"))
    shutil.copytree(kdf, folder / "kdf")
    return folder


def _trained(data: Path, keep: Path, name: str) -> Path:
    """All share one folder, and so the examples in it."""
    if not (keep / name).is_dir():
        fast = PRESETS["fast"]
        run = Run(data, keep / "training", replace(fast, kdf_shape=fast.kdf_shape._replace(**_WITHOUT[name])), 0)
        take_step(run, train_kdf)
        with_kdf(run.models / "kdf", keep / name)
    return keep / name


def _rivals(data: Path) -> dict[str, Ask]:
    train = [record for path in sorted(data.glob("fields/*-train.jsonl.xz")) for record in records(path)]
    return {
        "Rules": rules,
        "GBDT": trees(
            lambda: HistGradientBoostingClassifier(learning_rate=0.05, l2_regularization=5, random_state=0), train
        ),
        "Forest": trees(lambda: RandomForestClassifier(100, min_samples_leaf=3, random_state=0), train),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--other", type=Path, help="score only this kdf folder, such as a paper preset's")
    parser.add_argument("--keep", type=Path, help="keep the trained models here, to be used again")
    options = parser.parse_args()
    show_progress()
    data = options.shared / "data"
    dev = [record for path in sorted(data.glob("fields/*-dev.jsonl.xz")) for record in records(path)]
    with tempfile.TemporaryDirectory() as name:
        scratch, keep = Path(name), options.keep or Path(name)
        if options.other:
            systems = {"KDF": engine_ask(scratch / "home", with_kdf(options.other, scratch / "other"))}
        else:
            systems = _rivals(data) | {"KDF": engine_ask(scratch / "home", SHIPPED_MODELS)}
            systems["With the graph"] = engine_ask(scratch / "graph", SHIPPED_MODELS, data / "kg")
            systems |= {own: engine_ask(scratch / "home", _trained(data, keep, own)) for own in _WITHOUT}
        scored = {system: cases_of(options.shared, ask, dev) for system, ask in systems.items()}
    for rival in scored.keys() & {"Rules", "GBDT", "Forest"}:
        scored[rival]["charts.fields_in_top3"] = []  # Charts are not one of the paper's tasks.
    show(scored, "KDF")


if __name__ == "__main__":
    main()
