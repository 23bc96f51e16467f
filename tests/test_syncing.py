"""Syncing a folder whose files break, move, hide, or cannot be reached."""

import errno
import json
import os
import shutil
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from helpers import table, write_csv
from lakes import ASK, TOWNS, FaultyParser, command, eventually, founded, sources, towns
from sheetlake import Engine, Origin, Settings
from sheetlake.cli.main import main
from sheetlake.lake import reader, scan, spare, watching
from sheetlake.lake.lake import Lake
from sheetlake.ranges.snapshot import Edit

DATES = "Order|Due; A-1|01/02/2024; A-2|03/04/2024"


@pytest.fixture
def parser(tmp_path, monkeypatch):
    faulty = FaultyParser(tmp_path / "parser")
    monkeypatch.syspath_prepend(faulty.folder)
    monkeypatch.setattr(spare, "_PARSER", "faulty_parser")
    spare.release()
    yield faulty
    spare.release()


@pytest.fixture
def look(bare_engine, monkeypatch):
    """One look of the watcher. What is passed to it happens between its two scans."""
    follower = watching.Follower(bare_engine._lake.store, bare_engine._lake._syncer)
    clock = SimpleNamespace(now=0, thread_time=lambda: 0)
    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(watching, "time", clock)

    def once(meanwhile=lambda: None, after=1):
        clock.now, clock.sleep = clock.now + after, lambda seconds: meanwhile()
        follower()

    return once


def due(engine):
    return engine.cells(table("Order|Due; A-1|?")).cells[0].suggestions[0].value


def test_a_replacement_of_equal_size_and_time_is_read(bare_engine, folder):
    file = write_csv(folder / "towns.csv", TOWNS)
    bare_engine.add(folder)
    before = file.stat()
    os.utime(write_csv(file, towns(1851)), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (bare_engine.sync().read, founded(bare_engine)) == (1, 1851)


def test_files_are_read_again_by_a_new_reader(bare_engine, folder, monkeypatch):
    write_csv(folder / "towns.csv", TOWNS)
    bare_engine.add(folder)
    assert bare_engine.sync().unchanged == 1
    monkeypatch.setattr(scan, "READER_VERSION", -1)
    assert bare_engine.sync().unchanged == 0


def test_a_region_stays_with_its_root(bare_engine, folder, home, look):
    file = write_csv(folder / "uk" / "orders.csv", DATES)
    Engine(Settings(home, False, date_order="dmy")).add(file.parent)
    assert bare_engine.sync().read == 0
    bare_engine.add(folder)
    write_csv(file, f"{DATES}; A-3|05/06/2024")
    look()
    assert (bare_engine.tables()[0].rows, due(bare_engine)) == (3, "2024-02-01")
    Engine(Settings(home, False, date_order="mdy")).sync()
    assert (bare_engine.sync().read, due(bare_engine)) == (0, "2024-01-02")


def test_the_default_code_page_can_be_chosen_again(folder, home, monkeypatch):
    (folder / "towns.csv").write_bytes("Town,Crème\nAlder,1850\n".encode("cp1252"))
    Engine(Settings(home, False, code_page="cp1250")).add(folder)
    assert Engine(Settings(home, False)).tables()[0].headers == ["Town", "Crčme"]
    monkeypatch.setenv("SHEETLAKE_CODE_PAGE", "cp1252")
    (engine := Engine(Settings(home, False))).sync()
    assert engine.tables()[0].headers == ["Town", "Crème"]


def test_commands_say_why_a_column_was_kept_as_text(folder, monkeypatch):
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")

    def says(*arguments):
        return "SHEETLAKE_DATE_ORDER" in CliRunner().invoke(main, arguments, catch_exceptions=False).output

    write_csv(folder / "orders.csv", DATES)
    assert (says("lake", "add", str(folder)), says("status"), says("lake", "sync")) == (True, True, False)
    write_csv(folder / "orders.csv", f"{DATES}; A-3|25/06/2024")
    assert (says("lake", "sync"), says("status")) == (False, False)


def test_only_visible_regular_files_inside_the_folder_are_read(bare_engine, folder, tmp_path):
    outside = write_csv(tmp_path / "outside" / "towns.csv", TOWNS)
    for name in ("~$a.csv", ".~lock.a.csv", "._a.csv", ".git/a.csv", "swapped.csv", "sub/towns.csv", "z.csv"):
        write_csv(folder / name, "Item|Qty; Bolt|4")
    os.mkfifo(folder / "pipe.csv")
    (folder / "link.csv").symlink_to(outside)
    (folder / "out").symlink_to(outside.parent)
    (folder / "loop").symlink_to(folder)
    single = write_csv(tmp_path / "more-files" / "single.csv", "Item|Qty; Nut|5")
    bare_engine.add(folder, single)
    assert sources(bare_engine) == ["sub/towns.csv", "swapped.csv", "z.csv", "single.csv"]
    shutil.rmtree(folder / "sub")
    (folder / "sub").symlink_to(outside.parent)
    for file in (folder / "swapped.csv", single):
        file.unlink()
        file.symlink_to(outside)
    assert (bare_engine.sync().skipped, sources(bare_engine)) == ({}, ["z.csv"])
    shutil.rmtree(folder)
    folder.symlink_to(outside.parent)
    assert "now a link" in bare_engine.sync().skipped[str(folder)]
    assert founded(bare_engine) is None


def test_a_file_swapped_for_a_link_after_the_scan_is_not_read(bare_engine, folder, tmp_path):
    outside, _, late = (write_csv(path, TOWNS) for path in (tmp_path / "o.csv", folder / "a.csv", folder / "b.csv"))

    def swap(name, done, total):
        if name == "a.csv" and not late.is_symlink():
            late.unlink()
            late.symlink_to(outside)

    bare_engine.add(folder, progress=swap)
    assert sources(bare_engine) == ["a.csv"]


@pytest.mark.parametrize(
    ("marks", "is_read"),
    [
        ({"st_file_attributes": stat.FILE_ATTRIBUTE_HIDDEN}, False),
        ({"st_flags": stat.UF_HIDDEN}, False),
        ({"st_reparse_tag": 0xA0000003}, False),
        ({"st_reparse_tag": 0x9000001A}, True),
    ],
    ids=["hidden on Windows", "hidden on macOS", "junction", "OneDrive"],
)
def test_what_other_systems_mark_on_a_folder(bare_engine, folder, monkeypatch, marks, is_read):
    marked, lstat = write_csv(folder / "sub" / "towns.csv", TOWNS).parent, os.lstat
    status = SimpleNamespace(st_mode=stat.S_IFDIR, st_dev=marked.stat().st_dev, st_ino=marked.stat().st_ino, **marks)
    monkeypatch.setattr(os, "lstat", lambda path, **more: status if path == str(marked) else lstat(path, **more))
    assert bare_engine.add(folder).read == is_read


@pytest.mark.parametrize("root", ["", "drive", "drive/towns.csv"])
def test_an_unmounted_drive_keeps_its_tables_and_an_emptied_one_does_not(bare_engine, folder, monkeypatch, root):
    file = write_csv(folder / "drive" / "towns.csv", TOWNS)
    mounts = {"/", str(file.parent)}
    monkeypatch.setattr(os.path, "ismount", mounts.__contains__)
    bare_engine.add(folder / root)
    file.unlink()
    mounts.remove(str(file.parent))
    assert "No drive is mounted" in bare_engine.sync().skipped[str(file.parent)]
    assert (founded(bare_engine), list(bare_engine.status().skipped)) == (1850, [str(file.parent)])
    mounts.add(str(file.parent))
    assert (bare_engine.sync().removed, founded(bare_engine), bare_engine.status().skipped) == (1, None, {})


def test_a_single_file_whose_folder_is_missing_keeps_its_tables(bare_engine, folder):
    bare_engine.add(file := write_csv(folder / "towns.csv", TOWNS))
    shutil.rmtree(folder)
    assert (list(bare_engine.sync().skipped), founded(bare_engine)) == ([str(file)], 1850)
    bare_engine.remove(file)
    assert (bare_engine.status().skipped, founded(bare_engine)) == ({}, None)


def test_an_unreadable_subfolder_keeps_its_tables_and_a_deleted_one_does_not(bare_engine, folder, monkeypatch):
    sub, scandir = write_csv(folder / "sub" / "towns.csv", TOWNS).parent, os.scandir
    bare_engine.add(folder)

    def refuse(path):
        if path == str(sub):
            raise PermissionError(errno.EACCES, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refuse)
        assert "Permission denied" in bare_engine.sync().skipped[str(sub)]
    assert founded(bare_engine) == 1850
    shutil.rmtree(sub)
    assert (bare_engine.sync().removed, founded(bare_engine)) == (1, None)


def test_a_file_that_cannot_be_read_for_now_keeps_its_tables_and_is_tried_again(bare_engine, folder, parser, look):
    bare_engine.add(file := write_csv(folder / "bad.csv", TOWNS))
    write_csv(file, towns(1851))
    parser.fail("raise read.FileError('It cannot be read.') from OSError(errno.EIO, 'Input/output error')")
    look()
    assert bare_engine.status().skipped == {
        str(file): "It cannot be read now (Input/output error). Its tables are kept."
    }
    assert founded(bare_engine) == 1850
    parser.fail("")
    look()
    assert founded(bare_engine) == 1850
    look(after=5)
    assert (founded(bare_engine), bare_engine.status().skipped) == (1851, {})


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("os.kill(os.getpid(), 9)", "crashed"),
        ("re.match('(a+)+b', 'a' * 99)", "no result in 1 seconds"),
        ("raise KeyError('Alder')", "cannot be indexed (KeyError)"),
        ("raise read.FileError('Odd \\ud800')", "Odd ?"),
        ("'\\ud800'.encode()", "not valid text"),
    ],
)
def test_a_parser_that_fails_costs_one_file_once(bare_engine, folder, parser, look, monkeypatch, fault, reason):
    monkeypatch.setattr(reader, "_LEAST_SECONDS", 1 if "re." in fault else 60)
    for name in ("a.csv", "bad.csv", "c.csv"):
        write_csv(folder / name, TOWNS)
    parser.fail(fault)
    assert reason in bare_engine.add(folder).skipped[str(folder / "bad.csv")]
    look(after=999)
    assert (sources(bare_engine), parser.reads()) == (["a.csv", "c.csv"], ["a.csv", "bad.csv", "c.csv"])


@pytest.mark.parametrize(("at_once", "beside"), [(1 << 20, 2), (60, 0)], ids=["small", "too large together"])
def test_other_parsers_go_on_beside_a_slow_one_that_then_crashes(
    bare_engine, folder, parser, monkeypatch, tmp_path, at_once, beside
):
    for name, value in {"_MOST_PARSERS": 2, "_BYTES_PER_PARSER": 1, "_BYTES_AT_ONCE": at_once}.items():
        monkeypatch.setattr(reader, name, value)
    for name in ("bad.csv", "c.csv", "d.csv"):
        write_csv(folder / name, TOWNS)
    gate, deadline = tmp_path / "gate", time.monotonic() + 60
    parser.fail(f"import time\nwhile not os.path.exists({str(gate)!r}): time.sleep(0.02)\nos.kill(os.getpid(), 9)")

    def progress(name, done, total):
        assert time.monotonic() < deadline
        if not gate.exists() and len(bare_engine.tables()) == beside and "bad.csv" in parser.reads():
            assert len(parser.reads()) == 1 + beside
            gate.touch()

    assert list(bare_engine.add(folder, progress=progress).skipped) == [str(folder / "bad.csv")]
    assert sources(bare_engine) == ["c.csv", "d.csv"]


def test_text_that_is_not_unicode_stops_nothing_else(bare_engine, folder):
    (folder / "a.jsonl").write_text(json.dumps({"headers": ["A"], "rows": [["\ud800"]]}))
    write_csv(folder / os.fsdecode(b"b\xff.csv"), TOWNS)
    write_csv(folder / "c.csv", TOWNS)
    assert set(bare_engine.add(folder).skipped) == {str(folder / "a.jsonl"), str(folder / "b?.csv")}
    assert sources(bare_engine) == ["c.csv"]


def test_a_stuck_parser_does_not_outlive_its_killed_parent(folder, parser):
    """The script has no `__main__` guard."""
    parser.fail("re.match('(a+)+b', 'a' * 99)")
    script = parser.folder / "script.py"
    script.write_text(
        "import sheetlake.lake.spare; sheetlake.lake.spare._PARSER = 'faulty_parser'\n"
        f"sheetlake.Engine(sheetlake.Settings(starter=False)).add({str(write_csv(folder / 'bad.csv', TOWNS))!r})"
    )
    with subprocess.Popen([sys.executable, script]) as parent:
        eventually(parser.reads)
        (child,) = psutil.Process(parent.pid).children()
        parent.kill()
    eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


def test_a_file_that_changes_while_it_is_read_is_not_stored(bare_engine, folder, parser):
    bare_engine.add(file := write_csv(folder / "bad.csv", TOWNS))
    write_csv(file, towns(1851))
    parser.fail("path.write_text('Town,Founded\\nAlder,18')")
    assert "changed while" in bare_engine.sync().skipped[str(file)]
    assert founded(bare_engine) == 1850


def test_a_file_saved_between_the_scan_and_its_turn_is_read_as_it_is_now(bare_engine, folder):
    _, late = write_csv(folder / "a.csv", "Item|Qty; Bolt|4"), write_csv(folder / "b.csv", TOWNS)
    report = bare_engine.add(folder, progress=lambda name, *_: name == "a.csv" and write_csv(late, towns(1851)))
    assert (report.read, report.skipped, founded(bare_engine)) == (2, {}, 1851)


def test_the_watcher_waits_for_a_file_to_be_written(bare_engine, folder, look):
    file = write_csv(folder / "towns.csv", TOWNS)
    bare_engine.add(folder)
    file.write_text("Town,Founded\nAlder,1")
    look(lambda: file.write_text("Town,Founded\nAlder,18"))
    assert founded(bare_engine) == 1850
    look(lambda: write_csv(file, towns(1851)))
    look()
    assert founded(bare_engine) == 1851


def test_fills_outlast_a_save_by_rename_and_a_new_name(bare_engine, folder, look):
    file = write_csv(folder / "towns.csv", TOWNS)
    bare_engine.add(folder)
    assert founded(bare_engine) == 1850
    Engine(bare_engine.settings).remember(str(file), "towns", [Edit(1, 1, 1850, None, "1850")])
    assert founded(bare_engine) is None
    file.rename(folder / "A1B2.tmp")
    look(lambda: write_csv(file, f"{TOWNS}; Dunmere|1600"))
    look()
    assert (bare_engine.tables()[0].rows, founded(bare_engine)) == (4, None)
    file.rename(folder / "renamed.csv")
    look()
    assert (sources(bare_engine), founded(bare_engine)) == (["renamed.csv"], None)


def test_nothing_waits_for_a_parser_and_what_is_removed_meanwhile_stays_out(bare_engine, folder, parser, tmp_path):
    for name in ("a.csv", "bad.csv", "c.csv"):
        write_csv(folder / name, TOWNS)
    os.mkfifo(gate := tmp_path / "gate")
    parser.fail(f"open({str(gate)!r}).read()")
    with ThreadPoolExecutor() as pool:
        adding = pool.submit(bare_engine.add, folder)
        with gate.open("w"):
            other = Engine(bare_engine.settings)
            other.remember(str(tmp_path / "out.csv"), "out", [Edit(1, 1, 5, None, "5")])
            assert founded(other) == 1850
            assert other.remove(folder).removed == 1
        assert adding.result().read == 1
    assert (bare_engine.tables(), parser.reads()) == ([], ["a.csv", "bad.csv"])


def test_two_commands_at_once_read_each_file_once(folder, home):
    for number in range(40):
        write_csv(folder / f"{number}.csv", towns(number))
    said = sorted(process.communicate()[0] for process in [command("lake", "add", folder) for _ in range(2)])
    assert said == ["40 files unchanged.\n", "Read 40 tables from 40 files.\n"]


@pytest.mark.parametrize(("origin", "expected"), [(None, [1851]), (Origin("towns.csv"), [])])
@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_table_replaced_during_a_request(bare_engine, folder, monkeypatch, origin, expected, moment):
    """It is seen as it is now, and still not cited for itself."""
    file, other, index = write_csv(folder / "towns.csv", TOWNS), Engine(bare_engine.settings), Lake.index
    other.add(folder)

    def index_amid_a_change(lake):
        earlier = index(lake)
        for year in (1849, 1851):
            write_csv(file, towns(year))
            other.sync()
        return index(lake) if moment == "before" else earlier

    monkeypatch.setattr(Lake, "index", index_amid_a_change)
    assert [own.value for own in bare_engine.cells(table(ASK), origin=origin).cells[0].suggestions] == expected


def test_every_answer_during_syncs_is_the_old_or_the_new(bare_engine, folder):
    file, done, answers = write_csv(folder / "towns.csv", TOWNS), threading.Event(), set()
    bare_engine.add(folder)

    def ask():
        while not done.is_set():
            answers.add(founded(bare_engine))

    with ThreadPoolExecutor() as pool:
        askers = [pool.submit(ask) for _ in range(2)]
        try:
            for step in range(1, 10):
                write_csv(file, towns(1850 + step % 2))
                bare_engine.sync()
        finally:
            done.set()
    assert [own.result() for own in askers] == [None, None]
    assert {1850} <= answers <= {1850, 1851}


def test_a_fill_never_uses_a_source_that_has_changed_since_the_last_sync(bare_engine, folder, tmp_path):
    source, mine = write_csv(folder / "towns.csv", TOWNS), write_csv(tmp_path / "mine.csv", ASK)
    bare_engine.add(folder)

    def filled():
        return [(own.text, own.source) for own in bare_engine.fill(mine, tmp_path / "out.csv").sources]

    write_csv(source, towns(1851))
    assert filled() == [("1851", str(source))]
    moved = source.rename(folder / "moved.csv")
    assert filled() == [("1851", str(moved))]
    folder.rename(tmp_path / "away")
    assert filled() == [("1851", str(moved))]
    (tmp_path / "away").rename(folder)
    moved.unlink()
    assert bare_engine.suggest(mine).cells.cells[0].suggestions == []


def test_excels_unicode_text_is_read_only_when_it_is_named(bare_engine, folder):
    (folder / "towns.txt").write_text(TOWNS.replace("|", "\t").replace("; ", "\r\n"), "utf_16")
    (folder / "notes.txt").write_text("Dear all, the towns are counted.")
    assert bare_engine.add(folder).tables == 0
    (reason,) = bare_engine.add(folder / "towns.txt", folder / "notes.txt").skipped.values()
    assert "tabs between its columns" in reason
    bare_engine.add(folder)
    assert founded(bare_engine) == 1850
