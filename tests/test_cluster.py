"""Adding files on a real Ray cluster. Each run takes seconds to start, so the first one meets every fault."""

import json
import os
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
import xlsxwriter
from click.testing import CliRunner
from local_ray import local_cluster

from helpers import table, write_csv
from lakes import ASK, TOWNS, command, towns
from sheetlake import Engine, Settings
from sheetlake.cli.main import main
from sheetlake.errors import LakeError
from sheetlake.lake import cluster
from sheetlake.settings import SHIPPED_MODELS

# The cluster's processes see the files as another machine would: with other inode numbers, or not at all.
SITE = """
import os, pathlib, types
from sheetlake.lake import spare

def lstat(path):
    own = os.lstat(path.with_name("missing") if path.name == "unmounted.csv" else path)
    fields = {name: getattr(own, name) for name in dir(own) if name.startswith("st_")}
    return types.SimpleNamespace(**fields | {"st_ino": own.st_ino + 1})

pathlib.Path.lstat, spare._PARSER = lstat, "troubled_parser"
"""
PARSER = """
import os, time
from sheetlake.files import read
from sheetlake.lake import parsing

def read_tables(path, *more):
    marks = path.parent.parent
    if path.name == "crashes.csv":
        os.kill(os.getpid(), 9)
    if path.name == "kills.csv":
        os.kill(os.getppid(), 9)
    if path.name == "saved.csv" and "1851" not in (text := path.read_text()):
        before = path.stat()
        path.write_text(text.replace("1850", "1851"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    for number, table in enumerate(read.read_tables(path, *more)):
        if number == 58 and not (marks / "killed").exists():
            while not (marks / "partly here").exists():
                time.sleep(0.05)
            (marks / "killed").touch()
            os.kill(os.getppid(), 9)
        yield table

def main():
    parsing.read_tables = read_tables
    parsing.main()
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site = tmp_path_factory.mktemp("site")
    (site / "sitecustomize.py").write_text(SITE)
    (site / "troubled_parser.py").write_text(PARSER)
    with local_cluster(2, PYTHONPATH=str(site)) as running:
        yield running


def stored(home):
    query = """SELECT source, stamp, sheet, area, body, keys, vectors, terms
        FROM files JOIN tables USING (source) JOIN derived USING (id) ORDER BY source, id"""
    with closing(sqlite3.connect(home / "lake.sqlite")) as db:
        return [(*row[:-1], sorted(memoryview(row[-1]).cast("Q"))) for row in db.execute(query)]


def change_weights(models):
    with (models / "retriever" / "model.onnx").open("r+b") as graph:
        graph.seek(500_000)
        graph.write(bytes(500_000))


def write_files(folder):
    """So few tables that the search for the nearest is exact."""
    for number in range(20):
        write_csv(folder / f"team {number % 3}" / f"{number}.csv", f"Part|Price; P{number}a|{number}; P{number}b|7.5")
    write_csv(folder / "saved.csv", TOWNS)
    write_csv(folder / "orders.csv", "Order|Due; Wombat|01/02/2024; Numbat|03/04/2024")
    (folder / "broken.xlsx").write_text("No workbook.")
    with xlsxwriter.Workbook(folder / "book.xlsx") as book:
        for sheet in (book.add_worksheet(), book.add_worksheet()):
            for number, row in enumerate([["Item", "Qty"], ["Bolt", 4], ["Nut", 5]]):
                sheet.write_row(number, 0, row)
    lines = [{"headers": ["Key", "Note"], "rows": [[f"k{n}", "x" * 300_000]]} for n in range(60)]
    (folder / "corpus.jsonl").write_text("\n".join(map(json.dumps, lines)))


def test_a_cluster_builds_the_same_lake_whatever_goes_wrong(address, folder, home, tmp_path):
    """The weights are none that a worker has, and one worker dies when half of its corpus has arrived."""
    change_weights(models := shutil.copytree(SHIPPED_MODELS, tmp_path / "models"))
    write_files(folder)
    lost = [str(write_csv(folder / name, towns(1))) for name in ("crashes.csv", "kills.csv", "unmounted.csv")]
    shares = []

    def progress(name, done, total):
        if not shares:
            write_csv(folder / "team 0" / "0.csv", "Part|Price; Saved after the scan|1; P0b|7.5")
        shares.append(done / total)
        if name == "corpus.jsonl" and done > total / 5:
            (tmp_path / "partly here").touch()

    engine = Engine(Settings(home, False, models, ray_address=address))
    report = engine.add(folder, progress=progress)
    assert (tmp_path / "killed").exists()
    assert (min(shares), max(shares)) == (0, 1)
    assert engine.status().skipped == report.skipped
    reasons = [report.skipped.pop(source) for source in lost]
    assert ("parser crashed" in reasons[0], "died" in reasons[1], "does not see it" in reasons[2]) == (True,) * 3

    for source in lost:
        Path(source).unlink()
    local = Engine(Settings(tmp_path / "local", False, models))
    assert local.add(folder) == report
    assert (report.read, report.tables, len(report.skipped), len(report.notices)) == (24, 84, 1, 1)
    assert stored(home) == stored(tmp_path / "local")
    for ask, answer in [(ASK, 1851), ("Part|Price; P13a|?", 13), ("Item|Qty; Nut|?", 5)]:
        assert (reply := engine.cells(table(ask))) == local.cells(table(ask))
        assert reply.cells[0].suggestions[0].value == answer
    logs = [own for own in Path(os.environ["RAY_TMPDIR"]).glob("ray/session_latest/logs/**/*") if own.is_file()]
    assert logs
    assert [own.name for own in logs if b"Wombat" in own.read_bytes()] == []


def test_other_code_on_a_worker_is_refused(address, folder, monkeypatch, capfd):
    """Nothing of Ray's reaches the terminal."""
    monkeypatch.setattr(cluster, "code_digest", lambda: "of another version")
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")
    file = write_csv(folder / "towns.csv", TOWNS)
    (line,) = CliRunner().invoke(main, ["lake", "add", "--ray", address, str(file)]).output.splitlines()
    assert "Install the same one on every node" in line
    assert (Engine().tables(), capfd.readouterr()) == ([], ("", ""))


def test_weights_that_were_replaced_meanwhile_are_refused(address, folder, home, tmp_path):
    """It finds the cluster by itself."""
    models = shutil.copytree(SHIPPED_MODELS, tmp_path / "models")
    engine = Engine(Settings(home, False, models, ray_address="auto"))
    change_weights(models)
    with pytest.raises(LakeError, match="weights have been replaced"):
        engine.add(write_csv(folder / "towns.csv", TOWNS))
    assert engine.tables() == []


def test_a_port_with_no_cluster_is_explained(folder, home, monkeypatch):
    write_csv(folder / "towns.csv", TOWNS)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        silent = f"127.0.0.1:{port.getsockname()[1]}"
        said = command("lake", "sync", "--ray", silent).communicate()[0]
        assert said.startswith(f"Error: No Ray cluster answers at {silent} (Connection refused).")
        engine = Engine(Settings(home, False, ray_address=silent))
        with pytest.raises(LakeError, match="No Ray cluster answers"):
            engine.add(folder)
        assert engine.inventory().folders == []
        port.listen()
        monkeypatch.setattr(cluster, "_JOIN_SECONDS", 0.1)
        monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        with pytest.raises(LakeError, match=r"cannot be joined \(it did not answer\)"):
            engine.add(folder)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("127.0.0.1:1", 'pip install ".[ray]"'),
        *((own, "HOST:PORT") for own in ("local", "ray://127.0.0.1:1", "127.0.0.1:65536", "a..b:1")),
    ],
)
def test_what_is_missing_is_named(folder, monkeypatch, address, said):
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")
    result = CliRunner().invoke(main, ["lake", "add", "--ray", address, str(folder)], catch_exceptions=False)
    assert (result.exit_code, said in result.output) == (1, True)
