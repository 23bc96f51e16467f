"""Tell which columns of a text file write 12,5 for twelve and a half."""

import re

from msgspec.structs import replace

from ..errors import FileError
from ..table.values import CURRENCY_SIGNS, Value, parse, parse_number

_SIGNS = rf"[-+%{CURRENCY_SIGNS}\s]*"
_COMMA_NUMBER = re.compile(rf"{_SIGNS}(?:[1-9]\d{{0,2}}(?:[.\s]\d{{3}})+|\d+)(?:,\d+)?{_SIGNS}")
_MARKED = re.compile(rf"{_SIGNS}\d[\d ]*[,.\u00a0\u202f]")
_LIST = re.compile(r"\d+(,\d+){2,}")
_SWAP_MARKS = str.maketrans(",.", ".,", " \u00a0\u202f")


def comma_number(text: str) -> Value | None:
    value = parse(text.translate(_SWAP_MARKS)) if _COMMA_NUMBER.fullmatch(text) else None
    return replace(value, text=text) if value and value.type == "number" else None


class DecimalMarks:
    """`comma_columns` are read with decimal commas, and `writes_commas` says how to write a new number."""

    def __init__(self, records: list[list[str]], delimiter: str) -> None:
        commas, lists, has_points = set(), set(), False
        # For each column, a cell such as 1,250 that reads both ways.
        doubtful: dict[int, tuple[int, str]] = {}
        for row, record in enumerate(records):
            for column, text in enumerate(record):
                if not _MARKED.match(text):
                    continue
                with_point, with_comma = parse_number(text.strip()) is not None, comma_number(text)
                if with_point and with_comma:
                    doubtful.setdefault(column, (row, text))
                elif with_comma:
                    commas.add(column)
                elif _LIST.fullmatch(text):
                    lists.add(column)
                else:
                    has_points |= with_point
        commas -= lists
        unsettled = [cell for column, cell in doubtful.items() if column not in commas | lists]
        if has_points:
            commas = set() if delimiter == "," else commas
        elif commas and delimiter != ",":
            commas |= doubtful.keys() - lists
        elif unsettled and (commas or delimiter == ";"):
            row, text = unsettled[0]
            raise FileError(
                f"Row {row + 1} has {text}, and the file does not tell whether that mark is for decimals or "
                "thousands. Save it as .xlsx."
            )
        self.comma_columns = commas
        # Where nothing in the file tells, semicolons mean a locale with decimal commas.
        self.writes_commas = not has_points and (bool(commas) or delimiter == ";")
