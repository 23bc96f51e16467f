import datetime as dt
import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from google.auth.exceptions import RefreshError
from sheetlake.addin.gspread_host import GspreadHost
from sheets_server import ERROR, Formula, LoopbackSession, RefusalError, Tab, place, running_sheets

from helpers import fills, table, write_csv
from sheetlake import Settings
from sheetlake.cli.main import main
from sheetlake.cli.tokens import shared_folders
from sheetlake.files.google_link import Link
from sheetlake.ranges.snapshot import Edit
from towns import FAIRS, HOSTILE, NAMES, TOWNS

pytestmark = pytest.mark.usefixtures("towns_engine")

ACCOUNT = "filler@example.invalid"
GAPS = [["Town", "Founded"], ["Alder", 1850], ["Birch"], ["Cedar"]]
MILLS = [["Mill", "Wheels"], ["Upper mill", 3], ["Marsh mill", 7], ["Abbey mill", 2]]
ASK_MILLS = "Mill|Wheels; Upper mill|3; Marsh mill|?"


@pytest.fixture(scope="module")
def key_text():
    private = rsa.generate_private_key(65537, 2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return json.dumps({"client_email": ACCOUNT, "private_key": private.decode(), "token_uri": "unused"})


@pytest.fixture(autouse=True)
def sheets(monkeypatch, towns_engine, home, key_text):
    """Every request goes to this server, so no token is ever asked for."""
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")
    (home / "google-key.json").write_text(key_text)
    with running_sheets() as running:

        def session(credentials):
            assert credentials.scopes == ["https://www.googleapis.com/auth/spreadsheets"]
            return LoopbackSession(running.address)

        monkeypatch.setattr("gspread.http_client.AuthorizedSession", session)
        yield running


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The seconds that each retry would have waited."""
    seconds = []
    monkeypatch.setattr("tenacity.nap.time", SimpleNamespace(sleep=seconds.append))
    return seconds


@pytest.fixture
def share(sheets):
    def one_tab(rows, **options):
        tab = Tab("Plan", rows, **options)
        return sheets.add(tab).url, tab

    return one_tab


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def reply(*arguments):
    return json.loads(run(*arguments, "--json"))


def test_select_suggest_accept_and_undo(sheets, share):
    url, tab = share(GAPS)
    before = dict(tab.cells)
    shown = run("suggest", f"{url}/edit#gid=0")
    assert f"{url}, Plan!A1:B4: 3 rows, 2 blank cells" in shown
    assert re.search(r"B3 +Birch +Founded +1902 +\d+% +\S+towns\.xlsx, List!C3", shown), shown
    assert reply("suggest", url).keys() == {"headers", "rows", "cells", "fields", "charts"}
    assert set(sheets.calls) == {"read"}

    sheets.calls.clear()
    shown = run("fill", url, "--add-column", "motto")
    assert tab["B1:C4"] == [row[2:] for row in TOWNS]
    assert re.search(r"Motto +3 of 3 .*towns\.xlsx, List!D", shown), shown
    assert re.search(r"C3 +\+1 more +\S+towns\.xlsx, List!D3", shown), shown
    assert re.search(r"Wrote 6 cells\n6 cells from \S+towns\.xlsx\n", shown), shown
    assert sheets.calls == ["read", "read", "read", "write", "read"]

    assert "Cleared 6 cells." in run("undo", f"{url}/edit")
    assert tab.cells == before
    assert "nothing here that it could undo" in run("undo", url, status=1)


def test_undo_keeps_what_was_changed_since_and_outlives_a_fill_of_nothing(share):
    url, tab = share(GAPS)
    filled = reply("fill", url)
    assert filled["written"] == ["B3", "B4"]
    assert [cell["fill"]["evidence"][0]["cell"] for cell in filled["cells"]] == ["C3", "C4"]
    assert reply("fill", url)["written"] == []
    tab["B4"] = 1778
    assert reply("undo", url) == {"cleared": 1, "kept": 1}
    assert tab["B3:B4"] == [[None], [1778]]


@pytest.mark.parametrize(
    ("address", "gid", "cells"),
    [
        ("https://docs.google.com/spreadsheets/d/K-e_y", None, None),
        ("docs.google.com/spreadsheets/d/K-e_y/edit?usp=sharing", None, None),
        ("https://docs.google.com/spreadsheets/u/0/d/K-e_y/htmlview#gid=7", "7", None),
        ("https://docs.google.com/a/example.invalid/spreadsheets/d/K-e_y/edit?gid=7", "7", None),
        ("https://docs.google.com/spreadsheets/d/K-e_y/edit?gid=0#gid=7&range=B2%3AC9", "7", "B2:C9"),
    ],
)
def test_an_address_is_taken_as_people_copy_it(address, gid, cells):
    assert Link.parse(address) == ("K-e_y", gid, cells)
    assert shared_folders([address]) == ["https://docs.google.com/spreadsheets/d/K-e_y"]


def test_the_tab_is_the_named_one_the_linked_one_or_the_first_with_a_table(sheets):
    tabs = [Tab("Secret", GAPS, gid=1, hidden=True), Tab("Cover", [["Read me"]], gid=2)]
    url = sheets.add(*tabs, Tab("May", GAPS, gid=3), Tab("Jo's list!", GAPS, gid=0)).url
    assert ", May!A1:B4" in run("suggest", url)
    assert ", Jo's list!!A1:B4" in run("fill", f"{url}/edit?gid=0")
    assert ", May!A1:B4" in run("suggest", f"{url}/edit#gid=0&range=Z99", "--sheet", "May")
    assert "no tab with gid 9. The tabs are Secret, Cover, May" in run("suggest", f"{url}#gid=9", status=1)
    assert "no tab named 'June'" in run("suggest", url, "--sheet", "June", status=1)


@pytest.mark.parametrize(("cells", "written"), [("A8", ["B9", "B10"]), ("A10:B10", ["B10"]), ("9:9", ["B9"])])
def test_a_range_picks_the_table_and_its_blanks(share, cells, written):
    url, _ = share([*MILLS, [], [], *GAPS])
    assert reply("fill", f"{url}/edit#gid=0&range={cells}")["written"] == written


def test_the_range_option_replaces_that_of_the_address(sheets):
    url = sheets.add(Tab("May", GAPS, gid=1), Tab("June", [*MILLS, [], [], *GAPS], gid=2)).url
    assert reply("fill", f"{url}#gid=1&range=A1", "--range", "June!A10:B10")["written"] == ["B10"]
    assert reply("fill", f"{url}#gid=2", "--range", "A8")["written"] == ["B9"]


def test_a_new_row_or_column_never_joins_another_table(sheets, share):
    url, _ = share([*([*own, None, *mill] for own, mill in zip([GAPS[0], GAPS[1]], MILLS, strict=False)), [], *MILLS])
    assert "join the table at A4:B7" in run("fill", url, "--add-row", "Birch", status=1)
    assert "join the table at D1:E2" in run("fill", url, "--add-column", "Motto", status=1)
    assert set(sheets.calls) == {"read"}


def test_r10_codes_stay_text(share):
    url, tab = share([["Code", "Town"], ["007"], ["5.10"], ["1-2"]])
    run("fill", url)
    assert tab["A2:B4"] == [["007", "Alder"], ["5.10", "Birch"], ["1-2", "Cedar"]]


def test_r11_blank_and_repeated_headers_are_columns_by_position(share):
    notes = [["damp", "north"], ["dry", "east"], ["windy", "west"]]
    rows = [[*town[:3], *own] for town, own in zip(TOWNS[1:], notes, strict=True)]
    url, tab = share([["Town", None, None, "Note", "Note"], *rows])
    advice = reply("suggest", url)
    assert [field["header"] for field in advice["fields"]["fields"]] == ["Town", "", "", "Note", "Note"]
    named = {own["text"]: own["column"] for own in advice["headers"]["suggestions"] if "column" in own}
    assert named == {"Code": 1, "Founded": 2}
    assert "Founded (names column C)" in run("suggest", url)
    run("fill", url, "--add-column", "Code", "--add-column", "Founded")
    assert tab["A1:F2"] == [["Town", "Code", "Founded", "Note", "Note", None], [*rows[0], None]]


def test_r12_new_rows_land_below_the_table_once(sheets, share):
    url, tab = share([["Town", "Remark", "Founded"], ["Alder", None, 1850]], at="B3")
    command = "fill", url, "--add-row", "Birch", "--add-row", "Cedar", "--add-row", "birch"
    sheets.faults["write"] = ["lost"]
    assert [own["text"] for own in reply(*command)["rows"]] == ["Birch", "Cedar"]
    assert sheets.calls.count("write") == 2
    assert "Cedar is already in the table." in run(*command)
    assert tab["B5:D6"] == [["Birch", None, 1902], ["Cedar", None, 1777]]
    assert len(tab.cells) == 9


def test_r13_the_grid_grows_first_and_once(sheets, share):
    url, tab = share([["Town"], ["Alder"], ["Birch"]], size=(3, 1))
    command = "fill", url, "--add-row", "Cedar", "--add-column", "Founded"
    sheets.faults["change"] = ["lost"]
    run(*command)
    assert tab["A1:B4"] == [["Town", "Founded"], ["Alder", 1850], ["Birch", 1902], ["Cedar", 1777]]
    assert reply(*command)["present"] == ["Cedar", "Founded"]
    assert tab.size == [4, 2]


def test_a_name_that_is_not_suggested_stops_everything(sheets, share):
    url, _ = share(GAPS[:3])
    assert "'Elm' is not a suggested row. These are: 'Cedar'" in run("fill", url, "--add-row", "Elm", status=1)
    assert "'Motto'" in run("fill", url, "--add-row", "Cedar", "--add-column", "Mayor", status=1)
    assert set(sheets.calls) == {"read"}


def test_two_headers_for_one_column_are_refused(share, towns_engine, folder):
    towns_engine.add(write_csv(folder / "years.csv", "Town|Chartered; Alder|1850; Birch|1902; Cedar|1777"))
    url, _ = share([["Town", None, "Motto"], *([town[0], *town[2:]] for town in TOWNS[1:])])
    shown = run("fill", url, "--add-column", "Founded", "--add-column", "Chartered", status=1)
    assert "both headers for B1" in shown


def test_hostile_text_reads_back_unchanged(share):
    url, tab = share([["Sample", "Label"], *([name] for name in NAMES)])
    run("fill", url)
    assert tab[f"B2:B{len(NAMES) + 1}"] == [[text] for text in HOSTILE]


def test_a_date_is_a_serial_with_a_format_and_undo_takes_both_back(share):
    url, tab = share([FAIRS[0], FAIRS[1][:2], FAIRS[2][:1]])
    tab.formats[place("B2")] = {"type": "DATE", "pattern": "dd/mm/yyyy"}
    tab.formats[place("C3")] = {"type": "PERCENT", "pattern": "0.0%"}
    before = dict(tab.formats)
    run("fill", url)
    assert tab["B2:C3"] == [[45382, 0.12], [45383, 0.5]]
    assert tab.formats == before | {place("B3"): before[place("B2")], place("C2"): {"type": "PERCENT", "pattern": "0%"}}
    run("undo", url)
    assert (tab["B2:C3"], tab.formats) == ([[45382, None], [None, None]], before)


def test_formulas_errors_spills_and_merged_cells_are_never_filled(share):
    taken = [Formula('=""', ""), Formula("=NA()", ERROR), Formula(None, ""), ERROR, None, None]
    labels = [*HOSTILE[:2], *taken, None]
    url, tab = share([["Sample", "Label"], *zip(NAMES, labels, strict=False)])
    tab.merges.append("B8:B9")
    assert reply("fill", url)["written"] == ["B10"]
    assert tab["B4:B9"] == [[cell] for cell in taken]


def test_a_cell_typed_between_read_and_write_is_kept(sheets, share):
    url, tab = share(GAPS)
    sheets.faults["read"] = [None, None, lambda: tab.cells.update({place("B3"): "mine"})]
    shown = run("fill", url)
    assert "Left 1 cell alone, because the sheet changed meanwhile: B3" in shown
    assert "1902" not in shown
    assert tab["B3:B4"] == [["mine"], [1777]]


def test_a_cell_typed_while_a_retry_waits_is_kept(sheets, share):
    url, tab = share(GAPS)

    def type_and_refuse():
        tab["B3"] = "mine"
        raise RefusalError(429, "Quota exceeded.")

    sheets.faults["write"] = [type_and_refuse]
    assert "B3 was changed" in run("fill", url, status=1)
    assert tab["B3:B4"] == [["mine"], [None]]


def test_a_large_write_is_cut_into_requests_that_fit(sheets, share):
    url, tab = share([])
    texts = [f"{row} {'é' * 5000}" for row in range(100)]
    GspreadHost(Link.parse(url), Settings()).write("Plan", [Edit(row, 0, text) for row, text in enumerate(texts)])
    assert tab["A1:A100"] == [[text] for text in texts]
    assert 2 <= sheets.calls.count("write") <= 4


def test_the_lake_follows_a_spreadsheet(sheets, towns_engine):
    tab = Tab("Mills", MILLS)
    url = sheets.add(tab, Tab("Wages", GAPS, gid=1, hidden=True)).url
    assert "Read 1 table from 1 file." in run("lake", "add", f"{url}/edit#gid=1")
    entry = {"source": url, "sheet": "Mills", "range": "A1:B4", "headers": ["Mill", "Wheels"], "rows": 3}
    assert [own for own in reply("lake", "list") if own["source"] == url] == [entry]
    assert url in reply("status")["folders"]
    assert "4 files unchanged." in run("lake", "sync")

    tab["B3"] = 8
    assert "Read 1 table from 1 file, 3 files unchanged." in run("lake", "sync")
    assert fills(towns_engine, ASK_MILLS) == [8]
    assert sheets.calls == ["read"] * 3

    assert "Removed 1 file." in run("lake", "remove", f"{url}/edit")
    assert fills(towns_engine, ASK_MILLS) == [None]
    assert f"{url} is not in the lake" in run("lake", "remove", url, status=1)


def test_sync_keeps_the_tables_and_gives_up_once_when_google_is_away(sheets, share, towns_engine):
    run("lake", "add", share(MILLS)[0], share(GAPS)[0])
    sheets.calls.clear()
    sheets.faults["read"] = ["lost"] * 20
    assert run("lake", "sync").count("cannot be reached. Check the network, and try again. Its tables are kept.") == 2
    assert len(sheets.calls) == 7
    assert fills(towns_engine, ASK_MILLS) == [7]


def test_lake_cells_read_as_from_a_workbook(share, towns_engine):
    headers = ["Mill", "Built", "Share", "Rent", "Opens", "Checked", "Working", "Wheels"]
    cells = [dt.date(1850, 5, 1), 0.125, Formula("=2*600", 1200), 0.375, 45352.5, False, Formula("=NA()", ERROR)]
    url, tab = share([headers, ["Upper mill", *cells], ["Marsh mill", *cells]])
    looks = [("PERCENT", "0.0%"), ("CURRENCY", '"$"#,##0.00'), ("TIME", "h:mm"), ("DATE_TIME", "")]
    for column, (kind, pattern) in enumerate(looks, 2):
        tab.formats[1, column] = tab.formats[2, column] = {"type": kind, "pattern": pattern}
    run("lake", "add", url)
    fill = towns_engine.cells(table("Mill|Built; Upper mill|?")).cells[0].fill
    assert (fill.type, fill.format, fill.evidence[0].source) == ("date", "d mmm yyyy", url)
    row = ["Upper mill", "1850-05-01", "12.5%", "$1,200.00", "09:00:00", "2024-03-01T12:00:00", "FALSE", ""]
    assert fill.evidence[0].row == row


def test_a_table_in_the_lake_answers_other_tabs_but_not_itself(sheets):
    mills, plan = Tab("Mills", MILLS), Tab("Plan", [*MILLS[:2], ["Marsh mill"]], gid=1)
    url = sheets.add(mills, plan).url
    run("lake", "add", url)
    del mills.cells[place("B4")]
    assert reply("fill", f"{url}/edit")["written"] == []
    assert f"{url}, Mills!B3" in run("fill", f"{url}#gid=1", "--source", f"{url}/edit!Mills")


def test_a_filled_value_is_no_second_vote(share, towns_engine):
    url, _ = share(GAPS)
    run("fill", f"{url}/edit")
    run("lake", "add", url)
    fill = towns_engine.cells(table("Town|Founded; Alder|1850; Birch|?")).cells[0].fill
    assert [own.sheet for own in fill.evidence] == ["List"]


def test_a_spreadsheet_can_be_shared_alone(share, towns_engine):
    url, other = share(MILLS)[0], share(GAPS)[0]
    towns_engine.add(url, other)
    shared = towns_engine.within(*shared_folders([f"{url}/edit#gid=0"]))
    assert [own.source for own in shared.tables()] == [url]
    assert fills(shared, ASK_MILLS) == [7]


def test_passing_failures_are_retried(sheets, share, waits):
    url, tab = share(GAPS)
    sheets.faults.update(read=[408, "lost", (502, "<html>Bad gateway</html>")], write=[429, 503])
    run("fill", url)
    assert tab["B3:B4"] == [[1902], [1777]]
    assert len(waits) == 5


@pytest.mark.parametrize(("status", "message"), [(429, "quota is used up"), (500, "keeps failing (HTTP 500)")])
def test_retries_end_after_a_little_over_a_minute(sheets, share, waits, status, message):
    sheets.faults["read"] = [status] * 20
    assert message in run("suggest", share(GAPS)[0], status=1)
    assert 60 < sum(waits) < 75
    assert not any(wait.is_integer() for wait in waits)


def test_a_fill_that_is_cut_off_says_so(sheets, share):
    url, tab = share(GAPS)
    sheets.faults["write"] = ["lost"] * 20
    assert "Some cells may have been written" in run("fill", url, status=1)
    assert tab["B3"] == 1902


def test_refusals_say_what_to_do_and_are_not_retried(sheets, waits):
    book = sheets.add(Tab("Plan", GAPS))
    book.role = "viewer"
    assert f"Share the spreadsheet with {ACCOUNT} as an Editor." in run("fill", book.url, status=1)
    book.role = None
    assert f"Share the spreadsheet with {ACCOUNT} as a Viewer" in run("lake", "add", book.url, status=1)
    assert book.url not in run("status")
    assert "was not found" in run("suggest", f"{book.url}gone", status=1)

    def disabled():
        raise RefusalError(403, "The API is disabled.", details=[{"reason": "SERVICE_DISABLED"}])

    sheets.faults["read"] = [disabled, (403, "<html>Blocked</html>"), (200, "<html>Sign in</html>"), (200, "{}")]
    for message in ["(HTTP 403): The API is disabled.", "A web page came", "not from the Sheets API", "not from the"]:
        assert message in run("suggest", book.url, status=1)
    assert waits == []


def test_a_missing_wrong_or_revoked_key_is_explained(share, home, folder, monkeypatch):
    url, _ = share(GAPS)
    key = (home / "google-key.json").rename(folder / "key.json")
    assert re.search(r"no key .* service account .*google-key\.json", run("suggest", url, status=1))
    monkeypatch.setenv("SHEETLAKE_GOOGLE_KEY", str(key))
    assert "1902" in run("suggest", url)

    def revoked(*_, **__):
        raise RefreshError("invalid_grant: Invalid JWT Signature.")

    monkeypatch.setattr(LoopbackSession, "request", revoked)
    assert f"did not accept the key in {key}" in run("suggest", url, status=1)
    for text in ["", "[]", '{"installed": {}}', '{"client_email": "a", "token_uri": "b", "private_key": "c"}']:
        key.write_text(text)
        assert "is not the key of a service account" in run("suggest", url, status=1)


def test_mistaken_command_lines_are_explained(share, folder):
    url, path = share([])[0], folder / "towns.xlsx"
    assert "leave out -o" in run("fill", url, "-o", folder / "copy.xlsx", status=2)
    assert "Missing option '-o'" in run("fill", path, status=2)
    assert "does not exist" in run("suggest", folder / "none.csv", status=2)
    assert "holds no table" in run("suggest", url, status=1)
    assert "no table here" in run("suggest", f"{url}#gid=0&range=A1", status=1)
    assert "not a range" in run("suggest", f"{url}#gid=0&range=A1:B2:C3", status=1)
    others = ["https://example.invalid/spreadsheets/d/Key", "https://docs.google.com/spreadsheets/d/e/2PA/pubhtml"]
    for command, other in zip([["suggest"], ["lake", "add"], ["undo"]], [*others, path], strict=True):
        assert "not the address of a Google spreadsheet" in run(*command, other, status=1)


def test_other_commands_never_import_gspread():
    code = "import sys, sheetlake.cli.filling as cli; cli.Engine().sync(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"gspread", "google.auth", "tenacity"}.intersection(loaded)
