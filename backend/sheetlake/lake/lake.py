"""The lake as the rest of sheetlake sees it: tables by id, and an index that follows the store."""

from collections.abc import Callable, Collection, Iterable, Sequence, Set
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from ..files.google_link import Link, canonical, is_url
from ..files.read import TEXT
from ..models.retriever import Retriever
from ..settings import Settings
from ..table.a1 import Area
from ..table.found import FoundTable
from ..table.keys import cell_key
from ..table.request import Origin
from . import starter
from .derive import recipe, refresh_derived
from .fills import add_fills, fills_in, still_filled
from .graph import GraphFile
from .index import Index
from .index_folder import IndexFolder
from .lake_table import LakeTable
from .listings import Listings
from .live_index import LiveIndex
from .origins import GrowingIds, Sources
from .records import FileEntry, TableEntry
from .report import Progress, SyncReport
from .store import Store
from .sync import Syncer
from .table_cache import TableCache
from .terms import header_word_terms
from .upkeep import tidy
from .watch import Watcher

_Entry = TypeVar("_Entry", TableEntry, FileEntry)


class Lake:
    _last_index: Index | None
    _last_changes: int

    def __init__(self, settings: Settings, retriever: Retriever) -> None:
        home = settings.private_home()
        self.store = Store(home / "lake.sqlite")
        self.graph = GraphFile(home / "graph.sqlite")
        self._settings, self._retriever = settings, retriever
        self._syncer = Syncer(self.store, retriever, settings)
        refresh_derived(self.store, retriever)
        if settings.starter:
            self._syncer.refresh_starter()
        self._index_folder = IndexFolder(home / "index", self.store, retriever.width)
        self._live_index = LiveIndex(self._index_folder, self.store, retriever.width)
        self._start_caches()

    def add(self, paths: list[Path], progress: Progress, links: Sequence[Link] = ()) -> SyncReport:
        return self._tidied(self._syncer.add(paths, links, progress), progress)

    def remove(self, paths: list[Path], progress: Progress, links: Sequence[Link] = ()) -> SyncReport:
        return self._tidied(self._syncer.remove(paths, links), progress)

    def sync(self, progress: Progress) -> SyncReport:
        return self._tidied(self._syncer.sync(progress), progress)

    def catch_up(self) -> bool:
        """Whether any file that answers have drawn on had changed. Asking only those spares a scan of every folder."""
        if changed := self._syncer.catch_up(self._tables.sources()):
            tidy(self.store, self._index_folder, lambda: None)
        return changed

    def watch(self) -> Callable[[], None]:
        """Follow the folders in another process, until the function that is returned is called."""
        watcher = Watcher(self._settings, self._retriever.session.folder)
        self._live_index.is_watched = True

        def stop() -> None:
            self._live_index.is_watched = False
            watcher.stop()

        return stop

    def name(self, source: str) -> str | None:
        """What replies call a source, or None if they must not mention it."""
        return source

    def folders(self) -> list[str]:
        """What the user added: folders, files and Google spreadsheets."""
        roots = (root for root, region in self.store.roots().items() if region)
        return sorted([*roots, *filter(is_url, self.store.stamps())])

    def entries(self) -> list[TableEntry]:
        return self._named(self.store.entries())

    def files(self) -> list[FileEntry]:
        return self._named(self.store.files())

    def has_header_like(self, header: str) -> bool:
        index = self.index()
        return bool(index.frequency(index.lists(header_word_terms([header]))).any())

    def index(self) -> Index:
        """The index, brought up to date if this or another process has changed the store."""
        self._tables.generation = self.store.meta("generation")
        changes, _, stored_recipe = self.store.state()
        if stored_recipe != recipe(self._retriever):
            # Another process has stored vectors of other weights. Ours serve on until a file changes.
            if self._last_index and changes == self._last_changes:
                return self._last_index
            refresh_derived(self.store, self._retriever)
        if (index := self._current_index()) is not self._last_index:
            self._tables.keep_only(index)
        self._last_index, self._last_changes = index, changes
        return index

    def table(self, table_id: int) -> LakeTable | None:
        return self._tables.get(table_id)

    def remember_fills(self, file: str, sheet: str, cells: Iterable[tuple[int, int, str]]) -> None:
        """Note that sheetlake wrote these texts at these places."""
        keys = {(row, column, cell_key(text)) for row, column, text in cells}
        with self.store.writing():
            for source in self._known_as(file):
                add_fills(self.store, source, sheet, keys)
        self._tables.generation = self.store.meta("generation")

    def filled_cells(self, file: str, found: FoundTable) -> set[tuple[int, int]]:
        """The cells of a file's table that still hold what sheetlake wrote there."""
        fills = [own for source in self._known_as(file) for own in fills_in(self.store, source, found)]
        return still_filled(found.keys(), found, fills) if fills else set()

    def listings(self, hidden: Collection[int]) -> Listings:
        return Listings(self.store, self.index(), hidden)

    def hidden(self, origin: Origin | None) -> Set[int]:
        """The tables that must not answer a request from this origin, even if it is saved during the request."""
        ids = set() if self._settings.starter else {table_id for table_id, _, _ in self.store.places(starter.SOURCE)}
        return GrowingIds(self.store, lambda: ids | self.tables_at(origin)) if origin else ids

    def tables_at(self, origin: Origin) -> set[int]:
        """With the ids of those that they have just replaced, since an index may still have these."""
        area, ids = origin.area(), set()
        for source in self._sources.named(origin.source or ""):
            # Hosts name the only sheet of a text file in their own ways.
            one_sheet = source.lower().endswith(TEXT)
            for table_id, sheet, own in self.store.places(source):
                on_sheet = one_sheet or not origin.sheet or sheet == origin.sheet
                if on_sheet and (area is None or area.overlaps(Area.parse(own))):
                    ids.add(table_id)
        return ids.union(self.store.earlier_ids(ids)) if ids else ids

    def _start_caches(self) -> None:
        self._tables, self._sources = TableCache(self.store, self.name), Sources(self.store, self.name)
        self._last_index, self._last_changes = None, -1

    def _known_as(self, file: str) -> list[str]:
        """The sources that a host's name stands for, or else the one that the file would be if it joined the lake."""
        later = [canonical(file)] if is_url(file) or Path(file).is_absolute() else []
        return self._sources.named(file) or later

    def _current_index(self) -> Index:
        return self._live_index.get()

    def _named(self, entries: list[_Entry]) -> list[_Entry]:
        shown = (entry for entry in entries if self._settings.starter or entry.source != starter.SOURCE)
        return [replace(entry, source=name) for entry in shown if (name := self.name(entry.source))]

    def _tidied(self, report: SyncReport, progress: Progress) -> SyncReport:
        tidy(self.store, self._index_folder, lambda: progress("Building the index", 1, 1))
        return report
