"""What one column of a joined table says about the gaps, and how far it can be believed."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .join import Join, Link, Lookup, Matches
from .mentions import LakeMentions
from .query import Query
from .retrieve import Hit

FEATURES = (
    "joined", "half_key", "choices", "key_columns", "key_distinct", "key_repeats", "key_header_same", "gaps_joined",
    "rows_joined", "rows_joined_count", "examples", "examples_agree", "examples_disagree", "examples_accuracy",
    "examples_variety", "checks_agree", "checks_differ", "contradicted", "frequency", "same_place",
)  # fmt: skip

# A few of many examples may be the user's own overrides.
_EXAMPLES_MUST_AGREE = 0.9
# Standing: 1 for a header that contains the other, 2 for the same header, and this on top for examples that agree.
_CONFIRMED = 3
_REPEATS_THAT_SETTLE = 3


@dataclass(eq=False)
class JoinMentions(LakeMentions):
    """`standing` is 0 unless the header or the examples show that this is the column meant. Higher is surer.

    `keyed` is where the row's whole key matched and nothing in the row speaks against it.
    """

    keyed: np.ndarray
    choices: np.ndarray
    standing: int
    rows_joined: int
    # The table's headers for the key and for the value.
    schema: tuple[int, int]

    @property
    def is_confirmed(self) -> bool:
        return self.standing >= _CONFIRMED

    def only(self, kept: np.ndarray) -> "JoinMentions":
        arrays: dict = {name: own[kept] for name, own in vars(self).items() if isinstance(own, np.ndarray)}
        features = {name: own[kept] if isinstance(own, np.ndarray) else own for name, own in self.features.items()}
        return replace(self, **arrays, features=features)


class _Examples(NamedTuple):
    """How the table answers the rows that the user has filled already."""

    agree: int
    disagree: int
    variety: int
    same_spelling: bool

    @property
    def accuracy(self) -> float:
        return self.agree / max(self.agree + self.disagree, 1)

    @property
    def confirm(self) -> bool:
        return self.accuracy >= _EXAMPLES_MUST_AGREE


class JoinedColumn:
    def __init__(self, query: Query, hit: Hit, join: Join, links: list[Link], target: int) -> None:
        self._query, self._hit, self._join, self._target = query, hit, join, target
        self._links, self._gaps = [link for link in links if link.theirs != target], np.array(query.gaps)

    def mentions(self, column: dict[str, float]) -> list[JoinMentions]:
        """`column` holds the features of the target column itself."""
        lookup = self._join.lookup(self._links, self._target)
        matches = lookup.find(self._query.sheet, self._gaps)
        half_key = len(lookup.key) > 1 and self._query.may_guess and not len(matches.rows)
        if half_key:
            lookup = Lookup(self._hit.table, lookup.key[:1], self._target)
            matches = lookup.find(self._query.sheet, self._gaps)
        filled = self._hit.table.keys[matches.rows, self._target] != 0
        return (
            [self._judged(lookup, Matches(*(own[filled] for own in matches)), half_key, column)] if filled.any() else []
        )

    def _judged(self, lookup: Lookup, matches: Matches, half_key: bool, column: dict[str, float]) -> JoinMentions:
        table, target, anchor, joined = self._hit.table, self._target, self._join.anchor, self._join.joined
        gaps, rows, choices = matches
        examples, rows_joined = self._examples(lookup), int(np.count_nonzero(joined))
        agreeing, differing, contradicted = self._checks(lookup, matches, examples.confirm)
        keys, ordered = table.keys[rows, target], np.sort(table.keys[:, target])
        features = column | {
            "joined": 1,
            "half_key": half_key,
            "choices": np.log(np.minimum(choices, 50)),
            "key_columns": len(lookup.key) - 1,
            "key_distinct": lookup.distinct_keys / len(table.rows),
            "key_repeats": math.log1p(min(lookup.repeats, 300)) / 2 / (1 + 10 * lookup.conflicts),
            "key_header_same": self._query.sheet.header_keys[anchor.ours] == table.header_keys[anchor.theirs],
            "gaps_joined": np.count_nonzero(joined[self._gaps]) / len(self._gaps),
            "rows_joined": rows_joined / len(joined),
            "rows_joined_count": capped_log(rows_joined),
            "examples": capped_log(len(self._query.examples)),
            "examples_agree": capped_log(examples.agree),
            "examples_disagree": capped_log(examples.disagree),
            "examples_accuracy": examples.accuracy,
            "examples_variety": capped_log(examples.variety),
            "checks_agree": np.log1p(agreeing),
            "checks_differ": np.log1p(differing),
            "contradicted": contradicted,
            "frequency": (ordered.searchsorted(keys, "right") - ordered.searchsorted(keys)) / len(ordered),
            "same_place": rows == self._gaps[gaps],
        }
        named = 2 if column["header_same"] else int(column["header_contained"])
        worth = (0.3 + named + 4 * examples.accuracy + 2 * examples.same_spelling) * (0.3 + self._hit.weight)
        return JoinMentions(
            gaps=gaps,
            keys=keys,
            weights=worth / choices / (1 + 2 * half_key + contradicted),
            features=features,
            hit=self._hit,
            rows=rows,
            columns=np.full(len(rows), target),
            keyed=~contradicted & (not half_key),
            choices=choices,
            standing=_CONFIRMED + named if examples.confirm else 0 if examples.disagree else named,
            rows_joined=rows_joined,
            schema=(table.header_keys[anchor.theirs], table.header_keys[target]),
        )

    def _examples(self, lookup: Lookup) -> _Examples:
        sheet, table, column = self._query.sheet, self._hit.table, self._query.column
        found = lookup.find(sheet, self._query.examples)
        asked = self._query.examples[found.asked]
        theirs = table.keys[found.rows, self._target]
        same = (theirs == sheet.keys[asked, column]).nonzero()[0]
        return _Examples(
            agree=len(same),
            disagree=len(set(asked[theirs != 0].tolist())) - len(same),
            variety=len(set(theirs[same].tolist())),
            same_spelling=len(same) > 0
            and all(sheet.rows[asked[n]][column] == table.rows[found.rows[n]][self._target] for n in same[:3]),
        )

    def _checks(self, lookup: Lookup, matches: Matches, confirmed: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each match: how many shared columns outside the key agree and differ, and whether one rules it out."""
        checks = [link for link in self._links if link not in lookup.key]
        ours = self._query.sheet.keys[self._gaps[matches.asked]][:, [link.ours for link in checks]]
        theirs = self._hit.table.keys[matches.rows][:, [link.theirs for link in checks]]
        differ = (ours != theirs) & (ours != 0) & (theirs != 0)
        # Where rows that differ elsewhere repeat one value for a key, the key alone decides it.
        settled = lookup.repeats >= _REPEATS_THAT_SETTLE and not lookup.conflicts
        binding = np.array([not settled and self._binds(link, confirmed) for link in checks], bool)
        return ((ours == theirs) & (ours != 0)).sum(1), differ.sum(1), (differ & binding).any(1)

    def _binds(self, link: Link, confirmed: bool) -> bool:
        """Whether a difference in this column means another thing. A stock's Qty and an order's Qty just differ."""
        may_be_key = link.theirs < self._join.anchor.theirs
        return link.agreement >= 0.5 or (not confirmed and (may_be_key or self._join.is_period(link)))


def capped_log(count: float) -> float:
    """Training sheets are short, and past this size more rows prove nothing more."""
    return math.log1p(min(count, 15))
