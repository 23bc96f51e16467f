import math

import pytest

from helpers import table
from sheetlake import Table
from sheetlake.fields.inputs import sampled_rows
from sheetlake.fields.statistics import STATISTICS, Column

SALES = """Invoice no|Region|Revenue|Cost; 7001|North|120|60; 7002|South|270|140; 7003|North|180|110;
    7004|West|90|70; 7005|South|130|80"""


def test_statistics_match_values_worked_out_by_hand():
    found = dict(zip(STATISTICS, Column(["1", "2", "2", "15"], "").statistics(), strict=True))
    expected = {
        "change_rate": 2 / 3,
        "median_length": 1 / 27.5,
        "common_prefix": 0.5,
        "cardinality": 0.75,
        "key_entropy": 1.5,
        "major": 0.5,
        "partial_ordered": 1,
        "in_0_1": 0.25,
        "sum_in_0_100": 0.2,
        "range": math.sqrt(14) / 25528.5,
        "spread": 0.05,
        "kurtosis": (256 + 81 + 81 + 10_000) / 134**2,
        "gini": (-5 - 2 + 6 + 105) / 160,
    }
    assert len(found) == 31
    assert {name: found[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("count", [0, 200, 201, 219, 10**6])
def test_the_sample_is_bounded_and_inside_the_table(count):
    rows = sampled_rows(count)
    assert len(set(rows)) == min(count, 200)
    assert all(0 <= row < count for row in rows)


def test_codes_are_not_summed_and_rates_are_averaged(engine):
    sheet = table(
        "Shop no|Postcode|Year|Units|Unit price|Return rate|Revenue; 2001|20095|2023|140|$3.00|2%|$420;"
        "2002|80331|2023|60|$6.00|6%|$360; 2001|20095|2024|150|$3.20|4%|$480; 2002|80331|2024|50|$6.40|3%|$320"
    )
    assert [(f.role, f.measure_type, f.aggregation) for f in engine.fields(sheet).fields] == [
        *[("dimension", None, None)] * 3,
        ("measure", "Count", "SUM"),
        ("measure", "Money", "AVERAGE"),
        ("measure", "Ratio", "AVERAGE"),
        ("measure", "Money", "SUM"),
    ]


def test_the_name_is_the_natural_key_and_has_a_type(engine):
    fields = engine.fields(table("Rank|Country|Population; 1|India|1428000; 2|Brazil|216000; 3|Kenya|55000")).fields
    assert max(fields, key=lambda field: field.natural_key) is fields[1]
    assert fields[1].dimension_type in ("location.country", "location.location")


def test_the_first_chart_sums_by_the_breakdown(engine):
    charts = engine.charts(table(SALES)).charts
    first = charts[0]
    assert (first.type, first.x, first.aggregation) == ("bar", [1], "SUM")
    revenue = [(point["x"], point["y"]) for point in first.spec["data"]["values"] if point["series"] == "Revenue"]
    assert revenue == [("South", 400), ("North", 300), ("West", 90)]
    assert not any(0 in chart.y for chart in charts)
    assert [pair.columns for pair in engine.fields(table(SALES)).measure_pairs] == [(2, 3)]


def test_dates_give_a_line_in_date_order(engine):
    first = engine.charts(table("Date|Visits; 2024-03-01|30; 2024-01-01|10; 2024-02-01|25")).charts[0]
    assert (first.type, [point["y"] for point in first.spec["data"]["values"]]) == ("line", [10, 25, 30])


def test_a_wide_table_gets_a_tag_for_every_column(engine):
    headers = [f"Week {n}" for n in range(300)]
    assert [field.header for field in engine.fields(Table(headers, [list(range(300))] * 3)).fields] == headers
