import zipfile
from random import Random

import pytest
import torch
import xlsxwriter
from click.testing import CliRunner
from sheetlake.export.generated.schema_tables import schema_table, schemas
from sheetlake.export.generated.tag_codes import decode
from sheetlake.export.kdf import authored
from sheetlake.export.kdf.authored import authored_tables
from sheetlake.export.kdf.fusion import KnowledgeFusion
from sheetlake.export.kdf.labels import ChartLabel, Labels

from helpers import table
from sheetlake import Engine
from sheetlake.cli.main import main
from sheetlake.settings import Region

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def test_knowledge_fusion_is_the_published_formula_with_the_whole_visibility_matrix():
    torch.manual_seed(0)
    fusion, columns, rows = KnowledgeFusion(6, 4, 3, 5), 3, 4
    states, entities = torch.randn(1, columns, rows, 6), torch.randn(1, columns, rows, 4)
    cells = [(column, row) for column in range(columns) for row in range(rows)]
    visible = torch.tensor([[((a[0] == b[0]) + (a[1] == b[1])) / 2 for b in cells] for a in cells])
    tok, ent = states.reshape(-1, 6), entities.reshape(-1, 4)
    w1, w2, w3 = (layer.weight.T for layer in (fusion.ask, fusion.gather, fusion.describe))
    attended = (tok @ w1 @ ent.T + visible.log()).softmax(1) @ ent @ w2
    expected = fusion.project(torch.cat([tok, (attended + ent) @ w3], 1))
    assert torch.allclose(
        fusion.cells(states, entities, torch.ones(1, columns, rows)).reshape(-1, 5), expected, atol=1e-5
    )


def test_every_schema_makes_a_table():
    rng = Random(0)
    assert all(len(schema_table(rng, schema)[0].rows) > 1 for schema in schemas())


@pytest.mark.parametrize(("chosen", "kept"), [(["SUM"], ["AVERAGE"]), (["SUM", "MAX"], ["MAX"])])
def test_an_authors_default_sum_on_a_rate_is_no_label(chosen, kept):
    labels = Labels(role={0: "measure"}, aggregation={0: chosen})
    labels.add_tag(0, decode("Ra"))
    assert labels.aggregation == {0: kept}


def workbook(path, rows, kind=None, x=0, ys=()):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("It's data")
        for number, row in enumerate(rows):
            sheet.write_row(number + 2, 1, row)
        if kind:
            chart, last = book.add_chart({"type": kind}), len(rows) + 1
            for y in ys:
                chart.add_series(
                    {"categories": [sheet.name, 3, x + 1, last, x + 1], "values": [sheet.name, 3, y + 1, last, y + 1]}
                )
            sheet.insert_chart("K1", chart)
    return path


def add_pivot(path, headers, by, values):
    """The parts of a pivot table that say what it does."""
    with zipfile.ZipFile(path) as old:
        parts = {name: old.read(name).decode() for name in old.namelist()}
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.pivotTable+xml"
    fields = "".join(f'<dataField fld="{y}"{f" subtotal={own!r}" if own else ""}/>' for y, own in values)
    cached = "".join(f'<cacheField name="{header}"/>' for header in headers)
    parts |= {
        "[Content_Types].xml": parts["[Content_Types].xml"].replace(
            "</Types>", f'<Override PartName="/xl/pivotTables/p.xml" ContentType="{kind}"/></Types>'
        ),
        "xl/pivotTables/p.xml": f'<pivotTableDefinition xmlns="{MAIN}" name="P">'
        f'<rowFields><field x="{by}"/></rowFields><colFields><field x="-2"/></colFields>'
        f"<dataFields>{fields}</dataFields></pivotTableDefinition>",
        "xl/pivotTables/_rels/p.xml.rels": '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
        f'<Relationship Id="r" Type="{LINKS}/pivotCacheDefinition" Target="../cache.xml"/></Relationships>',
        "xl/cache.xml": f'<pivotCacheDefinition xmlns="{MAIN}">'
        f"<cacheFields>{cached}</cacheFields></pivotCacheDefinition>",
    }
    with zipfile.ZipFile(path, "w") as new:
        for name, text in parts.items():
            new.writestr(name, text)
    return path


def test_charts_and_pivot_tables_become_labels(folder):
    rows = [["Shop", "Zone", "Plan", "Actual", "Till"], ["A", 1, 10, 12, 7], ["B", 2, 20, 17, 8], ["C", 1, 15, 16, 9]]
    path = workbook(folder / "a.xlsx", rows, "column", 0, (2, 3))
    add_pivot(path, rows[0], 1, [(2, None), (3, "average"), (4, "count")])
    (found,) = authored_tables([str(path), str(folder / "gone.xlsx"), "starter lake"], Region())
    assert found.labels == Labels(
        role={0: "dimension", 1: "dimension", 2: "measure", 3: "measure"},
        natural_key=[0],
        common_breakdown=[1],
        common_measure=[2, 3],
        aggregation={2: ["SUM"], 3: ["AVERAGE"]},
        measure_pairs=[(2, 3)],
        charts=[ChartLabel([0], [2, 3])],
    )


def test_a_workbook_without_charts_is_not_read(folder, monkeypatch):
    monkeypatch.setattr(authored, "read_tables", None)
    assert list(authored_tables([str(workbook(folder / "a.xlsx", [["Shop", "Plan"], ["A", 1]]))], Region())) == []


def test_tuning_learns_what_the_user_charts_but_not_their_sum_of_a_rate(engine, folder):
    rng = Random(0)
    for name in "Region Branch Team Channel Product Depot Segment Brand Category Market Office Division".split():
        headers = [name, "Revenue", "Return rate", "Complaints"]
        rows = [
            [f"{name} {n % 3}", rng.randint(500, 900), rng.randint(1, 9) / 100, rng.randint(1, 30)] for n in range(6)
        ]
        add_pivot(
            workbook(folder / f"{name}.xlsx", [headers, *rows], "column", 0, [3]), headers, 0, [(2, None), (3, None)]
        )
    wide = [["Item", *(f"Day {n}" for n in range(40))], *([name, *rng.sample(range(99), 40)] for name in "ABC")]
    workbook(folder / "wide.xlsx", wide, "column", 0, [40])
    engine.add(folder)
    sheet = table("Store|Revenue|Return rate|Complaints; A|700|0.02|4; B|560|0.05|19; A|810|0.03|8; B|640|0.04|11")
    assert engine.charts(sheet).charts[0].y == [1]
    result = CliRunner().invoke(main, ["tune", "--only", "tags"])
    assert "Tags: used 13 tables" in result.output and "in use" in result.output, result.output
    assert Engine().charts(sheet).charts[0].y == [3]
    assert Engine().fields(sheet).fields[2].aggregation == "AVERAGE"
