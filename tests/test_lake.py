import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import numpy as np
import pytest

from helpers import fills, table, write_csv
from sheetlake import Engine, Origin, Settings
from sheetlake.errors import LakeError
from sheetlake.lake import derive, segment

TOWNS = "Town|Founded; Alder|1850; Birch|1902; Cedar|1777"
ASK = "Town|Founded; Alder|?"


def sources(engine):
    return [entry.source.rpartition("files")[2][1:].replace("\\", "/") for entry in engine.tables()]


def test_the_starter_lake_covers_the_reference_tables(engine):
    sizes = {entry.sheet: entry.rows for entry in engine.tables()}
    assert sizes["elements"] == 118
    assert all(sizes[name] > 150 for name in ("countries", "subdivisions", "currencies", "languages", "airports"))


def test_the_starter_lake_can_be_left_out_of_a_home_that_has_it(engine, home):
    without = Engine(Settings(home, starter=False))
    assert without.tables() == []
    assert fills(without, "Country|ISO code; France|FR; Kenya|?") == [None]


def test_sync_follows_the_folder(bare_engine, folder):
    towns = write_csv(folder / "towns.csv", TOWNS)
    bare_engine.add(folder)
    assert fills(bare_engine, ASK) == [1850]

    write_csv(towns, "Town|Founded; Alder|1851; Birch|1902")
    write_csv(folder / "deep" / "more.csv", "Item|Qty; Bolt|4")
    assert bare_engine.sync().read == 2
    assert fills(bare_engine, ASK) == [1851]

    towns.unlink()
    report = bare_engine.sync()
    assert (report.read, report.unchanged, report.removed) == (0, 1, 1)
    assert fills(bare_engine, ASK) == [None]


def test_a_file_removed_from_an_added_folder_stays_out(bare_engine, folder):
    towns, _ = (write_csv(folder / name, TOWNS) for name in ("a.csv", "b.csv"))
    bare_engine.add(folder)
    bare_engine.remove(towns)
    bare_engine.sync()
    assert sources(bare_engine) == ["b.csv"]
    bare_engine.add(towns)
    assert sources(bare_engine) == ["a.csv", "b.csv"]
    bare_engine.remove(folder)
    assert bare_engine.tables() == []
    assert bare_engine.rows(table(TOWNS.rpartition(";")[0])).suggestions == []


def test_an_unreachable_folder_is_not_taken_for_deleted(bare_engine, folder):
    write_csv(folder / "towns.csv", TOWNS)
    bare_engine.add(folder)
    folder.rename(folder.with_name("away"))
    assert list(bare_engine.sync().skipped) == [str(folder)]
    assert fills(bare_engine, ASK) == [1850]


def test_a_broken_file_stops_nothing_else(bare_engine, folder):
    (folder / "a.jsonl").write_text('{"headers": ["A"], "rows": [["x"]]}\nnot json\n')
    write_csv(folder / "b.csv", TOWNS)
    write_csv(folder / "~$b.csv", TOWNS)
    write_csv(folder / ".hidden" / "c.csv", TOWNS)
    report = bare_engine.add(folder)
    assert sources(bare_engine) == ["b.csv"]
    assert "Line 2" in report.skipped[str(folder / "a.jsonl")]
    assert bare_engine.status().skipped == report.skipped


def test_paths_that_make_no_sense_are_refused(bare_engine, folder):
    (folder / "notes.txt").write_text("x")
    for change, path, cause in [
        (bare_engine.add, folder / "nowhere", "does not exist"),
        (bare_engine.add, folder / "notes.txt", "not a kind of file"),
        (bare_engine.remove, folder, "not in the lake"),
    ]:
        with pytest.raises(LakeError, match=cause):
            change(path)


def test_a_table_is_not_cited_for_itself(bare_engine, folder):
    write_csv(folder / "towns.csv", TOWNS)
    bare_engine.add(folder)
    assert fills(bare_engine, ASK, origin=Origin("towns.csv", "towns", "A1:B2")) == [None]
    assert fills(bare_engine, ASK, origin=Origin("towns.csv", "towns", "E1:F2")) == [1850]
    assert fills(bare_engine, ASK, origin=Origin("other/towns.csv")) == [1850]


@pytest.mark.parametrize("damage", ["missing", "*.npy", "postings.npy", "*.hnsw"])
def test_the_index_is_rebuilt_from_sqlite(bare_engine, folder, home, damage):
    bare_engine.add(write_csv(folder / "towns.csv", TOWNS))
    shutil.rmtree(folder)
    other = shutil.copytree(home, home.with_name("other"))
    if damage == "missing":
        shutil.rmtree(other / "index")
    for file in other.glob(f"index/*/{damage}"):
        file.write_bytes(file.read_bytes()[:-10])
    assert fills(Engine(Settings(other, starter=False)), ASK) == [1850]


def test_what_other_code_derived_is_derived_again(bare_engine, folder, home, monkeypatch):
    bare_engine.add(write_csv(folder / "towns.csv", TOWNS))
    with closing(sqlite3.connect(home / "lake.sqlite")) as db, db:
        db.execute("UPDATE derived SET keys = zeroblob(length(keys))")
    monkeypatch.setattr(derive, "_DERIVATION", -1)
    assert fills(Engine(Settings(home, starter=False)), ASK) == [1850]


def test_a_newer_format_is_refused(bare_engine, home):
    with closing(sqlite3.connect(home / "lake.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(LakeError, match="Upgrade sheetlake"):
        Engine()


def test_without_hnswlib_exact_search_answers(folder, monkeypatch):
    monkeypatch.setattr(segment, "hnswlib", None)
    engine = Engine(Settings(starter=False))
    engine.add(write_csv(folder / "towns.csv", TOWNS))
    assert fills(engine, ASK) == [1850]
    assert engine.status().search == "exact"


def test_the_saved_index_finds_what_exact_search_does(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(600, 16))
    vectors = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float16)
    exact = segment.Segment.build([(n, vectors[2 * n : 2 * n + 2].tobytes(), b"") for n in range(300)], 16)
    exact.save(tmp_path)
    saved = segment.Segment.load(tmp_path)
    for vector in exact.vectors[:20]:
        expected = sorted(np.argsort(exact.vectors @ -vector)[:10] // 2)
        assert sorted(saved.nearest(vector, 10)) == sorted(exact.nearest(vector, 10)) == expected


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_the_lake_answers_from_the_current_files(bare_engine, folder, seed):
    rng, current = Random(seed), {}
    # A larger file keeps the saved index in use, so that changes land beside it.
    filler = [{"headers": ["A", "B"], "rows": [[f"x{n}-{m}", m] for m in range(9)]} for n in range(40)]
    (folder / "filler.jsonl").write_text("\n".join(map(json.dumps, filler)))
    bare_engine.add(folder)
    names = ["Alder", "Birch", "Cedar", "Dunmere"]
    for step in range(10):
        name = rng.choice(names)
        if name in current and rng.random() < 0.4:
            (folder / f"{name}.csv").unlink()
            del current[name]
        else:
            current[name] = 7 * 3**step
            write_csv(folder / f"{name}.csv", f"Town|People; {name}|{current[name]}; {name} Cross|5")
        bare_engine.sync()
        cells = bare_engine.cells(table("Town|People;" + ";".join(f"{name}|?" for name in names))).cells
        assert [[own.value for own in cell.suggestions] for cell in cells] == [
            [current[n]] if n in current else [] for n in names
        ]
