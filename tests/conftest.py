import os
import shutil

import pytest
from hypothesis import settings as hypothesis_settings

from helpers import running_server
from sheetlake import Engine, Settings

hypothesis_settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("quick")

for name in [name for name in os.environ if name.startswith("SHEETLAKE_")]:
    del os.environ[name]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SHEETLAKE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def starter_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("starter")
    Engine(Settings(home)).warm_up()
    return home


@pytest.fixture
def engine(home, starter_home):
    """An engine as a new user has it: the starter lake and nothing else."""
    shutil.copytree(starter_home, home)
    return Engine()


@pytest.fixture
def bare_engine(home):
    return Engine(Settings(home, starter=False))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "files").mkdir()
    return tmp_path / "files"


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("served"), "--http") as running:
        yield running
