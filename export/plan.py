"""The settings of one training run."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .cleaning import Limits
from .corpus import Corpus, public_corpus

MINI_LM = "sentence-transformers/all-MiniLM-L6-v2"


class Stage(NamedTuple):
    """How many queries a stage cuts, and how it learns from them."""

    queries: int
    epochs: int
    batch: int
    rate: float
    warm_up: float = 0.05
    decay: float = 0


class KdfShape(NamedTuple):
    """`width` is that of a backbone of bags. The paper calls the others d_tok (twice), d_ent and d_h."""

    width: int
    cell_width: int
    column_width: int
    entity_width: int
    hidden_width: int
    heads: int
    cell_layers: int
    column_layers: int
    knowledge: bool = True
    distribution: bool = True


@dataclass(frozen=True)
class Preset:
    """Kinds and sizes of the models, and of their training."""

    # "bags" of static word-piece vectors with a reader of match features, or a "bert" for each.
    kind: str
    # Hugging Face encoders. Bags only start their vectors from one, and without one start at random.
    backbone: str | None
    reader_backbone: str | None
    width: int
    layers: int
    parts: int
    limits: Limits
    lake_share: float
    generated_tables: int
    retriever: Stage
    fusion: Stage
    reader: Stage
    end_to_end: Stage
    # KDF's queries are the most tables in an epoch, or 0 for all. Its batch counts columns.
    kdf: Stage
    kdf_shape: KdfShape
    # The encoder that KDF distils, if any.
    teacher: str | None


_FAST = Preset(
    kind="bags",
    backbone=MINI_LM,
    reader_backbone=None,
    width=128,
    layers=2,
    parts=4,
    # Users' sheets are narrower and wordier than the paper's limits allow.
    limits=Limits(columns=3, header=120, cell=600),
    lake_share=1,
    generated_tables=3000,
    retriever=Stage(60_000, 2, 128, 1e-3),
    fusion=Stage(20_000, 12, 32, 3e-3, decay=0.01),
    reader=Stage(120_000, 5, 64, 2e-3, decay=0.05),
    end_to_end=Stage(12_000, 2, 64, 2e-4),
    kdf=Stage(0, 10, 256, 8e-4, decay=0.05),
    kdf_shape=KdfShape(128, 128, 128, 32, 32, heads=4, cell_layers=1, column_layers=2),
    teacher="sentence-transformers/all-mpnet-base-v2",
)
_PAPER = replace(
    _FAST,
    kind="bert",
    backbone="google-bert/bert-base-uncased",
    reader_backbone="google-bert/bert-large-cased",
    parts=100_000,
    limits=Limits(),
    retriever=Stage(300_000, 3, 128, 5e-5, warm_up=0),
    reader=Stage(300_000, 2, 32, 3e-5, warm_up=0.1),
    end_to_end=Stage(100_000, 1, 32, 3e-5, warm_up=0.1),
    kdf=Stage(0, 10, 64, 1e-4, decay=0.001),
    kdf_shape=KdfShape(0, 192, 128, 100, 64, heads=8, cell_layers=2, column_layers=2),
)
PRESETS = {
    "fast": _FAST,
    "paper": _PAPER,
    # What two cores can train and index in about an hour.
    "paper-short": replace(
        _PAPER,
        backbone=MINI_LM,
        reader_backbone=MINI_LM,
        parts=1,
        lake_share=0.25,
        generated_tables=500,
        retriever=Stage(5_000, 1, 16, 5e-5, warm_up=0),
        reader=Stage(4_000, 1, 8, 1e-4, warm_up=0.1),
        end_to_end=Stage(1_000, 1, 16, 1e-5, warm_up=0.1),
        kdf=Stage(6_000, 1, 64, 2e-4, decay=0.001),
    ),
    "tiny": replace(
        _FAST,
        backbone=None,
        width=16,
        layers=1,
        limits=Limits(rows=3, columns=2, needs_caption=False),
        generated_tables=40,
        retriever=Stage(200, 2, 128, 1e-3),
        fusion=Stage(100, 12, 32, 3e-3),
        reader=Stage(230, 3, 64, 2e-3),
        end_to_end=Stage(100, 3, 64, 2e-3),
        kdf=Stage(0, 3, 192, 1e-3),
        kdf_shape=KdfShape(16, 16, 16, 8, 8, heads=2, cell_layers=1, column_layers=1),
        teacher=None,
    ),
}


@dataclass
class Run:
    data: Path
    out: Path
    preset: Preset
    seed: int

    @property
    def checkpoints(self) -> Path:
        return self.out / "checkpoints"

    @property
    def models(self) -> Path:
        """The ONNX models so far. The training of each model runs those before it, as serving does."""
        return self.out / "models"

    @cached_property
    def corpus(self) -> Corpus:
        return self.make_corpus()

    def make_corpus(self) -> Corpus:
        preset = self.preset
        return public_corpus(self.data, self.seed, preset.generated_tables, preset.lake_share, preset.limits)


class Tuned(NamedTuple):
    """A model's loss on tables that it did not learn from. Its weights are kept only if that fell."""

    tables: int
    before: float
    after: float

    @property
    def is_better(self) -> bool:
        return self.after < self.before
