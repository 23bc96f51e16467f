"""Export checkpoints, or the shipped models again, to ONNX. Fails unless ONNX agrees with PyTorch."""

import argparse
import copy
import logging
import shutil
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
import torch
from onnxruntime.quantization import quantize_dynamic

from sheetlake.errors import ModelError
from sheetlake.models.pieces import TOKENIZER_FILE
from sheetlake.models.session import GRAPH_FILE, Session
from sheetlake.settings import SHIPPED_MODELS

from . import checkpoints
from .bert import BertNetwork
from .layers import Int8PieceBag, Network, PieceBag

# Relative to an output's scale: the largest difference that export may make, and the mean one that int8 may.
_EXPORT_TOLERANCE, _QUANTISED_TOLERANCE = 1e-3, 1e-2
_TRACED_SIZE, _CHECKED_SIZES = 4, (1, 2, 3, 9, 20)


class DisagreementError(Exception):
    """The exported graph does not compute what the network does."""


def export(network: Network, folder: Path) -> str:
    """Write the model folder, only if it passes the check. Returns a line that says how it did."""
    torch.manual_seed(0)
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        checkpoints.write_config(network, draft)
        write = _write_bert if any(isinstance(own, BertNetwork) for own in network.modules()) else _write_small
        difference, loss = write(network.eval(), draft)
        folder.mkdir(parents=True, exist_ok=True)
        for file in draft.iterdir():
            shutil.copyfile(file, folder / file.name)
    weights = "float32" if loss is None else f"int8 (moved outputs by {loss:.0e})"
    size = (folder / GRAPH_FILE).stat().st_size / 1e6
    return f"{folder.name}: {size:.1f} MB, {weights}, agrees with PyTorch within {difference:.0e}"


def write_float32(network: Network, folder: Path) -> None:
    """As it is: neither checked nor quantised."""
    folder.mkdir(parents=True, exist_ok=True)
    _write_graph(network.eval(), folder / GRAPH_FILE, optimize=True)
    checkpoints.write_config(network, folder)


def _write_small(network: Network, folder: Path) -> tuple[float, float | None]:
    """Returns the difference from PyTorch and, if the word pieces became int8, how far that moved the outputs."""
    quantised = _quantised(network)
    loss = max(_difference(_run(network, inputs), _run(quantised, inputs), np.mean) for inputs in _examples(network))
    in_int8 = 0 < loss <= _QUANTISED_TOLERANCE
    chosen = quantised if in_int8 else network
    # Optimising would fold weights together and lose their names. onnxruntime does it on loading.
    _write_graph(chosen, folder / GRAPH_FILE, optimize=False)
    return check(chosen, folder), loss if in_int8 else None


def _write_bert(network: Network, folder: Path) -> tuple[float, float | None]:
    graph, exact = folder / GRAPH_FILE, folder / "float32.onnx"
    _write_graph(network, graph, optimize=True)
    difference = check(network, folder)
    quantize_dynamic(graph.rename(exact), graph, op_types_to_quantize=["MatMul"], per_channel=True)
    if (loss := _graph_difference(network, folder, np.mean)) <= _QUANTISED_TOLERANCE:
        exact.unlink()
        return difference, loss
    exact.replace(graph)
    return difference, None


def check(network: Network, folder: Path) -> float:
    if not (difference := _graph_difference(network, folder, np.max)) <= _EXPORT_TOLERANCE:
        raise DisagreementError(f"ONNX differs from PyTorch by {difference:.1e} in {type(network).__name__}.")
    return difference


def _graph_difference(network: Network, folder: Path, summary: Callable[..., float]) -> float:
    """Compare the two on shapes other than the traced one."""
    session, differences = Session(folder, "cpu"), []
    for inputs in _examples(network):
        results = session.run(**{name: tensor.numpy() for name, tensor in inputs.items()})
        differences.append(_difference(_run(network, inputs), [results[name] for name in network.outputs], summary))
    return float(np.max(differences))


def _examples(network: Network) -> list[dict[str, torch.Tensor]]:
    return [network.example(size) for size in _CHECKED_SIZES]


@torch.no_grad()
def _run(network: Network, inputs: dict[str, torch.Tensor]) -> list[np.ndarray]:
    outputs = network(**inputs)
    return [output.numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs])]


def _difference(expected: list[np.ndarray], actual: list[np.ndarray], summary: Callable[..., float]) -> float:
    pairs = zip(expected, actual, strict=True)
    return float(
        np.max([summary(np.abs(a - b)) / max(np.abs(a).max(), 1) if a.shape == b.shape else np.inf for a, b in pairs])
    )


def _quantised(network: Network) -> Network:
    quantised = copy.deepcopy(network)
    for name, module in list(quantised.named_modules()):
        if isinstance(module, PieceBag):
            quantised.set_submodule(name, Int8PieceBag(module))
    return quantised.eval()


def _write_graph(network: Network, path: Path, optimize: bool) -> None:
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            network,
            kwargs=network.example(_TRACED_SIZE),
            dynamic_shapes=network.axes,
            output_names=network.outputs,
            opset_version=18,
            optimize=optimize,
            verbose=False,
        )
    assert program
    model = program.model_proto
    # The exporter notes stack traces, with the paths of the machine that ran it.
    for part in (model.graph, *model.graph.node, *model.graph.value_info, *model.graph.input, *model.graph.output):
        del part.metadata_props[:]
    onnx.save(model, path)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, default=SHIPPED_MODELS, help="default: the shipped models")
    parser.add_argument("--out", type=Path, default=Path("build/onnx"), help="default: %(default)s")
    options = parser.parse_args(arguments)
    names = [name for name in checkpoints.NETWORKS if (options.source / name).is_dir()]
    if not names:
        parser.error(f"{options.source} has none of the folders {', '.join(checkpoints.NETWORKS)}")
    for name in names:
        try:
            print(export(checkpoints.load(options.source / name), options.out / name))
        except (DisagreementError, ModelError) as error:
            parser.exit(1, f"{error} {options.out / name} was not written.\n")
    if (shared := options.source / TOKENIZER_FILE).exists():
        (options.out / TOKENIZER_FILE).write_bytes(shared.read_bytes())
    print(f"Wrote {options.out}. To use it, set SHEETLAKE_MODELS to that folder.")


if __name__ == "__main__":
    main()
