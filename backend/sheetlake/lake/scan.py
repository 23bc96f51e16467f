"""Find the files under the lake's roots. Shared drives send no events, so this is how every change is noticed."""

import os
import stat
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..files.read import ONLY_BY_NAME, READER_VERSION, SUFFIXES, is_readable
from ..settings import Region
from .roots import Roots

Stamp = str

KEPT = "so its tables are kept. `lake remove` drops them."
_SOUGHT = tuple(own for own in SUFFIXES if own not in ONLY_BY_NAME)
# Excel's lock files, and hidden names. Those include LibreOffice's .~lock files and macOS's ._ files.
_LEFT_OUT = (".", "~$")
# Windows sets this bit on the tags of links and junctions, and not on those of OneDrive's files.
_NAME_SURROGATE = 0x20000000


class Seen(NamedTuple):
    stamp: Stamp
    size: int
    region: Region


@dataclass
class Scan:
    """`unreachable` says why nothing is known of what lies under a path."""

    files: dict[str, Seen] = field(default_factory=dict)
    unreachable: dict[str, str] = field(default_factory=dict)

    def walk(self, root: str, region: Region, roots: Roots) -> None:
        """Stops at other roots, which are walked by themselves or left out."""
        folders = [root] if self._enter(root, region) else []
        while folders:
            folder = folders.pop()
            try:
                with os.scandir(folder) as listing:
                    entries = [own for own in listing if not own.name.startswith(_LEFT_OUT) and own.path not in roots]
            except OSError as error:
                self._note(folder, error)
                continue
            for entry in entries:
                try:
                    if entry.name.lower().endswith(_SOUGHT) or entry.is_dir(follow_symlinks=False):
                        # On Windows an entry's own stat is from the folder's listing, which can be out of date.
                        status = os.lstat(entry.path)
                        if not _is_hidden(status) and self._look(entry.path, status, region):
                            folders.append(entry.path)
                except FileNotFoundError:
                    if not Path(folder).exists():
                        self.unreachable[folder] = f"It cannot be reached, {KEPT}"
                except OSError as error:
                    self._note(entry.path, error)

    def _enter(self, root: str, region: Region) -> bool:
        """Roots are stored without links, so a link in one was put there later."""
        path = Path(root)
        try:
            if (target := os.path.realpath(root)) != root and any(own.is_symlink() for own in (path, *path.parents)):
                if not (is_readable(path) and path.is_symlink()):
                    self.unreachable[root] = f"It is now a link to {_printable(target)}, which is not followed, {KEPT}"
                return False
            return self._look(root, path.lstat(), region)
        except FileNotFoundError:
            # A folder that is not there may be on a drive that is not connected.
            if not (is_readable(path) and os.access(path.parent, os.F_OK)):
                self.unreachable[root] = f"It cannot be reached, {KEPT}"
        except OSError as error:
            self._note(root, error)
        return False

    def _look(self, path: str, status: os.stat_result, region: Region) -> bool:
        """Notes a regular file, and says whether it is a folder to walk."""
        if getattr(status, "st_reparse_tag", 0) & _NAME_SURROGATE:
            return False
        if not path.isascii() and _printable(path) != path:
            self.unreachable[_printable(path)] = "Its name is not valid text. Rename it."
            return False
        if stat.S_ISREG(status.st_mode) and path.lower().endswith(SUFFIXES):
            self.files[path] = Seen(stamp_of(status, region), status.st_size, region)
        return stat.S_ISDIR(status.st_mode)

    def _note(self, path: str, error: OSError) -> None:
        self.unreachable[_printable(path)] = f"It cannot be opened ({error.strerror}), {KEPT}"


def stamp_of(status: os.stat_result, region: Region) -> Stamp:
    """The inode and the time of its last change tell a replacement that has the same size and time."""
    how = f"{READER_VERSION} {' '.join(region)}"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ino}|{status.st_ctime_ns} {how}"


def has_changed(source: str, stamp: Stamp, region: Region) -> bool:
    try:
        return stamp_of(Path(source).lstat(), region) != stamp
    except OSError:
        return True


def identity(stamp: Stamp) -> str:
    """The part that renaming leaves as it is."""
    return stamp.partition("|")[0]


def size_and_time(stamp: Stamp) -> list[str]:
    """The part that is the same on every machine that sees the file."""
    return stamp.split(" ")[:2]


def _is_hidden(status: os.stat_result) -> bool:
    windows, mac = getattr(status, "st_file_attributes", 0), getattr(status, "st_flags", 0)
    return bool(windows & stat.FILE_ATTRIBUTE_HIDDEN or mac & stat.UF_HIDDEN)


def _printable(path: str) -> str:
    return path.encode(errors="replace").decode()
