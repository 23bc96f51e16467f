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
    "fast": Preset("sentence-transformers/all-MiniLM-L6-v2", 128, 2, 3000, 60_000, 2, 15_000, 130_000, 20_000, 5, 12),
    "tiny": Preset(None, 16, 1, 40, 200, 2, 100, 200, 30, 3, 3),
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
