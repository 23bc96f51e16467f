import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheetlake.table.a1 import Area, cell_name
from sheetlake.table.formats import show_number
from sheetlake.table.keys import cell_key
from sheetlake.table.values import Value, cell_text, parse, typed


@pytest.mark.parametrize(
    ("text", "value", "kind", "number_format"),
    [
        ("12.50", 12.5, "number", "0.00"),
        ("-1,234", -1234, "number", "#,##0"),
        ("7.1%", 0.071, "number", "0.0%"),
        ("-$4.00", -4.0, "number", "$0.00"),
        ("1.5e-3", 0.0015, "number", None),
        ("2024-03-01", "2024-03-01", "date", "yyyy-mm-dd"),
        ("true", True, "boolean", None),
    ],
)
def test_text_is_typed(text, value, kind, number_format):
    assert parse(text) == Value(text, value, kind, number_format)


@pytest.mark.parametrize(
    "text",
    ["007", "9E42", "1-2", "4000123456789012345", "+442079460000", "1,23", "2024-13-01", "nan", "1.0e999", "=1+1"],
)
def test_codes_stay_text(text):
    assert parse(text) == Value(text, text)


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (12.5, "0.00", "12.50"),
        (0.125, "0%", "13%"),
        (417, "00000", "00417"),
        (1234.5, '[$€-407]#,##0.00" net"', "€1,234.50 net"),
        (-1234, "#,##0_);(#,##0)", "(1,234)"),
        (-3, "0.0;[Red]0.0", "-3.0"),
        (1.5, "0.0#", "1.5"),
        (0.5, "# ?/?", "0.5"),
        (1500, "0.00E+00", "1500"),
        (0.1 + 0.2, None, "0.3"),
    ],
)
def test_numbers_are_shown_as_their_format_says(number, number_format, text):
    assert show_number(number, number_format) == text


def test_native_dates_become_iso_text():
    assert typed(dt.datetime(2024, 3, 1), "d mmm yy") == Value("2024-03-01", "2024-03-01", "date", "d mmm yy")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (" CÔTE  d’Ivoire ", "Cote dIvoire"),
        ("Sri.Lanka", "sri lanka"),
        ("1,200.50", "1200.5"),
        ("12%", "0.12"),
        ("vx-2040-b", "VX 2040 B"),
        ("2024-03-01", "2024-03-01T00:00:00"),
    ],
)
def test_spellings_of_one_thing_match(one, other):
    assert cell_key(one) == cell_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("007", "7"),
        ("-5", "5"),
        ("1-2", "12"),
        ("1.2.3", "12.3"),
        ("<5", ">5"),
        ("C++", "C#"),
        ("A-", "A"),
        ("VX-2040-A", "VX-2004-A"),
        ("4000123456789012345", "4000123456789012346"),
        ("かき", "かぎ"),
        ("-", ""),
    ],
)
def test_different_things_do_not_match(one, other):
    assert cell_key(one) != cell_key(other)


@given(st.integers(-(10**14), 10**14) | st.floats(-1e14, 1e14, allow_subnormal=False))
def test_a_number_matches_its_own_text(number):
    assert parse(cell_text(number)).value == pytest.approx(number, rel=1e-14)


@given(st.integers(0, 10**6), st.integers(0, 16_383))
def test_cell_names_read_back(row, column):
    assert Area.parse(cell_name(row, column)) == (row, column, row, column)
