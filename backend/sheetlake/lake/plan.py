"""Work out what must be read and dropped to make the store equal to the folders."""

import os
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from itertools import islice

from ..files.google_link import is_url
from . import starter
from .roots import is_under, upwards
from .scan import KEPT, Scan, Seen, identity
from .store import Store


@dataclass
class Plan:
    """`gone` has the stamps that the files had. `unreachable` is for the whole lake, `skipped` for what was scanned."""

    changed: dict[str, Seen]
    gone: dict[str, str]
    unchanged: int
    skipped: dict[str, str]
    unreachable: dict[str, str]

    def keep_settled(self, earlier: "Plan") -> None:
        """A file that differs between two scans is being written. Excel's is even missing for a moment as it saves."""
        unsettled = {identity(seen.stamp) for own, seen in self.changed.items() if earlier.changed.get(own) != seen}
        self.changed = {source: seen for source, seen in self.changed.items() if earlier.changed.get(source) == seen}
        self.gone = {
            source: stamp
            for source, stamp in self.gone.items()
            if source in earlier.gone and identity(stamp) not in unsettled
        }

    def keep_only(self, sources: Collection[str]) -> None:
        self.changed = {source: seen for source, seen in self.changed.items() if source in sources}
        self.gone = {source: stamp for source, stamp in self.gone.items() if source in sources}

    def renames(self) -> dict[str, str]:
        """By new name, the old one."""
        old = {identity(stamp): source for source, stamp in self.gone.items()}
        return {new: own for new, seen in self.changed.items() if (own := old.pop(identity(seen.stamp), None))}


def make_plan(store: Store, within: Collection[str] | None = None, retry: bool = False) -> Plan:
    """For the roots `within` some paths, or for all. `retry` counts a broken file as changed."""
    with store.reading():
        roots, stamps, unreachable = store.roots(), store.stamps(), store.unreachable()
        broken = store.problems() if retry else {}

    def is_concerned(path: str) -> bool:
        return within is None or is_under(path, within)

    scan = Scan()
    for root, region in roots.items():
        if region and is_concerned(root):
            scan.walk(root, region, roots)
    gone, is_mount = {}, cache(os.path.ismount)
    for source in sorted(filter(is_file, stamps.keys() - scan.files.keys())):
        if is_concerned(source) and not is_under(source, scan.unreachable):
            # Where a drive was mounted, an empty folder is left.
            if (mount := store.mount(source)) and not is_mount(mount):
                scan.unreachable[mount] = f"No drive is mounted there now, {KEPT}"
            else:
                gone[source] = stamps[source]
    changed = {own: seen for own, seen in scan.files.items() if stamps.get(own) != seen.stamp or own in broken}
    unchanged = len(scan.files) - len(changed)
    elsewhere = {path: problem for path, problem in unreachable.items() if not is_concerned(path)}
    return Plan(dict(sorted(changed.items())), gone, unchanged, scan.unreachable, elsewhere | scan.unreachable)


def is_file(source: str) -> bool:
    return source != starter.SOURCE and not is_url(source)


def mount_finder() -> Callable[[str], str]:
    """A function from a file to the mount point that it lies under. Device numbers would change at each mounting."""
    is_mount = cache(os.path.ismount)
    return lambda source: next(filter(is_mount, islice(upwards(source), 1, None)), "")
