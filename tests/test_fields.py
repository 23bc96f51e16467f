import numpy as np
import pytest

from helpers import table, write_csv
from sheetlake import Table
from sheetlake.fields.derived import derived
from sheetlake.fields.sample import sampled_rows

STORES = [
    [1001, 10115, 2025, 120, 4.0, 0.02, 480],
    [1002, 60614, 2025, 80, 5.0, 0.05, 400],
    [1001, 10115, 2026, 150, 4.2, 0.04, 630],
    [1002, 60614, 2026, 50, 5.4, 0.03, 270],
]
SALES = """Invoice no|Region|Revenue|Cost; 7001|North|120|60; 7002|South|270|140; 7003|North|180|110;
    7004|West|90|70; 7005|South|130|80"""


@pytest.mark.parametrize(
    "headers",
    [
        "Store ID|ZIP|Year|Units|Unit price|Return rate|Revenue",
        "Shop no|Postcode|FY|Qty|Price each|Refund %|Sales",
        "branch_id|postal_code|fiscal_year|items_sold|avg_price|defect_ratio|turnover",
        "OutletNumber|ZipCode|Yr|Pieces|ListPrice|ReturnShare|NetSales",
    ],
)
@pytest.mark.parametrize("shown", ["as formats", "as text", "not at all"])
def test_codes_are_never_summed_and_rates_are_averaged(engine, headers, shown):
    formats = [None, None, None, None, "$0.00", "0%", "$0"] if shown == "as formats" else None
    texts = [[*map(str, row[:4]), f"${row[4]:.2f}", f"{row[5]:.0%}", f"${row[6]}"] for row in STORES]
    fields = engine.fields(Table(headers.split("|"), texts if shown == "as text" else STORES, formats=formats)).fields
    assert [(f.role, f.measure_type, f.aggregation) for f in fields] == [
        *[("dimension", None, None)] * 3,
        ("measure", "Count", "SUM"),
        ("measure", "Money", "AVERAGE"),
        ("measure", "Ratio", "AVERAGE"),
        ("measure", "Money", "SUM"),
    ]


@pytest.mark.parametrize(
    ("header", "aggregation"),
    [
        ("Customer ID", None),
        ("ZIP", None),
        ("Phone", None),
        ("Kiosk no", None),
        ("No. of kiosks", "SUM"),
        ("Sales", "SUM"),
    ],
)
def test_the_only_numbers_of_a_table_are_summed_only_if_they_are_amounts(engine, header, aggregation):
    sheet = table(f"Region|{header}; North|48213; South|90577; North|13904; West|67150")
    assert engine.fields(sheet).fields[1].aggregation == aggregation


@pytest.mark.parametrize("header", ["Sales", "Total", "Units", "Amount", ""])
def test_a_percentage_is_not_summed_whatever_its_header(engine, header):
    sheet = Table(["Team", header], [["A", 0.2], ["B", 0.55], ["A", 0.31]], formats=[None, "0%"])
    field = engine.fields(sheet).fields[1]
    assert field.aggregation == "AVERAGE"
    assert "SUM" not in field.aggregations


def test_the_name_is_the_natural_key_and_has_a_type(engine):
    fields = engine.fields(table("Rank|Country|Population; 1|India|1428000; 2|Brazil|216000; 3|Kenya|55000")).fields
    assert max(fields, key=lambda field: field.natural_key) is fields[1]
    assert fields[1].dimension_type == "location.country"


def test_only_measures_of_one_kind_are_pairs(engine):
    assert [pair.columns for pair in engine.fields(table(SALES)).measure_pairs] == [(2, 3)]
    mixed = table("Depot|Weight kg|Margin %|Revenue; A|12|4%|9000; B|31|9%|15500; C|18|7%|12100")
    assert engine.fields(mixed).measure_pairs == []


def test_totals_and_products_are_spotted():
    nothing = [np.nan] * 3
    columns = np.array([nothing, [1, 2, 3], [4, 5, 6], [5, 7, 9], [2, 3, 2], [10, 21, 18]])
    assert derived(columns).tolist() == [[0, 0, 0], [0, 1, 0], [0, 1, 0], [1, 0, 0], [0, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize("count", [0, 200, 201, 219, 10**6])
def test_the_sample_is_bounded_and_inside_the_table(count):
    rows = sampled_rows(count)
    assert len(set(rows)) == min(count, 200)
    assert all(0 <= row < count for row in rows)


def test_tags_of_a_million_rows_read_only_the_sample(engine):
    """The other rows are None, so reading one would fail."""
    rows = [None] * 10**6
    for number in sampled_rows(len(rows)):
        rows[number] = [f"Region {number % 5}", *[number % 977] * 11]
    sheet = Table(["Region", *(f"Sales {year}" for year in range(2010, 2021))], rows)
    assert engine.fields(sheet) == engine.fields(Table(sheet.headers, list(filter(None, rows))))


def test_a_wide_table_gets_a_tag_for_every_column(engine):
    headers = [f"Week {n}" for n in range(300)]
    sheet = Table(headers, [list(range(300))] * 3)
    assert [field.header for field in engine.fields(sheet).fields] == headers
    assert len(engine.embeddings(sheet).embeddings) == 300


def test_like_columns_have_near_embeddings(engine):
    _, region, revenue, cost = np.array(engine.embeddings(table(SALES)).embeddings)
    assert np.linalg.norm(revenue - cost) < np.linalg.norm(revenue - region) / 2


def test_sentences_follow_each_header_with_its_tags(engine):
    _, region, revenue, cost = engine.sentences(table(SALES)).sentences
    assert region.startswith("Region [Dimension]")
    assert region.endswith("[Common Breakdown]")
    assert (revenue, cost) == ("Revenue [Measure] [Money] [Sum] [Common Measure]", "Cost [Measure] [Money] [Sum]")


def test_questions_are_answered_by_the_tags(engine):
    answers = {own.question: own.answer for own in engine.questions(table(SALES)).questions}
    assert answers["Is Invoice no a measure or a dimension?"] == "dimension"
    assert answers["Which column would the table most often be grouped by?"] == "Region"
    assert answers["Which measures can share an axis with Cost?"] == "Revenue"
    assert answers["How is Revenue aggregated by default?"] == "SUM"


def test_a_column_of_the_users_lake_says_what_unknown_names_are(engine, folder):
    sheet = table("Ref|Qty; Zorvik|3; Quelmo|8; Tabrune|5; Oxlemy|2")
    assert engine.fields(sheet).fields[0].dimension_type != "location.country"
    engine.add(write_csv(folder / "a.csv", "Code|Country; 1|Zorvik; 2|Quelmo; 3|Tabrune; 4|Oxlemy"))
    assert engine.fields(sheet).fields[0].dimension_type in ("location.country", "location.location")
