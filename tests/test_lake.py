import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import fills, table, write_csv
from lakes import ASK, TOWNS, sources
from sheetlake import Engine, Origin, Settings
from sheetlake.errors import LakeError
from sheetlake.lake import derive, upkeep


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
    (folder / "notes.docx").write_text("x")
    for change, path, cause in [
        (bare_engine.add, folder / "nowhere", "does not exist"),
        (bare_engine.add, folder / "notes.docx", "not a kind of file"),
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


def test_r15_without_hnswlib_exact_search_answers(bare_engine, folder, tmp_path):
    """The lake was indexed with hnswlib first, as when an installation is replaced."""
    bare_engine.add(write_csv(folder / "old.csv", "Item|Qty; Bolt|4"))
    start = "import sys; sys.modules['hnswlib'] = None; from sheetlake.cli.main import main; main()"

    def run(*arguments):
        return subprocess.check_output([sys.executable, "-c", start, *arguments], text=True)

    run("lake", "add", write_csv(folder / "towns.csv", TOWNS))
    reply = json.loads(run("suggest", write_csv(tmp_path / "ask.csv", f"{ASK}; Birch|1902"), "--json"))
    assert reply["cells"]["cells"][0]["fill"]["value"] == 1850
    assert "Search:    exact (hnswlib is not installed)" in run("status")


@pytest.mark.parametrize("rebuilt", [True, False])
def test_r16_search_after_deletions(bare_engine, folder, monkeypatch, rebuilt):
    files = [write_csv(folder / f"{year}.csv", f"Town|Founded; Alder|{year}; Birch|1902") for year in (1, 2, 3)]
    bare_engine.add(folder)
    if not rebuilt:
        monkeypatch.setattr("sheetlake.lake.lake.tidy", lambda *arguments: None)

    def cited():
        suggestions = bare_engine.cells(table(ASK), limit=10).cells[0].suggestions
        return sorted(evidence.source for own in suggestions for evidence in own.evidence)

    assert cited() == list(map(str, files))
    bare_engine.remove(*files[:2])
    assert cited() == [str(files[2])]
    bare_engine.remove(files[2])
    assert cited() == []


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


NAMES = st.sampled_from(["a.csv", "b.csv", "sub/a.csv", "sub/deep/c.csv"])
PLACES = NAMES | st.sampled_from(["", "sub", "sub/deep"])
STEPS = st.one_of(
    st.tuples(st.just("write"), NAMES, st.integers(0, 6)),
    st.tuples(st.just("rename"), NAMES, NAMES),
    st.tuples(st.sampled_from(["delete", "add", "remove"]), PLACES),
    st.tuples(st.just("sync"), st.just("")),
)


def answers(engine):
    ask = table("Town|Founded; Alder|?; Birch|1902; Town 3|?; Town 5|?")
    cells = [(cell.fill, cell.suggestions) for cell in engine.cells(ask).cells]
    return engine.tables(), engine.status().skipped, cells, engine.rows(ask), engine.headers(ask)


@settings(max_examples=25)
@given(st.lists(STEPS, min_size=4, max_size=14), st.booleans())
def test_any_sequence_of_changes_equals_a_fresh_build(tmp_path_factory, steps, is_large):
    """In a large lake, edits land beside the saved index."""
    base = tmp_path_factory.mktemp("sequence")
    folder, engine = base / "files", Engine(Settings(base / "home", False))
    files = [folder / name for name in ("a.csv", "b.csv", "sub/a.csv", "sub/deep/c.csv")]
    filler = [{"headers": ["A", "B"], "rows": [[f"x{n}-{m}", m] for m in range(9)]} for n in range(30)]
    (base / "filler.jsonl").write_text("\n".join(map(json.dumps, filler)))

    def write(file, number):
        more = f"Town|Founded|Size {number}; Alder|{1850 + number % 3}|1; Birch|1902|2; Town {number}|{number}|3"
        write_csv(file, more if number else "\0\0\0")

    for number, file in enumerate(files):
        write(file, number + 1)
    engine.add(folder, base / "filler.jsonl")
    wanted = set(files)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(upkeep, "_SMALL_BYTES", 0 if is_large else 1 << 30)
        for step, name, *more in [*steps, ("sync", "")]:
            path = folder / name
            inside = {file for file in files if file.is_relative_to(path)}
            if step == "write":
                write(path, *more)
            elif step == "rename" and path.exists():
                path.replace(folder / more[0])
            elif step == "delete":
                for file in inside:
                    file.unlink(missing_ok=True)
            elif step == "add" and path.exists():
                engine.add(path)
                wanted |= inside
            elif step == "remove":
                with suppress(LakeError):
                    engine.remove(path)
                    wanted -= inside
            elif step == "sync":
                engine.sync()
            engine.cells(table(ASK))  # It fills the caches.
    fresh = Engine(Settings(base / "fresh", False))
    fresh.add(base / "filler.jsonl", *(file for file in wanted if file.exists()))
    assert answers(engine) == answers(fresh)
