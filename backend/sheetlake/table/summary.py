"""The small table behind a chart or a pivot table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# XML cannot hold these, and both pictures and workbooks are XML.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_LABEL = 250


def label_text(text: str) -> str:
    """A cell or a header as one line of a chart."""
    return " ".join(_UNPRINTABLE.sub(" ", text[:_LONGEST_LABEL]).split())


class Summary(NamedTuple):
    """`values` has a row for each label and a column for each series. Labels in time are ISO text."""

    title: str
    label_name: str
    labels: Sequence[str | float]
    series: list[str]
    values: list[list[float | None]]
    formats: list[str | None]
    in_time: bool = False
