"""Prepare every example once: its features, its links, and the teacher's labels."""

import logging
import pickle
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import msgspec

from sheetlake.fields.knowledge import Knowledge
from sheetlake.fields.vocabulary import LabelNames
from sheetlake.lake.lake import Lake
from sheetlake.models.bundle import Models
from sheetlake.models.pieces import WordPieces
from sheetlake.settings import SHIPPED_MODELS, Settings

from ..corpus import Source
from ..plan import Run
from ..practice import PracticeLake
from .examples import USAGE_TARGETS, Example, example
from .invented import invented, look_alike
from .labels import Labelled
from .sources import add_broader_types, graph_tables, lake_tables, name_lists, train_tables, worth_learning
from .teacher import add_soft_labels

# The chance that a table of this origin is used at all. These are many, and unlike users' tables.
_KEPT = {"semtab": 0.35, "sotab": 0.7}
_LINKED_SHARE = 0.3
log = logging.getLogger(__name__)


class Lesson(NamedTuple):
    origin: str
    group: str
    example: Example

    @property
    def has_real_picks(self) -> bool:
        """Whether people, and not a model, chose its keys, breakdowns, measures or charts."""
        return self.origin not in ("generated", "picked") and any(self.example[name].any() for name in USAGE_TARGETS)


def lessons(run: Run, pieces: WordPieces, names: LabelNames) -> list[Lesson]:
    """They are kept in the run's folder, for a run that is taken up again."""
    cached = run.out / "kdf-lessons.pickle"
    if not cached.exists():
        rng, preset = Random(run.seed), run.preset
        lake = [table for table in lake_tables(run.data) if rng.random() < preset.lake_share]
        tables = [t for t in train_tables(run.data) if t.is_from_an_author or rng.random() < _share(run, t)]
        made_here = worth_learning(lake, preset.generated_tables * 2, rng)
        lists = name_lists(made_here)
        made_here += [invented(rng, lists) for _ in range(preset.generated_tables * 5)]
        made_here += [look_alike(rng) for _ in range(preset.generated_tables * 4)]
        add_broader_types(made_here, tables)
        tables += [*made_here, *graph_tables(run.data, preset.generated_tables * 8, rng)]
        log.info("kdf: preparing %d tables", len(tables))
        made = [
            Lesson(t.origin, t.group, example(_as_sent(t, rng), pieces, known, names))
            for t, known in zip(tables, _knowledge(run, tables, lake, rng), strict=True)
        ]
        if preset.teacher:
            add_soft_labels(run, preset.teacher, [t.headers for t in tables], [own.example for own in made])
        cached.with_suffix(".draft").write_bytes(pickle.dumps([tuple(own) for own in made]))
        cached.with_suffix(".draft").replace(cached)
    return [Lesson(*own) for own in pickle.loads(cached.read_bytes())]


def _share(run: Run, table: Labelled) -> float:
    return _KEPT.get(table.origin, 1) * run.preset.lake_share


def _as_sent(table: Labelled, rng: Random) -> Labelled:
    """Users select a few rows, and their hosts may send no formats."""
    if table.is_from_an_author:
        return table
    rows, formats = table.rows, table.formats if rng.random() < 0.7 else None
    if len(rows) > 8 and not table.labels.common_breakdown and rng.random() < 0.2:
        start = rng.randrange(len(rows) // 2)
        rows = rows[start : start + rng.randint(4, len(rows))]
    return msgspec.structs.replace(table, rows=rows, formats=formats)


def _knowledge(run: Run, tables: list[Labelled], lake: list[Labelled], rng: Random) -> Iterator[Knowledge]:
    """For each table, what some user would have: the starter lake or a large one, and perhaps the graph."""
    models, folder = Models(SHIPPED_MODELS), run.out.resolve()
    starter = Lake(Settings(folder / "kdf-starter", starter=True), models.retriever)
    if (run.data / "kg").is_dir():
        starter.graph.replace(run.data / "kg")
    sources = [Source(t.id, t.group, t.caption, t.headers, t.rows) for t in lake if t.caption is not None]
    large = PracticeLake(folder / "kdf-lake", rng.sample(sources, len(sources) // 8), models, starter=True)
    default = starter.listings(set())
    with starter.graph.open() as graph:
        for table in tables:
            own = rng.random() < _LINKED_SHARE and large.lake.listings(large.groups[table.group])
            yield Knowledge(own or default, graph if rng.random() < _LINKED_SHARE else None)
