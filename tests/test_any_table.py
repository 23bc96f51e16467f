import io
import json

import msgspec
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetlake import Correction, Engine, Settings, Table
from sheetlake.files.chart_book import chart_book
from sheetlake.table.a1 import Area

WORDS = [
    "",
    " ",
    "Alder",
    "Birch",
    "Town",
    "1",
    "2",
    "3",
    "0",
    "-0",
    "007",
    "2024-01-31",
    "9999-12-31",
    "5%",
    "1.0e308",
]
CELLS = st.sampled_from(WORDS) | st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
LAKE = [
    {
        "id": "towns",
        "headers": ["Town", "1", ""],
        "rows": [["Alder", "1", "2"], ["Birch", "3", ""], ["Birch", "0", "007"]],
    },
    {"id": "no rows", "headers": ["Town", "Alder"], "rows": []},
    {"id": "blank", "headers": [""], "rows": [[""]]},
]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (folder / "lake.jsonl").write_text("\n".join(map(json.dumps, LAKE)))
    engine = Engine(Settings(folder / "home", starter=False))
    engine.add(folder / "lake.jsonl")
    return engine


@st.composite
def tables(draw):
    headers = draw(st.lists(CELLS, min_size=1, max_size=4))
    cells = draw(st.sampled_from([CELLS, st.sampled_from(WORDS)]))
    return Table(headers, draw(st.lists(st.lists(cells, max_size=len(headers)), max_size=7)))


@pytest.mark.filterwarnings("error")
@settings(max_examples=300)
@given(tables())
def test_any_table_gets_answers_whose_citations_are_true(small, table):
    cells = small.cells(table).cells
    offered = [
        *small.rows(table).suggestions,
        *small.headers(table).suggestions,
        *(s for c in cells for s in c.suggestions),
    ]
    for suggestion in offered:
        assert 0 <= suggestion.confidence <= 1
        assert suggestion.evidence if suggestion.basis == "lake" else suggestion.reason
        for evidence in suggestion.evidence:
            source, place = next(own for own in LAKE if own["id"] == evidence.sheet), Area.parse(evidence.cell)
            assert [source["headers"], *source["rows"]][place.top][place.left] == suggestion.text
    assert all(0 <= field.natural_key <= 1 for field in small.fields(table).fields)
    assert b'"y":null' not in msgspec.json.encode(small.charts(table))


@pytest.mark.filterwarnings("error")
@settings(max_examples=100)
@given(st.lists(st.tuples(CELLS, st.floats() | st.integers(), st.sampled_from([1, 2, 1e308, "5%", None])), max_size=7))
def test_any_measures_give_charts_that_a_workbook_can_hold(small, rows):
    table = Table(["Label \x01", "First", "Second"], [list(row) for row in rows])
    small.correct(table, Correction(0, role="dimension"), *(Correction(c, aggregation="SUM") for c in (1, 2)))
    drawn = small._inquiry(table, None).charts(10)
    json.dumps(msgspec.to_builtins(drawn.reply), allow_nan=False)
    charts = [(chart.type, summary) for chart, summary in zip(drawn.reply.charts, drawn.charts, strict=True)]
    sheets = openpyxl.load_workbook(io.BytesIO(chart_book(charts, drawn.pivot))).worksheets
    assert sum(len(sheet._charts) for sheet in sheets) == len(charts)
