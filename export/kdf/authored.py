"""The paper's way of getting labels: from the charts and pivot tables that people made of a table."""

import logging
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from sheetlake.errors import FileError
from sheetlake.fields.sample import Sample
from sheetlake.files.found_cells import as_table
from sheetlake.files.read import OPEN_XML, read_tables
from sheetlake.files.xlsx.usage import Use, read_uses
from sheetlake.settings import Region

from .labels import ChartLabel, Labelled, Labels

# The x of these may be a measure too, and so has no role.
_CONTINUOUS = ("line", "scatter", "bubble")
_COUNTING = ("COUNT", "COUNTNUMS")
# A field that is used both ways needs this majority.
_MAJORITY = 3
_MOST_LISTED_BYTES = 2**24
log = logging.getLogger(__name__)


def authored_tables(sources: Sequence[str], region: Region) -> Iterator[Labelled]:
    """The tables of these files that a chart or a pivot table uses."""
    for path in (Path(own) for own in sources if own.lower().endswith(OPEN_XML) and _may_have_uses(own)):
        try:
            tables = list(read_tables(path, region))
            uses = read_uses(path, tables)
        except FileError as error:
            log.warning("Skipped %s: %s", path, error)
            continue
        for number in sorted({use.table for use in uses}):
            sample = Sample.of(as_table(tables[number]))
            labels = labels_of(sample, [use for use in uses if use.table == number])
            yield Labelled(sample.headers, sample.rows, "excel", labels, "", str(path), sample.caption, sample.formats)


def _may_have_uses(source: str) -> bool:
    """Few workbooks have any, and the list of their parts says so without a cell being read."""
    try:
        with zipfile.ZipFile(source) as package, package.open("[Content_Types].xml") as listed:
            kinds = listed.read(_MOST_LISTED_BYTES)
    except Exception:  # A damaged package fails in many ways, and its reader says which.
        return True
    return b".chart+xml" in kinds or b".pivotTable+xml" in kinds


def labels_of(sample: Sample, uses: list[Use]) -> Labels:
    labels, columns = Labels(), sample.columns
    as_measure: Counter[int] = Counter()
    as_dimension = Counter(x for use in uses if use.functions or use.kind not in _CONTINUOUS for x in use.x)
    for use in uses:
        applied = zip(use.y, use.functions or [""] * len(use.y), strict=True)
        summarised = [(y, own) for y, own in applied if columns[y].type == "decimal" and own not in _COUNTING]
        measures = sorted({y for y, _ in summarised})
        as_measure.update(measures)
        for y, function in summarised:
            if function and function not in labels.aggregation.setdefault(y, []):
                labels.aggregation[y].append(function)
        if use.kind == "pivot":
            labels.common_breakdown += [x for x in use.x if not columns[x].is_unique]
        elif measures:
            labels.charts.append(ChartLabel(use.x, measures))
            labels.measure_pairs += combinations(measures, 2)
            if len(use.x) == 1 and use.kind not in _CONTINUOUS and columns[use.x[0]].is_unique:
                labels.natural_key += use.x
    for role, ours, theirs in (("measure", as_measure, as_dimension), ("dimension", as_dimension, as_measure)):
        labels.role |= {place: role for place, count in ours.items() if count >= _MAJORITY * theirs[place]}
    labels.common_measure = sorted(place for place, role in labels.role.items() if role == "measure")
    return labels
