"""Open a model folder on the best provider that works."""

import json
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from ..errors import ModelError
from . import cuda
from .cuda import CPU, CUDA, CudaError
from .pieces import TOKENIZER_FILE, WordPieces, word_pieces

GRAPH_FILE, CONFIG_FILE = "model.onnx", "config.json"
_CUDA_BATCH_SCALE = 8


class Session:
    """A folder holds `model.onnx` and the `config.json` that describes it.

    `batch_scale` is how many times its usual batch a caller should send. It shrinks when the GPU fails on one.
    """

    def __init__(self, folder: Path, device: str) -> None:
        if not (folder / GRAPH_FILE).is_file() or not (folder / CONFIG_FILE).is_file():
            raise ModelError(f"{folder} has no {GRAPH_FILE} and {CONFIG_FILE}. Check SHEETLAKE_MODELS.")
        self.folder, self._device = folder, device
        self.config: dict[str, Any] = json.loads((folder / CONFIG_FILE).read_text("utf-8"))
        self._has_failed = False
        onnxruntime.disable_telemetry_events()
        self._gpu = self._started_on_gpu()
        self.provider, self.batch_scale = (CUDA, _CUDA_BATCH_SCALE) if self._gpu else (CPU, 1)
        self._outputs = [output.name for output in (self._gpu or self._cpu).get_outputs()]

    @cached_property
    def pieces(self) -> WordPieces:
        """The model's own tokenizer, or else the one that the folder above it shares."""
        return word_pieces(self.folder if (self.folder / TOKENIZER_FILE).is_file() else self.folder.parent)

    def run(self, **inputs: np.ndarray) -> dict[str, np.ndarray]:
        try:
            outputs = (self._gpu or self._cpu).run(self._outputs, inputs)
        except Exception as error:
            if not self._gpu:
                raise
            self._note_failed_batch(CudaError(error))
            outputs = self._cpu.run(self._outputs, inputs)
        return dict(zip(self._outputs, outputs, strict=True))

    def require(self, name: str, expected: object) -> None:
        """Refuse weights that were trained on other inputs than this code computes."""
        if self.config.get(name) != expected:
            raise ModelError(f"These weights were trained with other {name} than this version uses. Train them again.")

    @cached_property
    def _cpu(self) -> onnxruntime.InferenceSession:
        return onnxruntime.InferenceSession(str(self.folder / GRAPH_FILE), self._options(), providers=[CPU])

    def _options(self) -> onnxruntime.SessionOptions:
        options = onnxruntime.SessionOptions()
        # For the small graphs, a thread pool costs more in waiting than it gains.
        options.intra_op_num_threads = 0 if "backbone" in self.config else 1
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.enable_mem_pattern = False  # It would plan, and keep, a layout for each new shape.
        return options

    def _started_on_gpu(self) -> onnxruntime.InferenceSession | None:
        if self._device == "cuda" or (self._device == "auto" and cuda.is_installed()):
            try:
                return cuda.start(str(self.folder / GRAPH_FILE), self._options())
            except CudaError as error:
                cuda.tell_once(self._fallback("CUDA did not start", error, "The CPU is used instead"))
        return None

    def _note_failed_batch(self, error: CudaError) -> None:
        """The GPU is tried again with the next batch, since its memory may be free by then."""
        self.batch_scale = max(self.batch_scale // 2, 1)
        message = self._fallback(f"CUDA failed to run the {self.folder.name}", error, "Such batches go to the CPU")
        if not self._has_failed:
            self._has_failed = True
            cuda.tell_once(message)

    def _fallback(self, failure: str, error: CudaError, instead: str) -> str:
        """What to tell the user. Raises if they asked for CUDA alone."""
        if self._device == "cuda":
            raise ModelError(f"{failure}: {error}. {error.remedy}, or set SHEETLAKE_DEVICE=auto.") from error
        return f"{failure}: {error}. {instead}. {error.remedy}, or set SHEETLAKE_DEVICE=cpu."
