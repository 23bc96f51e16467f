"""Static word-piece vectors, distilled from a pretrained encoder and weighted by rarity."""

import json
import shutil

import numpy as np
import torch

from sheetlake.models.passages import Passage, encoder_inputs
from sheetlake.models.pieces import PADDING, TOKENIZER_FILE, word_pieces
from sheetlake.settings import SHIPPED_MODELS

from .bert import tokenizer_text
from .loop import chunks
from .plan import Run


def piece_vectors(run: Run) -> torch.Tensor:
    """One vector of about unit length for each word piece. Also puts the tokenizer beside the checkpoints."""
    cached = run.out / "pieces.pt"
    if not cached.exists():
        run.checkpoints.mkdir(parents=True, exist_ok=True)
        vectors = _distilled(run, run.preset.backbone) if run.preset.backbone else _random(run)
        vectors /= vectors.norm(dim=1).mean()
        vectors[PADDING] = 0
        torch.save(vectors, cached)
    run.models.mkdir(exist_ok=True)
    shutil.copy(run.checkpoints / TOKENIZER_FILE, run.models)
    return torch.load(cached)


def piece_rarity(run: Run, passages: list[Passage], size: int) -> torch.Tensor:
    """The inverse document frequency of each word piece, scaled to at most 1."""
    counts = np.zeros(size)
    for batch in chunks(passages, 1024):
        for ids in np.hstack(list(encoder_inputs("bags", word_pieces(run.checkpoints), batch, "part").values())):
            counts[ids] += 1
    rarity = np.log1p(len(passages) / (counts + 5))
    rarity[PADDING] = 0
    return torch.from_numpy(rarity / rarity.max()).float()


def _random(run: Run) -> torch.Tensor:
    shutil.copy(SHIPPED_MODELS / TOKENIZER_FILE, run.checkpoints)
    size = len(json.loads((run.checkpoints / TOKENIZER_FILE).read_bytes())["model"]["vocab"])
    return torch.randn(size, run.preset.width, generator=torch.Generator().manual_seed(run.seed))


@torch.no_grad()
def _distilled(run: Run, name: str) -> torch.Tensor:
    """Encode each piece alone, and keep the principal components."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    (run.checkpoints / TOKENIZER_FILE).write_text(tokenizer_text(name), "utf-8")
    texts = torch.tensor([[tokenizer.cls_token_id, piece, tokenizer.sep_token_id] for piece in range(len(tokenizer))])
    vectors = torch.cat([encoder(batch).last_hidden_state.mean(1) for batch in texts.split(512)])
    vectors -= vectors.mean(0)
    _, axes = torch.linalg.eigh(vectors.T @ vectors)
    return vectors @ axes[:, -run.preset.width :].flip(1)
