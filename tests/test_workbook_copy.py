import datetime as dt
import re
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Protection
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook

from helpers import write_csv, write_xlsx
from sheetlake.errors import FileError
from sheetlake.files.document import Document
from sheetlake.settings import Region
from sheetlake.table.values import Value, parse, typed
from workbook_parts import (
    SHEET,
    STRICT,
    USUAL,
    changed_parts,
    copy_with,
    elements,
    parts_of,
    text_cells,
    write_parts,
    write_xml,
)

HEADER = f"<row>{text_cells('Town', 'Code', 'Founded')}</row>"
BIRCH = f"<row>{text_cells('Birch')}</row>"


def calamine_rows(path):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(0, load_merged_cells=False).to_python(skip_empty_area=False)


def test_r14_a_filled_copy_keeps_its_text_box_sparkline_and_cached_value(towns_engine, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "mine.xlsx") as book:
        sheet, other = book.add_worksheet("Plan"), book.add_worksheet("Sums")
        sheet.write_row("A1", ["Town", "Code", "Motto"])
        sheet.write("A2", "Alder")
        sheet.insert_textbox("F2", "Ask the clerk")
        sheet.add_sparkline("F20", {"range": "Sums!A1:C1"})
        sheet.write_formula("F15", "=2*2", None, 4)
        other.write_formula("A1", "=3*3", None, 9)
    before = path.read_bytes()
    towns_engine.fill(path, out := tmp_path / "out.xlsx")
    assert path.read_bytes() == before
    assert changed_parts(path, out) == {SHEET}
    rows = calamine_rows(out)
    assert (rows[1][:3], rows[14][5]) == (["Alder", "007", "=calm="], 4)
    assert [own.text for own in elements(out, "f")] == ["2*2", "Sums!A1:C1"]
    assert len(elements(out, "sparkline")) == len(elements(out, "drawing")) == 1


NATIVES = st.one_of(
    st.text(min_size=1).filter(str.strip),
    st.sampled_from(["=1+1", "007", "#N/A", " a\r\nb\t", "_x000A_", "<&>", "1E5", "TRUE"]),
    st.integers(1 - 10**15, 10**15 - 1),
    st.floats(allow_nan=False, allow_infinity=False),
    st.booleans(),
    st.dates(dt.date(1904, 1, 2)),
    st.datetimes(dt.datetime(1904, 1, 2)).map(lambda own: own.replace(microsecond=0)),
)


def comparable(cell):
    cell = dt.datetime.combine(cell, dt.time()) if type(cell) is dt.date else cell
    return isinstance(cell, bool), "" if cell is None else cell


@given(st.dictionaries(st.tuples(st.integers(2, 6), st.integers(0, 4)), NATIVES, min_size=1), st.booleans())
def test_any_cell_survives_and_no_other_changes(tmp_path_factory, natives, from_1904):
    rows = [["Item", "Qty", "Due"], ["Bolt", 2.5, dt.datetime(2024, 3, 1)], ["Nut"], [], [None, None, True]]
    path = tmp_path_factory.mktemp("any") / "a.xlsx"
    with xlsxwriter.Workbook(path, {"date_1904": from_1904, "default_date_format": "d mmm yy"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    own = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row) if cell is not None}
    out = copy_with(path, {place: typed(native) for place, native in natives.items() if place not in own})
    expected = {place: comparable(cell) for place, cell in (natives | own).items()}
    page = openpyxl.load_workbook(out, read_only=False).active
    # openpyxl leaves the escapes of inline text as they are.
    theirs = [[unescape(c) if isinstance(c, str) else c for c in row] for row in page.iter_rows(values_only=True)]
    for read in (calamine_rows(out), theirs):
        cells = {(r, c): comparable(cell) for r, row in enumerate(read) for c, cell in enumerate(row)}
        assert {place: cell for place, cell in cells.items() if cell != (False, "")} == expected
    assert all(own.find("{*}f") is None for own in elements(out, "c"))


@pytest.mark.parametrize("spaces", [USUAL, STRICT])
@pytest.mark.parametrize("prefix", ["", "x:"])
def test_cells_land_in_order_in_a_bare_workbook(folder, spaces, prefix):
    rows = f'{HEADER}<row>{text_cells("Alder")}<c r="C2"><v>1850</v></c></row><row r="4">{text_cells("Birch")}</row>'
    path = write_xml(folder / "a.xlsx", rows, spaces=spaces)
    if prefix:
        parts = parts_of(path)
        prefixed = re.sub(rb"<(/?)(?=\w)", rb"<\1x:", parts[SHEET]).replace(b"xmlns=", b"xmlns:x=")
        write_parts(path, parts | {SHEET: prefixed})
    out = copy_with(
        path, {(3, 2): parse("1902"), (1, 1): parse("007"), (2, 0): parse("Elm"), (3, 1): parse("2024-03-01")}
    )
    assert calamine_rows(out)[1:] == [["Alder", "007", 1850], ["Elm", "", ""], ["Birch", dt.date(2024, 3, 1), 1902]]
    assert [own.get("r") for own in elements(out, "c")][3:] == [None, "B2", "C2", "A3", None, "B4", "C4"]
    assert {own.tag for own in elements(out, "c")} == {f"{{{spaces[0]}}}c"}
    assert Document(out, Region()).found.value(2, 1).type == "date"


def test_a_workbook_without_styles_gets_them_only_for_a_format(folder):
    path = write_xml(folder / "a.xlsx", HEADER + BIRCH)
    assert changed_parts(path, copy_with(path, {(1, 2): parse("1902")})) == {SHEET}
    assert openpyxl.load_workbook(copy_with(path, {(1, 2): parse("12%")})).active["C2"].number_format == "0%"


def test_macros_and_the_order_and_attributes_of_parts_are_kept(folder):
    parts = parts_of(write_xml(folder / "plain.xlsx", HEADER + BIRCH)) | {"xl/vbaProject.bin": b"\0\1\2", "xl/": b""}
    with zipfile.ZipFile(path := folder / "a.xlsm", "w") as package:
        package.comment = b"May"
        for number, (name, data) in enumerate(reversed(parts.items())):
            entry = zipfile.ZipInfo(name, (2001, 2, 3, 4, 5, 2 * number))
            package.writestr(entry, data, [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED][number % 2])
            entry.external_attr, entry.create_system = number % 2 * 0x20, 0

    def described(own):
        with zipfile.ZipFile(own) as package:
            names = "filename", "date_time", "compress_type", "external_attr", "create_system"
            return package.comment, [[getattr(entry, name) for name in names] for entry in package.infolist()]

    out = copy_with(path, {(1, 2): parse("1902")})
    assert (described(out), changed_parts(path, out)) == (described(path), {SHEET})


def test_formulas_are_kept_and_calculated_again(folder):
    formulas = '<c r="C2"><f t="shared" ref="C2:C3" si="0">B2*2</f><v>0</v></c>', '<c r="C3"><f t="shared" si="0"/></c>'
    path = write_xml(folder / "a.xlsx", HEADER + "".join(f"<row>{text_cells('Elm')}{own}</row>" for own in formulas))
    out = copy_with(path, {(1, 1): parse("3")})
    assert all(own.encode() in parts_of(out)[SHEET] for own in formulas)
    assert elements(out, "calcPr", "xl/workbook.xml")[0].get("fullCalcOnLoad") == "1"


def test_only_true_blanks_are_gaps(folder):
    cells = [
        '<c><f t="array" ref="B2:B3">D1:D2</f></c>',
        "",
        "<c><f>A1</f></c>",
        '<c t="e"><v>#N/A</v></c>',
        text_cells(" "),
        "",
        text_cells(""),
        '<c s="0"/>',
    ]
    rows = "".join(f'<row>{text_cells("Elm")}{own}<c r="C{n}"><v>1</v></c></row>' for n, own in enumerate(cells, 2))
    pivot = f'<pivotTableDefinition xmlns="{USUAL[0]}"><location ref="B7:C7"/></pivotTableDefinition>'
    path = write_xml(folder / "a.xlsx", HEADER + rows, linked={"pivotTable": pivot})
    assert Document(path, Region()).gaps == [(6, 1), (7, 1)]
    with pytest.raises(FileError, match="damaged"):
        _ = Document(write_xml(path, HEADER + rows, linked={"pivotTable": "<"}), Region()).gaps


def test_a_shared_string_is_blank_only_without_any_character(folder):
    with xlsxwriter.Workbook(path := folder / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([["Town", "Code"], ["Alder", " "], ["Birch", ""], ["Cedar", "1-2"]]):
            for column, text in enumerate(cells):
                sheet.write_string(row, column, text)
    assert Document(path, Region()).gaps == [(1, 1)]


def test_an_error_in_an_older_workbook_is_no_gap(folder):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for row, cells in enumerate([["Town", "Founded"], ["Alder"], ["Birch"], ["Cedar", 1777]]):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    sheet.row(1).set_cell_error(1, "#N/A!")
    book.save(folder / "a.xls")
    assert Document(folder / "a.xls", Region()).gaps == [(1, 1)]


def test_locked_cells_are_left_and_hidden_rows_are_filled(towns_engine, tmp_path):
    rows = [["Town", "Founded"], ["Alder"], ["Birch"], ["Cedar"]]
    book = openpyxl.load_workbook(path := write_xlsx(tmp_path / "a.xlsx", rows))
    book.active["B3"].protection = book.active["B4"].protection = Protection(locked=False)
    book.active.protection.sheet = book.active.row_dimensions[4].hidden = True
    book.save(path)
    filled = towns_engine.fill(path, tmp_path / "b.xlsx")
    assert (filled.written, filled.why_skipped) == (["B3", "B4"], {"the sheet is protected": ["B2"]})
    page = openpyxl.load_workbook(tmp_path / "b.xlsx").active
    assert ([cell.value for cell in page["B"]], page.row_dimensions[4].hidden) == (["Founded", None, 1902, 1777], True)


def test_a_text_that_no_cell_can_hold_is_left_out(bare_engine, folder, tmp_path):
    texts = ["a" * 32_767, "😀" * 16_384]
    bare_engine.add(write_csv(folder / "notes.csv", f"Town|Note; Alder|{texts[0]}; Birch|{texts[1]}; Cedar|dry"))
    path = write_xlsx(tmp_path / "a.xlsx", [["Town", "Note"], ["Alder"], ["Birch"], ["Cedar", "dry"]])
    assert bare_engine.fill(path, tmp_path / "b.xlsx").why_skipped == {"a cell holds at most 32,767 characters": ["B3"]}
    assert [row[1] for row in calamine_rows(tmp_path / "b.xlsx")] == ["Note", texts[0], "", "dry"]


@pytest.mark.parametrize(
    ("own", "usual", "value", "expected"),
    [
        ("0.0", "0.000", parse("12.50"), (12.5, "0.0")),
        ("General", "0.000", parse("12.50"), (12.5, "0.000")),
        ("General", "General", parse("12.50"), (12.5, "0.00")),
        ("d mmm yy", "General", parse("12"), (12, "General")),
        ("@", "0.0", parse("12.50"), ("12.50", "@")),
        ("h:mm", "General", parse("2024-03-01"), (dt.datetime(2024, 3, 1), "yyyy-mm-dd")),
        ("General", "h:mm", typed(dt.time(9, 30)), (dt.time(9, 30), "h:mm")),
        ("[h]:mm", "General", typed(dt.timedelta(hours=36)), (dt.timedelta(hours=36), "[h]:mm")),
        ("General", "General", Value("1:30", "1:30"), ("1:30", "General")),
        ("General", "General", parse("1850-05-01"), ("1850-05-01", "General")),
    ],
)
def test_the_format_is_the_cells_the_columns_or_the_sources(folder, own, usual, value, expected):
    path = write_xlsx(folder / "a.xlsx", [["Item", "Value"], ["Nut", 0.5], ["Bolt"]], {"B2": usual, "B3": own})
    cell = openpyxl.load_workbook(copy_with(path, {(2, 1): value})).active["B3"]
    assert (cell.value, cell.number_format) == expected


@pytest.mark.parametrize(("number", "shown", "is_kept"), [(31, "2024-01-02", True), (60, "45293", False)])
def test_reading_and_filling_agree_on_a_built_in_format_with_no_spelling(tmp_path, number, shown, is_kept):
    with xlsxwriter.Workbook(path := tmp_path / "days.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["Part", "Bolt", "Nut"])
        sheet.write_column(0, 1, ["Day", 45293, None], book.add_format({"num_format": 14}))
    parts = parts_of(path)
    styles = parts["xl/styles.xml"].replace(b'numFmtId="14"', b'numFmtId="%d"' % number)
    document = Document(write_parts(path, parts | {"xl/styles.xml": styles}), Region())
    document.write_copy({(2, 1): Value("2024-01-03", "2024-01-03", "date")}, out := tmp_path / "out.xlsx")
    assert [row[1] for row in Document(out, Region()).found.rows] == [shown, "2024-01-03"]
    assert (parts_of(out)["xl/styles.xml"] == styles) == is_kept
