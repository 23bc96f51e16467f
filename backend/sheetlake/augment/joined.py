"""What some columns of joined tables say about the gaps, and how far each can be believed."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..table.keys import salted
from ..table.names import Way
from .examples import Examples, compare_examples
from .join import Joins, Link
from .join_keys import Key, choose_key, link_columns
from .join_mentions import CONFIRMED, JoinMentions
from .matches import Matcher, Matches
from .mentions import Features, FeatureTable, picked

FEATURES = (
    "joined", "half_key", "choices", "key_columns", "key_distinct", "key_repeats", "key_header_same", "gaps_joined",
    "rows_joined", "rows_joined_count", "examples", "examples_agree", "examples_disagree", "examples_accuracy",
    "examples_variety", "checks_agree", "checks_differ", "contradicted", "frequency", "same_place",
    *(f"by_{name.lower()}" for name in Way.__members__), "loose_share", "key_length", "row_in_caption",
)  # fmt: skip
_REPEATS_THAT_SETTLE = 3


class _Checks(NamedTuple):
    """For each match: how many shared columns outside the key agree and differ, whether one rules it out, and whether
    one of words differs.
    """

    agreeing: np.ndarray
    differing: np.ndarray
    contradicted: np.ndarray
    words_differ: np.ndarray


class JoinedColumns:
    """Several look-ups. Each is one of the joins, by its number, and the column of its table to copy from."""

    def __init__(self, joins: Joins, numbers: np.ndarray, targets: np.ndarray) -> None:
        self._joins, self._query, self._numbers, self._targets = joins, joins.query, numbers, targets
        self._each, self._ranks = [joins.each[number] for number in numbers.tolist()], joins.tables[numbers]
        self._columns = list(zip([joins.stack.tables[own.table] for own in self._each], targets.tolist(), strict=True))
        self._links: list[list[Link]] = []
        self._keys: list[Key] = []
        links = joins.links()
        for number, (table, target) in zip(numbers.tolist(), self._columns, strict=True):
            self._links.append([link for link in links[number] if link.theirs != target])
            self._keys.append(choose_key(table, joins.each[number].anchor, self._links[-1], target))

    def mentions(self, columns: Features, named: np.ndarray) -> Iterator[JoinMentions]:
        """`columns` holds the features of the targets themselves, and `named` the standing that their headers give."""
        matches, found, half_key = self._matches()
        stack, lookups, examples = (
            self._joins.stack,
            matches.lookups,
            compare_examples(self._query, found, self._columns),
        )
        checks, is_doubtful = self._checks(matches, examples.confirm.tolist()), matches.ways & Way.DOUBT.value > 0
        about = {**columns, **self._lookup_features(examples), "half_key": half_key}
        features = FeatureTable.of(picked(about, lookups) | self._match_features(matches, checks), len(lookups))
        worth = (0.3 + named + 4 * examples.accuracy + 2 * examples.same_spelling) * (0.3 + stack.weights[self._ranks])
        weights = worth[lookups] / matches.choices / (1 + 2 * half_key[lookups] + checks.contradicted + is_doubtful)
        keyed = ~checks.contradicted & ~half_key[lookups] & (~is_doubtful | (matches.choices > 1))
        standing = np.where(examples.confirm, CONFIRMED + named, named * (examples.disagree == 0)).tolist()
        gaps, ranks, targets = self._query.gap_numbers[matches.our_rows], self._ranks[lookups], self._targets[lookups]
        for lookup, (start, end) in enumerate(pairwise(lookups.searchsorted(np.arange(len(named) + 1)).tolist())):
            if start < end:
                own = slice(start, end)
                yield JoinMentions(
                    gaps=gaps[own],
                    keys=matches.values[own],
                    weights=weights[own],
                    features=features.only(own),
                    hits=stack.hits,
                    ranks=ranks[own],
                    rows=matches.their_rows[own],
                    columns=targets[own],
                    hit=stack.hits[self._each[lookup].table],
                    keyed=keyed[own],
                    choices=matches.choices[own],
                    ways=matches.ways[own],
                    differs=checks.words_differ[own],
                    standing=standing[lookup],
                    rows_joined=self._joins.ours.counts.item(self._numbers.item(lookup)),
                    key=self._keys[lookup].links,
                    target=self._columns[lookup][1],
                    example_rows=examples.rows[lookup].tolist(),
                )

    def _matches(self) -> tuple[Matches, Matches, np.ndarray]:
        """Of the gaps and of the examples. Also says where no whole key matched, so that the anchor alone was tried."""

        def find() -> tuple[Matches, Matches]:
            return Matcher(self._joins, self._numbers, [key.links for key in self._keys], self._targets).matches()

        gaps, examples = find()
        may_halve = np.array([len(key.links) > 1 and self._query.may_guess for key in self._keys])
        if (half_key := may_halve & (np.bincount(gaps.lookups, minlength=len(may_halve)) == 0)).any():
            for lookup in np.flatnonzero(half_key).tolist():
                table, target = self._columns[lookup]
                self._keys[lookup] = Key.of(table, self._keys[lookup].links[:1], target)
            gaps, examples = find()
        return gaps.only(gaps.values != 0), examples, half_key

    def _lookup_features(self, examples: Examples) -> Features:
        joins, sheet, numbers = self._joins, self._query.sheet, self._numbers
        width, distinct, conflicts, repeats = np.array([(len(key.links), *key[1:]) for key in self._keys]).T
        anchors = joins.stack.header_keys[joins.stack.first_columns[self._ranks] + joins.their_anchors[numbers]]
        loose = np.array([len(own.aligned.rows.get(own.anchor[:2], ())) for own in self._each])
        return {
            "joined": 1,
            "key_columns": width - 1,
            "key_distinct": distinct / joins.stack.heights[self._ranks],
            "key_repeats": np.log1p(np.minimum(repeats, 300)) / 2 / (1 + 10 * conflicts),
            "key_header_same": np.array(sheet.header_keys, np.uint64)[joins.our_anchors[numbers]] == anchors,
            "gaps_joined": joins.joined[:, self._query.gap_numbers >= 0].mean(1)[numbers],
            "rows_joined": joins.ours.counts[numbers] / len(sheet.rows),
            "rows_joined_count": capped_log(joins.ours.counts[numbers]),
            "examples": float(capped_log(len(self._query.examples))),
            "examples_agree": capped_log(examples.agree),
            "examples_disagree": capped_log(examples.disagree),
            "examples_accuracy": examples.accuracy,
            "examples_variety": capped_log(examples.variety),
            "loose_share": np.minimum(loose / len(sheet.rows), 1),
        }

    def _match_features(self, matches: Matches, checks: _Checks) -> dict[str, np.ndarray]:
        stack, sheet, (lookups, ours, theirs, values, choices, ways) = self._joins.stack, self._query.sheet, matches
        heights = stack.heights[self._ranks]
        owners, _, cells = stack.cells(stack.first_columns[self._ranks] + self._targets, heights)
        ordered, values = np.sort(salted(owners, stack.keys.take(cells))), salted(lookups, values)
        loose, lengths = np.flatnonzero(ways), np.zeros(len(ways))
        typed = zip(ours[loose].tolist(), self._joins.our_anchors[self._numbers[lookups[loose]]].tolist(), strict=True)
        lengths[loose] = [len(sheet.rows[row][column]) for row, column in typed]
        return {f"by_{name.lower()}": ways & way.value > 0 for name, way in Way.__members__.items()} | {
            "choices": np.log(np.minimum(choices, 50)),
            "checks_agree": np.log1p(checks.agreeing),
            "checks_differ": np.log1p(checks.differing),
            "contradicted": checks.contradicted,
            "frequency": (ordered.searchsorted(values, "right") - ordered.searchsorted(values)) / heights[lookups],
            "row_in_caption": stack.count_in_rows(self._query.caption_keys, self._ranks[lookups], theirs) > 0,
            "same_place": theirs == ours,
            "key_length": np.log1p(np.minimum(lengths, 30)) / 2,
        }

    def _checks(self, matches: Matches, confirm: list[bool]) -> _Checks:
        keys, lookups, joins = self._keys, matches.lookups, self._numbers[matches.lookups, None]
        checks = [[link for link in own if link not in key.links] for own, key in zip(self._links, keys, strict=True)]
        our_columns, their_columns, is_link = link_columns(checks)
        binds, is_worded = np.zeros((2, *is_link.shape), bool)
        binds[is_link] = [_binds(link, keys[n], confirm[n]) for n, own in enumerate(checks) for link in own]
        is_worded[is_link] = [self._query.is_worded[link.ours] for own in checks for link in own]
        ours = self._joins.our_keys(joins, matches.our_rows[:, None], our_columns[lookups])
        theirs = self._joins.their_keys(joins, matches.their_rows[:, None], their_columns[lookups])
        is_compared = is_link[lookups] & (ours != 0) & (theirs != 0)
        agree, differ = is_compared & (ours == theirs), is_compared & (ours != theirs)
        return _Checks(
            agree.sum(1), differ.sum(1), (differ & binds[lookups]).any(1), (differ & is_worded[lookups]).any(1)
        )


def capped_log(count: int | np.ndarray) -> np.ndarray:
    """Training sheets are short, and past this size more rows prove nothing more."""
    return np.log1p(np.minimum(count, 15))


def _binds(link: Link, key: Key, is_confirmed: bool) -> bool:
    """Whether a difference in this column means another thing. A stock's Qty and an order's Qty just differ."""
    # Where rows that differ elsewhere repeat one value for a key, the key alone decides it.
    if key.repeats >= _REPEATS_THAT_SETTLE and not key.conflicts:
        return False
    may_be_key = link.theirs < key.links[0].theirs
    return link.agreement >= 0.5 or (not is_confirmed and (may_be_key or link.is_period))
