import pytest

from helpers import table, write_csv

BRANCHES = """Branch|Region|Staff|Opened; Alderby|North|12|1990; Eastwick|South|7|2004; Birchmoor|North|30|1985;
    Coldwater|North|9|2011; Fenlow|South|4|2019; Dunmere|North|15|1999"""


@pytest.fixture
def branches(engine, folder):
    write_csv(folder / "branches.csv", BRANCHES)
    write_csv(folder / "paints.csv", "Colour; Coldwater; Ochre; Slate")
    engine.add(folder)
    return engine


def test_missing_rows_come_whole_and_cited(branches, folder):
    sheet = table("Office|Region|Notes; Alderby|North|ok; birchmoor|North|?; Coldwater|North|?")
    first, *others = branches.rows(sheet).suggestions
    assert (first.text, first.row) == ("Dunmere", ["Dunmere", "North", None])
    assert (first.evidence[0].source, first.evidence[0].cell) == (str(folder / "branches.csv"), "A7")
    assert {own.text for own in others[:2]} == {"Eastwick", "Fenlow"}


def test_missing_headers_leave_out_what_the_sheet_has(branches):
    offered = branches.headers(table("Office|Region; Alderby|North; Eastwick|South; Coldwater|North")).suggestions
    assert {own.text: own.evidence[0].cell for own in offered[:2]} == {"Staff": "C1", "Opened": "D1"}
    assert not {"Branch", "Region"} & {own.text for own in offered}


def test_the_key_decides_which_column_names_a_row(branches):
    assert branches.rows(table("Branch|Staff; Alderby|12; Eastwick|7", key=1), limit=1).suggestions[0].value in (
        30,
        9,
        4,
        15,
    )
