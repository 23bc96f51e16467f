"""Which of several tables that answer is to be believed: the one chosen, the user's own, or the newer edition."""

from collections.abc import Sequence

import numpy as np

from ..lake.editions import edition_of
from ..lake.lake_table import LakeTable
from ..table.arrays import member
from ..table.keys import joint_keys, pair_keys
from .join_mentions import JoinMentions
from .mentions import LakeMentions, Mentions
from .query import Query
from .retrieve import Hit


def prefer_chosen_tables(groups: list[Mentions]) -> list[Mentions]:
    """A chosen table that has this column settles all of it. One that lacks the column changes nothing."""
    if not any(group.hit.is_chosen and group.standing for group in groups if isinstance(group, JoinMentions)):
        return groups
    in_lake = (group for group in groups if isinstance(group, LakeMentions))
    chosen = (group.only(np.array([hit.is_chosen for hit in group.hits])[group.ranks]) for group in in_lake)
    return [group for group in chosen if len(group.keys)]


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


class Editions:
    """Finds, for a table that answers, a newer edition of it in which values have changed."""

    def __init__(self, query: Query, hits: Sequence[Hit]) -> None:
        self._asked = f"{query.sheet.caption} {query.sheet.headers[query.column]}"
        self._hits = hits
        self._newer: dict[JoinMentions, LakeTable | None] = {}

    def newer(self, group: JoinMentions) -> LakeTable | None:
        if group not in self._newer:
            self._newer[group] = None if group.hit.is_chosen else self._find(group)
        return self._newer[group]

    def _find(self, group: JoinMentions) -> LakeTable | None:
        table = group.hit.table
        if table.edition.date and table.edition.date[0] in edition_of(self._asked).date[:1]:
            return None  # The sheet asks about that year.
        later = [hit.table for hit in self._hits if hit.table.edition.is_after(table.edition)]
        return next((other for other in later if _revises(other, group)), None)


def _revises(other: LakeTable, group: JoinMentions) -> bool:
    """Whether a table has the same columns and mostly the same keys, other values, and no quarrel with the examples."""
    table, columns = group.hit.table, [*(link.theirs for link in group.key), group.target]
    headers = [table.header_keys[column] for column in columns]
    if not all(header and header in other.header_keys for header in headers):
        return False
    ours, theirs = table.keys[:, columns], other.keys[:, [other.header_keys.index(header) for header in headers]]
    theirs = theirs[theirs[:, -1] != 0]
    our_keys, their_keys = joint_keys(ours[:, :-1]), joint_keys(theirs[:, :-1])
    shared = member(our_keys, np.sort(their_keys)) & (ours[:, -1] != 0)
    changed = shared & ~member(pair_keys(our_keys, ours[:, -1]), np.sort(pair_keys(their_keys, theirs[:, -1])))
    is_same_list = 2 * shared.sum() >= min(len(ours), len(theirs))
    return bool(is_same_list and changed.any() and not changed[group.example_rows].any())
