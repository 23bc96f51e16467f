import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from helpers import ROOT, write_csv
from sheetlake.cli.main import main

pytestmark = pytest.mark.usefixtures("engine")


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def test_the_example_shows_cells_rows_columns_and_tags(monkeypatch):
    monkeypatch.chdir(ROOT / "example")
    assert "Read 1 table from 1 file." in run("lake", "add", "lake")
    shown = run("suggest", "order.csv")
    for line in [
        r"C4 +pocket stove +Unit price +32\.90 +\d+% +lake.catalogue\.xlsx, Range!C8",
        r"F5 +Summit Flask +Country code +KE +\d+% +starter lake",
        r"B7 +Folding kayak +Supplier +no evidence",
        r"Dome tent +Kestrel Textiles +149",
        r"Weight kg +5 of 6 +0.6, 1.1, 0.4, ... +\d+% +lake.catalogue\.xlsx, Range!D3",
        r"Unit price +measure +Money +AVERAGE",
    ]:
        assert re.search(line, shown), shown


def test_json_output_follows_the_contract(folder):
    path = write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|?")
    run("lake", "add", path)
    entry = {"source": str(path), "sheet": "towns", "range": "A1:B3", "headers": ["Town", "Founded"], "rows": 2}
    assert entry in json.loads(run("lake", "list", "--json"))
    advice = json.loads(run("suggest", path, "--json"))
    assert advice.keys() == {"headers", "rows", "cells", "fields", "charts"}
    assert [(cell["row"], cell["fill"]) for cell in advice["cells"]["cells"]] == [(1, None)]
    assert "1 file unchanged" in run("lake", "sync")
    assert "Removed 1 file" in run("lake", "remove", path)


def test_fill_writes_the_copy_and_counts_by_source(folder):
    path = write_csv(folder / "a.csv", "Country|ISO code; France|FR; Japan|JP; Kenya|?")
    assert "1 cell from starter lake" in run("fill", path, "-o", folder / "b.csv")
    assert (folder / "b.csv").read_text().endswith("Kenya,KE\n")


def test_cell_text_is_not_markup_or_terminal_codes(folder):
    shown = run("suggest", write_csv(folder / "a.csv", "[/bold]Name|\x1b[2JQty; Bolt|?"))
    assert "[/bold]Name" in shown
    assert "\x1b" not in shown


def test_failures_are_plain_messages(folder, monkeypatch):
    (folder / "empty.csv").touch()
    (folder / "bad.xlsx").write_text("not a workbook")
    assert "holds no table" in run("suggest", folder / "empty.csv", status=1)
    assert "damaged" in run("lake", "add", folder / "bad.xlsx", status=1)
    assert "must end in .csv" in run("fill", write_csv(folder / "a.csv", "A|B; x|?"), "-o", folder / "b.xlsx", status=1)
    monkeypatch.setenv("SHEETLAKE_MODELS", str(folder))
    assert "SHEETLAKE_MODELS" in run("status", status=1)


def test_status_names_the_provider_and_never_hides_a_missing_gpu(monkeypatch):
    assert re.search(r"Provider: +CPUExecutionProvider", run("status"))
    monkeypatch.setenv("SHEETLAKE_DEVICE", "cuda")
    assert "onnxruntime-gpu" in run("status", status=1)


def test_serving_never_imports_torch():
    code = "import sys, sheetlake.cli.main, sheetlake.server.worker; sheetlake.Engine().warm_up(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert ("onnxruntime" in loaded, "torch" in loaded) == (True, False)


def modules_of(*arguments):
    """Those that a command has imported when its own process ends."""
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import sheetlake.cli.main as c; c.main()"
    return set(subprocess.check_output([sys.executable, "-c", code, *map(str, arguments)], text=True).split())


def test_the_help_names_real_commands_and_imports_none():
    assert not modules_of("--help") & {"numpy", "rich", "sheetlake.engine"}
    for name in main.commands:
        assert run(name, "--help").startswith(f"Usage: main {name} ")
    assert "--add-column" in run("fill", "--help")


def test_filling_a_text_file_imports_no_workbook_library_and_closes_the_lake(folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SHEETLAKE_HOME", str(home := tmp_path / "other home"))
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")
    loaded = modules_of("fill", write_csv(folder / "a.csv", "Part|Price; Bolt|1.5; Nut|?"), "-o", folder / "b.csv")
    assert not loaded & {"lxml", "openpyxl", "pyarrow", "babel", "python_calamine", "gspread"}
    assert [path.name for path in home.glob("lake.sqlite*")] == ["lake.sqlite"]
