"""Save networks, and load them from a checkpoint or from their own exported graph."""

import json
from pathlib import Path

import onnx
import torch

from sheetlake.errors import ModelError
from sheetlake.models.pieces import TOKENIZER_FILE
from sheetlake.models.session import CONFIG_FILE, GRAPH_FILE

from .kdf.network import Kdf
from .layers import Network
from .reader.cross_encoder import CrossEncoder
from .reader.network import Reader
from .retriever.network import BagEncoder, BertEncoder, DenseScore, FusionNetwork

# By the name of its folder, the network of each kind of preset.
NETWORKS: dict[str, dict[str, type[Network]]] = {
    "retriever": {"bags": BagEncoder, "bert": BertEncoder},
    "query": {"bags": BagEncoder, "bert": BertEncoder},
    "fusion": {"bags": FusionNetwork, "bert": DenseScore},
    "reader": {"bags": Reader, "bert": CrossEncoder},
    "kdf": {"bags": Kdf, "bert": Kdf},
}
_WEIGHTS_FILE = "weights.pt"


def write_config(network: Network, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / CONFIG_FILE).write_text(json.dumps(network.config) + "\n", "utf-8")
    if network.tokenizer:
        (folder / TOKENIZER_FILE).write_text(network.tokenizer, "utf-8")


def save(network: Network, folder: Path) -> None:
    write_config(network, folder)
    torch.save(network.state_dict(), folder / _WEIGHTS_FILE)


def load(folder: Path) -> Network:
    """The folder's name says which network it holds."""
    config = json.loads((folder / CONFIG_FILE).read_text("utf-8"))
    network, checkpoint = NETWORKS[folder.name][config["kind"]](config), folder / _WEIGHTS_FILE
    if config["kind"] == "bert" and not checkpoint.exists():
        raise ModelError(f"{folder} holds an exported BERT, which does not load back. Use its checkpoints folder.")
    if (folder / TOKENIZER_FILE).exists():
        network.tokenizer = (folder / TOKENIZER_FILE).read_text("utf-8")
    network.load_state_dict(torch.load(checkpoint) if checkpoint.exists() else _graph_weights(folder / GRAPH_FILE))
    return network.eval()


def _graph_weights(path: Path) -> dict[str, torch.Tensor]:
    """The graph keeps PyTorch's names for its weights, so the package ships them only once."""
    weights = {own.name: torch.tensor(onnx.numpy_helper.to_array(own)) for own in onnx.load(path).graph.initializer}
    for name in [name.removesuffix(".codes") for name in weights if name.endswith(".codes")]:
        weights[f"{name}.weight"] = weights.pop(f"{name}.codes") * weights.pop(f"{name}.scales")
    return weights
