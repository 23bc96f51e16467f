"""Static word-piece vectors, distilled from a pretrained encoder."""

import json
import shutil

import torch

from sheetlake.models.pieces import PADDING, TOKENIZER_FILE
from sheetlake.settings import SHIPPED_MODELS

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


def _random(run: Run) -> torch.Tensor:
    shutil.copy(SHIPPED_MODELS / TOKENIZER_FILE, run.checkpoints)
    size = len(json.loads((run.checkpoints / TOKENIZER_FILE).read_bytes())["model"]["vocab"])
    return torch.randn(size, run.preset.width, generator=torch.Generator().manual_seed(run.seed))


@torch.no_grad()
def _distilled(run: Run, name: str) -> torch.Tensor:
    """Encode each piece alone, and keep the principal components."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    tokenizer.backend_tokenizer.no_padding()
    tokenizer.backend_tokenizer.no_truncation()
    tokenizer.backend_tokenizer.save(str(run.checkpoints / TOKENIZER_FILE), pretty=False)
    texts = torch.tensor([[tokenizer.cls_token_id, piece, tokenizer.sep_token_id] for piece in range(len(tokenizer))])
    vectors = torch.cat([encoder(batch).last_hidden_state.mean(1) for batch in texts.split(512)])
    vectors -= vectors.mean(0)
    _, axes = torch.linalg.eigh(vectors.T @ vectors)
    return vectors @ axes[:, -run.preset.width :].flip(1)
