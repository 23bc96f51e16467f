"""What is known of a table's columns."""

import msgspec

from sheetlake.fields.sample import Sample
from sheetlake.table.request import Table

from ..generated.tag_codes import Tag


class ChartLabel(msgspec.Struct):
    x: list[int]
    y: list[int]


class Labels(msgspec.Struct):
    """A column or a list that is missing is unknown."""

    role: dict[int, str] = {}
    natural_key: list[int] = []
    common_breakdown: list[int] = []
    common_measure: list[int] = []
    aggregation: dict[int, list[str]] = {}
    measure_type: dict[int, str] = {}
    dimension_type: dict[int, list[str | None]] = {}
    measure_pairs: list[tuple[int, int]] = []
    charts: list[ChartLabel] = []

    def add_tag(self, place: int, tag: Tag) -> None:
        """What an author did stands, except for a SUM: that is Excel's default, and often no choice at all."""
        role = "measure" if tag.aggregation else "dimension"
        if self.role.setdefault(place, role) != role:
            return
        if not tag.aggregation:
            if tag.dimension_types:
                self.dimension_type.setdefault(place, list(tag.dimension_types))
            return
        if tag.measure_type:
            self.measure_type.setdefault(place, tag.measure_type)
        chosen = [own for own in self.aggregation.get(place, []) if own != "SUM" or tag.aggregation == "SUM"]
        self.aggregation[place] = chosen or [tag.aggregation]


class Labelled(msgspec.Struct):
    headers: list[str]
    rows: list[list[str]]
    origin: str = "lake"
    labels: Labels = msgspec.field(default_factory=Labels)
    id: str = ""
    group: str = ""
    caption: str | None = None
    formats: list[str | None] | None = None

    def add_picks(self, marks: dict[str, list[int]]) -> None:
        """From the columns marked key, by, x and y. A key must be unique in these rows, and a breakdown must repeat."""
        columns, labels = Sample.of(self.as_table()).columns, self.labels
        labels.natural_key = [place for place in marks.get("key", ()) if columns[place].is_unique]
        labels.common_breakdown = [place for place in marks.get("by", ()) if not columns[place].is_unique]
        labels.common_measure = marks.get("y", [])
        labels.charts = [ChartLabel([x], [y]) for x in marks.get("x", ()) for y in labels.common_measure if x != y]

    def as_table(self) -> Table:
        return Table([*self.headers], [[*row] for row in self.rows], self.caption, self.formats)

    @property
    def is_from_an_author(self) -> bool:
        """Whether its labels are what someone really charted or pivoted."""
        return self.origin in ("excel", "tableau", "vegalite", "nvbench")
