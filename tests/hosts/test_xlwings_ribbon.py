import datetime as dt
from types import SimpleNamespace

import pytest
import xlwings as xw
from sheetlake.addin.xlwings_host.engines import engine_for, packed
from sheetlake.addin.xlwings_host.reading import host_cell, read_selection
from sheetlake.addin.xlwings_host.ribbon import press
from xlwings_engine import Book, open_excel

from helpers import write_csv
from sheetlake.engine import Engine
from sheetlake.ranges.snapshot import Dated
from towns import HOSTILE, NAMES, ORDERS

FOUNDED = [["Town", "Founded"], ["Alder"], ["Birch"], ["Cedar"]]


@pytest.fixture
def excel(monkeypatch, towns_engine):
    excel = open_excel(monkeypatch)

    def click(button, selected="A1", answers=()):
        excel.select(selected)
        excel.answers, excel.said = list(answers), []
        press(button, packed(towns_engine.settings))
        assert (excel.answers, excel.status_bar, excel.screen_updating) == ([], False, True)
        assert excel.calculation == "automatic"
        return excel.said[-1]

    excel.click = click
    yield excel
    engine_for.cache_clear()


def test_fill_cites_its_sources_and_undo_takes_it_back(excel):
    excel.enter([*FOUNDED, ["Nowhere"]], at="C3")
    said = excel.click("fill", "C4")
    assert excel.value("D4:D7") == [[1850], [1902], [1777], [None]]
    assert said.startswith("3 filled from towns.xlsx, 1 needs a look")
    assert "towns.xlsx, List!C2" in said
    assert "D7, Nowhere: no evidence" in said
    assert excel.click("undo") == "3 cells cleared"
    assert excel.value("C3:D5") == [["Town", "Founded"], ["Alder", None], ["Birch", None]]
    assert excel.click("undo") == "sheetlake has written nothing here that it could undo."


def test_r6_fill_writes_only_its_own_cells(excel):
    excel.enter([["Town", "Founded", "Note"], ["Alder", None, "'=a"], ["Birch", None, "'007"], ["Cedar", None, "c"]])
    excel.enter([["mine"]], at="B5")
    excel.click("fill", "B2:B4")
    assert excel.value("B2:C5") == [[1850, "=a"], [1902, "007"], [1777, "c"], ["mine", None]]
    assert excel.writes == [("Value", "B2:B4")]


def test_text_reads_back_unchanged_and_is_undone(excel):
    excel.enter([["Sample", "Label"], *([name] for name in NAMES)])
    excel.click("fill")
    assert excel.value("B2:B12") == [[text] for text in HOSTILE]
    assert excel.cells("B2:B12").impl.get("HasFormula") is False
    assert excel.click("undo") == "11 cells cleared"


def test_dates_and_percentages_get_their_formats_first_and_lose_them_on_undo(excel):
    excel.enter([["Fair", "Day", "Turnout"], ["Lambing fair"], ["Fools' fair"]])
    excel.click("fill")
    assert excel.value("B2:C3") == [[dt.datetime(2024, 3, 31), 0.12], [dt.datetime(2024, 4, 1), 0.5]]
    assert [excel.cells(own).number_format for own in ("B2:B3", "C2:C3")] == ["d mmm yyyy", "0%"]
    assert excel.writes[:2] == [("NumberFormat", "B2:B3"), ("Value", "B2:B3")]
    excel.click("undo")
    assert excel.cells("B2:C3").number_format == "General"


def test_a_date_is_a_key(excel):
    excel.enter([["Day", "Fair"], ["2024-04-01"], ["2024-04-02"]])
    excel.click("fill")
    assert excel.value("B2:B3") == [["Fools' fair"], ["Seed fair"]]


@pytest.mark.parametrize("system", ["linux", "darwin"])
def test_errors_formulas_and_merged_cells_are_never_filled(excel, monkeypatch, system):
    excel.enter([["Sample", "Label"], *zip(NAMES, ["#N/A", "=1/0", '=""', None, None, None], strict=False)])
    excel.cells("B5:B6").impl.get("Merge")
    for module in ("reading", "host"):
        monkeypatch.setattr(f"sheetlake.addin.xlwings_host.{module}.sys", SimpleNamespace(platform=system))
    excel.click("fill")
    assert excel.writes == [("Value", "B7")]


def test_a_spill_s_empty_cells_are_never_filled(excel):
    excel.enter(FOUNDED)
    excel.cells("B2").impl.model.vba_set("Formula2", '=IF({1;2}=1,1850,"")')
    excel.click("fill")
    assert excel.writes == [("Value", "B4")]


def test_cells_are_read_as_the_engine_needs_them(excel):
    excel.enter([["2024-04-01", "2024-04-01 10:30", "$5.25", "#N/A", "#NUM!", True, "'=x", "=1+1"]])
    excel.select("A1")
    read = read_selection(xw.App(impl=excel))
    dates = [Dated("2024-04-01"), Dated("2024-04-01T10:30:00")]
    assert read.values[0] == [*dates, 5.25, "#N/A", "#ERROR!", True, "=x", 2, None]
    assert read.taken == [(0, 7)]
    assert host_cell(dt.datetime(1899, 12, 30, 18)) == 0.75


def test_undo_leaves_a_cell_that_was_typed_since(excel):
    excel.enter(FOUNDED)
    excel.click("fill")
    excel.enter([[1900]], at="B3")
    assert excel.click("undo").startswith("2 cells cleared\n\n1 cell left alone")
    assert excel.value("B2:B4") == [[None], [1900], [None]]


def test_whole_columns_of_ten_thousand_rows_take_few_calls(excel, towns_engine, folder):
    weights = ";".join(f"S{i:06}|{100 + 37 * i % 900}" for i in range(1, 10_001))
    towns_engine.add(write_csv(folder / "items.csv", f"SKU|Weight g;{weights}"))
    excel.enter([["SKU", "Weight g"], *([f"S{i:06}"] for i in [*range(1, 9901), *range(900_001, 900_101)])])
    excel.cells("B2:B10001").number_format = "0.0"
    said = excel.click("fill", "A:B")
    assert said.startswith("9,900 filled from items.csv, 100 need a look")
    assert len(said) < 1000
    assert (excel.value("B6"), excel.value("B9902")) == (285, None)
    assert excel.calls < 500


def test_each_row_of_a_filtered_table_gets_its_own_value(excel):
    excel.enter(FOUNDED)
    excel.cells("A1:B4").impl.model.vba_get("AutoFilter", [1, "<>Birch"])
    excel.click("fill")
    assert excel.value("B2:B4") == [[1850], [1902], [1777]]


def test_rows_are_listed_and_added_only_when_accepted(excel):
    excel.enter([["Town", "Code"], ["Alder", "'007"]])
    asked = excel.click("rows", answers=["cancel"])
    assert "Birch | 5.10 (" in asked
    assert "% sure; towns.xlsx, List!A3)" in asked
    assert not excel.writes
    assert excel.click("rows", answers=["yes"]) == "2 rows added from towns.xlsx"
    assert excel.value("A3:B4") == [["Birch", "5.10"], ["Cedar", "1-2"]]
    excel.click("undo")
    assert excel.click("rows", answers=["no", "no", "yes"]) == "1 row added from towns.xlsx"
    assert excel.value("A3:B4") == [["Cedar", "1-2"], [None, None]]


def test_a_row_is_not_added_over_what_was_typed_while_the_question_was_open(excel):
    excel.enter([["Town", "Code"], ["Alder", "'007"]])
    said = excel.click("rows", answers=[lambda: excel.enter([["mine"]], at="B4") or "yes"])
    assert said.startswith("Nothing was added")
    assert not excel.writes


def test_headers_come_with_their_values(excel):
    excel.enter([["Town", "Code"], ["Alder", "'007"], ["Birch", "'5.10"]])
    assert excel.click("headers", answers=["yes"]) == "2 headers added from towns.xlsx"
    assert "Founded | 1850 | 1902 (" in excel.said[0]
    assert set(zip(*excel.value("C1:D3"), strict=True)) == {("Founded", 1850, 1902), ("Motto", "=calm=", "+1 more")}


def test_tags_are_shown_and_nothing_is_written(excel):
    excel.enter(ORDERS)
    lines = excel.click("tags").splitlines()
    assert [line.split(",")[0] for line in lines] == [
        "Order no: dimension",
        "Region: dimension",
        "Revenue: measure",
        "Cost: measure",
    ]
    assert not excel.writes


def test_a_chart_goes_on_a_new_sheet_and_undo_takes_both_away(excel):
    excel.enter(ORDERS)
    said = excel.click("chart")
    _, sheet = excel.book.sheets
    (chart,) = sheet.charts
    assert said == f"{chart.title}\n\nIt is on Chart 1, beside its numbers, from Sheet1!A1:D6."
    assert "Revenue" in chart.title
    assert sheet.view.value("A4:B6") == [["South", 400], ["North", 300], ["West", 90]]
    assert (chart.chart_type, chart.source[:3], chart.labels) == ("column_clustered", "B3:", "A4:A6")
    assert (chart.category_axis, chart.value_axis) == ({"title": "Region"}, {"minimum_scale": 0})
    assert excel.click("undo") == "The chart was taken away"
    assert excel.book.sheets == [excel.sheet]


def test_a_chart_s_sheet_stays_if_the_user_has_typed_there(excel):
    excel.enter(ORDERS)
    excel.click("chart")
    excel.click("chart")
    second = excel.book.sheets("Chart 2")
    second.view.set_value("H1", '=""')
    excel.click("undo")
    assert [(own.name, len(own.charts)) for own in excel.book.sheets] == [("Sheet1", 0), ("Chart 2", 0), ("Chart 1", 1)]
    assert second.view.formula("H1") == '=""'


def test_a_chart_s_texts_never_become_formulas(excel):
    excel.enter([["'=A1", "Revenue"], ["'=1+1", 5], ["'-x", 3], ["'=1+1", 4], ["'-x", 2]])
    excel.click("chart")
    sheet = excel.book.sheets("Chart 1")
    assert sheet.view.value("A3:A5") == [["=A1"], ["=1+1"], ["-x"]]
    assert sheet.charts[0].category_axis == {"title": " =A1"}


def test_what_was_filled_is_remembered_under_the_workbook_s_name(excel, monkeypatch):
    def unknown_on_this_computer(book):
        raise xw.XlwingsError

    noted = []
    monkeypatch.setattr(Book, "fullname", property(unknown_on_this_computer))
    monkeypatch.setattr(Engine, "remember", lambda _, *place: noted.append((*place[:2], [e.text for e in place[2]])))
    excel.enter(FOUNDED)
    excel.click("fill")
    assert noted == [("mine.xlsx", "Sheet1", ["1850", "1902", "1777"])]


def test_each_dead_end_is_a_plain_message(excel, towns_engine):
    assert excel.click("fill").startswith("There is no table here.")
    excel.enter([["Word", "Use"], ["qqq", "zzz"], ["xxx"]])
    assert excel.click("fill").endswith("`sheetlake lake add FOLDER` gives sheetlake more to go on.")
    assert excel.click("rows").startswith("There is no likely row to add.")
    assert excel.click("fill", "A1:A3") == "There is no blank cell to fill here."
    excel.enter(FOUNDED, at="E1")
    excel.enter([["far"]], at="XFD9000")
    excel.sheet.view.sheet.vba_get("Protect")
    assert excel.click("fill", "E1").startswith("Sheet1 is protected.")
    assert excel.click("fill", "A:XFD").endswith("cells. Select less.")
    excel.selection = None
    press("fill", packed(towns_engine.settings))
    assert excel.said[-1].startswith("No cells are selected.")
    assert not excel.writes


def test_undo_says_so_when_its_sheet_is_gone(excel):
    excel.enter(FOUNDED)
    excel.click("fill")
    excel.sheet.view.sheet.vba_set("Name", "Other")
    assert excel.click("undo") == "This workbook no longer has a sheet named Sheet1."


def test_on_windows_the_excel_that_called_is_used(excel, monkeypatch):
    monkeypatch.setattr("sheetlake.addin.xlwings_host.ribbon.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(xw.engines, "active", None)
    monkeypatch.setattr(xw.Book, "_mock_caller", xw.Book(impl=excel.book), raising=False)
    excel.enter(FOUNDED)
    assert excel.click("fill").startswith("3 filled")


def test_the_calls_to_excel_do_not_grow_with_a_formatted_tables_length(excel):
    def calls(height):
        excel.enter([["Town", "Share"], *[["Alder", 0.5]] * height])
        excel.cells(f"B2:B{height + 1}").number_format = "0%"
        excel.select("A1")
        excel.calls = 0
        assert [row[1] for row in read_selection(xw.apps.active).formats] == ["General", *["0%"] * height, "General"]
        return excel.calls

    assert calls(5) == calls(60)
