"""Tune the reader and the query encoder on the user's own lake. Queries cut from its tables need no labels."""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch

from sheetlake.errors import LakeError
from sheetlake.lake.lake import Lake

from .. import checkpoints
from ..corpus import Corpus, Source, generated_sources, share
from ..loop import task_batches
from ..plan import PRESETS, Run, Stage, Tuned
from ..retriever.end_to_end import tune_query_encoder
from ..training import take_step
from .examples import Example, examples
from .losses import reader_loss
from .network import Reader
from .train import fit_reader

_LEAST_TABLES, _MOST_TABLES, _MOST_ROWS = 24, 20_000, 300
# Generated tables rehearse what a small lake has no case of, so that the models do not forget it.
_LEAST_REHEARSED = 100


@dataclass
class _OwnRun(Run):
    tables: list[Source]

    def make_corpus(self) -> Corpus:
        rng = Random(self.seed)
        # None is held out, so that the test is on the user's tables alone.
        rehearsed = share(list(generated_sources(rng, max(_LEAST_REHEARSED, len(self.tables) // 4))), "reader")
        return Corpus(self.tables, [*self.tables, *rehearsed], (), self.preset.limits, rng)


def tune_reader(lake: Lake, folder: Path, queries: int, seed: int) -> Tuned:
    """Changes the models in `folder`/models, if that helps. The part encoder stays as it is, and with it the index."""
    tables, fast = _own_tables(lake), PRESETS["fast"]
    preset = replace(
        fast,
        limits=fast.limits._replace(columns=2, needs_caption=False),
        reader=Stage(queries, 2, 32, 2e-4),
        end_to_end=fast.end_to_end._replace(queries=queries // 4),
    )
    run = _OwnRun(folder, folder, preset, seed, tables)
    shutil.copytree(run.models, run.checkpoints)
    reader = checkpoints.load(run.checkpoints / "reader")
    assert isinstance(reader, Reader)
    learnt, held_out = examples(run, None)
    before = _loss(reader, held_out)
    fit_reader(run, reader, learnt, held_out)
    result = Tuned(len(tables), before, _loss(reader, held_out))
    if result.is_better:
        take_step(run, lambda _: {"reader": reader})
        take_step(run, tune_query_encoder)
    return result


def _own_tables(lake: Lake) -> list[Source]:
    """Copies count once, and each table is a group of its own: a query's answer may lie in the same workbook."""
    ids = sorted(set(lake.store.table_ids()) - lake.hidden(None))
    sources = {}
    for table in filter(None, map(lake.table, Random(0).sample(ids, min(len(ids), _MOST_TABLES)))):
        name = f"{table.digest:x}"
        sources[name] = Source(name, name, table.caption, table.headers, table.rows[:_MOST_ROWS])
    usable = [source for source in sources.values() if len(source.rows) >= 3 and len(source.headers) >= 2]
    if len(usable) < _LEAST_TABLES or not share(usable, "held out"):
        raise LakeError(
            f"The lake has {len(usable)} tables of three rows or more, too few both to tune on and to test with. "
            "Add more with `sheetlake lake add FOLDER`: a few dozen will do."
        )
    return usable


@torch.no_grad()
def _loss(reader: Reader, held_out: list[Example]) -> float:
    batches = task_batches(held_out, 64, Random(0))
    return sum(reader_loss(reader, batch).item() * len(batch) for batch in batches) / max(len(held_out), 1)
