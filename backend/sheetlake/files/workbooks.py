"""Read the sheets of files that store typed cells. Hidden sheets and error cells are left out."""

import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from ..table.values import typed
from .sheet import Sheet

# The readers are imported on use: together they would add half a second to every command.


def read_open_xml(path: Path) -> Iterator[Sheet]:
    """Through openpyxl, because python-calamine does not give number formats."""
    import openpyxl

    # These warn of parts that openpyxl would lose on saving, and it never saves here.
    warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")
    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)) as book:
        for page in book.worksheets:
            if page.sheet_state != "visible":
                continue
            page.reset_dimensions()  # Some programs write a wrong size.
            sheet = Sheet(page.title)
            for row in page.iter_rows():
                sheet.append(
                    [None if c.value is None or c.data_type == "e" else typed(c.value, c.number_format) for c in row]
                )
            yield sheet


def read_other(path: Path) -> Iterator[Sheet]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with CalamineWorkbook.from_path(path) as book:
        for page in book.sheets_metadata:
            if page.visible == SheetVisibleEnum.Visible and page.typ == SheetTypeEnum.WorkSheet:
                sheet = Sheet(page.name)
                for row in book.get_sheet_by_name(page.name, load_merged_cells=False).to_python(skip_empty_area=False):
                    sheet.append([None if cell == "" else typed(cell) for cell in row])
                yield sheet


def read_parquet(path: Path) -> Sheet:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetFile(path) as file:
        sheet = Sheet(path.stem, "records", [file.schema_arrow.names])
        for batch in file.iter_batches():
            for row in zip(*(column.to_pylist() for column in batch.columns), strict=True):
                sheet.append([typed(cell) for cell in row])
    return sheet
