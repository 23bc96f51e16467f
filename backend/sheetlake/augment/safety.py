"""Decide what a candidate rests on, and whether the reader's best one may be written unasked."""

from collections.abc import Sequence

import numpy as np

from .candidates import Candidates
from .joined import JoinMentions
from .mentions import Mention, Mentions, SheetMentions
from .replies import WhyNot

FILL_CONFIDENCE = 0.85
_PLAUSIBLE, _POSSIBLE = 0.2, 0.01


def why_not_fill(candidates: Candidates, ranked: Sequence[int], confidence: np.ndarray) -> WhyNot | None:
    """Confidence is not enough: a fill also needs a whole key or a proven rule, and no equal rival."""
    if not ranked:
        return "no evidence"
    own = candidates.mentions(ranked[0])
    joins = _sound_joins(own)
    rivals = [(*join, confidence[rival]) for rival in ranked[1:] for join in _sound_joins(candidates.mentions(rival))]
    decisive = [group for group, place in joins if group.choices[place] == 1]
    source = max(decisive, key=lambda group: (group.standing, group.rows_joined), default=None)
    if not source and not _proven_rules(own):
        if joins or any(group.choices[place] > 1 for group, place, _ in rivals):
            return "ambiguous key"
        return "not sure enough" if confidence[ranked[0]] >= _PLAUSIBLE or rivals else "no evidence"
    if any(group.choices[place] == 1 and _disputes(group, chance, source) for group, place, chance in rivals):
        return "sources disagree"
    return None if confidence[ranked[0]] >= FILL_CONFIDENCE else "not sure enough"


def grounds(mentions: list[Mention]) -> list[Mention]:
    """The mentions to cite. Beside a matched key or a proven rule, a cell that merely holds the value is noise."""
    joins: list[Mention] = [*_sound_joins(mentions)]
    return joins or _proven_rules(mentions) or mentions


def is_worth_offering(mentions: list[Mention], confidence: float) -> bool:
    return confidence >= _POSSIBLE / 2 or bool(_sound_joins(mentions))


def prefer_own_tables(groups: list[Mentions]) -> list[Mentions]:
    """The starter lake keeps quiet about a gap that one of the user's tables answers at least as surely."""
    joins = [group for group in groups if isinstance(group, JoinMentions)]
    own = [group for group in joins if group.standing and not group.hit.table.is_starter]
    kept: list[Mentions] = []
    for group in groups:
        if own and isinstance(group, JoinMentions) and group.hit.table.is_starter:
            answered = [other.gaps[other.keyed] for other in own if other.is_confirmed >= group.is_confirmed]
            group = group.only(~np.isin(group.gaps, np.concatenate(answered))) if answered else group
        kept += [group] if len(group.keys) else []
    return kept


def _disputes(rival: JoinMentions, confidence: float, source: JoinMentions | None) -> bool:
    """Gold the element has one Symbol and gold the currency another, and the sheet's other rows tell which is meant."""
    if source is None:
        return True
    is_alike = rival.schema == source.schema or rival.rows_joined >= source.rows_joined
    return rival.standing >= source.standing and (is_alike or confidence >= _POSSIBLE)


def _sound_joins(mentions: list[Mention]) -> list[tuple[JoinMentions, int]]:
    return [(g, place) for g, place in mentions if isinstance(g, JoinMentions) and g.standing and g.keyed[place]]


def _proven_rules(mentions: list[Mention]) -> list[Mention]:
    return [(group, place) for group, place in mentions if isinstance(group, SheetMentions) and group.is_proven]
