"""How the cells of CSV and TSV files are read."""

import csv

import pytest

from sheetlake.errors import FileError
from sheetlake.files.read import read_tables
from sheetlake.files.text.delimited import DelimitedFile
from sheetlake.settings import Region


@pytest.fixture
def read(folder):
    """The table of a file whose columns, after one of names, hold these cells."""

    def table(*columns, delimiter=";", **region):
        with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
            rows = ([f"Name {'x' * row}", *cells] for row, cells in enumerate(zip(*columns, strict=True)))
            csv.writer(file, delimiter=delimiter).writerows([["Name", *"ABC"[: len(columns)]], *rows])
        (found,) = read_tables(folder / "a.csv", Region(**region))
        return found

    return table


def column(table, place=1):
    return [table.value(row, place).value for row in range(len(table.rows))]


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    "numbers",
    [
        {"1,234.50": 1234.5, "1,250": 1250},
        {"1.234,50": 1234.5, "1.250": 1250, "1,250": 1.25},
        {"1 234,5": 1234.5, "12 500": 12500},
        {"1\u202f234,5": 1234.5, "1\u00a0250": 1250},
        {"1 234.5": 1234.5, "1 234 567": 1234567},
        {"1'234.50": 1234.5, "12’500": 12500},
        {"12,34,567.5": 1234567.5, "₹1,23,456": 123456},
        {"1.234.567": 1234567, "1.250": 1250},
        {"12,50 €": 12.5, "-€ 3,20": -3.2, "€ -1.200,00": -1200, "- €": 0, "12,- €": 12},
        {"$(1,234.50)": -1234.5, "($3.00)": -3, "$-": 0, "$4.00": 4},
        {"R$ 1.234,50": 1234.5, "-R$ 3,00": -3},
        {"CHF 1'234.50": 1234.5, "CHF 12.–": 12},
        {"12,50 zł": 12.5, "1 200 zł": 1200},
        {"Rs.500": 500, "Rs. 1,200.50": 1200.5},
        {"(12)": -12, "30": 30},
        {"12-": -12, "1.200,50-": -1200.5, "4": 4},
        {"12,5 %": 0.125, "7\u00a0%": 0.07, "−0,5%": -0.005},
        {"1,5E-03": 0.0015, "2,25": 2.25},
        {"'-12,50": -12.5, "3,25": 3.25},
    ],
)
def test_numbers_in_any_spelling(read, delimiter, numbers):
    assert column(read(numbers, delimiter=delimiter)) == list(numbers.values())


@pytest.mark.parametrize(
    "texts",
    [
        ["612 345 678", "699 111 222"],
        ["+34 612 345 678", "+44 20 7946 0000"],
        ["192.168.100.200", "10.100.200.123", "10.0.0.1"],
        ["1.2.10", "1.3.11", "1.2"],
        ["20-11-88", "40-47-84"],
        ["1,2,3", "1,250"],
        ["CAD 101", "CAD 102"],
        ["EUR 12.50", "USD 3.20"],
        ["(1)", "(2)"],
        ["2-", "2+"],
        ["4000 1234 5678 9012", "4000123456789012345"],
        ["'tis", "'quoted'", "'s-Hertogenbosch", "'90s"],
        ["#1", "#FF0000", "#SALE!", "Errol"],
        ["SAND", "SAND"],
        ["Room 12, 2024", "12 Oaks 2024"],
    ],
)
def test_what_only_looks_like_a_value_stays_text(read, texts):
    table = read(texts)
    assert (column(table), table.notices) == (texts, {})


def test_a_number_has_the_format_of_the_clean_file(read):
    table = read(["1.234,50 €", "$ 3,0", "12,5%", "CHF 2,50"])
    assert [table.value(row, 1).format for row in range(4)] == ['#,##0.00 "€"', "$0.0", "0.0%", '"CHF "0.00']


def test_marked_text_keeps_its_digits(read):
    table = read(['="007"', "'0042", '="4000123456789012345"', '="5.10"', "'=1+1", "'#N/A"])
    assert column(table) == ["007", "0042", "4000123456789012345", "5.10", "=1+1", "#N/A"]


@pytest.mark.parametrize(
    ("delimiter", "other", "setting", "expected"),
    [
        (";", "2,5", "", 1.25),
        (";", "2.5", "comma", 1250),
        (";", "x", "comma", 1.25),
        (";", "x", "point", 1250),
        ("\t", "x", "", 1250),
        ("\t", "x", "comma", 1.25),
        (",", "x", "comma", 1250),
        (",", "2,50", "", 1.25),
    ],
)
def test_the_file_settles_the_decimal_mark_before_the_setting(read, delimiter, other, setting, expected):
    assert column(read(["1,250"], [other], delimiter=delimiter, decimal_mark=setting)) == [expected]


@pytest.mark.parametrize(
    ("delimiter", "others"), [(";", ["x"]), (";", ["1.1", "2,5"]), ("\t", ["31.01.2024"]), (",", ["1,2"])]
)
def test_a_number_in_doubt_names_its_cell_and_the_setting(read, delimiter, others):
    with pytest.raises(FileError, match=r"Row 3 has 1\.250.*SHEETLAKE_DECIMAL_MARK"):
        read(["7", "1.250"], *([own, own] for own in others), delimiter=delimiter)


@pytest.mark.parametrize(
    "dates",
    [
        {"1/3/24": "2024-03-01", "31/12/99": "1999-12-31", "2/3/2024": "2024-03-02"},
        {"1/3/45": "1945-01-03", "12/31/58": "1958-12-31"},
        {"1/3/45": "2045-01-03", "12/31/28": "2028-12-31"},
        {"01.03.24": "2024-03-01", "1. 3. 2024": "2024-03-01"},
        {"2024/3/1": "2024-03-01", "2024. 03. 02.": "2024-03-02", "2024年3月3日": "2024-03-03"},
        {"1-Mar-24": "2024-03-01", "02 SEPT 2024": "2024-09-02", "3rd March, 2024": "2024-03-03"},
        {"Mar 1, 2024": "2024-03-01", "Saturday, March 2, 2024": "2024-03-02"},
        {"1. März 2024": "2024-03-01", "2 févr. 2024": "2024-02-02", "3 de marzo de 2024": "2024-03-03"},
        {"3/13/2024 12:05 AM": "2024-03-13T00:05:00", "3/1/2024 2:30:15\u202fPM": "2024-03-01T14:30:15"},
        {"2024-03-01T10:30:00Z": "2024-03-01T10:30:00", "2024-03-01 10:30:00.25+02:00": "2024-03-01T10:30:00"},
        {"31/01/2024 00:00": "2024-01-31", "31/02/2024": "31/02/2024"},
        {"01/01/2024": "2024-01-01", "02/02/2024": "2024-02-02"},
    ],
)
def test_dates_in_any_spelling(read, dates):
    table = read(dates)
    assert (column(table), table.notices) == (list(dates.values()), {})


@pytest.mark.parametrize(
    ("other", "setting", "expected"),
    [
        ("31/03/2024", "", "2024-02-01"),
        ("3/31/2024", "dmy", "2024-01-02"),
        ("x", "dmy", "2024-02-01"),
        ("31-03-2024", "mdy", "2024-01-02"),
    ],
)
def test_the_file_settles_the_order_of_dates_before_the_setting(read, other, setting, expected):
    table = read(["01/02/2024"], [other], date_order=setting)
    assert (column(table), table.notices) == ([expected], {})


@pytest.mark.parametrize(
    ("texts", "fix"),
    [
        (["01/01/2024", "01/02/2024"], "SHEETLAKE_DATE_ORDER"),
        (["01-01-01", "24-03-01"], "SHEETLAKE_DATE_ORDER"),
        (["31/01/2024", "01/31/2024"], "one way"),
    ],
)
def test_dates_in_doubt_stay_text_with_a_notice(read, texts, fix):
    table = read(texts)
    assert (column(table), list(table.notices)) == (texts, [1])
    assert table.notices[1].startswith(f"Row 3 has {texts[1]},")
    assert fix in table.notices[1]


@pytest.mark.parametrize("words", [["WAHR", "FALSCH"], ["VRAI", "FAUX"], ["Verdadero", "Falso"], ["true", "false"]])
def test_booleans_in_any_language(read, words):
    assert column(read(words)) == [True, False]


@pytest.mark.parametrize("error", ["#N/A", " #NV ", "#WERT!", "#N/D", "#¡REF!", "#ЗНАЧ!", "Err:502", "#" * 255])
def test_an_error_is_neither_a_value_nor_a_blank(folder, error):
    (path := folder / "a.csv").write_text(f"Item;Qty\nBolt;{error}\nNut;\n", "utf-8")
    file = DelimitedFile(path, Region())
    assert (file.sheet.rows[1], file.sheet.errors) == (["Bolt", ""], {(1, 1)})


@pytest.mark.parametrize(
    ("data", "last"),
    [
        (b"Item,Qty\r\nBolt,4\r\n\x1a", ["Bolt", "4"]),
        (b"Item,Qty\rBolt,4\x1a", ["Bolt", "4"]),
        (b"Item,Qty\nBolt\0\0,4\0\n", ["Bolt", "4"]),
        (b"sep=;;\nItem;Qty\nBolt;4\n", ["Bolt", "4"]),
        (b"Prices, 2024\nItem;Price\nBolt;1,5\nNut;2,5\n", ["Nut", "2,5"]),
        (b"Name;Town\n" + b"Smith, J\n" * 20, ["Smith, J"]),
        (b"Name,Tags\nBolt,a;b;c\nNut,d;e;f\n", ["Nut", "d;e;f"]),
        (b'Name,Tags\nBolt,"a;b\nc;d\ne;f\ng;h"\n', ["Bolt", "a;b\nc;d\ne;f\ng;h"]),
        (b"Price\n12,5\n3\n1.200,25\n", ["1.200,25"]),
        ("Item\tQty\nBolt\t4\n".encode("utf-16-be"), ["Bolt", "4"]),
    ],
)
def test_records_as_people_save_them(folder, data, last):
    (path := folder / "a.csv").write_bytes(data)
    assert DelimitedFile(path, Region()).sheet.rows[-1] == last


def test_the_code_page_is_a_setting(folder):
    (path := folder / "a.csv").write_bytes("Town;Code\nŁódź;1\n".encode("cp1250"))
    assert DelimitedFile(path, Region("cp1250")).sheet.rows[1] == ["Łódź", "1"]


def test_text_with_odd_characters_is_still_text(folder):
    (path := folder / "a.csv").write_bytes("é,ü\x01\x02\x80\n".encode())
    assert DelimitedFile(path, Region()).sheet.rows == [["é", "ü\x01\x02\x80"]]


@pytest.mark.parametrize(("unit", "count", "what"), [("\n", 2_000_001, "rows"), (",", 16_384, "columns")])
def test_an_oversized_file_is_refused(folder, unit, count, what):
    (path := folder / "a.csv").write_bytes(unit.encode() * count)
    with pytest.raises(FileError, match=f"too large.*{what}"):
        DelimitedFile(path, Region())
