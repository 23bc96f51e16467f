"""Fill a spreadsheet from the spreadsheets you already have, with a source for every cell."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from .errors import SheetlakeError

if TYPE_CHECKING:
    from .engine import Engine
    from .settings import Settings
    from .table.request import Choice, Correction, Origin, Table

# onnxruntime reports to Microsoft unless this is set before it loads. Its own switch comes too late.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = ["Choice", "Correction", "Engine", "Origin", "Settings", "SheetlakeError", "Table"]

# Each is imported on use, since importing any module of the package runs this file.
_MODULES = {"Engine": ".engine", "Settings": ".settings"} | dict.fromkeys(
    ["Choice", "Correction", "Origin", "Table"], ".table.request"
)


def __getattr__(name: str) -> type:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
