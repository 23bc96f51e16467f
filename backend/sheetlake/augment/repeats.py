"""Mentions from the gap's own column: values that another column determines, or that are simply near or common."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from ..table.keys import cell_key
from .mentions import SheetMentions
from .query import Query

FEATURES = (
    "dependent", "dependency_accuracy", "dependency_tested", "dependency_lift", "group_size", "group_purity",
    "repeated", "above", "below", "nearness", "row_likeness", "column_runs", "column_variety",
)  # fmt: skip
_NEARBY_ROWS, _LEAST_TESTED = 100, 4


def dependencies(query: Query) -> Iterator[SheetMentions]:
    sheet, examples = query.sheet, query.examples.tolist()
    values = sheet.keys[examples, query.column].tolist()
    row_of = dict(zip(values, examples, strict=True))
    commonest = max(Counter(values).values(), default=0) / max(len(values), 1)
    for column in query.other_columns if examples else []:
        leaders = sheet.keys[query.gaps, column].tolist()
        example_leaders = sheet.keys[examples, column].tolist()
        if not (set(leaders) - {0}).intersection(example_leaders):
            continue
        groups: dict[int, Counter[int]] = defaultdict(Counter)
        for leader, value in zip(example_leaders, values, strict=True):
            groups[leader][value] += 1
        groups.pop(0, None)
        summary = {leader: (group.total(), group.most_common(2)) for leader, group in groups.items()}
        # Leave one out: a row is predicted right when the rest of its group mostly agrees with it.
        tested = sum(size for size, _ in summary.values() if size > 1)
        right = sum(best[0][1] for _, best in summary.values() if best[0][1] > 1)
        # Only a name or an id determines anything. A column with zeros holds amounts, whose zeros coincide.
        names_things = cell_key("0") not in groups
        found = [
            (gap, value, count, summary[leader][0])
            for gap, leader in enumerate(leaders)
            for value, count in summary.get(leader, (0, []))[1]
        ]
        gaps, keys, counts, sizes = zip(*found, strict=True)
        accuracy, purity = right / max(tested, 1), np.array(counts) / sizes
        features = {
            "dependent": 1,
            "dependency_accuracy": accuracy,
            "dependency_tested": np.log1p(min(tested, 50)) / 2,
            "dependency_lift": accuracy - commonest,
            "group_size": np.log1p(np.minimum(sizes, 30)),
            "group_purity": purity,
        }
        rows = [row_of[key] for key in keys]
        reasons = [
            f"As in {count} of {size} other rows where {query.name(column)} is {sheet.rows[query.gaps[gap]][column]}"
            for gap, _, count, size in found
        ]
        yield SheetMentions(
            np.array(gaps), np.array(keys, np.uint64), purity * (0.2 + accuracy**2 * 2), features,
            [sheet.rows[row][query.column] for row in rows], reasons, rows,
            is_proven=right == tested >= _LEAST_TESTED and commonest < 1 and names_things,
        )  # fmt: skip


def repeats(query: Query) -> Iterator[SheetMentions]:
    sheet, examples = query.sheet, query.examples
    if not query.may_guess or not len(examples):
        return
    values = sheet.keys[examples, query.column]
    counts = Counter(values.tolist())
    column = {
        "repeated": 1,
        "column_runs": (values[1:] == values[:-1]).sum() / len(values),
        "column_variety": len(counts) / len(values),
    }
    for number, gap in enumerate(query.gaps):
        rows = examples[np.argsort(np.abs(examples - gap), kind="stable")[:_NEARBY_ROWS]]
        own = sheet.keys[gap, query.other_columns]
        likeness = ((sheet.keys[rows][:, query.other_columns] == own) & (own != 0)).sum(1) / max(len(own), 1)
        keys = sheet.keys[rows, query.column]
        count = np.array([counts[key] for key in keys.tolist()])
        weights = (0.3 / np.abs(rows - gap) + likeness) / count + 1 / len(values)
        features = column | {
            "above": rows == gap - 1,
            "below": rows == gap + 1,
            "nearness": 1 / np.abs(rows - gap),
            "row_likeness": likeness,
        }
        yield SheetMentions(
            np.full(len(rows), number), keys, weights, features,
            [sheet.rows[row][query.column] for row in rows],
            [f"In {own} of {len(values)} other rows of this column" for own in count.tolist()], rows.tolist(),
        )  # fmt: skip
