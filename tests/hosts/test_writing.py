"""The rules for writing, in Python and in JavaScript."""

import copy
import json
import random
import subprocess

import msgspec
import pytest
from sheetlake.addin import writing
from sheetlake.addin.assets import script
from sheetlake.addin.journal import Journal

from sheetlake import Settings
from sheetlake.errors import HostError
from sheetlake.ranges.offers import Offer
from sheetlake.ranges.snapshot import Dated, Edit, Snapshot
from sheetlake.table.a1 import Area

SEEN = [["Town", "Founded", "Draw"], ["Alder", "", 0.1], ["Birch", "", 0.2]]
FILLS = [Offer("", 1, [], [Edit(1, 1, 1850)]), Offer("", 1, [], [Edit(2, 1, 1902)])]
CELLS = ["", None, "a", "b", 0, 1, True, Dated("2024-04-01"), "2024-04-01"]
IN_NODE = """
const answers = JSON.parse(require("fs").readFileSync(0)).map(([seen, offers, now]) => {
  const edits = allowed(changeFor(seen, 1, offers), now);
  return runs(edits).map((run) => run.map(({ row, column, value }) => [row, column, typedInput(value)]));
});
console.log(JSON.stringify(answers));
"""


@pytest.mark.parametrize(
    ("now", "taken", "rows"),
    [
        (SEEN, [], [1, 2]),
        ([SEEN[0], ["Alder", "", 0.7], ["Birch", "", 0.9]], [], [1, 2]),
        ([SEEN[0], ["Alder", 0, 0.1], SEEN[2]], [], [2]),
        (SEEN, [(2, 1)], [1]),
        ([SEEN[0], SEEN[2], SEEN[1]], [], []),
        ([["Town", "", "Founded"], *SEEN[1:]], [], []),
    ],
    ids=["the same", "recalculated", "typed", "a formula", "sorted", "a column inserted"],
)
def test_a_fill_is_written_only_where_it_still_holds(now, taken, rows):
    change = writing.change_for(Snapshot(values=SEEN, taken=[(1, 2), (2, 2)]), 0, FILLS)
    assert [edit.row for edit in writing.allowed(change, Snapshot(values=now, taken=taken))] == rows


def test_new_rows_are_written_whole_or_not_at_all():
    offers = [Offer(name, 1, [], [Edit(3, 0, name)], grows="down", room=Area(3, 0, 3, 2)) for name in "CD"]
    change = writing.change_for(Snapshot(values=SEEN), 0, offers)
    assert [(edit.row, edit.value) for edit in writing.allowed(change, Snapshot(values=SEEN))] == [(3, "C"), (4, "D")]
    assert writing.allowed(change, Snapshot(values=[*SEEN, [], ["", "a note"]])) == []


def test_a_write_that_breaks_off_can_still_be_undone(home):
    class Flaky:
        def __init__(self):
            self.values, self.fails = copy.deepcopy(SEEN), True

        def read(self, sheet, area, formatted):
            return Snapshot(values=copy.deepcopy(self.values))

        def write(self, sheet, edits):
            for edit in edits:
                self.values[edit.row][edit.column] = edit.value or ""
                if self.fails:
                    raise HostError("The line is down.")

    host, journal = Flaky(), Journal(Settings(home), "book")
    with pytest.raises(HostError):
        journal.apply(host, writing.change_for(Snapshot(values=SEEN), 0, FILLS))
    assert host.values[1][1] == 1850
    host.fails = False
    journal.undo(host)
    assert host.values == SEEN


def random_case(chance):
    def place():
        return chance.randrange(4), chance.randrange(3)

    values = [[chance.choice(CELLS) for _ in range(3)] for _ in range(4)]
    changed = [[chance.choice(CELLS) if chance.random() < 0.1 else cell for cell in row] for row in values]
    seen, now = (
        Snapshot(values=own, taken=[place()], top=1, left=1) for own in (values, [*changed, ["", chance.choice(CELLS)]])
    )
    cells = {(row + 1, column + 1) for row, column in (place() for _ in range(5))}
    offers = [Offer("", 1, [], [Edit(*cell, chance.choice(CELLS[1:]))]) for cell in sorted(cells)]
    for grows, room in [("down", Area(5, 1, 5, 3)), ("right", Area(1, 4, 4, 4))] * chance.randrange(3):
        offers.append(Offer("", 1, [], [Edit(room.top, room.left, "new")], grows=grows, room=room))
    return seen, offers, now


def test_both_languages_write_the_same_cells(node):
    cases = [random_case(random.Random(seed)) for seed in range(500)]
    expected = [
        [
            [[edit.row, edit.column, writing.typed_input(edit.value)] for edit in run]
            for run in writing.runs(writing.allowed(writing.change_for(seen, 1, offers), now))
        ]
        for seen, offers, now in cases
    ]
    command = [node, "--input-type=commonjs", "-e", script("common/writing.js") + IN_NODE]
    assert json.loads(subprocess.check_output(command, input=msgspec.json.encode(cases))) == expected
    assert 100 < sum(map(bool, expected)) < 450
