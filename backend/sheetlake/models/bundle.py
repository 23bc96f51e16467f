"""The models of one weights folder. Each is opened when it is first needed."""

from functools import cached_property
from pathlib import Path

from .fusion import Fusion
from .pieces import WordPieces
from .retriever import Retriever
from .session import CPU, Session


class Models:
    def __init__(self, folder: Path, device: str = "cpu") -> None:
        self.folder, self._device = folder, device

    @cached_property
    def pieces(self) -> WordPieces:
        return WordPieces(self.folder)

    @cached_property
    def retriever(self) -> Retriever:
        retriever = Retriever(self.folder / "retriever", self.pieces, self._device)
        if retriever.session.provider == CPU:
            self._device = "cpu"  # Where CUDA has failed once, the other models do not try it.
        return retriever

    @cached_property
    def fusion(self) -> Fusion:
        return Fusion(self.folder / "fusion", self._device)

    @cached_property
    def reader(self) -> Session:
        return Session(self.folder / "reader", self._device)

    @cached_property
    def kdf(self) -> Session:
        return Session(self.folder / "kdf", self._device)
