import json
import lzma
import shutil
import subprocess
import sys
from dataclasses import replace
from random import Random

import msgspec
import pytest
import torch
from click.testing import CliRunner
from sheetlake.export import checkpoints, convert, training
from sheetlake.export.corpus import public_corpus
from sheetlake.export.cuts import cuts
from sheetlake.export.generated.business import business_table
from sheetlake.export.kdf.invented import invented
from sheetlake.export.plan import PRESETS, Stage
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

from helpers import ROOT, fills, table, write_csv
from sheetlake import Engine, Settings, SheetlakeError
from sheetlake.cli.main import main
from sheetlake.settings import SHIPPED_MODELS

torch.set_num_threads(1)  # On tensors this small, threads only wait for each other.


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
        write_lines(
            folder / "fields" / f"{name}-train.jsonl.xz",
            [msgspec.structs.replace(invented(rng), origin="excel") for _ in range(30)],
        )
    (folder / "fields" / "dimension_types.txt").write_text("people.person\nlocation.country")
    return folder


def train(model, data, out):
    training.main([model, "--data", str(data), "--out", str(out), "--preset", "tiny"])


@pytest.fixture(scope="module")
def trained(data, tmp_path_factory):
    out = tmp_path_factory.mktemp("trained")
    for model in ("retriever", "reader", "end-to-end", "kdf"):
        train(model, data, out)
    return out


def same_weights(one, other, tolerance=0.0):
    ours, theirs = checkpoints.load(one).state_dict(), checkpoints.load(other).state_dict()
    return all(torch.allclose(ours[name], theirs[name], rtol=0, atol=tolerance) for name in ours)


@pytest.mark.parametrize("name", checkpoints.NETWORKS)
def test_training_lowers_the_loss(trained, name):
    losses = json.loads((trained / "models" / name / "config.json").read_text())["losses"]
    assert losses[-1] < losses[0]


def test_the_same_seed_gives_the_same_weights(data, trained, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "export", lambda network, folder: "")
    train("kdf", data, tmp_path)
    assert same_weights(trained / "checkpoints" / "kdf", tmp_path / "checkpoints" / "kdf")


def test_no_query_is_cut_from_a_table_that_a_suite_asks_about(data):
    corpus = public_corpus(data, 0, 5, 1, PRESETS["tiny"].limits)
    used = {cut.source.id for cut in cuts(corpus.pages, corpus.lookup_sources, Random(0), 3000)}
    numbers = {int(name.removeprefix("open/")) for name in used if name.startswith("open/")}
    assert min(numbers) in range(20, 25)


def test_exported_checkpoints_serve_a_lake_that_other_weights_built(trained, bare_engine, folder, tmp_path):
    bare_engine.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|1902"))
    # Training has exported each of them, so the command is tried on the quickest.
    shutil.copytree(trained / "models", tmp_path / "onnx", ignore=shutil.ignore_patterns("fusion"))
    shutil.copytree(trained / "checkpoints" / "fusion", tmp_path / "checkpoints" / "fusion")
    convert.main([str(tmp_path / "checkpoints"), "--out", str(tmp_path / "onnx")])
    engine, sheet = Engine(Settings(starter=False, models=tmp_path / "onnx")), table("Town|Founded; Alder|?")
    ours, shipped = (own.cells(sheet).cells[0].suggestions for own in (engine, bare_engine))
    assert [own.value for own in ours] == [1850]
    assert ours[0].confidence != shipped[0].confidence
    assert len(engine.fields(sheet).fields) == 2
    engine.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1851; Birch|1902"))
    assert [own.cells(sheet).cells[0].suggestions[0].value for own in (bare_engine, engine)] == [1851, 1851]


def test_the_end_to_end_step_moves_only_the_query_encoder(trained):
    assert not same_weights(trained / "checkpoints" / "retriever", trained / "checkpoints" / "query")
    files = {
        name: (trained / "checkpoints" / name / "weights.pt").stat().st_mtime
        for name in ("retriever", "reader", "query")
    }
    assert files["retriever"] < files["reader"] < files["query"]


def test_the_paper_preset_trains_exports_and_serves_a_bert_given_by_name(data, folder, tmp_path, monkeypatch):
    bert = tmp_path / "bert"
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    BertModel(BertConfig(**sizes)).save_pretrained(bert)
    special = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "cls", "sep", "unk", "mask")}
    PreTrainedTokenizerFast(tokenizer_file=str(SHIPPED_MODELS / "tokenizer.json"), **special).save_pretrained(bert)
    stages = dict.fromkeys(["retriever", "reader", "end_to_end", "kdf"], Stage(60, 2, 8, 1e-2))
    small = {"generated_tables": 20, "limits": PRESETS["tiny"].limits, "teacher": str(bert)}
    monkeypatch.setitem(PRESETS, "paper", replace(PRESETS["paper"], **small, **stages))
    for model in ("retriever", "reader", "end-to-end", "kdf"):
        backbones = ["--backbone", str(bert), "--reader-backbone", str(bert)]
        training.main([model, "--data", str(data), "--out", str(tmp_path / "out"), "--preset", "paper", *backbones])
    losses = checkpoints.load(tmp_path / "out" / "checkpoints" / "reader").config["losses"]
    assert losses[-1] < losses[0]
    engine = Engine(Settings(starter=False, models=tmp_path / "out" / "models"))
    engine.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|1902"))
    offered = engine.cells(table("Town|Founded; Alder|?")).cells[0].suggestions
    assert {own.text: own.evidence[0].cell for own in offered}["1850"] == "B2"
    assert 0 < sum(own.confidence for own in offered) <= 1
    assert [own.values for own in engine.headers(table("Town; Birch")).suggestions] == [[1902]]
    assert checkpoints.load(tmp_path / "out" / "checkpoints" / "kdf").config["backbone"] == str(bert)
    assert engine.embeddings(table("Town; Birch")) != Engine(Settings(starter=False)).embeddings(table("Town; Birch"))


def test_one_command_tunes_the_models_on_the_users_lake(bare_engine, folder):
    rng = Random(3)
    for number in range(60):
        own = business_table(rng)
        write_csv(folder / f"{number}.csv", ";".join("|".join(row) for row in [own.headers, *own.rows]))
    bare_engine.add(folder)
    result = CliRunner().invoke(main, ["tune", "--queries", "1200"])
    assert "in use" in result.output, result.output
    tuned = Engine(Settings(starter=False))
    assert tuned.status().models == str(Settings().tuned_models)
    assert not same_weights(SHIPPED_MODELS / "reader", Settings().tuned_models / "reader", 1e-5)
    assert same_weights(SHIPPED_MODELS / "retriever", Settings().tuned_models / "retriever")
    tuned.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|1902; Cedar|1777"))
    assert fills(tuned, "Town|Founded; Alder|1850; Birch|?; Nowhere|?") == [1902, None]


def test_tuning_a_lake_that_is_too_small_says_so(bare_engine, folder):
    for number in range(20):
        write_csv(folder / f"{number}.csv", f"Town|Founded; Alder|{number}; Birch|1902; Cedar|1777")
    bare_engine.add(folder)
    result = CliRunner().invoke(main, ["tune"])
    assert (result.exit_code, "too few" in result.output) == (1, True)


def test_weights_for_other_features_are_refused(tmp_path):
    shutil.copytree(SHIPPED_MODELS, tmp_path / "other")
    config = tmp_path / "other" / "fusion" / "config.json"
    config.write_text(config.read_text().replace("cosine", "sine"))
    with pytest.raises(SheetlakeError, match="other signals"):
        Engine(Settings(starter=False, models=tmp_path / "other")).warm_up()


def test_an_export_that_disagrees_with_pytorch_fails(trained, tmp_path, monkeypatch):
    write_graph = convert._write_graph
    monkeypatch.setattr(
        convert,
        "_write_graph",
        lambda network, *to, **how: write_graph(type(network)(network.config).eval(), *to, **how),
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
