import pytest

from helpers import fills, table, write_csv, write_xlsx
from sheetlake import Table
from sheetlake.augment import anchors
from sheetlake.table.series import extend


def test_the_starter_lake_alone_knows_kenya(engine):
    (cell,) = engine.cells(table("Country|ISO code; France|FR; Japan|JP; Kenya|?")).cells
    assert (cell.fill.text, cell.fill.basis, cell.why_not) == ("KE", "lake", None)
    evidence = cell.fill.evidence[0]
    assert (evidence.source, evidence.sheet, evidence.row[:2]) == ("starter lake", "countries", ["Kenya", "KE"])


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Country|ISO code; France|FRA; Japan|JPN; Kenya|?", ["KEN"]),
        ("Code|Name; FR|France; JP|Japan; KE|?; BR|?", ["Kenya", "Brazil"]),
        ("Element|Symbol; Iron|?; Gold|?; Mithril|?", ["Fe", "Au", None]),
        ("Airport|City; OSL|Oslo; NBO|Nairobi; LIS|?", ["Lisbon"]),
        ("Language|Code; French|fr; German|de; Polish|?", ["pl"]),
        ("Country|Money; Japan|JPY; India|INR; Kenya|?", ["KES"]),
        ("State|Abbreviation; Texas|?; Ohio|?", ["TX", "OH"]),
        ("Country|Population; France|?; Kenya|?", [None, None]),
        ("Country|Manager; France|Ada; Japan|Ben; Kenya|?", [None]),
    ],
)
def test_starter_lookups(engine, sheet, expected):
    assert fills(engine, sheet) == expected


def test_examples_pick_the_file_and_the_column(engine, folder):
    rows = [["SKU", "Cost", "List"], ["A-1", 4.1, 9.5], ["B-2", 6, 12.5], ["C-3", 2.2, 3.75], ["D-4", 8, 19]]
    write_xlsx(folder / "prices.xlsx", [["Spring prices"], [], *rows], {f"C{row}": "0.00" for row in range(4, 8)})
    write_csv(folder / "old.csv", "SKU|List; A-1|8; B-2|11; C-3|3; D-4|17")
    engine.add(folder)
    sheet = Table(["Item", "Price"], [["C-3", 3.75], ["a-1", 9.5], ["B-2", None], ["Z-9", None]])
    found, missing = engine.cells(sheet).cells
    assert (found.fill.text, found.fill.value, found.fill.type, found.fill.format) == ("12.50", 12.5, "number", "0.00")
    assert [(e.source, e.sheet, e.cell) for e in found.fill.evidence] == [(str(folder / "prices.xlsx"), "Data", "C5")]
    assert (missing.fill, missing.why_not) == (None, "no evidence")


@pytest.mark.parametrize(
    ("lake", "sheet", "expected"),
    [
        pytest.param(
            "Town|Year|People; Alder|2020|510; Birch|2020|940",
            "Town|Year|People; Alder|2024|?; Birch|2020|?",
            [None, 940],
            id="another year",
        ),
        pytest.param(
            "Item|Price; Bolt|3; Nut|5; Pin|8; Cog|2",
            "Item|Price; Bolt|4; Nut|7; Pin|?",
            [None],
            id="examples contradict the table",
        ),
        pytest.param(
            "Item|Price change; Bolt|3; Nut|5; Pin|8",
            "Item|Price; Bolt|?; Nut|?",
            [None, None],
            id="a header that only shares a word",
        ),
        pytest.param(
            "Item|Shelf|Price; Bolt|S1|3; Nut|S2|5; Pin|S3|8",
            "Item|Shelf|Price; Cog|S1|?; Cam|S2|?",
            [None, None],
            id="other items on the same shelves",
        ),
        pytest.param(
            "SKU|Qty|Price; A-1|500|9.5; B-2|120|4.25; C-3|75|11",
            "Order|SKU|Qty|Price; 1|B-2|3|?; 2|A-1|1|?; 3|B-2|8|?",
            [4.25, 9.5, 4.25],
            id="repeated keys beside another Qty",
        ),
    ],
)
def test_fills_only_what_is_sure(engine, folder, lake, sheet, expected):
    engine.add(write_csv(folder / "source.csv", lake))
    assert fills(engine, sheet) == expected


def test_sources_that_disagree_fill_nothing_however_often_one_is_copied(engine, folder):
    for name in ("old", "old copy", "old copy 2"):
        write_csv(folder / f"{name}.csv", "SKU|Price; HB-10|12; HB-20|18.5")
    write_csv(folder / "new.csv", "SKU|Price; HB-10|13.25; HB-20|18.5")
    engine.add(folder)
    disputed, agreed = engine.cells(table("SKU|Price; HB-10|?; HB-20|?")).cells
    assert (disputed.why_not, {own.value for own in disputed.suggestions[:2]}) == ("sources disagree", {12, 13.25})
    assert (agreed.fill.value, len(agreed.fill.evidence)) == (18.5, 2)


def test_the_users_table_outranks_the_starter_lake(engine, folder):
    engine.add(write_csv(folder / "ours.csv", "Country|ISO code; France|FR; Japan|JP; United Kingdom|UK"))
    assert fills(engine, "Country|ISO code; France|FR; Japan|JP; United Kingdom|?; Kenya|?") == ["UK", "KE"]


def test_what_the_user_typed_is_never_filled(engine):
    (cell,) = engine.cells(table("Country|ISO code; France|FR; Japan|JP; Kenya|mine"), [(2, 1)]).cells
    assert (cell.fill, cell.why_not) == (None, "not blank")


def test_a_long_column_is_one_join(engine, folder):
    engine.add(
        write_csv(folder / "items.csv", "SKU|Grams;" + ";".join(f"S{n:05}|{100 + 37 * n % 900}" for n in range(5000)))
    )
    wanted = range(0, 5500, 5)
    assert fills(engine, "SKU|Grams;" + ";".join(f"S{n:05}|?" for n in wanted)) == [
        100 + 37 * n % 900 if n < 5000 else None for n in wanted
    ]


def test_arithmetic_in_the_sheet_comes_with_its_reason(engine):
    rows = [[2, 5, 10], [3, 4, 12], [4, 7, 28], [1, 9, 9], [5, 11, 55], [3, 2.5, None]]
    (cell,) = engine.cells(Table(["Qty", "Price", "Total"], rows)).cells
    assert (cell.fill.value, cell.fill.basis, cell.fill.reason) == (7.5, "sheet", "Total = Qty x Price in 5 of 5 rows")


def test_a_value_that_another_column_determines(engine):
    known = "Alderby|North; Eastwick|South; Dunmere|West;" * 3
    repeated, new = engine.cells(table(f"Depot|Region; {known} Eastwick|?; Fenlow|?")).cells
    assert (repeated.fill.text, repeated.fill.reason) == ("South", "As in 3 of 3 other rows where Depot is Eastwick")
    assert new.fill is None


def test_zeros_that_coincide_prove_no_rule(engine):
    rows = ["0|0"] * 38 + ["5.5|81", "5.5|81", "7.25|19", "7.25|19"] + ["0|?"] * 6
    sheet = "Account|Rent|Fees;" + ";".join(f"Line {chr(65 + n % 26)}{n * 7}|{row}" for n, row in enumerate(rows))
    assert fills(engine, sheet) == [None] * 6


@pytest.mark.parametrize(
    ("first", "second", "third"),
    [
        ("1990", "1994", "1998"),
        ("INV-008", "INV-009", "INV-010"),
        ("Nov", "Dec", "Jan"),
        ("2024-02-22", "2024-02-29", "2024-03-07"),
        ("2024-11-01", "2024-12-01", "2025-01-01"),
        ("September 24, 1955", "October 1, 1955", "October 8, 1955"),
        ("24 Jan", "31 Jan", "7 Feb"),
        ("Nov 2026", "Dec 2026", "Jan 2027"),
        ("1997–98", "1998–99", "1999–00"),
        ("21st", "22nd", "23rd"),
        ("Group A", "Group B", "Group C"),
        ("VII", "VIII", "IX"),
        ("1.8", "1.9", None),
        ("Alder", "Birch", None),
    ],
)
def test_sequences_continue(first, second, third):
    assert extend(first, second, 1, 2) == third


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        ("Name|First; Ada Byron|Ada; Benedict Hur|Benedict; Cy Young|Cy; Dorothy Lane|?", ["Dorothy"]),
        ("Name|Last; Ada Byron|Byron; Ben Hur|Hur; Cy Young|Young; Di Lane|?; Ann van Dyke|?", ["Lane", None]),
        ("Mail|Domain; a@x.org|x.org; bob@why.com|why.com; cy@zed.net|zed.net; di@web.de|?", ["web.de"]),
        ("First|Last|Login; Ada|Byron|abyron; Ben|Hur|bhur; Cy|Young|cyoung; Di|Lane|?", ["dlane"]),
        ("Name|First; Ada Byron|Ada; Ben Hur|Ben; Cy Young|Denton; Di Lane|?", [None]),
        ("Opening|Closing; 10|25; 25|31; 31|18; 18|44; ?|50", [44]),
    ],
)
def test_values_from_other_cells(engine, sheet, expected):
    assert fills(engine, sheet) == expected


def test_a_typed_zero_is_kept_and_does_not_block_the_column(engine, folder):
    engine.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|1902; Cedar|1777"))
    assert fills(engine, "Town|Founded; Alder|0; Birch|?") == [1902]


def test_chance_matches_in_the_starter_lake_are_no_conflict(engine, folder):
    engine.add(write_csv(folder / "teams.csv", "Code|Name; X1|Alpha; X2|Beta; X3|Gamma"))
    cells = engine.cells(table("Name|Code; Beta|?; Gamma|?; Delta|?")).cells
    assert [cell.fill.value if cell.fill else cell.why_not for cell in cells] == ["X2", "X3", "no evidence"]


def test_tables_answer_alike_whether_they_are_joined_together_or_in_turn(towns_engine, folder, monkeypatch):
    towns_engine.add(write_csv(folder / "more.csv", "Town|Founded|People; Alder|1850|9; Cedar|1777|4; Elm|1901|7"))
    sheet = table("Town|Founded; Alder|1850; Nowhere|?; birch|?; Cedra|?")
    together = towns_engine.cells(sheet), towns_engine.headers(sheet)
    monkeypatch.setattr(anchors, "_CELLS_AT_ONCE", 0)
    assert together[0].cells[1].fill
    assert (towns_engine.cells(sheet), towns_engine.headers(sheet)) == together
