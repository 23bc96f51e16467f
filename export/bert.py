"""Any Hugging Face BERT, as the paper preset uses it."""

import tempfile
from pathlib import Path
from typing import Any, TypeVar

import torch
from torch import Tensor

from sheetlake.models.pieces import PADDING, TOKENIZER_FILE, WordPieces

from .layers import Network

Bert = TypeVar("Bert", bound="BertNetwork")
BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


class BertNetwork(Network):
    """The config holds the backbone's own, so that a checkpoint loads with no download."""

    def __init__(self, config: dict[str, Any]) -> None:
        from transformers import AutoConfig, AutoModel

        super().__init__(config)
        self.bert = AutoModel.from_config(AutoConfig.for_model(**config["bert"]), attn_implementation="eager").float()
        self.bert.pooler = None

    @classmethod
    def pretrained(cls: type[Bert], name: str, config: dict[str, Any]) -> Bert:
        """`name` is a model on the hub, or a folder."""
        from transformers import AutoModel

        backbone = AutoModel.from_pretrained(name)
        own = {key: value for key, value in backbone.config.to_diff_dict().items() if not key.startswith("_")}
        network = cls(config | {"kind": "bert", "backbone": name, "bert": own, "width": own["hidden_size"]})
        backbone.pooler = None
        network.bert.load_state_dict(backbone.state_dict())
        network.tokenizer = tokenizer_text(name)
        return network

    def states(self, ids: Tensor, segments: Tensor) -> Tensor:
        with torch.autocast("cpu", enabled=self.training and BFLOAT16):
            return self.bert(ids, attention_mask=(ids != PADDING).long(), token_type_ids=segments)[0].float()

    def random_ids(self, *shape: int) -> Tensor:
        return torch.randint(1, self.config["bert"]["vocab_size"], shape)


def tokenizer_text(name: str) -> str:
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer.to_str()


def word_pieces_of(tokenizer: str) -> WordPieces:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, TOKENIZER_FILE).write_text(tokenizer, "utf-8")
        return WordPieces(Path(scratch))
