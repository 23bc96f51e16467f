import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from helpers import table, write_csv
from sheetlake import Correction, Engine, SheetlakeError, Table
from sheetlake.cli.main import main

SHEET = "Team|Lot|Hours|Revenue; Red|17|5|900; Blue|42|7|400; Red|23|4|650; Blue|8|9|120"


def test_a_correction_holds_for_other_rows_and_after_a_restart(engine):
    assert engine.fields(table(SHEET)).fields[3].aggregation == "SUM"
    engine.correct(table(SHEET), Correction(3, aggregation="max"))
    field = Engine().fields(table("revenue|TEAM| Lot |Hours; 70|Green|3|2")).fields[0]
    assert (field.aggregation, field.aggregations, field.corrected) == ("MAX", {"MAX": 1}, ["aggregation", "role"])


def test_it_survives_a_new_column_but_stays_out_of_other_schemas(engine):
    engine.correct(table(SHEET), Correction(3, role="dimension"))
    assert engine.fields(table("Team|Lot|Hours|Note|Revenue; Red|1|2|late|300")).fields[4].role == "dimension"
    assert engine.fields(table("Team|Revenue; Red|300; Blue|450")).fields[1].role == "measure"


def test_charts_pairs_and_the_pivot_follow_it(engine):
    sheet = table("Region|Revenue|Cost; North|120|60; South|270|140; North|180|110")
    reply = engine.correct(sheet, Correction(1, role="dimension"), Correction(2, aggregation="AVERAGE"))
    charts = engine.charts(sheet)
    assert reply.measure_pairs == []
    assert {(tuple(chart.y), chart.aggregation) for chart in charts.charts} == {((2,), "AVERAGE")}
    assert charts.pivot.table == [["Region", "Average Cost"], ["North", 85], ["South", 140]]


def test_a_code_that_is_corrected_to_a_measure_is_charted(engine):
    sheet = table("Team|ZIP; Red|10115; Blue|60614; Red|20095")
    engine.correct(sheet, Correction(1, aggregation="SUM"))
    assert engine.charts(sheet).charts[0].y == [1]


def test_later_corrections_add_to_earlier_ones_until_they_are_forgotten(engine):
    sheet, before = table(SHEET), engine.fields(table(SHEET))
    engine.correct(sheet, Correction(3, measure_type="Ratio"))
    assert engine.fields(sheet).fields[3].aggregation == "AVERAGE"
    field = engine.correct(sheet, Correction(3, aggregation="SUM")).fields[3]
    assert (field.measure_type, field.aggregation) == ("Ratio", "SUM")
    field = engine.correct(sheet, Correction(3, dimension_type="people.person")).fields[3]
    assert (field.role, field.measure_type, field.aggregation) == ("dimension", None, None)
    assert engine.correct(sheet, Correction(3, forget=True)) == before


def test_a_table_has_one_corrected_key(engine):
    engine.correct(table(SHEET), Correction(1, natural_key=True))
    keys = [own.natural_key for own in engine.correct(table(SHEET), Correction(2, natural_key=True)).fields]
    assert (keys[1], keys[2], keys.count(1)) == (0, 1, 1)


def test_equal_headers_are_corrected_apart(engine):
    fields = engine.correct(table("Name|Sales|Sales; A|5|6; B|9|2"), Correction(2, aggregation="MIN")).fields
    assert [own.corrected for own in fields] == [[], [], ["aggregation", "role"]]


@pytest.mark.parametrize(
    ("correction", "message"),
    [
        (Correction(4, role="measure"), r"corrections\[1\].column is 4"),
        (Correction(1), "corrects nothing"),
        (Correction(1, aggregation="TOTAL"), "SUM, AVERAGE"),
        (Correction(1, dimension_type="country"), "location.country"),
        (Correction(1, role="dimension", aggregation="SUM"), "of a measure and of a dimension"),
    ],
)
def test_a_bad_correction_is_refused_and_none_is_stored(engine, correction, message):
    with pytest.raises(SheetlakeError, match=message):
        engine.correct(table(SHEET), Correction(3, aggregation="MAX"), correction)
    assert not any(own.corrected for own in engine.fields(table(SHEET)).fields)


def test_a_table_with_no_headers_cannot_be_corrected(engine):
    with pytest.raises(SheetlakeError, match="all blank"):
        engine.correct(Table(["", None], [[1, 2]]), Correction(0, role="measure"))


def test_over_http(server):
    body = {"table": {"headers": ["Berth", "Tonnes landed"], "rows": [["A", 5], ["B", 9]]}}
    assert server.call("/api/v1/corrections", body | {"corrections": [{"column": 1, "aggregation": "MIN"}]})[0] == 200
    assert server.call("/api/v1/fields", body)[1]["fields"][1]["aggregation"] == "MIN"
    status, reply = server.call("/api/v1/corrections", body | {"corrections": [{"column": 1, "rol": "measure"}]})
    assert (status, "rol" in reply["error"]["message"]) == (400, True)


def test_on_the_command_line_by_header_or_by_letter(engine, folder):
    def tag(*arguments):
        return CliRunner().invoke(main, ["tag", str(write_csv(folder / "a.csv", SHEET)), *arguments])

    assert "corrected" in tag("hours", "--aggregation", "max").output
    assert tag("B", "--key").exit_code == 0
    fields = json.loads(tag("--json").output)["fields"]
    assert (fields[1]["natural_key"], fields[2]["aggregation"]) == (1, "MAX")
    assert "No column is named 'Cost'" in tag("Cost", "--role", "measure").output
    assert (tag("Hours").exit_code, tag("--role", "measure").exit_code) == (2, 2)


def test_a_lake_of_format_2_is_upgraded(bare_engine, home, folder):
    bare_engine.add(write_csv(folder / "a.csv", SHEET))
    with closing(sqlite3.connect(home / "lake.sqlite")) as db:
        db.executescript("DROP TABLE corrections; PRAGMA user_version = 2")
    engine = Engine(bare_engine.settings)
    assert engine.correct(table(SHEET), Correction(3, aggregation="MAX")).fields[3].aggregation == "MAX"
    assert engine.tables() == bare_engine.tables() != []
