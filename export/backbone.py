"""Static word-piece vectors, distilled from a pretrained encoder and weighted by rarity."""

import json
import shutil

import numpy as np
import torch

from sheetlake.models.passages import Passage, encoder_inputs
from sheetlake.models.pieces import PADDING, TOKENIZER_FILE, word_pieces
from sheetlake.settings import SHIPPED_MODELS

from .bert import BFLOAT16, tokenizer_text
from .layers import unit
from .loop import chunks
from .plan import Run


def piece_vectors(run: Run, width: int) -> torch.Tensor:
    """One vector of about unit length for each word piece. Also puts the tokenizer beside the checkpoints."""
    cached = run.out / f"pieces-{width}.pt"
    if not cached.exists():
        run.checkpoints.mkdir(parents=True, exist_ok=True)
        vectors = _distilled(run, run.preset.backbone, width) if run.preset.backbone else _random(run, width)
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


@torch.no_grad()
def sentence_vectors(name: str, texts: list[str]) -> torch.Tensor:
    """The mean state of each text in a Hugging Face encoder, at unit length."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    encoder.to(torch.bfloat16 if BFLOAT16 else torch.float32)
    distinct = {text: number for number, text in enumerate(sorted(dict.fromkeys(texts), key=len))}
    sums = []
    for batch in chunks(list(distinct), 128):
        inputs = tokenizer(list(batch), padding=True, truncation=True, max_length=32, return_tensors="pt")
        sums.append((encoder(**inputs)[0].float() * inputs["attention_mask"][..., None]).sum(1))
    return unit(torch.cat(sums))[[distinct[text] for text in texts]]


def _random(run: Run, width: int) -> torch.Tensor:
    shutil.copy(SHIPPED_MODELS / TOKENIZER_FILE, run.checkpoints)
    size = len(json.loads((run.checkpoints / TOKENIZER_FILE).read_bytes())["model"]["vocab"])
    return torch.randn(size, width, generator=torch.Generator().manual_seed(run.seed))


@torch.no_grad()
def _distilled(run: Run, name: str, width: int) -> torch.Tensor:
    """Encode each piece alone, and keep the principal components."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, encoder = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    (run.checkpoints / TOKENIZER_FILE).write_text(tokenizer_text(name), "utf-8")
    texts = torch.tensor([[tokenizer.cls_token_id, piece, tokenizer.sep_token_id] for piece in range(len(tokenizer))])
    vectors = torch.cat([encoder(batch).last_hidden_state.mean(1) for batch in texts.split(512)])
    vectors -= vectors.mean(0)
    _, axes = torch.linalg.eigh(vectors.T @ vectors)
    return vectors @ axes[:, -width:].flip(1)
