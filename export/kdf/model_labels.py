"""The columns of lake and train tables that a language model read and labelled.

A line of `model_labels.tsv` holds the hash of a table's id, and then its labels. `3:Ms` gives column 3 a tag code.
`key:1`, `by:0,2`, `y:5` and `x:0` name the natural key, the breakdowns, the common measures and their chart's x.
"""

from functools import cache
from importlib.resources import files

from sheetlake.table.keys import hash_text

from ..generated.tag_codes import decode
from .labels import Labelled


def add_model_labels(table: Labelled) -> None:
    marks = {}
    for name, _, code in (label.partition(":") for label in _labels().get(f"{hash_text(table.id):016x}"[:12], ())):
        if name.isdigit():
            table.labels.add_tag(int(name), decode(code))
        else:
            marks[name] = [int(place) for place in code.split(",")]
    if marks:
        table.add_picks(marks)
        table.origin = "picked"


@cache
def _labels() -> dict[str, list[str]]:
    lines = (files(__package__) / "model_labels.tsv").read_text("utf-8").splitlines()
    return {name: labels for name, *labels in (line.split("\t") for line in lines)}
