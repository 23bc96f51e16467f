import string
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sheetlake.export.generated import cells, respelling

from helpers import fills, table, write_csv
from sheetlake.table.grid import Grid
from sheetlake.table.headers import one_contains_other
from sheetlake.table.keys import cell_key
from sheetlake.table.names import Way


def all_matches(column, texts):
    found = Grid.of("", ["Name"], [[text] for text in column]).names(0).match(texts, lambda asked, words: asked < 0)
    return [
        (texts[asked], column[row], Way(way)) for asked, row, way in zip(*(own.tolist() for own in found), strict=True)
    ]


def matches(column, typed):
    return [(held, Way.DOUBT not in way) for _, held, way in all_matches(column, [typed])]


@pytest.mark.parametrize(
    ("held", "typed"),
    [
        ("Ada Byron", "Byron, Ada"),
        ("Jean-Paul Marat", "Marat Jean Paul"),
        ("The Tarnway Company", "Tarnway Co."),
        ("Tarnway Co., Ltd.", "TARNWAY LIMITED"),
        ("Tarnway S.A.", "Tarnway"),
        ("Brindlewick Tools Ltd", "tools brindelwick"),
        ("Brindlewick", "Rindlewick"),
        ("Tarnway Company", "Tarnway Compnay"),
        ("Hex bolt M8x40", "M8x40 hex bolt"),
        ("Екатеринбург", "Екатеринбугр"),
        ("52", "00052"),
    ],
)
def test_names_match_as_people_type_them(held, typed):
    assert matches([held, "Something else"], typed) == [(held, True)]


@pytest.mark.parametrize(
    ("held", "typed"),
    [
        ("Tarnway Ltd", "Tarnway GmbH"),
        ("Paris to Rome", "Rome to Paris"),
        ("Paris-Rome", "Rome-Paris"),
        ("Henry VIII", "Henry XIII"),
        ("Sector North A", "Sector North B"),
        ("Warehouse 12", "Warehouse 21"),
        ("Board 40 x 60", "Board 60 x 40"),
        ("Paint 1.5 litres", "Paint 15 litres"),
        ("EURUSD", "EURUSO"),
        ("ABCD-204", "ABCE-204"),
        ("ABCD 204", "ABCE 204"),
        ("ada.byron@example.com", "ada.biron@example.com"),
        ("net_sales", "net_scales"),
        ("Oslo", "Osla"),
        ("Tarnway Paper", "Tarnway"),
        ("00052", "052"),
    ],
)
def test_other_things_are_never_a_sure_match(held, typed):
    assert (held, True) not in matches([held, "Something else"], typed)


def test_each_match_says_what_it_overlooked():
    column = [
        "Ada Byron",
        "Tarnway Ltd",
        "Quillon Paper",
        "Quillon Paper Mills",
        "Brindle",
        "Brindla",
        "007",
        "Jörg Weiß",
    ]
    typed = ["Byrno, Ada", "Tarnway Limted", "Tarnway AG", "Mills Quillon", "Brindlo", "Ada Mills", "7", "Jorg Wiess"]
    assert all_matches(column, typed) == [
        ("Byrno, Ada", "Ada Byron", Way.TYPO | Way.ORDER),
        ("Tarnway Limted", "Tarnway Ltd", Way.TYPO),
        ("Tarnway AG", "Tarnway Ltd", Way.FORM | Way.DOUBT),
        ("Mills Quillon", "Quillon Paper Mills", Way.DOUBT),
        ("Brindlo", "Brindle", Way.TYPO | Way.DOUBT),
        ("Brindlo", "Brindla", Way.TYPO | Way.DOUBT),
        ("7", "007", Way.ZEROS),
        ("Jorg Wiess", "Jörg Weiß", Way.TYPO),
    ]


def test_a_swap_is_in_doubt_where_cells_are_swaps_of_each_other():
    column = ["Ada Byron", "Alderby Eastwick"]
    assert matches(column, "Byron Ada") == [("Ada Byron", True)]
    assert matches([*column, "Eastwick Alderby"], "Byron Ada") == [("Ada Byron", False)]


def test_a_long_column_matches_as_a_short_one_does():
    rng = Random(0)
    column = [f"{cells.word(rng)}{cells.word(rng)} {cells.word(rng)}{cells.word(rng)} Ltd" for _ in range(5000)]
    slips = [respelling.typo, respelling.reordered, respelling.other_legal_form]
    typed = {name: rng.choice(slips)(name, rng) for name in column[::50]}
    alone = [own for name, text in typed.items() for own in all_matches([name, "", "Line\nbreak\0"], [text])]
    assert len(alone) > 90
    assert all_matches(column, list(typed.values())) == alone


def test_rows_with_the_same_typo_are_all_filled(engine, folder):
    engine.add(write_csv(folder / "desks.csv", "Name|Desk; Brindlewick|D7; Tarnway|D8; Alderby|D6"))
    assert fills(engine, "Name|Desk; Tranway|?; Alderby|?; Brindelwick|?; Tranway|?") == ["D8", "D6", "D7", "D8"]


@given(st.integers(0, 10**6))
def test_a_typo_finds_its_name_and_no_other(seed):
    rng = Random(seed)
    column = list(dict.fromkeys(cells.person(rng, 50)))
    name = rng.choice(column)
    typed = respelling.typo(name, rng)
    if cell_key(typed) not in map(cell_key, column):
        found = matches(column, typed)
        assert name in dict(found)
        assert all(held == name for held, sure in found if sure)


@given(st.from_regex(r"[A-Za-z]{2,8}[- ]?[1-9][0-9]{1,5}", fullmatch=True), st.sampled_from(string.digits))
def test_a_changed_digit_never_matches(code, digit):
    assert code[-1] == digit or matches([code], code[:-1] + digit) == []


def test_a_real_name_is_no_typo_for_another(engine, folder):
    write_csv(folder / "desks.csv", "Name|Desk; Mary Smith|D4; Iceland|D5; Alderby|D6; Brindlewick|D7; Tarnway|D8")
    write_csv(folder / "towns.csv", "Town|Founded; Alderly|1850")
    engine.add(folder)
    sheet = "Name|Desk; Tarnway|D8; Mark Smith|?; Ireland|?; Alderly|?; Brindelwick|?"
    assert fills(engine, sheet) == [None, None, None, "D7"]


def test_a_sheet_of_nothing_but_typos_finds_its_source(engine):
    assert fills(engine, "Country|ISO code; Germnay|?; Potrugal|?; Kingdom, United|?") == ["DE", "PT", "GB"]


def test_a_typo_in_either_column_of_a_key(engine, folder):
    rates = """Carrier|Depot|Rate; Swiftgull|Alderby|4.1; Swiftgull|Eastwick|6.3; Tarnway|Alderby|3.8;
        Tarnway|Eastwick|7"""
    engine.add(write_csv(folder / "rates.csv", rates))
    assert fills(engine, "Carrier|Depot|Rate; Tranway|Eastwick|?; Swiftgull|Aldreby|?; Tarnway|Alderby|?") == [
        7,
        4.1,
        3.8,
    ]


def test_a_version_number_is_a_code(engine, folder):
    engine.add(write_csv(folder / "releases.csv", "Version|Codename; 5.1|Ash; 5.2|Oak; 5.9|Fir; 5.10|Elm"))
    assert fills(engine, "Version|Codename; 5.1|?; 5.10|?; 5.20|?") == ["Ash", "Elm", None]
    asked = write_csv(folder.parent / "asked.csv", "Version|Codename; 5.2|?; 5.9|?; 5.10|?")
    assert [cell.fill.value for cell in engine.suggest(asked).cells.cells] == ["Oak", "Fir", "Elm"]


def test_a_row_that_is_spelled_another_way_is_not_missing(engine, folder):
    vendors = "Vendor|Terms; Brindlewick Tools Ltd.|30; Quillon Paper Company|60; Tarnway Inc.|15; Fenlow Foods|45"
    engine.add(write_csv(folder / "vendors.csv", vendors))
    sheet = table("Vendor|Terms; Brindlewick Tools|30; Quillon Paper Co|60; Tranway|15")
    assert [own.row for own in engine.rows(sheet).suggestions] == [["Fenlow Foods", 45]]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Qty", "Quantity", True),
        ("Vendors", "supplier", True),
        ("unit_price", "Price (EUR)", False),
        ("Price", "Unit price (EUR)", True),
        ("Date of birth", "BirthDate", True),
        ("Price", "Previous price", False),
        ("Weight kg", "Weight lb", False),
        ("Net sales 2025", "Net sales 2025 growth", False),
    ],
)
def test_headers_that_name_the_same_thing(first, second, expected):
    assert one_contains_other(first, second) == expected
