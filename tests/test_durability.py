"""What the home holds after a removal, a full disk, damage or an upgrade."""

import json
import resource
import shutil
import sqlite3
import struct
from contextlib import closing

import numpy as np
import pytest

from helpers import table, write_csv
from lakes import ASK, TOWNS, command, founded, holders, sources, towns
from sheetlake import Correction, Engine, Settings
from sheetlake.errors import LakeError
from sheetlake.lake import upkeep
from sheetlake.lake.postings import Postings
from sheetlake.lake.undo import undo_file
from sheetlake.ranges.snapshot import Edit
from sheetlake.table.keys import cell_key

SECRET = "Quokka|Due; Wombat|01/02/2024; Numbat|03/04/2024"
MARKERS = b"uokka", b"ombat", b"bilby", struct.pack("<Q", cell_key("Wombat")), str(cell_key("Wombat")).encode()
MARKERS += (Postings.build(np.array([cell_key("Wombat")], np.uint64), np.array([1])).entries.tobytes()[1:],)
FORMAT_1 = """
CREATE TABLE meta (name TEXT PRIMARY KEY, value NOT NULL);
CREATE TABLE roots (path TEXT PRIMARY KEY, included INTEGER NOT NULL);
CREATE TABLE files (source TEXT PRIMARY KEY, stamp TEXT NOT NULL, problem TEXT);
CREATE TABLE tables (id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL REFERENCES files ON DELETE CASCADE,
    sheet TEXT NOT NULL, area TEXT NOT NULL, headers BLOB NOT NULL, row_count INTEGER NOT NULL, body BLOB NOT NULL);
CREATE INDEX tables_by_source ON tables (source, sheet, area);
CREATE TABLE derived (id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    keys BLOB NOT NULL, vectors BLOB NOT NULL, terms BLOB NOT NULL);
INSERT INTO meta VALUES ('generation', 7), ('identity', 'abc'), ('recipe', '1.0');
"""
LATER_TABLES = [
    "CREATE TABLE fills (source TEXT, sheet TEXT, cells BLOB NOT NULL, PRIMARY KEY (source, sheet));",
    "CREATE TABLE corrections (headers BLOB PRIMARY KEY, tags BLOB NOT NULL);",
]


def write_corpus(path, count):
    lines = [{"headers": ["A", "B"], "rows": [[f"x{n}-{m}", m] for m in range(9)]} for n in range(count)]
    path.write_text("\n".join(map(json.dumps, lines)))


def limited(size, *arguments):
    process = command(*arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
    return process.communicate()[0], process.returncode


@pytest.mark.parametrize("way", ["remove", "delete", "change", "break"])
def test_what_left_the_lake_leaves_no_trace_in_the_home(bare_engine, folder, home, way, monkeypatch):
    """The engine has the store open all along. The corpus makes the loss too small for the index to go stale."""
    write_corpus(folder / "corpus.jsonl", 60)
    file = write_csv(folder / ("bilby.csv" if way in ("remove", "delete") else "a.csv"), SECRET)
    bare_engine.add(folder)
    bare_engine.correct(table(TOWNS), Correction(1, role="dimension"))
    if way in ("remove", "delete"):
        monkeypatch.setattr(upkeep, "_SMALL_BYTES", 0)
        bare_engine.remember(str(file), "bilby", [Edit(1, 0, "Wombat", None, "Wombat")])
        (home / "undo").mkdir()
        undo_file(home, str(file)).write_text(SECRET)
    assert {"lake.sqlite", "postings.npy"} <= set(holders(home, *MARKERS))
    if way == "remove":
        bare_engine.remove(folder)
    else:
        file.unlink() if way == "delete" else write_csv(file, TOWNS if way == "change" else "\0\0\0")
        bare_engine.sync()
    assert holders(home, *MARKERS) == []
    assert len(bare_engine._lake.store.corrections()) == 1


def test_no_copy_is_left_in_the_gaps_of_pages(bare_engine, folder, home):
    """SQLite leaves such copies when it moves rows between pages, even with secure_delete."""
    bare_engine.add(file := write_csv(folder / "towns.csv", TOWNS))
    with closing(sqlite3.connect(home / "lake.sqlite")) as db, db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO corrections VALUES ('a', 'Wombat')")
        db.execute("DELETE FROM corrections WHERE headers = 'a'")
    assert holders(home, b"Wombat")
    bare_engine.remove(file)
    assert holders(home, b"Wombat") == []


def test_a_full_disk_loses_nothing_and_queries_go_on(folder, home, tmp_path):
    write_csv(folder / "a.csv", TOWNS)
    ask = write_csv(tmp_path / "ask.csv", f"{ASK}; Birch|1902")
    assert command("lake", "add", folder).wait() == 0
    write_corpus(folder / "corpus.jsonl", 400)
    for size in (300_000, 0):
        said, status = limited(size, "lake", "sync")
        assert (status, "disk full" in said, "Traceback" in said) == (1, True, False)
    shutil.rmtree(home / "index")
    said, status = limited(0, "suggest", ask, "--json")
    assert json.loads(said)["cells"]["cells"][0]["fill"]["value"] == 1850
    engine = Engine(Settings(home, starter=False))
    assert (sources(engine), engine.sync().tables, len(engine.tables())) == (["a.csv"], 400, 401)


@pytest.mark.parametrize("name", ["postings.npy", "vectors.npy", "table_ids.npy", "parts.hnsw"])
def test_an_index_with_a_flipped_bit_is_built_again_and_drafts_go(bare_engine, folder, home, name):
    bare_engine.add(write_csv(folder / "towns.csv", TOWNS))
    (file,) = home.glob(f"index/*/{name}")
    whole = file.read_bytes()
    file.write_bytes(whole[:-8] + bytes([whole[-8] ^ 2]) + whole[-7:])
    (home / "index" / "draft").mkdir()
    assert founded(Engine(bare_engine.settings)) == 1850
    assert [(own / name).read_bytes() for own in home.glob("index/*/")] == [whole]


def test_the_index_of_another_lake_or_time_is_not_used(folder, home, tmp_path):
    """Both lakes have the same past, and a table with the same id."""
    assert command("lake", "add", folder).wait() == 0
    other = shutil.copytree(home, tmp_path / "other")
    Engine(Settings(other, False)).add(write_csv(tmp_path / "b.csv", "Item|Qty; Bolt|4"))
    Engine(Settings(home, False)).add(write_csv(tmp_path / "a.csv", TOWNS))
    shutil.rmtree(home / "index")
    shutil.copytree(other / "index", home / "index")
    engine = Engine(Settings(home, False))
    assert (engine._lake.has_header_like("Founded"), engine._lake.has_header_like("Qty")) == (True, False)


@pytest.mark.parametrize("damage", ["header", "cut", "pages", "table"])
def test_a_damaged_store_is_explained_and_left_alone(folder, home, damage):
    assert command("lake", "add", write_csv(folder / "towns.csv", TOWNS)).wait() == 0
    path = home / "lake.sqlite"
    whole = path.read_bytes()
    damaged = {
        "header": b"?" * 50 + whole[50:],
        "cut": whole[:9000],
        "pages": whole[:8192].ljust(len(whole), b"?"),
        "table": whole.replace(b'"rows":[[', b'"rows":[?'),
    }[damage]
    path.write_bytes(damaged)
    with pytest.raises(LakeError, match=r"is damaged.*restore that file from a backup, or move it away"):
        founded(Engine(Settings(home, starter=False)))
    assert path.read_bytes() == damaged


@pytest.mark.parametrize("version", [1, 2, 3])
def test_an_older_store_opens_whole(home, folder, version):
    file, url = write_csv(folder / "a.csv", "Order|Due; A-1|01/02/2024"), "https://docs.google.com/spreadsheets/d/abc"
    headed = {"sheet": "S", "caption": "", "headers": ["Town", "Founded"], "rows": [["Alder", "1850"]], "top": 2}
    bare = {"sheet": "S", "caption": "", "headers": ["", ""], "rows": [["A-1", "x"]], "top": 4, "sheet_rows": [4]}
    home.mkdir()
    with closing(sqlite3.connect(home / "lake.sqlite")) as db, db:
        db.executescript(f"{FORMAT_1} {''.join(LATER_TABLES[: version - 1])} PRAGMA user_version = {version}")
        db.executemany("INSERT INTO roots VALUES (?, ?)", [(str(folder), 1), (str(folder / "out.csv"), 0)])
        for source, stamp, area, body in [
            (url, "0123", "A3:B4", headed),
            (str(file), "9 9 cp1252 dmy ", "A5:B5", bare | {"notices": {"1": "Why."}}),
        ]:
            db.execute("INSERT INTO files VALUES (?, ?, NULL)", (source, stamp))
            row = source, area, json.dumps(body["headers"]).replace(" ", "").encode(), json.dumps(body).encode()
            db.execute("INSERT INTO tables VALUES (NULL, ?, 'S', ?, ?, 1, ?)", row)
        db.execute("INSERT INTO derived SELECT id, x'', x'', x'' FROM tables")
    write_csv(folder / "out.csv", towns(1))
    engine = Engine(Settings(home, starter=False))
    evidence = engine.cells(table(ASK)).cells[0].suggestions[0].evidence[0]
    assert (evidence.source, evidence.cell) == (url, "B4")
    found = engine._lake.table(2).found
    assert (found.header_rows, found.cell_name(0, 1), str(found.area)) == (0, "B5", "A5:B5")
    assert (engine.status().format_version, engine.status().notices) == (4, {str(file): ["Why."]})
    watched = engine._lake._syncer._sync(None, lambda *step: None)
    assert (watched.read, watched.notices, len(engine.tables())) == (1, {}, 2)
