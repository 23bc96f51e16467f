import sqlite3

import pytest

from helpers import fills, table, write_csv, write_xlsx
from sheetlake import Choice, Engine, SheetlakeError
from sheetlake.lake.editions import edition_of


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("prices_2025 (copy)", "prices_2026"),
        ("stock 2026-01-31", "stock 2026-02-01"),
        ("Budget2025Q4", "Budget2026Q1"),
        ("rates v9", "rates v10"),
        ("rates OLD", "rates"),
    ],
)
def test_names_tell_which_edition_is_newer(older, newer):
    assert edition_of(newer).is_after(edition_of(older))
    assert not edition_of(older).is_after(edition_of(newer))


@pytest.mark.parametrize(("one", "other"), [("north", "south"), ("prices", "prices 2026"), ("list (2)", "list (3)")])
def test_other_names_tell_nothing(one, other):
    assert not edition_of(one).is_after(edition_of(other)) and not edition_of(other).is_after(edition_of(one))


def test_keys_spread_over_several_tables(engine, folder):
    write_csv(folder / "orders 2025.csv", "Order|Amount; A-101|40; A-102|55; A-103|12")
    write_csv(folder / "orders 2026.csv", "Amount|Order; 71|B-201; 18|B-202; 95|B-203")
    engine.add(folder)
    assert fills(engine, "Order|Amount; A-102|?; B-203|?; C-301|?") == [55, 95, None]
    assert fills(engine, "Order|Amount; A-101|40; A-103|12; A-102|?; B-203|?") == [55, 95]


def test_a_sorted_copy_is_one_vote(engine, folder):
    write_csv(folder / "list.csv", "SKU|Price; A-1|4; B-2|6")
    write_csv(folder / "list sorted.csv", "Price|SKU; 6|B-2; 4|A-1")
    engine.add(folder)
    evidence = engine.cells(table("SKU|Price; A-1|?")).cells[0].fill.evidence
    assert [own.source for own in evidence] == [str(folder / "list.csv")]


def test_a_choice_applies_to_its_column_or_to_those_that_the_source_has(engine, folder):
    write_csv(folder / "ours.csv", "SKU|Price|Stock; A-1|4|10; B-2|6|20")
    write_csv(folder / "theirs.csv", "SKU|Price|Stock; A-1|5|11; B-2|7|21")
    write_csv(folder / "colours.csv", "SKU|Colour; A-1|Red; B-2|Blue")
    engine.add(folder)
    sheet = "SKU|Price|Stock|Colour; A-1|?|?|?"
    assert fills(engine, sheet) == [None, None, "Red"]
    assert fills(engine, sheet, prefer=[Choice("ours.csv")]) == [4, 10, "Red"]
    assert fills(engine, sheet, prefer=[Choice("theirs.csv", column=2)]) == [None, 11, "Red"]


@pytest.mark.parametrize("choice", [Choice("nowhere.csv"), Choice(), Choice("ours.csv", column=2)])
def test_a_choice_that_names_nothing_is_refused(engine, folder, choice):
    engine.add(write_csv(folder / "ours.csv", "SKU|Price; A-1|4"))
    with pytest.raises(SheetlakeError, match="prefer"):
        engine.cells(table("SKU|Price; A-1|?"), prefer=[choice])


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_filled_copy_is_no_second_vote(engine, folder, suffix):
    prices = "SKU|Price|Stock; A-1|{}|10; B-2|6|20; C-3|9|30"
    engine.add(write_csv(folder / "prices.csv", prices.format(4)))
    order = folder.parent / f"order.{suffix}"
    if suffix == "csv":
        write_csv(order, "SKU|Price; A-1|?; Z-9|33")
    else:
        write_xlsx(order, [["SKU", "Price"], ["A-1", None], ["Z-9", 33]])
    engine.fill(order, folder / f"filled.{suffix}")
    write_csv(folder / "prices.csv", prices.format(5))
    engine.add(folder)
    assert fills(engine, "SKU|Price; A-1|?; Z-9|?") == [5, 33]


def test_a_filled_cell_that_the_user_changed_counts(engine, folder):
    engine.add(write_csv(folder / "prices.csv", "SKU|Price|Stock; A-1|4|10; B-2|6|20"))
    engine.fill(write_csv(folder.parent / "order.csv", "SKU|Price; A-1|?"), folder / "filled.csv")
    engine.add(write_csv(folder / "filled.csv", "SKU|Price; A-1|4.5"))
    assert {own.value for own in engine.cells(table("SKU|Price; A-1|?")).cells[0].suggestions} >= {4, 4.5}


def test_a_lake_of_format_1_opens_whole(engine, folder, home):
    engine.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|1902"))
    with sqlite3.connect(home / "lake.sqlite") as db:
        db.executescript(
            "DROP TABLE fills; PRAGMA user_version = 1; UPDATE meta SET value = '1.0' WHERE name = 'recipe'"
        )
    assert fills(Engine(), "Town|Founded; Birch|?") == [1902]
