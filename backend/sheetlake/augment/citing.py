"""Turn a candidate's mentions into a suggestion that says where it came from."""

from collections import defaultdict
from functools import cache
from pathlib import PurePath

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from ..files.google_link import is_url
from ..lake.lake_table import LakeTable
from ..table.keys import fold, shape
from ..table.names import Way
from ..table.request import Table
from ..table.values import Cell, Value, parse
from .join_mentions import JoinMentions
from .mentions import LakeMentions, Mention, SheetMentions
from .query import Query
from .replies import Evidence, Suggestion
from .sources import Editions

_MOST_EVIDENCE, _STYLE_WEIGHT = 3, 5
_OVERLOOKED = {
    Way.ZEROS: "leading zeros",
    Way.FORM: "legal form or small words",
    Way.ORDER: "word order",
    Way.TYPO: "a typo",
}


def in_best_spelling(query: Query, mentions: list[Mention]) -> list[Mention]:
    """Tables spell one value as "US Open" and "U.S. Open". The sheet's own style leads, and then the most votes.

    A join or a rule is spelled by its best source.
    """
    first = mentions[0][0]
    if len(mentions) == 1 or (isinstance(first, JoinMentions) and first.standing) or getattr(first, "is_proven", False):
        return mentions
    texts, votes = [group.text(place) for group, place in mentions], defaultdict[str, float](float)
    folded = {text: fold(text) for text in texts}
    for text, (group, place) in zip(texts, mentions, strict=True):
        fits = query.task != "headers" and shape(text) in query.shapes
        votes[folded[text]] += group.weights.item(place) * (_STYLE_WEIGHT if fits else 1)
    order = sorted(range(len(mentions)), key=lambda n: -votes[folded[texts[n]]])
    return [mentions[n] for n in order]


def suggestion(table: Table, query: Query, mentions: list[Mention], confidence: float) -> Suggestion:
    group, place = mentions[0]
    confidence = round(float(confidence), 4)
    if isinstance(group, SheetMentions):
        own = _sheet_value(table, query.column, group, place)
        return Suggestion(own.text, own.value, own.type, own.format, confidence, "sheet", [], group.reasons[place])
    assert isinstance(group, LakeMentions)
    hit, row, column = group.cell(place)
    own = hit.table.found.value(row, column)
    return Suggestion(own.text, own.value, own.type, own.format, confidence, "lake", _evidence(mentions, own.text))


def describe(offer: Suggestion, table: LakeTable, places: list[tuple[int, int] | None]) -> list[Cell]:
    """Returns the values at some places of a table, and notes the format and the address of each in the offer."""
    places = [place if place and table.keys.item(place) else None for place in places]
    values = [table.found.value(*place) if place else None for place in places]
    offer.formats = [value.format if value else None for value in values]
    offer.cells = [table.found.cell_name(*place) if place else None for place in places]
    return [value.value if value else None for value in values]


def note(query: Query, mentions: list[Mention], editions: Editions) -> str | UnsetType:
    """What a reviewer should know about a looked-up value: a loose match, a newer edition, a date in doubt."""
    group, place = mentions[0]
    if not isinstance(group, JoinMentions):
        return UNSET
    notes = [_loose_match(query, group, place)] if group.ways.item(place) else []
    newer = [editions.newer(own) if isinstance(own, JoinMentions) and own.standing else None for own, _ in mentions]
    if newer[0] and all(newer):
        table = group.hit.table
        notes.append(f"Found only in {_name(table, newer[0])}, not in the newer {_name(newer[0], table)}.")
    if notice := group.hit.table.found.notices.get(group.columns.item(place)):
        notes.append(f"In the source: {notice}")
    return " ".join(notes) or UNSET


def _loose_match(query: Query, group: JoinMentions, place: int) -> str:
    ours, theirs = query.sheet.rows[query.gaps[group.gaps.item(place)]], group.hit.table.rows[group.rows.item(place)]
    typed = " / ".join([ours[link.ours].strip() for link in group.key])
    held = " / ".join([theirs[link.theirs].strip() for link in group.key])
    overlooked = _overlooked(group.ways.item(place))
    return f'"{typed}" matched "{held}", ignoring {overlooked}.' if overlooked else f'"{typed}" may be "{held}".'


@cache
def _overlooked(ways: int) -> str:
    """Empty for a match in doubt."""
    return "" if Way.DOUBT in Way(ways) else ", and ".join(_OVERLOOKED[own] for own in Way(ways))


def _name(table: LakeTable, other: LakeTable) -> str:
    """Just enough to tell it from the other."""
    path = PurePath(table.source)
    if table.source == other.source:
        return table.found.sheet
    if is_url(table.source):
        return table.caption
    return str(PurePath(*path.parts[-2:])) if path.name == PurePath(other.source).name else path.name


def _sheet_value(table: Table, column: int, group: SheetMentions, place: int) -> Value:
    value = parse(group.text(place))
    if group.copied and value.type != "date" and isinstance(cell := table.rows[group.copied[place]][column], str):
        return Value(cell, cell)
    return value if value.type == "text" else replace(value, format=table.column_formats()[column] or value.format)


def _evidence(mentions: list[Mention], text: str) -> list[Evidence]:
    """One cell for each table that spells the value this way."""
    evidence: dict[int, Evidence] = {}
    for group, place in mentions:
        if not isinstance(group, LakeMentions):
            continue
        hit, row, column = group.cell(place)
        table, around = hit.table, hit.table.rows[row] if row >= 0 else hit.table.headers
        if hit.rank not in evidence and (around[column] if row >= 0 else table.found.value(row, column).text) == text:
            cell = table.found.cell_name(row, column)
            matched = [link.theirs for link in group.key] if isinstance(group, JoinMentions) else []
            evidence[hit.rank] = Evidence(table.source, table.found.sheet, cell, [*table.headers], [*around], matched)
            if len(evidence) == _MOST_EVIDENCE:
                break
    return list(evidence.values())
