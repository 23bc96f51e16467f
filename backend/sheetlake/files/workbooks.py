"""Read the sheets of files that store typed cells. Hidden sheets are left out."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..errors import FileError
from ..table.a1 import Area
from ..table.values import typed
from .limits import check_table, check_unpacked
from .sheet import Sheet

# The readers are imported on use: together they would add half a second to every command.

_ENCRYPTED = "It is encrypted, with a password or a sensitivity label. Save a copy without that."
# Office wraps an encrypted workbook in its older kind of file, as a stream of this name.
_OLDER_KIND, _ENCRYPTED_STREAM = b"\xd0\xcf\x11\xe0", "EncryptedPackage".encode("utf_16_le")


def read_open_xml(path: Path) -> Iterator[Sheet]:
    from .xlsx import reading

    return reading.read_open_xml(_unencrypted(path))


def read_other(path: Path) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

    from . import ods

    data, is_ods = _unencrypted(path), path.suffix.lower() == ".ods"
    if is_ods and ods.is_encrypted(data):
        raise FileError(_ENCRYPTED)
    outlines = ods.outlines(data) if is_ods else {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    except PasswordError:
        raise FileError(_ENCRYPTED) from None
    with book:
        for page in book.sheets_metadata:
            if page.visible == SheetVisibleEnum.Visible and page.typ == SheetTypeEnum.WorkSheet:
                cells = book.get_sheet_by_name(page.name, load_merged_cells=not is_ods)
                check_table(page.name, *(last + 1 for last in cells.end or (0, 0)))
                sheet = outlines.get(page.name, Sheet(page.name))
                sheet.merges += [] if is_ods else [Area(*first, *last) for first, last in cells.merged_cell_ranges]
                rows: Any = cells.to_python(skip_empty_area=False, preserve_errors=True)
                for number, row in enumerate(rows):
                    sheet.errors |= {(number, at) for at, cell in enumerate(row) if isinstance(cell, CellError)}
                    blanks = (cell == "" or (number, at) in sheet.errors for at, cell in enumerate(row))
                    sheet.append([None if blank else typed(cell) for cell, blank in zip(row, blanks, strict=True)])
                yield sheet


def read_parquet(path: Path) -> Sheet:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(path) as file:
        about = file.metadata
        check_table(path.stem, about.num_rows, about.num_columns)
        check_unpacked(sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups)))
        sheet = Sheet(path.stem, "records", [file.schema_arrow.names])
        for batch in file.iter_batches(batch_size=1024):
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                sheet.append([typed(cell) for cell in row])
    return sheet


def _unencrypted(path: Path) -> bytes:
    data = path.read_bytes()
    if data.startswith(_OLDER_KIND) and _ENCRYPTED_STREAM in data:
        raise FileError(_ENCRYPTED)
    return data
