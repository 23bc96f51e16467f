"""The endpoints that take a table."""

from collections.abc import Iterator

import msgspec
from flask import Blueprint
from msgspec.structs import replace

from ..augment.replies import CellAnswer, Cells, Suggestions
from ..errors import RequestError
from ..fields.charts import Charts
from ..fields.interfaces import Embeddings, Questions, Sentences
from ..fields.tags import Fields
from ..table.limits import MAX_ANSWERS, MAX_GAPS, MAX_REPLY_BYTES, check_answers
from ..table.request import Request
from .endpoint import endpoint
from .guard import engine

tables_api = Blueprint("tables", __name__, url_prefix="/api/v1")

_EXAMPLE = {
    "table": {"headers": ["Country", "ISO code", "Sales"], "rows": [["France", "FR", 120], ["Kenya", None, 45.5]]}
}


@endpoint(tables_api, "/headers", _EXAMPLE)
def headers(asked: Request) -> Suggestions:
    """Columns that the table lacks, best first."""
    check_answers(len(asked.table.rows), asked.limit, "rows")
    return engine().headers(asked.table, limit=asked.limit, origin=asked.origin)


@endpoint(tables_api, "/rows", _EXAMPLE)
def rows(asked: Request) -> Suggestions:
    """Rows that the table lacks, best first."""
    return engine().rows(asked.table, limit=asked.limit, origin=asked.origin)


@endpoint(tables_api, "/cells", _EXAMPLE)
def cells(asked: Request) -> Cells:
    """Values for the gaps, in their order. By default every blank is a gap."""
    table = asked.table
    if asked.gaps is not None:
        check_answers(len(asked.gaps), asked.limit)
    elif (most := len(table.rows) * len(table.headers)) > MAX_GAPS or most * asked.limit > MAX_ANSWERS:
        check_answers(table.count_blanks(), asked.limit)
    found = engine().cells(table, asked.gaps, limit=asked.limit, origin=asked.origin, prefer=asked.prefer)
    return replace(found, cells=list(_encoded(found.cells)))


@endpoint(tables_api, "/fields", _EXAMPLE)
def fields(asked: Request) -> Fields:
    """A tag for every column."""
    return engine().fields(asked.table, origin=asked.origin)


@endpoint(tables_api, "/charts", _EXAMPLE)
def charts(asked: Request) -> Charts:
    """Charts, best first, and a pivot table."""
    return engine().charts(asked.table, limit=asked.limit, origin=asked.origin)


@endpoint(tables_api, "/corrections", _EXAMPLE | {"corrections": [{"column": 2, "aggregation": "MAX"}]}, is_owners=True)
def corrections(asked: Request) -> Fields:
    """Set tags for this table, and for every later one with its headers."""
    return engine().correct(asked.table, *asked.corrections, origin=asked.origin)


@endpoint(tables_api, "/embeddings", _EXAMPLE, is_owners=True)
def embeddings(asked: Request) -> Embeddings:
    """A vector for each column."""
    return engine().embeddings(asked.table, origin=asked.origin)


@endpoint(tables_api, "/sentences", _EXAMPLE, is_owners=True)
def sentences(asked: Request) -> Sentences:
    """Each header with its tags."""
    return engine().sentences(asked.table, origin=asked.origin)


@endpoint(tables_api, "/questions", _EXAMPLE, is_owners=True)
def questions(asked: Request) -> Questions:
    """The tags as questions with their answers."""
    return engine().questions(asked.table, origin=asked.origin)


def _encoded(answers: list[CellAnswer]) -> Iterator[msgspec.Raw]:
    """One at a time: answers share their evidence in memory, but the reply repeats it for each."""
    size = 0
    for text in map(msgspec.json.Encoder().encode, answers):
        if (size := size + len(text)) > MAX_REPLY_BYTES:
            raise RequestError(f"The reply would have more than {MAX_REPLY_BYTES:,} bytes. Ask about fewer gaps.")
        yield msgspec.Raw(text)
