import json
import lzma
import subprocess
import sys
from random import Random

import msgspec
import pytest
import torch
from sheetlake.export import checkpoints, convert, training
from sheetlake.export.corpus import Corpus
from sheetlake.export.cuts import cuts
from sheetlake.export.generated.business import business_table
from sheetlake.export.generated.columns import MEASURES
from sheetlake.export.kdf.labels import generated

from helpers import ROOT, table, write_csv
from sheetlake import Engine, Settings
from sheetlake.settings import SHIPPED_MODELS


def write_lines(path, records):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(lzma.compress(msgspec.json.Encoder().encode_lines(records)))


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("data"), Random(1)
    for name in ("wiki", "open"):
        tables = [business_table(rng) for _ in range(30)]
        # Two pages hold each table, so that a hidden page's answers can be found on the other.
        lines = [
            {
                "id": f"{name}/{n}",
                "group": f"{name} {n}",
                "caption": t.caption,
                "headers": t.headers,
                "rows": t.rows[n % 2 :],
            }
            for n, t in enumerate(own for own in tables for _ in range(2))
        ]
        write_lines(folder / "lake" / f"{name}.jsonl.xz", lines)
    write_lines(folder / "suites" / "dev.jsonl.xz", [{"id": f"open/{n}"} for n in range(20)])
    for name in ("usage", "types"):
        write_lines(folder / "fields" / f"{name}-train.jsonl.xz", [generated(rng) for _ in range(30)])
    (folder / "fields" / "measure_types.txt").write_text("\n".join(sorted({kind.measure_type for kind in MEASURES})))
    (folder / "fields" / "dimension_types.txt").write_text("people.person\nlocation.country")
    return folder


def train(model, data, out):
    training.main([model, "--data", str(data), "--out", str(out), "--preset", "tiny"])


@pytest.fixture(scope="module")
def trained(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("trained")
    for model in ("retriever", "reader", "kdf"):
        train(model, data, out)
    return out


def same_weights(one, other, tolerance=0.0):
    ours, theirs = checkpoints.load(one).state_dict(), checkpoints.load(other).state_dict()
    return all(torch.allclose(ours[name], theirs[name], rtol=0, atol=tolerance) for name in ours)


@pytest.mark.parametrize("name", checkpoints.NETWORKS)
def test_training_lowers_the_loss(trained, name):
    losses = json.loads((trained / "models" / name / "config.json").read_text())["losses"]
    assert losses[-1] < losses[0]


def test_the_same_seed_gives_the_same_weights(data, trained, tmp_path):
    train("kdf", data, tmp_path)
    assert same_weights(trained / "checkpoints" / "kdf", tmp_path / "checkpoints" / "kdf")


def test_no_query_is_cut_from_a_table_that_a_suite_asks_about(data):
    corpus = Corpus(data, 0, 5)
    used = {cut.source.id for model in ("retriever", "reader") for cut in cuts(corpus, model, Random(0), 1500)}
    numbers = {int(name.removeprefix("open/")) for name in used if name.startswith("open/")}
    assert min(numbers) in range(20, 25)


def test_exported_checkpoints_serve_a_lake_that_other_weights_built(trained, bare_engine, folder, tmp_path):
    bare_engine.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|1902"))
    convert.main([str(trained / "checkpoints"), "--out", str(tmp_path / "onnx")])
    engine, sheet = Engine(Settings(starter=False, models=tmp_path / "onnx")), table("Town|Founded; Alder|?")
    ours, shipped = (own.cells(sheet).cells[0].suggestions for own in (engine, bare_engine))
    assert [own.value for own in ours] == [1850]
    assert ours[0].confidence != shipped[0].confidence
    assert len(engine.fields(sheet).fields) == 2


def test_an_export_that_disagrees_with_pytorch_fails(trained, tmp_path, monkeypatch):
    write_graph = convert._write_graph
    monkeypatch.setattr(
        convert, "_write_graph", lambda network, path: write_graph(type(network)(network.config).eval(), path)
    )
    with pytest.raises(SystemExit) as stop:
        convert.main([str(trained / "checkpoints"), "--out", str(tmp_path / "onnx")])
    assert stop.value.code == 1
    assert not (tmp_path / "onnx").exists()


def test_run_bare_it_exports_the_shipped_models_again(tmp_path):
    subprocess.run([sys.executable, ROOT / "export" / "to_onnx.py"], cwd=tmp_path, check=True)
    for name in checkpoints.NETWORKS:
        assert same_weights(SHIPPED_MODELS / name, tmp_path / "build" / "onnx" / name, 1e-6)
    assert sum(file.stat().st_size for file in SHIPPED_MODELS.rglob("*")) < 40e6
