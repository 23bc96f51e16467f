import pytest

from helpers import table, write_csv
from sheetlake import Table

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


def test_a_new_column_takes_no_values_from_rows_that_only_share_a_number(engine, folder):
    engine.add(write_csv(folder / "race.csv", "Rank|Name|Time; 1|Ada|51.2; 2|Ben|52.9; 3|Cy|53.4"))
    columns = engine.headers(table("Rank|Name; 1|Di; 2|Ed; 3|Flo", key=0)).suggestions
    assert {own.text: own.values for own in columns}["Time"] == [None, None, None]


def test_a_new_column_joins_on_what_names_the_sources_rows(engine, folder):
    engine.add(
        write_csv(folder / "range.csv", "Item|Category|Weight; Lantern|Light|0.6; Tarp|Shelter|1.1; Stove|Cook|0.9")
    )
    orders = table("Order|Item|Category; 501|Tarp|Shelter; 502|Kettle|Cook; 503|Tarp|Shelter; 504|Lantern|Light", key=0)
    assert {own.text: own.values for own in engine.headers(orders).suggestions}["Weight"] == [1.1, None, 1.1, 0.6]


def test_a_column_that_waits_to_be_filled_is_not_offered_again(branches):
    offered = branches.headers(
        table("Branch|Total staff|Regions; Alderby|?|n; Eastwick|?|s; Coldwater|?|n")
    ).suggestions
    assert offered[0].text == "Opened" and not {"Staff", "Region"} & {own.text for own in offered}


def test_a_new_row_of_a_wide_sheet_is_whole_and_keeps_its_codes(bare_engine, folder):
    headers = ["Site", *(f"Probe {number}" for number in range(40))]
    sites = [[name, *(f"{7 * n + row:02}" for n in range(40))] for row, name in enumerate(["Alder", "Birch", "Cedar"])]
    bare_engine.add(write_csv(folder / "sites.csv", "; ".join(map("|".join, [headers, *sites]))))
    (offer,) = bare_engine.rows(Table(headers, sites[:2], key=0), limit=1).suggestions
    assert offer.row == ["Cedar", "02", "09", *range(16, 282, 7)]
