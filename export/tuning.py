"""Tune the reader and the query encoder on the user's own lake. Queries cut from its tables need no labels."""

import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch

from sheetlake.errors import LakeError, ModelError
from sheetlake.lake.lake import Lake
from sheetlake.models.bundle import Models
from sheetlake.settings import SHIPPED_MODELS, Settings

from . import checkpoints
from .corpus import Corpus, Source, generated_sources, share
from .loop import task_batches
from .plan import PRESETS, Run, Stage
from .reader.examples import Example, examples
from .reader.losses import reader_loss
from .reader.network import Reader
from .reader.train import fit_reader
from .retriever.end_to_end import tune_query_encoder
from .training import take_step

_LEAST_TABLES, _MOST_TABLES, _MOST_ROWS = 24, 20_000, 300
# Generated tables rehearse what a small lake has no case of, so that the models do not forget it.
_LEAST_REHEARSED = 100


@dataclass
class Tuned:
    """The reader's loss on tables that it did not learn from. Weights are kept only if it fell."""

    tables: int
    before: float
    after: float

    @property
    def is_better(self) -> bool:
        return self.after < self.before


@dataclass
class _OwnRun(Run):
    tables: list[Source]

    def make_corpus(self) -> Corpus:
        rng = Random(self.seed)
        # None is held out, so that the test is on the user's tables alone.
        rehearsed = share(list(generated_sources(rng, max(_LEAST_REHEARSED, len(self.tables) // 4))), "reader")
        return Corpus(self.tables, [*self.tables, *rehearsed], (), self.preset.limits, rng)


def tune(settings: Settings, out: Path, queries: int, seed: int = 0) -> Tuned:
    """Always starts from the shipped models. The part encoder stays as it is, and with it the index."""
    if out.exists() and any(out.iterdir()) and not (out / "reader").is_dir():
        raise ModelError(f"{out} holds other files than weights. Give the tuned models a folder of their own.")
    tables, fast = _own_tables(settings), PRESETS["fast"]
    preset = replace(
        fast,
        limits=fast.limits._replace(columns=2, needs_caption=False),
        reader=Stage(queries, 2, 32, 2e-4),
        end_to_end=fast.end_to_end._replace(queries=queries // 4),
    )
    # The practice lakes hold the user's cells, so they stay in the private folder.
    with tempfile.TemporaryDirectory(dir=settings.private_home()) as scratch:
        run = _OwnRun(Path(scratch), Path(scratch), preset, seed, tables)
        for folder in (run.models, run.checkpoints):
            shutil.copytree(
                SHIPPED_MODELS, folder, ignore=shutil.ignore_patterns("kdf", "*.md"), copy_function=shutil.copyfile
            )
        reader = checkpoints.load(run.checkpoints / "reader")
        assert isinstance(reader, Reader)
        learnt, held_out = examples(run, None)
        before = _loss(reader, held_out)
        fit_reader(run, reader, learnt, held_out)
        result = Tuned(len(tables), before, _loss(reader, held_out))
        if result.is_better:
            take_step(run, lambda _: {"reader": reader})
            take_step(run, tune_query_encoder)
            out.parent.mkdir(parents=True, exist_ok=True)
            if out.exists():
                shutil.copytree(run.models, out, dirs_exist_ok=True)
            else:
                shutil.move(run.models, out)
    return result


def _own_tables(settings: Settings) -> list[Source]:
    """Copies count once, and each table is a group of its own: a query's answer may lie in the same workbook."""
    lake = Lake(replace(settings, starter=False), Models(settings.weights()).retriever)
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
