"""The models of one weights folder. Each is opened when it is first needed."""

from functools import cached_property
from pathlib import Path

from ..settings import SHIPPED_MODELS
from .cuda import CPU
from .fusion import Fusion
from .retriever import Retriever
from .session import Session


class Models:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.folder, self._device = folder, device

    @cached_property
    def retriever(self) -> Retriever:
        """Encodes the lake, so the index depends on this model alone."""
        retriever = Retriever(self.folder / "retriever", self._device)
        if retriever.session.provider == CPU:
            self._device = "cpu"  # Where CUDA has failed once, the other models do not try it.
        return retriever

    @property
    def reads_text(self) -> bool:
        """Whether these are the paper's BERTs, whose reader takes word pieces in place of match features."""
        return self.retriever.session.config["kind"] == "bert"

    @cached_property
    def query(self) -> Retriever:
        return Retriever(self.folder / "query", self._device)

    @cached_property
    def fusion(self) -> Fusion:
        return Fusion(self.folder / "fusion", self._device)

    @cached_property
    def reader(self) -> Session:
        return Session(self.folder / "reader", self._device)

    @cached_property
    def kdf(self) -> Session:
        """KDF reads nothing from the other models, so a folder may leave it out."""
        return Session((self.folder if (self.folder / "kdf").is_dir() else SHIPPED_MODELS) / "kdf", self._device)
