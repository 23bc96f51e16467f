"""Start a graph on CUDA, or say in one line why that cannot be done."""

import io
import logging
import re
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path

import onnxruntime

CUDA, CPU = "CUDAExecutionProvider", "CPUExecutionProvider"
_WARNING, _FATAL = 2, 4
_INSTALL = 'Run `pip uninstall onnxruntime onnxruntime-gpu`, then `pip install "onnxruntime-gpu[cuda,cudnn]"`'
_CHECK = "Check the GPU, its driver and its free memory with `nvidia-smi`"
_log = logging.getLogger(__name__)


class CudaError(Exception):
    """Its message is the cause, in onnxruntime's words or in ours."""

    def __init__(self, cause: object, remedy: str = _CHECK) -> None:
        # onnxruntime buries the cause among the places in its own source.
        found = re.search(r"(?:CU\w+ failure \d+|Failed to allocate memory)[^;\n]*", str(cause))
        super().__init__(found[0].strip() if found else " ".join(str(cause).split())[-300:].rstrip("."))
        self.remedy = remedy


def is_installed() -> bool:
    return CUDA in onnxruntime.get_available_providers() or _has("onnxruntime-gpu")


def start(graph: str, options: onnxruntime.SessionOptions) -> onnxruntime.InferenceSession:
    """onnxruntime's own pages about a failure are held back."""
    if CUDA not in onnxruntime.get_available_providers():
        raise CudaError(_wrong_packages() or "this onnxruntime has only the CPU", _INSTALL)
    missing, options.log_severity_level = _load_libraries(), _FATAL
    onnxruntime.set_default_logger_severity(_FATAL)
    try:
        session = onnxruntime.InferenceSession(graph, options, providers=[CUDA, CPU], enable_fallback=False)
    except Exception as error:  # onnxruntime's errors have no other base in common.
        raise CudaError(error) from error
    finally:
        onnxruntime.set_default_logger_severity(_WARNING)
    # Without its libraries CUDA raises nothing, and is just left out.
    if session.get_providers()[0] != CUDA:
        causes = f"{missing or 'its libraries'} could not be loaded", _wrong_packages()
        raise CudaError(", and ".join(filter(None, causes)), _INSTALL)
    return session


@cache
def tell_once(message: str) -> None:
    _log.warning("%s", message)


@cache
def _load_libraries() -> str:
    """Returns the names of those that are missing."""
    with redirect_stdout(io.StringIO()) as printed:
        onnxruntime.preload_dlls()
    return ", ".join(re.findall(r"^Failed to load (.+?): ", printed.getvalue(), re.MULTILINE))


def _wrong_packages() -> str:
    are_both = _has("onnxruntime") and _has("onnxruntime-gpu")
    return "both onnxruntime and onnxruntime-gpu are installed, which overwrite each other" if are_both else ""


def _has(package: str) -> bool:
    """By the name of its folder, since importing importlib.metadata would slow every command."""
    return any(Path(onnxruntime.__file__).parents[1].glob(f"{package.replace('-', '_')}-*.dist-info"))
