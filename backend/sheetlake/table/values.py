"""What a cell holds: its text as shown, and its typed value."""

import datetime as dt
import math
import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal

import msgspec

from .formats import show_number

Cell = str | bool | int | float | None
Kind = Literal["text", "number", "boolean", "date"]

EXCEL_DIGITS = 15
CURRENCY_SIGNS = "$€£¥"
# A serial counts the days from here. Excel also counts a 29 February 1900, so its earlier dates are not sound.
DAY_ZERO, FIRST_SOUND_DATE = dt.datetime(1899, 12, 30), "1900-03"

_NUMBER = re.compile(
    rf"(?P<sign>[-+−]?)(?P<currency>[{CURRENCY_SIGNS}]?) ?(?P<late_sign>-?)"
    r"(?P<whole>0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|(?=\.\d))(?P<fraction>\.\d+)?(?P<exponent>[eE][-+]?\d{1,3})?"
    rf"(?: ?(?P<unit>[%{CURRENCY_SIGNS}]))?",
    re.ASCII,
)
_TO_ZEROS = str.maketrans("123456789", "0" * 9)
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?", re.ASCII)


class Value(msgspec.Struct, frozen=True, array_like=True):
    """`text` is the cell as its source shows it, and `value` is what to write."""

    text: str
    value: str | bool | int | float
    type: Kind = "text"
    format: str | None = None


def parse_number(text: str) -> int | float | None:
    """The number that a text spells, or None. Codes such as 007, 9E42 and a 19-digit id are not numbers."""
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    sign, currency, late_sign, whole, fraction, exponent, unit = match.groups("")
    whole = whole.replace(",", "")
    if (late_sign and (sign or not currency)) or (exponent[1:2].isdigit() and not fraction):
        return None
    factor = -1 if late_sign or sign in ("-", "−") else 1
    if not (fraction or exponent or unit == "%"):
        is_phone = sign == "+" and len(whole) > 6 and "," not in text
        return None if is_phone or len(whole) > EXCEL_DIGITS else factor * int(whole)
    digits = whole + fraction + exponent
    number = float(Decimal(digits) / 100) if unit == "%" else float(digits)
    return factor * number if math.isfinite(number) else None


def parse_date(text: str) -> dt.datetime | None:
    if not ISO_DATE.fullmatch(text):
        return None
    try:
        return dt.datetime.fromisoformat(text)
    except ValueError:
        return None


@lru_cache(maxsize=1 << 12)
def parse(text: str) -> Value:
    """Type a cell of a file that stores only text."""
    bare = text.strip()
    if (number := parse_number(bare)) is not None:
        return Value(text, number, "number", None if bare.isdigit() else _format_of(bare))
    if moment := parse_date(bare):
        return msgspec.structs.replace(typed(moment), text=text)
    if bare.upper() in ("TRUE", "FALSE"):
        return Value(text, bare.upper() == "TRUE", "boolean")
    return Value(text, text)


def typed(native: object, number_format: str | None = None) -> Value:
    """Describe a cell of a file that stores types."""
    number_format = None if number_format in ("General", "@") else number_format
    if isinstance(native, bool):
        return Value(cell_text(native), native, "boolean")
    if isinstance(native, Decimal):
        return parse(format(native, "f"))
    if isinstance(native, float) and native.is_integer() and abs(native) < 10**EXCEL_DIGITS:
        native = int(native)
    if isinstance(native, int) and abs(native) >= 10**EXCEL_DIGITS:
        return Value(str(native), str(native))
    if isinstance(native, int | float) and math.isfinite(native):
        return Value(show_number(native, number_format), native, "number", number_format)
    if isinstance(native, dt.datetime) and native.time() != dt.time():
        text = native.replace(tzinfo=None).isoformat(timespec="seconds")
        return Value(text, text, "date", number_format or "yyyy-mm-dd hh:mm:ss")
    if isinstance(native, dt.date):
        text = native.isoformat()[:10]
        return Value(text, text, "date", number_format or "yyyy-mm-dd")
    text = "" if native is None or isinstance(native, float) else str(native)
    return Value(text, text)


def cell_text(cell: Cell) -> str:
    """The plain text of a value, without any number format."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return "TRUE" if cell else "FALSE"
    if cell is None or cell != cell:
        return ""
    return show_number(cell, None)


def row_texts(cells: list[Cell], width: int) -> list[str]:
    """A short row ends in blanks."""
    texts = [cell if type(cell) is str else cell_text(cell) for cell in cells]
    return texts if len(texts) == width else texts + [""] * (width - len(texts))


def _format_of(text: str) -> str | None:
    """The Excel format that shows a number the way this text does."""
    match = _NUMBER.fullmatch(text)
    if not match or match["exponent"]:
        return None
    body = ("#,##0" if "," in match["whole"] else "0") + (match["fraction"] or "").translate(_TO_ZEROS)
    unit = match["unit"] or ""
    pattern = match["currency"] + body + (unit if unit in ("", "%") else f' "{unit}"')
    return None if pattern == "0" else pattern
