import math

import pytest
from sheetlake.export.cleaning import Limits, clean
from sheetlake.export.corpus import Source
from sheetlake.export.metrics import ndcg_at_10, reciprocal_rank

from sheetlake.models.passages import Passage


def source(headers="Port|Code|Country|Berths", caption="Ports", rows=4, cell="x"):
    names = headers.split("|")
    return Source("id", "page", caption, names, [[f"{cell}{row}"] * len(names) for row in range(rows)])


@pytest.mark.parametrize(
    "dirty",
    [
        source(rows=3),
        source("Port|Code|Country"),
        source("Port|Code|Country|"),
        source(caption=""),
        source(f"Port|Code|Country|{'long ' * 9}"),
        source(cell="prose " * 20),
        source("S|M|T|W|T|F|S"),
        source("Year|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec"),
        source("Topic|Replies|Views|Last post|Icon"),
        source("Name|Size|Seeders|Leechers"),
        source("PORT|Code|Country|Berths", cell="X"),
    ],
)
def test_cleaning_drops_what_the_paper_drops(dirty):
    assert list(clean([source(), dirty], Limits())) == [source()]


def test_metrics():
    assert (reciprocal_rank([False, False, True, True]), reciprocal_rank([False])) == (1 / 3, 0)
    assert ndcg_at_10([False, True], 2) == pytest.approx(1 / math.log2(3) / (1 + 1 / math.log2(3)))
    assert (ndcg_at_10([True] * 10, 50), ndcg_at_10([False] * 10 + [True], 1)) == (1, 0)


def test_passages_are_written_as_in_the_paper():
    ports = Passage("Ports", ["Port", "Code"], [["Oslo", ""], ["«Riga»", "LVRIX"]], 1)
    assert ports.as_query("cells") == "Ports [SEP] Port: Oslo * Code: [MASK] | Port: <Riga> * Code: LVRIX"
    assert ports.as_query("rows") == "ROW Ports [SEP] Port: Oslo, <Riga> * Code: , LVRIX, ROW"
    assert ports.as_query("headers") == "COLUMN Ports [SEP] Port: Oslo, <Riga> * Code: , LVRIX * COLUMN"
    assert ports.as_part([(1, 1)]) == "Ports [SEP] Port: Oslo * Code:  | Port: <Riga> * Code: « LVRIX »"
    assert ports.as_part([(-1, 0)]) == "Ports [SEP] « Port »: Oslo, <Riga> * Code: , LVRIX"
