"""Open a model folder on the best provider that works."""

import json
import sys
from contextlib import nullcontext, redirect_stdout
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from ..errors import ModelError
from .pieces import TOKENIZER_FILE, WordPieces, word_pieces

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
GRAPH_FILE, CONFIG_FILE = "model.onnx", "config.json"
CUDA_BATCH_SCALE = 8


class Session:
    """A folder holds `model.onnx` and the `config.json` that describes it."""

    def __init__(self, folder: Path, device: str) -> None:
        if not (folder / GRAPH_FILE).is_file() or not (folder / CONFIG_FILE).is_file():
            raise ModelError(f"{folder} has no {GRAPH_FILE} and {CONFIG_FILE}. Check SHEETLAKE_MODELS.")
        self.folder = folder
        self.config: dict[str, Any] = json.loads((folder / CONFIG_FILE).read_text("utf-8"))
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # For the small graphs, a thread pool costs more in waiting than it gains.
        options.intra_op_num_threads = 0 if "backbone" in self.config else 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        providers = [CUDA, CPU] if device != "cpu" and CUDA in onnxruntime.get_available_providers() else [CPU]
        # onnxruntime prints why CUDA failed, which must not land in a command's JSON.
        with redirect_stdout(sys.stderr) if CUDA in providers else nullcontext():
            if CUDA in providers:
                onnxruntime.preload_dlls()
            self._session = onnxruntime.InferenceSession(str(folder / GRAPH_FILE), options, providers=providers)
        # A missing CUDA library falls back to the CPU with only a log line, so ask the session itself.
        self.provider: str = self._session.get_providers()[0]
        # How many times its usual batch a caller should send at once.
        self.batch_scale: int = CUDA_BATCH_SCALE if self.provider == CUDA else 1
        self._outputs = [output.name for output in self._session.get_outputs()]
        if device == "cuda" and self.provider != CUDA:
            raise ModelError(
                "CUDA was asked for, but onnxruntime has only the CPU. Run `pip uninstall onnxruntime "
                'onnxruntime-gpu`, then `pip install "onnxruntime-gpu[cuda,cudnn]"`, or set SHEETLAKE_DEVICE=auto.'
            )

    @cached_property
    def pieces(self) -> WordPieces:
        """The model's own tokenizer, or else the one that the folder above it shares."""
        return word_pieces(self.folder if (self.folder / TOKENIZER_FILE).is_file() else self.folder.parent)

    def run(self, **inputs: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self._outputs, self._session.run(self._outputs, inputs), strict=True))

    def require(self, name: str, expected: object) -> None:
        """Refuse weights that were trained on other inputs than this code computes."""
        if self.config.get(name) != expected:
            raise ModelError(f"These weights were trained with other {name} than this version uses. Train them again.")
