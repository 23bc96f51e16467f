"""Decide what a candidate rests on, and whether the reader's best one may be written unasked."""

from collections.abc import Sequence
from functools import cache, partial
from operator import attrgetter

import numpy as np

from ..table.arrays import distinct
from .join_mentions import JoinMentions
from .mentions import Mention, SheetMentions
from .replies import PLAUSIBLE, WhyNot
from .search import Search
from .sources import Editions

FILL_CONFIDENCE = 0.85
# The reader also doubts whether a source is the one that the user means. Where the user has shown it, less will do.
SHOWN_FILL_CONFIDENCE = 0.5
_POSSIBLE, _TELLING_EXAMPLES = 0.01, 3
_SURENESS = attrgetter("fit", "rows_joined")


class Judge:
    """The rules for one column of gaps. `ranked` lists a gap's candidates from the best down."""

    def __init__(self, found: Search, confidence: np.ndarray) -> None:
        self._candidates, self._confidence, query = found.candidates, confidence, found.query
        self.editions = Editions(query, found.retrieval.hits)
        self._is_shown = cache(partial(_is_shown, found))

    def newest_first(self, ranked: list[int]) -> list[int]:
        """The reader does not see files' names. A revised value takes the place and confidence of the outdated one."""
        order = list(ranked)
        for _ in ranked[1:]:
            newer = [self.editions.newer(group) for group, _ in self._joins(order[0])]
            cites = (any(group.hit.table in newer for group, _ in self._joins(own)) for own in order[1:])
            if not (newer and all(newer) and (place := next((n for n, own in enumerate(cites, 1) if own), 0))):
                break
            order.insert(0, order.pop(place))
        if order != ranked:
            self._confidence[order] = self._confidence[ranked]
        return order

    def why_not_fill(self, ranked: Sequence[int]) -> WhyNot | None:
        """Confidence is not enough: a fill also needs a whole key or a proven rule, and no equal rival."""
        if not ranked or self._confidence.item(ranked[0]) < _POSSIBLE:
            return "no evidence"
        joins, confidence = self._joins(ranked[0]), self._confidence.item(ranked[0])
        rivals = [(*join, self._confidence.item(rival)) for rival in ranked[1:] for join in self._joins(rival)]
        decisive = [group for group, place in joins if group.choices.item(place) == 1]
        source = max(decisive, key=_SURENESS, default=None)
        if not source and not _proven_rules(self._candidates.mentions(ranked[0])):
            if joins or any(group.choices[place] > 1 for group, place, _ in rivals):
                return "ambiguous key"
            return "not sure enough" if confidence >= PLAUSIBLE or rivals else "no evidence"
        if any(group.choices[place] == 1 and _disputes(group, chance, source) for group, place, chance in rivals):
            return "sources disagree"
        if source and all(map(self.editions.newer, decisive)):
            return "outdated source"
        needed = SHOWN_FILL_CONFIDENCE if source and self._is_shown(source) else FILL_CONFIDENCE
        return None if confidence >= needed else "not sure enough"

    def _joins(self, candidate: int) -> list[tuple[JoinMentions, int]]:
        return _sound_joins(self._candidates.mentions(candidate))


def grounds(mentions: list[Mention]) -> list[Mention]:
    """The mentions to cite. Beside a matched key or a proven rule, a cell that merely holds the value is noise."""
    joins: list[Mention] = [*_sound_joins(mentions)]
    return joins or _proven_rules(mentions) or mentions


def is_worth_offering(mentions: list[Mention], confidence: float, best: float) -> bool:
    """A rival that is in dispute with a possible answer is shown, however unlikely."""
    return confidence >= _POSSIBLE / 5 or (best >= _POSSIBLE and bool(_sound_joins(mentions)))


def _sound_joins(mentions: list[Mention]) -> list[tuple[JoinMentions, int]]:
    return [(g, place) for g, place in mentions if isinstance(g, JoinMentions) and g.standing and g.keyed.item(place)]


def _is_shown(found: Search, source: JoinMentions) -> bool:
    """By choosing it, by its header where there are no examples, or by examples that it repeats without exception."""
    query = found.query
    values = distinct(query.sheet.keys[query.is_telling, query.column])
    if source.hit.is_chosen or not len(values):
        return True
    if source.is_confirmed:
        return len(values) > 1 and len(source.example_rows) >= max(len(query.examples), _TELLING_EXAMPLES)
    # A list may go on in another table of the same layout.
    joins = (own for own in found.candidates.groups if isinstance(own, JoinMentions) and own.schema == source.schema)
    twins = (own for own in joins if set(own.hit.table.header_keys) == set(source.hit.table.header_keys))
    return any(len(own.example_rows) >= len(query.examples) for own in twins)


def _disputes(rival: JoinMentions, confidence: float, source: JoinMentions | None) -> bool:
    """Gold the element has one Symbol and gold the currency another, and the sheet's other rows tell which is meant."""
    if source is None:
        return True
    is_alike = rival.schema == source.schema or rival.rows_joined >= source.rows_joined
    if rival.fit >= source.fit:
        return is_alike or confidence >= _POSSIBLE
    return not source.is_confirmed and confidence >= PLAUSIBLE


def _proven_rules(mentions: list[Mention]) -> list[Mention]:
    return [(group, place) for group, place in mentions if isinstance(group, SheetMentions) and group.is_proven]
