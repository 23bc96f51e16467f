"""Write a file that was made from one of the user's, without losing what stood under its name."""

import os
from itertools import count
from pathlib import Path

from ..errors import FileError


def check_target(target: Path, source: Path) -> None:
    if target.exists() and not target.is_file():
        raise FileError(f"{target} is not a regular file.")
    if target.exists() and target.samefile(source):
        raise FileError(f"{target} is the file being read, which is never changed. Give the new file another name.")


def save(data: bytes, target: Path, source: Path) -> None:
    check_target(target, source)
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        # It is as private as its source.
        draft.touch(mode=source.stat().st_mode & 0o666 | 0o600)
        draft.write_bytes(data)
        if target.is_file() and target.read_bytes() not in (b"", data):
            # The user may have worked on the last one.
            backups = (target.with_name(f"{target.name}.{number}.bak") for number in count(1))
            target.rename(next(backup for backup in backups if not backup.exists()))
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise FileError(f"{target} cannot be written: {error.strerror}.") from error
