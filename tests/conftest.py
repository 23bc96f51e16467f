import os
import shutil

import pytest
from hypothesis import settings as hypothesis_settings
from playwright.sync_api import sync_playwright

from helpers import ROOT, running_server
from hosts.excel_driver import Excel
from sheetlake import Engine, Settings
from towns import write_lake

hypothesis_settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
hypothesis_settings.load_profile("quick")

for name in [name for name in os.environ if name.startswith("SHEETLAKE_")]:
    del os.environ[name]


def pytest_collection_modifyitems(items):
    """The slowest files first, so that a parallel run does not end with one process on them."""
    items.sort(key=lambda item: "training" not in item.path.name)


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


@pytest.fixture
def towns_engine(bare_engine, folder):
    bare_engine.add(write_lake(folder))
    return bare_engine


@pytest.fixture(scope="session")
def towns_folder(tmp_path_factory):
    return write_lake(tmp_path_factory.mktemp("lake") / "towns")


@pytest.fixture(scope="session")
def towns_server(tmp_path_factory, towns_folder):
    """Shared by all tests, so none may change its lake."""
    home = tmp_path_factory.mktemp("towns")
    Engine(Settings(home)).add(towns_folder)
    with running_server(home, "--http") as running:
        yield running


def needs(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


@pytest.fixture(scope="session")
def node():
    """The path of Node.js, with the packages of package.json installed."""
    return needs((ROOT / "node_modules").is_dir() and shutil.which("node"), "Node.js and `npm ci`")


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=needs(path, "Chromium on the PATH"))


@pytest.fixture
def page(browser):
    """It fails its test if a script throws."""
    errors = []
    with browser.new_context() as context:
        context.set_default_timeout(20_000)
        context.on("weberror", lambda event: errors.append(event.error.stack))
        yield context.new_page()
    assert not errors


@pytest.fixture
def closed(page, towns_server, node):
    """Excel, before the Office.js add-in's page is opened."""
    return Excel(page, towns_server)


@pytest.fixture
def excel(closed):
    return closed.open()
