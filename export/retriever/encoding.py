"""Run an encoder in PyTorch on the word pieces that serving would give it."""

from collections.abc import Sequence
from pathlib import Path

import torch

from sheetlake.models.passages import Passage, encoder_inputs
from sheetlake.models.pieces import word_pieces
from sheetlake.models.retriever import ROLES

from ..bert import word_pieces_of
from ..layers import Network


class Encoding:
    def __init__(self, network: Network, shared: Path) -> None:
        """`shared` is the folder with the tokenizer of networks that have none of their own."""
        self.network = network
        self._pieces = word_pieces_of(network.tokenizer) if network.tokenizer else word_pieces(shared)

    def __call__(self, passages: Sequence[Passage], role: str) -> torch.Tensor:
        ids = encoder_inputs(self.network.config["kind"], self._pieces, passages, role)
        tensors = {name: torch.from_numpy(own) for name, own in ids.items()}
        return self.network(**tensors, role=torch.tensor([ROLES.index(role)]))
