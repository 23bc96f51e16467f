"""Fill a spreadsheet from the spreadsheets you already have, with a source for every cell."""

from .engine import Engine
from .errors import SheetlakeError
from .settings import Settings
from .table.request import Choice, Correction, Origin, Table

__all__ = ["Choice", "Correction", "Engine", "Origin", "Settings", "SheetlakeError", "Table"]
