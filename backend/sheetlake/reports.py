"""What the engine says about its lake, and about a whole table."""

from __future__ import annotations

from typing import TYPE_CHECKING

import msgspec

from .lake.graph import GraphSize
from .lake.lake import Lake
from .lake.records import FileEntry
from .lake.schema import FORMAT_VERSION
from .lake.vectors import search_method
from .models.bundle import Models
from .settings import Settings

if TYPE_CHECKING:
    from .augment.replies import Cells, Suggestions
    from .fields.charts import Charts
    from .fields.tags import Fields


class Advice(msgspec.Struct):
    """The reply of each endpoint for one table."""

    headers: Suggestions
    rows: Suggestions
    cells: Cells
    fields: Fields
    charts: Charts


class Inventory(msgspec.Struct):
    """A lake that is `shared` cannot be changed by whoever asks."""

    folders: list[str]
    files: list[FileEntry]
    shared: bool


class Status(msgspec.Struct):
    version: str
    home: str
    format_version: int
    tables: int
    folders: list[str]
    skipped: dict[str, str]
    notices: dict[str, list[str]]
    starter: bool
    graph: GraphSize | None
    search: str
    provider: str
    models: str


def status_of(lake: Lake, models: Models, settings: Settings) -> Status:
    from importlib.metadata import version  # It would slow every other command.

    with lake.graph.open() as graph:
        graph_size = graph.size() if graph else None
    return Status(
        version=version("sheetlake"),
        home=str(settings.home),
        format_version=FORMAT_VERSION,
        tables=len(set(lake.store.table_ids()) - lake.hidden(None)),
        folders=lake.folders(),
        skipped=lake.store.problems(),
        notices=lake.store.notices(),
        starter=settings.starter,
        graph=graph_size,
        search=search_method(),
        provider=models.retriever.session.provider,
        models=str(models.folder),
    )
