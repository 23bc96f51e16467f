"""How much of an exact search's result hnswlib finds, for the dev suites' queries."""

from pathlib import Path
from statistics import fmean

import numpy as np
from sheetlake.export.corpus import records

from sheetlake import Table
from sheetlake.augment.query import Query
from sheetlake.lake.segment import Segment
from sheetlake.models.bundle import Models
from sheetlake.settings import SHIPPED_MODELS

_NEAREST, _QUERIES = 10, 500


def recall_at_10(shared: Path, home: Path) -> float:
    """Copies of a table have equal vectors, so any point as near as the tenth counts."""
    (folder,) = home.glob("index/hnswlib-*")
    vectors, encoder, shares = Segment.load(folder).vectors, Models(SHIPPED_MODELS).query, []
    asked = list(records(shared / "data" / "suites" / "wiki-dev.jsonl.xz"))
    for record in asked[:: len(asked) // _QUERIES]:
        table, gaps = Table(**record["table"]), record.get("gaps") or []
        query = Query(record["task"], table.grid(), gaps[0][1] if gaps else table.key or 0, [row for row, _ in gaps])
        vector = encoder.encode([query.passage()], query.task)[0]
        scores = vectors.points @ vector
        tenth = np.partition(scores, -_NEAREST)[-_NEAREST]
        shares.append(np.mean(scores[vectors.nearest_points(vector, _NEAREST)] >= tenth - 1e-6))
    return fmean(shares)
