"""The engine that Excel calls. Excel does not have the user's environment, so the add-in carries the settings."""

from functools import cache
from pathlib import Path
from urllib.parse import quote, unquote

import msgspec

from sheetlake.engine import Engine
from sheetlake.garbage import collect_rarely
from sheetlake.settings import Settings


def packed(settings: Settings) -> str:
    """One word that means nothing to VBA, AppleScript, a shell or Python: it passes through all four."""
    return quote(msgspec.json.encode(settings, enc_hook=lambda path: str(path.absolute())), safe="")


@cache
def engine_for(packed_settings: str) -> Engine:
    """On Windows one process serves every press and formula, so the engine is made once."""
    collect_rarely()
    return Engine(msgspec.json.decode(unquote(packed_settings), type=Settings, dec_hook=lambda _, path: Path(path)))
