"""The names of KDF's tags and labels."""

from collections.abc import Sequence

# Each of these takes one label, and each pick is a score from 0 to 1.
TAGS = ("role", "aggregation", "measure_type", "dimension_type")
PICKS = ("natural_key", "common_breakdown", "common_measure")

ROLES = ("dimension", "measure")
# The nine that pivot tables use most.
AGGREGATIONS = ("SUM", "AVERAGE", "COUNT", "MAX", "MIN", "COUNTNUMS", "STDEV", "STDEVP", "PRODUCT")
MEASURE_TYPES = (
    "Count", "Ratio", "Angle", "Score", "Rank", "Factor", "Money", "Data size", "Duration", "Frequency", "Length",
    "Area", "Volume", "Mass", "Power", "Energy", "Pressure", "Speed", "Temperature", "Others",
)  # fmt: skip
# Amounts of these types do not add up, whatever a pivot table's default did to them.
NEVER_SUMMED = frozenset(["Ratio", "Rank", "Angle", "Factor", "Frequency", "Pressure", "Speed", "Temperature"])

LabelNames = dict[str, list[str | None]]


def label_names(dimension_types: Sequence[str]) -> LabelNames:
    """The dimension types come with the training data, and so stand in a model's config. None is no type."""
    names = ROLES, AGGREGATIONS, MEASURE_TYPES, [*dimension_types, None]
    return {tag: list(own) for tag, own in zip(TAGS, names, strict=True)}
