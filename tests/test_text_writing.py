"""How cells are written into CSV and TSV files."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetlake.files.text.delimited import DelimitedFile
from sheetlake.settings import Region
from sheetlake.table.values import Value, parse, typed


@pytest.fixture
def filled(folder):
    def copy(before, fills, **region):
        (path := folder / "a.csv").write_bytes(before.encode())
        values = {cell: parse(own) if isinstance(own, str) else own for cell, own in fills.items()}
        return DelimitedFile(path, Region(**region)).filled(values).decode()

    return copy


@pytest.fixture
def written(filled):
    """How a value is written below these cells."""

    def cell(above, value, delimiter=";", **region):
        before = "".join(f"x{delimiter}{text}\n" for text in ["B", *above])
        after = filled(before, {(len(above) + 1, 1): value}, **region)
        return after.removeprefix(before + delimiter).removesuffix("\n")

    return cell


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("A,B\r\nx,y\r\n", "A,B,C\r\nx,y,\r\n,,\r\nz,1.5,\r\n"),
        ("sep=;\rA;B\rx;2,5", "sep=;\rA;B;C\rx;2,5;\r;;\rz;1,5;"),
        ("A,B\nx,y\n\n\x1a", "A,B,C\nx,y,\n\nz,1.5,\n\x1a"),
        ("A,B,\nx,y,\n", "A,B,C\nx,y,\n,,\nz,1.5,\n"),
        ("A,B\nx\ny,2\n", "A,B,C\nx\ny,2\nz,1.5\n"),
        ('"A","B"\n"x","2"\n', '"A","B","C"\n"x","2",""\n"","",""\n"z","1.5",""\n'),
        ('"A","B"\n"x",2\n', '"A","B","C"\n"x",2,\n,,\n"z",1.5,\n'),
        ('A,B\n"x, y","1,000"\n', 'A,B,C\n"x, y","1,000",\n,,\nz,1.5,\n'),
    ],
)
def test_a_file_grows_in_its_own_dialect(filled, before, after):
    assert filled(before, {(0, 2): "C", (3, 0): "z", (3, 1): "1.5"}) == after


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+A1", "-A1", "@SUM(A1)", "  =1", "\t=1", "＝1", "-1+2", "+1-555-0100", "-EUR 5", "#N/A", "'007", "'=1"],
)
def test_text_is_guarded_and_reads_back(folder, filled, text):
    after = filled("A,B\nx,y\n", {(0, 2): Value(text, text), (1, 2): Value(text, text)})
    assert [row[2] for row in csv.reader(io.StringIO(after))] == [f"'{text}"] * 2
    (path := folder / "b.csv").write_bytes(after.encode())
    assert DelimitedFile(path, Region()).sheet.value(1, 2) == Value(text.strip(), text.strip())


@pytest.mark.parametrize("text", ["-5", "-$4.00", "+44 20 7946 0000", "-", "a=b", "'tis", "007"])
def test_harmless_text_is_not_guarded(written, text):
    assert written(["y"], Value(text, text)) == text


def test_a_code_is_marked_as_its_column_marks_them(written):
    assert [written([above], "0420") for above in ("'007", '="007"', "007")] == ["'0420", '"=""0420"""', "0420"]
    assert written(['="007"'], '"&A1&"') == '"""&A1&"""'


def test_a_format_cannot_carry_a_formula(written):
    assert written(["2.5"], typed(5, '"=A"0')) == "5"


@pytest.mark.parametrize(
    ("above", "value", "text"),
    [
        ("2,5", parse("1,234.50 €"), "1234,50 €"),
        ("1.200,5", parse("1,234.50"), "1.234,50"),
        ("1'200.5", parse("1,234.50"), "1'234.50"),
        ("2.5", Value("1.234,50 €", 1234.5, "number", '#,##0.00 "€"'), "1,234.50 €"),
        ("2.5", Value("1.000", 1000, "number", "#,##0"), "1,000"),
        ("2,5 kr.", Value("3,5 kr.", 3.5, "number", '0.0 "kr."'), "3,5 kr."),
        ("2.5", typed(-1234, "#,##0;(#,##0)"), "-1234"),
        ("2.5", typed(417, "00000"), "00417"),
        ("2,5", parse("1.125"), "1,125"),
        ("2", parse("1.125"), "1,1250"),
        ("2", parse("1,125"), "1125"),
    ],
)
def test_a_number_is_spelled_like_its_column(written, above, value, text):
    assert written([above], value) == text


@pytest.mark.parametrize(
    ("above", "value", "text"),
    [
        ("1/31/24", "2024-03-01", "3/1/24"),
        ("31/01/24", "1931-03-01", "01/03/1931"),
        ("31.01.2024", "2024-03-01 14:05", "01.03.2024 14:05:00"),
        ("1/31/2024 9:00 AM", "2024-03-01 14:05:09", "3/1/2024 2:05:09 PM"),
        ("31-JAN-24", "2024-03-01", "1-MAR-24"),
        ("Wednesday, January 31, 2024", "2024-03-01", "Friday, March 1, 2024"),
        ("31. Januar 2024", "2024-03-01", "1. März 2024"),
        ("2024-01-31 09:00", "2024-03-01T14:05:00", "2024-03-01 14:05"),
        ("31 janv. 2024", "2024-03-01", "1 mars 2024"),
        ("2024-12-31", "2024-03-01", "2024-03-01"),
        ("2024-01-31T09:00:00Z", "2024-03-01T14:05:00", "2024-03-01T14:05:00"),
        ("01/02/2024", "2024-03-25", "2024-03-25"),
        ("01/01/2024", "2024-03-01", "2024-03-01"),
    ],
)
def test_a_date_is_spelled_like_its_column_unless_that_is_in_doubt(written, above, value, text):
    assert written([above], value) == text


def test_the_settings_say_how_to_write_where_the_file_does_not(written):
    assert written(["01/02/2024"], "2024-03-25", date_order="mdy") == "03/25/2024"
    assert written(["2"], "1.125", decimal_mark="point") == "1.125"


def test_a_date_that_its_source_left_in_doubt_is_given_no_order(written):
    assert [written([above], "01/02/2024") for above in ("31/01/2024", "03/04/2024")] == ["'01/02/2024", "01/02/2024"]


def test_a_new_column_is_spelled_like_the_file(filled):
    after = filled("A;B\n31.01.2024;WAHR\n", {(1, 2): "2024-03-01", (1, 3): "FALSE"})
    assert after == "A;B;;\n31.01.2024;WAHR;01.03.2024;FALSCH\n"
    assert filled("A;B\n31/01/2024;01/31/2024\n", {(1, 2): "2024-03-01"}).endswith(";2024-03-01\n")


AWKWARD = st.text(" \t\r\n\"',;|=+-@#.01aé\x1a") | st.sampled_from(["#NV", '="1"', "sep=;", "WAHR"])
TEXTS = (st.text(st.characters(codec="utf-8", exclude_characters="\0")) | AWKWARD).map(lambda text: Value(text, text))
NUMBERS = st.builds(
    typed,
    st.integers(-(10**14), 10**14)
    | st.floats(allow_nan=False, allow_infinity=False, width=32).map(lambda number: float(f"{number:.15g}"))
    | st.decimals(-2000, 2000, places=3).map(float),
    st.sampled_from([None, "0.000", "#,##0.00", "0%", "$#,##0", '0.00 "€"', "0;(0)"]),
)
DATES = (st.dates() | st.datetimes().map(lambda when: when.replace(microsecond=0))).map(typed)
EXAMPLES = ["2.5", "2,5", "1.234,50", "1'234.50", "7", "x", "WAHR", "01/02/2024", "1/31/24", "31.01.2024 09:00"]
EXAMPLES += ["31-Jan-24", "January 31, 2024 9:00 AM", "2024-01-31", "31-01-99", "2024/1/31"]


@settings(max_examples=400)
@given(
    value=TEXTS | NUMBERS | DATES | st.booleans().map(typed),
    example=st.sampled_from(EXAMPLES),
    cell=st.sampled_from([(2, 1), (2, 3), (4, 1)]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le"]),
    delimiter=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    has_sep=st.booleans(),
    is_open=st.booleans(),
)
def test_any_cell_survives_in_any_dialect(
    tmp_path_factory, value, example, cell, encoding, delimiter, ending, quoting, has_sep, is_open
):
    def saved(rows):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter, lineterminator=ending, quoting=quoting).writerows(rows)
        return f"sep={delimiter}{ending}" * has_sep + text.getvalue().removesuffix(ending * is_open)

    rows = [["Item", "Value", "Note"], ["Nüt", example, 'a "b"'], ["Bolt", "", "c"], ["Pin", example, f"d{ending}e"]]
    (path := tmp_path_factory.getbasetemp() / "any.csv").write_bytes(saved(rows).encode(encoding))
    path.write_bytes(after := DelimitedFile(path, Region()).filled({cell: value}))

    # A text file cannot tell the text 1.250 from the number, so the setting keeps it from being in doubt.
    sheet = DelimitedFile(path, Region(decimal_mark="point" * (value.type == "text"))).sheet
    if value.type == "text":
        assert sheet.text(*cell) == value.text.strip()
    else:
        assert (sheet.value(*cell).type, sheet.value(*cell).value) == (value.type, value.value)

    grown = [[*row, *[""] * (cell[1] - 2)] for row in [*rows, *[["", "", ""]] * (cell[0] - 3)]]
    grown[cell[0]][cell[1]] = "HERE"
    head, tail = saved(grown).replace('"HERE"', "HERE").split("HERE")
    if encoding == "cp1252" and value.text.encode(encoding, "replace").decode(encoding) != value.text:
        encoding = "utf-8-sig"
    assert after.startswith(head.encode(encoding))
    assert after.endswith(tail.encode(encoding).removeprefix("".encode(encoding)))
