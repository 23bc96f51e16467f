"""Keep the store equal to the files, folders and Google spreadsheets that the user added."""

import time
from collections.abc import Collection, Iterable, Sequence
from contextlib import AbstractContextManager, closing
from pathlib import Path

from ..errors import LakeError
from ..files.google_link import Link, is_url
from ..files.read import SUFFIXES, is_readable
from ..models.retriever import Retriever
from ..settings import Settings
from . import starter
from .cluster import check_cluster, read_on_cluster
from .derive import derive, refresh_derived, writing_derived
from .locks import locked
from .parsing import CHANGED
from .plan import Plan, is_file, make_plan, mount_finder
from .reader import read_here
from .reading import Reading, gather
from .report import Progress, SyncReport, quietly
from .roots import is_under, upwards, with_added, with_region, with_removed
from .scan import Seen, has_changed
from .store import Store
from .undo import forget_undo

_RENAME_SECONDS = 0.1


class Syncer:
    def __init__(self, store: Store, retriever: Retriever, settings: Settings) -> None:
        self._store, self._retriever, self._home = store, retriever, settings.home
        self._chosen, self._google_key = settings.chosen_region, settings.google_key_file()
        self._ray_address = settings.ray_address

    def add(self, paths: list[Path], links: Sequence[Link], progress: Progress) -> SyncReport:
        for path in paths:
            if not path.exists():
                raise LakeError(f"{path} does not exist.")
            if not (path.is_dir() or (path.is_file() and is_readable(path))):
                raise LakeError(f"{path} is not a kind of file that the lake reads ({', '.join(SUFFIXES)}).")
            if (printable := str(path).encode(errors="replace").decode()) != str(path):
                raise LakeError(f"The name of {printable} is not valid text. Rename it.")
        if self._ray_address:
            check_cluster(self._ray_address)
        with self.alone(progress):
            with self._store.writing():
                self._store.set_roots(with_added(self._store.roots(), paths, self._chosen))
            report = self._sync(set(map(str, paths)), progress)
        return self._fetch(links, report, progress)

    def remove(self, paths: list[Path], links: Sequence[Link]) -> SyncReport:
        """It does not wait for a sync, which checks that a file is still wanted as it stores it."""
        store, places, spreadsheets = self._store, set(map(str, paths)), {link.source for link in links}
        with store.writing():
            roots, stored = store.roots(), store.stamps()
            known = {above for path in [*roots, *filter(is_file, stored)] for above in upwards(path)}
            if missing := sorted(places - known) or sorted(spreadsheets.difference(stored)):
                raise LakeError(f"{missing[0]} is not in the lake. `sheetlake lake list` shows what is.")
            sources = [*(source for source in filter(is_file, stored) if is_under(source, places)), *spreadsheets]
            store.set_roots(with_removed(roots, paths))
            store.set_unreachable({own: why for own, why in store.unreachable().items() if not is_under(own, places)})
            store.note_change("removed")  # The name of an empty folder is a trace too.
            for source in sources:
                self._drop(source)
        return SyncReport(removed=len(sources))

    def sync(self, progress: Progress) -> SyncReport:
        if self._ray_address:
            check_cluster(self._ray_address)
        with self.alone(progress):
            if self._chosen:
                with self._store.writing():
                    self._store.set_roots(with_region(self._store.roots(), self._chosen))
            report = self._sync(None, progress)
        return self._fetch([Link.parse(own) for own in self._store.stamps() if is_url(own)], report, progress)

    def catch_up(self, sources: Iterable[str]) -> bool:
        """Read again or drop those of these files that have changed. Returns whether any had."""
        store = self._store
        stored = ((own, store.stamp(own), store.region(upwards(own))) for own in filter(is_file, sources))
        if not (
            stale := {own for own, stamp, region in stored if stamp and region and has_changed(own, stamp, region)}
        ):
            return False
        with self.alone(quietly):
            plan = make_plan(store)
            plan.keep_only(stale | {new for new, old in plan.renames().items() if old in stale})
            report = self.follow(plan, quietly)
        return bool(report.read or report.removed or report.skipped.keys() & plan.changed.keys())

    def alone(self, progress: Progress) -> AbstractContextManager[None]:
        """A plan is made and followed inside this, so that no file is read twice."""
        return locked(self._home / "sync.lock", lambda: progress("Waiting for another sync", 0, 1))

    def follow(self, plan: Plan, progress: Progress, ray_address: str = "") -> SyncReport:
        report = SyncReport(unchanged=plan.unchanged, skipped=dict(plan.skipped))
        self._carry_out(plan, report, progress, ray_address)
        return report

    def _carry_out(self, plan: Plan, report: SyncReport, progress: Progress, ray_address: str) -> None:
        """Each file is one transaction."""
        store, renames = self._store, plan.renames()
        report.removed += len(plan.gone)
        if (gone := plan.gone.keys() - renames.values()) or plan.unreachable != store.unreachable():
            with store.writing():
                store.set_unreachable(plan.unreachable)
                for source in gone:
                    self._drop(source)
        if ray_address and plan.changed:
            news = read_on_cluster(plan.changed, self._retriever, ray_address)
        else:
            news = read_here(
                plan.changed, self._retriever, lambda own: own in renames or bool(store.region(upwards(own)))
            )
        mount_of = mount_finder()
        with closing(news), closing(gather(news, plan.changed, self._home, progress)) as readings:
            for source, reading in readings:
                self._store_file(source, plan.changed[source], reading, mount_of(source), renames.get(source), report)

    def refresh_starter(self) -> None:
        if self._store.stamp(starter.SOURCE) != (stamp := starter.stamp()):
            tables = list(derive(starter.tables(), self._retriever))
            with writing_derived(self._store, self._retriever):
                if self._store.stamp(starter.SOURCE) != stamp:
                    self._store.put_file(starter.SOURCE, stamp, tables)

    def _sync(self, within: Collection[str] | None, progress: Progress) -> SyncReport:
        refresh_derived(self._store, self._retriever)
        plan = make_plan(self._store, within, retry=True)
        if plan.gone:
            time.sleep(_RENAME_SECONDS)
            earlier, plan = plan, make_plan(self._store, within, retry=True)
            plan.gone = {source: stamp for source, stamp in plan.gone.items() if source in earlier.gone}
        report = self.follow(plan, progress, self._ray_address)
        # In a long sync, a file may well be saved between the scan and its turn.
        if overtaken := {own for own, why in report.skipped.items() if why.startswith(CHANGED)}:
            plan = make_plan(self._store, within)
            plan.keep_only(overtaken)
            report.skipped = {own: why for own, why in report.skipped.items() if own not in overtaken}
            self._carry_out(plan, report, progress, self._ray_address)
        return report

    def _store_file(
        self, source: str, seen: Seen, reading: Reading, mount: str, old_name: str | None, report: SyncReport
    ) -> None:
        store, (problem, is_passing) = self._store, reading.ending
        if problem and is_passing and store.places(source):
            problem += " Its tables are kept."
        if problem and not old_name and store.is_skipped(source, "" if is_passing else seen.stamp, problem):
            report.skipped[source] = problem
            return
        with writing_derived(self._store, self._retriever):
            if is_wanted := store.region(upwards(source)):
                if old_name:
                    store.move_fills(old_name, source)
                if problem and is_passing:
                    store.postpone_file(source, problem)
                else:
                    store.put_file(source, seen.stamp, reading.tables(), mount, problem, old_name)
            if old_name:
                self._drop(old_name)
        if is_wanted and problem:
            report.skipped[source] = problem
        elif is_wanted:
            report.note_read(source, reading.count, reading.notices)

    def _fetch(self, links: Sequence[Link], report: SyncReport, progress: Progress) -> SyncReport:
        if links:
            from .fetching import fetch  # Google's libraries would slow every other sync.

            fetch(links, self._google_key, self._store, self._retriever, report, progress)
        return report

    def _drop(self, source: str) -> None:
        forget_undo(self._home, source)
        self._store.drop_file(source)
