"""Everything that the pane shows for a selection, worked out a step at a time."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import partial

import msgspec

from ..fields.tags import Field
from ..fields.vocabulary import LabelNames
from ..files.picture import preview
from ..inquiry import Gap, Inquiry
from ..table.a1 import Area
from .filled import filled_before
from .offers import Blank, ChartOffer, Offer, blank, chart_offer, column_offers, row_offers
from .parts import Part
from .selection import Selection

_MOST_CHARTS = 3


class Shape(msgspec.Struct):
    """The table as it was understood. `header` is the sheet's row that has the headers."""

    area: Area
    header: int | None
    headers: list[str]
    rows: int


class Step(msgspec.Struct):
    name: str
    done: int
    total: int


class Review(msgspec.Struct, omit_defaults=True):
    """Each step adds to the lists, and names the `step` that comes next. `labels` are the choices for a tag."""

    table: Shape | None = None
    blanks: list[Blank] = []
    rows: list[Offer] = []
    columns: list[Offer] = []
    tags: list[Field] = []
    labels: LabelNames = {}
    charts: list[ChartOffer] = []
    step: Step | None = None

    @classmethod
    def joined(cls, steps: Iterable["Review"]) -> "Review":
        whole = cls()
        for step in steps:
            whole.table, whole.labels = step.table or whole.table, step.labels or whole.labels
            for name in ("blanks", "rows", "columns", "tags", "charts"):
                getattr(whole, name).extend(getattr(step, name))
        return whole

    def sure(self) -> list[Offer]:
        return [own.offers[0] for own in self.blanks if not own.why_not]


@dataclass
class Reviewer:
    selection: Selection
    inquiry: Inquiry
    limit: int

    def steps(self, parts: Collection[Part]) -> Iterator[Review]:
        selection, work = self.selection, list(self._work(parts))
        done = Review(Shape(selection.found.area, selection.header, selection.found.headers, len(selection.rows)))
        for number, (name, do) in enumerate(work):
            done.step = Step(name, number, len(work))
            yield done
            done = do()
        yield done

    def _work(self, parts: Collection[Part]) -> Iterator[tuple[str, Callable[[], Review]]]:
        selection, inquiry, tags = self.selection, self.inquiry, self.inquiry.tags()
        if "blanks" in parts:
            gaps, filled = _by_column(selection.gaps), _by_column(filled_before(inquiry.advisor.lake, selection))
            for column in sorted(gaps):
                yield f"Looking up {tags.sample.name(column)}", partial(self._blanks, gaps[column], filled[column])
        if "rows" in parts:
            yield "Looking for rows", lambda: Review(rows=row_offers(selection, inquiry.rows(self.limit)))
        if "columns" in parts:
            yield "Looking for columns", lambda: Review(columns=column_offers(selection, inquiry.headers(self.limit)))
        if "tags" in parts:
            yield "Tagging the columns", lambda: Review(tags=tags.reply.fields, labels=inquiry.advisor.tagger.labels)
        if "charts" in parts or "previews" in parts:
            yield "Drawing charts", partial(self._charts, "previews" in parts)

    def _blanks(self, gaps: list[Gap], filled: list[Gap]) -> Review:
        key, answers = self.inquiry.key(), self.inquiry.cells(gaps, self.limit, filled).cells
        return Review(blanks=[blank(self.selection, answer, key) for answer in answers])

    def _charts(self, with_previews: bool) -> Review:
        drawn = self.inquiry.charts(_MOST_CHARTS)
        offers = list(map(chart_offer, drawn.reply.charts, drawn.charts))
        for offer, chart in zip(offers, drawn.reply.charts, strict=True) if with_previews else ():
            offer.svg = preview(chart.spec)
        return Review(charts=offers)


def _by_column(cells: Iterable[Gap]) -> defaultdict[int, list[Gap]]:
    columns = defaultdict(list)
    for cell in cells:
        columns[cell[1]].append(cell)
    return columns
