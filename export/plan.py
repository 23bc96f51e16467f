"""The settings of one training run."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .corpus import Corpus


@dataclass(frozen=True)
class Preset:
    """Sizes of the models, and of their training."""

    # A Hugging Face encoder to start word-piece vectors from. Without one they start at random.
    backbone: str | None
    width: int
    layers: int
    generated_tables: int
    retriever_queries: int
    retriever_epochs: int
    fusion_queries: int
    reader_queries: int
    unaided_lookups: int
    reader_epochs: int
    kdf_epochs: int


PRESETS = {
    "fast": Preset(
        backbone="sentence-transformers/all-MiniLM-L6-v2",
        width=128,
        layers=2,
        generated_tables=3000,
        retriever_queries=60_000,
        retriever_epochs=2,
        fusion_queries=15_000,
        reader_queries=130_000,
        unaided_lookups=20_000,
        reader_epochs=5,
        kdf_epochs=12,
    ),
    "tiny": Preset(
        backbone=None,
        width=16,
        layers=1,
        generated_tables=40,
        retriever_queries=200,
        retriever_epochs=2,
        fusion_queries=100,
        reader_queries=200,
        unaided_lookups=30,
        reader_epochs=3,
        kdf_epochs=3,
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
        return Corpus(self.data, self.seed, self.preset.generated_tables)
