"""Read the tables of any supported file."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import FileError
from ..settings import Region
from ..table.found import FoundTable
from .limits import check_file
from .sheet import Sheet

if TYPE_CHECKING:
    from .text.delimited import DelimitedFile

# Each reader is imported on use, since a sync that finds no change reads nothing.

# Raise it when the same file would give other tables, so that a lake reads its files again.
READER_VERSION = 1

# Excel saves its tab-separated text so. In a folder, most such files are prose.
ONLY_BY_NAME = (".txt",)
TEXT = (".csv", ".tsv", *ONLY_BY_NAME)
OPEN_XML = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods")
_CORPORA = (".jsonl", ".jsonl.xz", ".jsonl.gz")
SUFFIXES = (*OPEN_XML, *_OTHER_WORKBOOKS, *TEXT, ".parquet", *_CORPORA)


def is_readable(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def read_tables(path: Path, region: Region, on_read: Callable[[int], None] = lambda _: None) -> Iterator[FoundTable]:
    """Raises only FileError. `on_read` hears how many bytes of a corpus have been read."""
    with _reading(path):
        if path.name.lower().endswith(_CORPORA):
            from .corpus import read_corpus

            yield from read_corpus(path, on_read)
        else:
            yield from _tables(path, _sheets(path, region))


def read_for_editing(path: Path, region: Region) -> tuple[list[FoundTable], "DelimitedFile | None"]:
    """The tables, and the text file that they were found in, so that it need not be parsed again."""
    if path.suffix.lower() not in TEXT:
        return list(read_tables(path, region)), None
    with _reading(path):
        file = _text_file(path, region)
        return list(_tables(path, [file.sheet])), file


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        raise FileError(f"It cannot be read: {error.strerror or error}.") from error
    except Exception as error:  # Each parser has its own exceptions for a damaged file.
        raise FileError(f"It is damaged, or not a {path.suffix} file ({error}).") from error


def _tables(path: Path, sheets: Iterable[Sheet]) -> Iterator[FoundTable]:
    from .layout import find_tables

    return (table for sheet in sheets for table in find_tables(sheet, path.stem))


def _sheets(path: Path, region: Region) -> Iterable[Sheet]:
    if not is_readable(path):
        raise FileError(f"sheetlake reads only {', '.join(SUFFIXES)} files.")
    suffix = path.suffix.lower()
    if suffix in TEXT:
        return [_text_file(path, region).sheet]
    from . import workbooks

    check_file(path)
    if not path.stat().st_size:
        raise FileError("It is empty.")
    if suffix == ".parquet":
        return [workbooks.read_parquet(path)]
    return workbooks.read_open_xml(path) if suffix in OPEN_XML else workbooks.read_other(path)


def _text_file(path: Path, region: Region) -> "DelimitedFile":
    from .text.delimited import DelimitedFile

    check_file(path)
    return DelimitedFile(path, region)
