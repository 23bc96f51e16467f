import lzma

import pytest
from click.testing import CliRunner

from helpers import table
from sheetlake import SheetlakeError
from sheetlake.cli.main import main
from sheetlake.fields.knowledge import Knowledge
from sheetlake.lake.graph import GraphFile

ENTITIES = """id\tname\taliases\ttypes\tclasses
Zorvik (band)\tZorvik\t\tmusic.musical_group\tBand
Zorvik (film)\tZorvik\t\tfilm.film\tFilm
Quelmo\tQuelmo\tQuelmo II\tfilm.film\tFilm
Tabrune\tTabrune\t\tfilm.film\tFilm
Vintar\tVintar\t\tfilm.film\tFilm
Murrow\tMurrow\t\tfilm.film\tFilm
Ashby Lane\tAshby Lane\t\tfilm.film\tFilm
Oxlemy\tOxlemy\t\tlocation.country\t
"""
TRIPLES = "head\trelation\ttail\nQuelmo\tdbo:filmedIn\tOxlemy\nQuelmo\tdbo:sequel\tUnlisted\n"
SHEET = "Name|Qty; Zorvik|1; Quelmo|3; Tabrune|5; Vintar|2; Murrow|4; Ashby Lane|1"


@pytest.fixture
def graph(folder):
    (folder / "entities.tsv").write_text(ENTITIES)
    (folder / "triples.tsv.xz").write_bytes(lzma.compress(TRIPLES.encode()))
    return folder


def test_cells_link_to_the_namesake_that_fits_their_column(graph, tmp_path):
    stored = GraphFile(tmp_path / "graph.sqlite")
    stored.replace(graph)
    with stored.open() as opened:
        films, places = Knowledge(None, opened).link([["ZORVIK", "quelmo ii", "Other"], ["", "Oxlemy", "7"]])
    assert films.entities == ["film", "film", ""]
    assert places == (["", "location country", ""], "filmed in")


def test_one_command_adds_a_graph_and_it_decides_a_type(engine, graph):
    before = engine.fields(table(SHEET))
    assert before.fields[0].dimension_type != "film.film"
    assert "8 entities and 1 triple." in CliRunner().invoke(main, ["graph", "add", str(graph)]).output
    assert engine.fields(table(SHEET)).fields[0].dimension_type == "film.film"
    assert engine.status().graph.entities == 8
    assert CliRunner().invoke(main, ["graph", "remove"]).output == "Removed the graph.\n"
    assert engine.fields(table(SHEET)) == before


def test_a_graph_as_a_spreadsheet_saves_it_reads_the_same(bare_engine, graph):
    clean = bare_engine.add_graph(graph), bare_engine.fields(table(SHEET))
    (graph / "entities.tsv").write_bytes(
        (ENTITIES.replace("name", "Name ") + "\t\t\t\t\n").replace("\n", "\r\n").encode("utf-8-sig")
    )
    assert (bare_engine.add_graph(graph), bare_engine.fields(table(SHEET))) == clean


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("entities.tsv", b"id,name\na,b\n", "no column 'id'"),
        ("entities.tsv", b"id\tname\n", "lists no entity"),
        ("entities.tsv", b"id\tname\na\tb\tc\n", "line 2 has 3 fields"),
        ("entities.tsv", "id\tname\na\tbé\n".encode("cp1252"), "not in UTF-8"),
        ("triples.tsv.xz", b"not packed", "cannot be read"),
    ],
)
def test_a_bad_graph_is_refused_and_the_one_before_stays(bare_engine, graph, name, data, message):
    size = bare_engine.add_graph(graph)
    (graph / name).write_bytes(data)
    with pytest.raises(SheetlakeError, match=message):
        bare_engine.add_graph(graph)
    assert bare_engine.status().graph == size
