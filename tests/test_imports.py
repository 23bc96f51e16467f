"""A call loads only what it needs."""

import subprocess
import sys


def loaded(code):
    return subprocess.check_output(
        [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"], text=True
    ).split()


def test_importing_the_package_loads_no_engine():
    assert {"sheetlake.engine", "numpy"}.isdisjoint(loaded("import sheetlake"))


def test_a_sync_loads_nothing_that_answers_questions(monkeypatch):
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")
    modules = loaded("import sheetlake; sheetlake.Engine().sync()")
    assert "sheetlake.lake.sync" in modules
    assert not [name for name in modules if name.startswith(("sheetlake.augment", "sheetlake.fields"))]
