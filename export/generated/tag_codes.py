"""The short codes of model-labelled tags.

`Ms` is Money that is summed, and `Ma` averaged. `D` is a dimension, `D=film.film` one of that type, and `D=` of none.
"""

from typing import NamedTuple

_MEASURE_TYPES = {
    "C": "Count", "R": "Ratio", "G": "Angle", "S": "Score", "K": "Rank", "F": "Factor", "M": "Money",
    "B": "Data size", "T": "Duration", "H": "Frequency", "L": "Length", "A": "Area", "V": "Volume", "W": "Mass",
    "P": "Power", "E": "Energy", "Q": "Pressure", "Y": "Speed", "Z": "Temperature", "O": "Others", "U": None,
}  # fmt: skip
_AGGREGATIONS = {"s": "SUM", "a": "AVERAGE"}


class Tag(NamedTuple):
    """A dimension has no aggregation. A measure has no type where none can be told."""

    measure_type: str | None = None
    aggregation: str | None = None
    dimension_types: tuple[str | None, ...] = ()


def decode(code: str) -> Tag:
    if code.startswith("D="):
        return Tag(dimension_types=tuple(name or None for name in code[2:].split(",")))
    return Tag() if code == "D" else Tag(_MEASURE_TYPES[code[0]], _AGGREGATIONS[code[1]])
