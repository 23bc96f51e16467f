"""The paper's way to read: a cross-encoder over the query and the marked cells of the best few parts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..lake.parts import PART_COLUMNS, part_rows, passage
from ..models.passages import BEGIN_MARK, END_MARK
from ..models.pieces import WordPieces
from ..models.session import Session
from ..table.arrays import stack_padded
from .candidates import Candidates
from .mentions import LakeMentions, Mentions
from .query import Query
from .retrieve import Hit

_PARTS, _QUERY_PIECES, _PAIR_PIECES = 5, 96, 256


@dataclass(eq=False)
class MarkedPart(LakeMentions):
    """Every candidate in one part, for one gap."""

    hit: Hit
    part: range


def marked_parts(query: Query, groups: Sequence[Mentions]) -> Iterator[MarkedPart]:
    """Of each of the best tables for a gap, the part around its weightiest mention."""
    best: dict[int, dict[int, tuple[float, LakeMentions, int]]] = defaultdict(dict)
    for group in groups:
        for place, gap in enumerate(group.gaps.tolist()) if isinstance(group, LakeMentions) else ():
            assert isinstance(group, LakeMentions)
            if group.weights[place] > best[gap].get(rank := group.ranks.item(place), (-1,))[0]:
                best[gap][rank] = group.weights[place], group, place
    for gap, by_rank in best.items():
        for rank in sorted(by_rank)[:_PARTS]:
            if len((part := _marked(query, gap, *by_rank[rank][1:])).keys):
                yield part


def _marked(query: Query, gap: int, group: LakeMentions, place: int) -> MarkedPart:
    hit = group.cell(place)[0]
    table, sheet = hit.table, query.sheet
    part, width = part_rows(table, max(int(group.rows[place]), 0)), min(len(table.headers), PART_COLUMNS)
    if query.task == "headers":
        cells = [(-1, c, key) for c, key in enumerate(table.header_keys[:width]) if key not in sheet.header_keys]
    else:
        cells = [(row, column, table.keys.item(row, column)) for row in part for column in range(width)]
    if query.task == "rows":  # Only entities, and only new ones.
        present = set(sheet.keys[:, query.column].tolist())
        cells = [
            (r, c, key)
            for r, c, key in cells
            if key not in present and (c == group.columns[place] or table.has_words(c))
        ]
    rows, columns = (np.array([cell[axis] for cell in cells if cell[2]], int) for axis in (0, 1))
    keys = np.array([key for _, _, key in cells if key], np.uint64)
    gaps, ranks = np.full(len(rows), gap), np.full(len(rows), hit.rank)
    return MarkedPart(gaps, keys, np.zeros(len(rows)), {}, group.hits, ranks, rows, columns, hit, part)


def cross_inputs(
    query: Query, candidates: Candidates, pieces: WordPieces
) -> Iterator[tuple[int, dict[str, np.ndarray]]]:
    """For each gap that has a part, its number and the cross-encoder's inputs."""
    parts = defaultdict(list)
    for group in candidates.groups:
        if isinstance(group, MarkedPart):
            parts[int(group.gaps[0])].append(group)
    begin, end = pieces.ids([f"{BEGIN_MARK} {END_MARK}"], 2)[0]
    for gap, own in parts.items():
        keys = candidates.keys[candidates.starts[gap] : candidates.starts[gap + 1]]
        asked = pieces.ids([f"[CLS] {query.passage(query.gaps[gap : gap + 1]).as_query(query.task)}"], _QUERY_PIECES)[0]
        ids, segments, marks, answers = [], [], [], []
        for part in own:
            text = passage(part.hit.table, part.part).as_part(list(zip(part.rows, part.columns, strict=True)))
            ids.append(np.append(asked, pieces.ids([f"[SEP] {text} [SEP]"], _PAIR_PIECES - len(asked))))
            segments.append((np.arange(len(ids[-1])) > len(asked)).astype(np.int64))
            # A candidate that the limit cuts off is dropped. One unused pair keeps the shapes from being empty.
            ends = np.flatnonzero(ids[-1] == end)
            marks.append(np.vstack([np.column_stack([np.flatnonzero(ids[-1] == begin)[: len(ends)], ends]), [0, 0]]))
            answers.append((np.append(part.keys[: len(ends)], np.uint64(0))[:, None] == keys).astype(np.float32))
        inputs = {"ids": ids, "segments": segments, "marks": marks, "answers": answers}
        retrieval = np.array([part.hit.score for part in own], np.float32)
        yield gap, {name: stack_padded(arrays) for name, arrays in inputs.items()} | {"retrieval": retrieval}


def cross_read(query: Query, candidates: Candidates, reader: Session) -> np.ndarray:
    """For each candidate, the paper's score s(a). It is 0 for one that no part holds."""
    confidence = np.zeros(len(candidates.texts))
    for gap, inputs in cross_inputs(query, candidates, reader.pieces):
        confidence[candidates.starts[gap] : candidates.starts[gap + 1]] = reader.run(**inputs)["confidence"]
    return confidence
