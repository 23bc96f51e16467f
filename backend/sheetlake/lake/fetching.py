"""Keep the store equal to the Google spreadsheets that the user added."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from xxhash import xxh3_64_hexdigest

from ..errors import HostError
from ..files.google_api import UnreachableError
from ..files.google_link import Link
from ..files.google_sheets import Spreadsheet
from ..models.retriever import Retriever
from .derive import derive, writing_derived
from .report import Progress, SyncReport
from .store import Store


def fetch(
    links: Sequence[Link], key: Path, store: Store, retriever: Retriever, report: SyncReport, progress: Progress
) -> None:
    """Only Drive's scope would tell when a spreadsheet last changed, so each is read and then compared."""
    problem, by_source = None, {link.source: link for link in links}
    stamps = {source: store.stamp(source) for source in by_source}
    for done, (source, link) in enumerate(by_source.items()):
        progress(source, done, len(by_source))
        try:
            if isinstance(problem, UnreachableError):
                raise problem  # Each would take another minute to fail.
            found = Spreadsheet(link, key).tables()
        except HostError as error:
            problem, kept = error, " Its tables are kept. `lake remove` drops them." if stamps[source] else ""
            report.skipped[source] = f"{error}{kept}"
            continue
        if (stamp := xxh3_64_hexdigest(msgspec.json.encode(found))) == stamps[source]:
            report.unchanged += 1
            continue
        tables = list(derive(found, retriever))
        with writing_derived(store, retriever):
            if store.stamp(source) == stamps[source]:  # Else it was removed, or read, meanwhile.
                store.put_file(source, stamp, tables)
        report.note_read(source, len(tables), (own for record, _ in tables for own in record.notices))
