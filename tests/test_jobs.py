"""The jobs that analysts bring, each on a lake of a few tiny tables beside the starter lake, with default settings."""

import os
from pathlib import Path

import pytest

from helpers import fills, grid, table, write_csv, write_xlsx
from sheetlake import Choice, Table


def typed(text):
    """Rows as a workbook holds them, with numbers as numbers."""
    return [[float(cell) if cell.replace(".", "").isdigit() else cell for cell in row] for row in grid(text)]


def offered(cell):
    return [own.value for own in cell.suggestions]


def test_names_find_their_terms_in_a_file_that_was_never_named(engine, folder):
    vendors = """Vendor name|Terms; Brindlewick Tools Ltd.|Net 30; Müllerhof & Kestrel GmbH|Net 45;
        Quillon Paper Company|Net 60; Quillon Plastics|Net 15"""
    (folder / "archive").mkdir()
    write_xlsx(folder / "archive" / "Book3.xlsx", [["Agreed with purchasing"], [], *grid(vendors)])
    engine.add(folder)
    sheet = "Supplier|Payment terms; BRINDLEWICK TOOLS|?; Mullerhof and Kestrel|?; Quillon Paper Co|?; Quillon|?"
    *found, bare = engine.cells(table(sheet)).cells
    assert [(cell.fill.value, cell.fill.evidence[0].cell) for cell in found] == [
        ("Net 30", "B4"),
        ("Net 45", "B5"),
        ("Net 60", "B6"),
    ]
    assert '"Quillon Paper Co" matched "Quillon Paper Company"' in found[2].fill.note
    assert (bare.fill, bare.why_not, set(offered(bare)[:2])) == (None, "ambiguous key", {"Net 60", "Net 15"})


def test_a_key_of_two_columns(engine, folder):
    rates = "Zone|Carrier|Rate; A|Swiftgull|4.10; B|Swiftgull|6.30; A|Tarnway|3.80; B|Tarnway|7.05"
    engine.add(write_xlsx(folder / "freight.xlsx", typed(rates)))
    cells = engine.cells(table("Carrier|Zone|Rate; Tarnway|B|?; Swiftgull|A|?; Tarnway|C|?")).cells
    assert [cell.fill and cell.fill.value for cell in cells] == [7.05, 4.1, None]
    assert sorted(cells[0].fill.evidence[0].matched) == [0, 1]


@pytest.fixture
def price_lists(engine, folder):
    old = typed("SKU|Price; HB-10|12.00; HB-20|18.50; HB-30|7.00")
    new = write_xlsx(folder / "prices_2026.xlsx", typed("SKU|Price; HB-10|13.25; HB-20|18.50"))
    os.utime(new, (0, 1e9))
    for name in ("prices_2025.xlsx", "prices_2025 (copy).xlsx"):
        write_xlsx(folder / name, old)
    engine.add(folder)
    return engine


PRICES = "SKU|Price; HB-10|?; HB-20|?; HB-30|?"


def test_lists_that_disagree_show_the_current_price_first(price_lists):
    changed, agreed, dropped = price_lists.cells(table(PRICES)).cells
    assert (changed.why_not, offered(changed)[:2]) == ("sources disagree", [13.25, 12])
    assert changed.suggestions[0].confidence >= changed.suggestions[1].confidence
    assert [Path(own.source).name for own in changed.suggestions[1].evidence] == ["prices_2025.xlsx"]
    assert (agreed.fill.value, len(agreed.fill.evidence)) == (18.5, 2)
    assert (dropped.why_not, offered(dropped)[0]) == ("outdated source", 7)
    assert dropped.suggestions[0].note == "Found only in prices_2025.xlsx, not in the newer prices_2026.xlsx."


@pytest.mark.parametrize(
    ("source", "expected"),
    [("prices_2026.xlsx", [13.25, 18.5, None]), ("prices_2025 (copy).xlsx", [12, 18.5, 7])],
)
def test_one_choice_of_source_settles_the_column(price_lists, source, expected):
    assert fills(price_lists, PRICES, prefer=[Choice(source)]) == expected


def test_an_example_settles_the_column(price_lists):
    assert fills(price_lists, "SKU|Price; HB-10|12; HB-20|?; HB-30|?") == [18.5, 7]


def test_what_is_not_known_stays_blank(engine, folder):
    sites = "Site|Floor area m2|Parking spaces; Harbour Depot|1200|40; Hill Depot|860|0"
    engine.add(write_xlsx(folder / "sites.xlsx", typed(sites)))
    found, *others = engine.cells(table("Site|Floor area m2|Fire rating; Harbour Depot|?|?; Marsh Depot|?|?")).cells
    assert found.fill.value == 1200
    assert [(cell.fill, cell.why_not) for cell in others] == [(None, "no evidence")] * 3


ACCOUNTS = "Account|Cost centre|Card ref; 00417|0090|4000123456789012345; 04170|0120|9E42; 00052|0007|0001"


def test_leading_zeros_are_kept_and_forgiven(engine, folder):
    engine.add(write_csv(folder / "accounts.csv", ACCOUNTS))
    cells = engine.cells(Table(["Account", "Cost centre", "Card ref"], [["00417"], ["04170"], [52]])).cells
    assert [cell.fill.value for cell in cells] == ["0090", "4000123456789012345", "0120", "9E42", "0007", "0001"]
    assert cells[-1].fill.note == '"52" matched "00052", ignoring leading zeros.'


def test_a_number_that_could_be_two_codes_finds_neither(engine, folder):
    engine.add(write_csv(folder / "accounts.csv", f"{ACCOUNTS}; 052|0300|0002"))
    known, unknown = engine.cells(Table(["Account", "Cost centre"], [["00417"], [52]])).cells
    assert (known.fill.value, unknown.why_not, set(offered(unknown)[:2])) == ("0090", "ambiguous key", {"0007", "0300"})


def test_one_character_off_is_another_part(engine, folder):
    parts = "Part|Torque Nm; VX-2040-A|35; VX-2040-B|42; VX-2004-A|18; Hex bolt M8x40|25"
    engine.add(write_xlsx(folder / "parts.xlsx", typed(parts)))
    sheet = "Part|Torque Nm; vx-2040-b|?; VX-2040-C|?; VX-2400-A|?; Hex bolt M8x45|?"
    assert fills(engine, sheet) == [42, None, None, None]


def test_what_is_missing_from_a_list(engine, folder):
    branches = "Branch|Region; Alderby|North; Birchmoor|North; Coldwater|North; Dunmere|North; Eastwick|South"
    write_xlsx(folder / "branches.xlsx", grid(branches))
    write_xlsx(folder / "paints.xlsx", grid("Colour; Coldwater; Ochre; Slate"))
    engine.add(folder)
    sheet = table("Branch|Region; Alderby|North; birchmoor|North; Coldwater|North", caption="North audit")
    first, *others = engine.rows(sheet).suggestions
    assert (first.row, first.cells) == (["Dunmere", "North"], ["A5", "B5"])
    assert {own.text for own in others} <= {"Eastwick"}


def test_new_columns_come_with_their_values(engine, folder):
    catalogue = "Item|Category|Weight kg; Lantern|Lighting|0.6; Tarp|Shelter|1.1; Stove|Cooking|0.9"
    write_xlsx(folder / "catalogue.xlsx", typed(catalogue))
    write_csv(folder / "customs.csv", "Product|Origin; Lantern|Portugal; Tarp|Vietnam")
    engine.add(folder)
    columns = engine.headers(table("Product|Category; Lantern|Lighting; Tarp|Shelter; Stove|Cooking")).suggestions
    assert {own.text: (own.values, own.cells, own.coverage) for own in columns[:2]} == {
        "Weight kg": ([0.6, 1.1, 0.9], ["C2", "C3", "C4"], 1),
        "Origin": (["Portugal", "Vietnam", None], ["B2", "B3", None], 0.6667),
    }
    assert not {"Item", "Category"} & {own.text for own in columns}


def test_the_answer_is_in_the_sheet(engine):
    headers, *rows = typed("""Order|Depot|Region|Qty|Price|Total|Year; 25-001|Alderby|North|2|5|10|2025;
        25-002|Eastwick|South|3|4|12|2025; 26-003|Alderby|North|4|2.5|10|2026; 26-004|Eastwick|South|1|9|9|2026;
        27-005|Alderby|?|6|3|?|?; 27-006|Fenlow|?|2|7|?|?""")
    filled = [cell.fill for cell in engine.cells(Table(headers, rows)).cells]
    assert [own and own.value for own in filled] == ["North", 18, 2027, None, 14, 2027]
    assert [(own.basis, own.reason) for own in filled[:3]] == [
        ("sheet", "As in 2 of 2 other rows where Depot is Alderby"),
        ("sheet", "Total = Qty x Price in 4 of 4 rows"),
        ("sheet", 'Year = "20" + Order before "-" in 4 of 4 rows'),
    ]


def test_the_same_name_gets_the_answer_of_its_own_row(engine, folder):
    write_csv(folder / "towns.csv", "Town|Code|Founded; Alder|007|1850; Birch|5.10|1902; Cedar|1-2|1777")
    write_csv(folder / "mills.csv", "Town|Place|Opened; Alder|Old Mill|1861; Birch|Old Mill|1920")
    engine.add(folder)
    for _ in ("cold", "warm"):
        cells = engine.cells(table("Town|Place|Opened; Alder|Old Mill|?; Birch|Old Mill|?")).cells
        assert [(cell.fill.value, cell.fill.evidence[0].cell) for cell in cells] == [(1861, "C2"), (1920, "C3")]
    (cell,) = engine.cells(table("Place|Opened; Old Mill|?")).cells
    assert (cell.why_not, set(offered(cell))) == ("ambiguous key", {1861, 1920})
