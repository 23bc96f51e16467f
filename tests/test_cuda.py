"""CUDA's failures, acted by a stand-in around onnxruntime's real CPU sessions."""

from types import SimpleNamespace

import numpy as np
import onnxruntime
import pytest

from sheetlake import Engine, Settings
from sheetlake.errors import ModelError
from sheetlake.models import cuda
from sheetlake.models.cuda import CPU, CUDA
from sheetlake.models.passages import Passage
from sheetlake.models.retriever import Retriever
from sheetlake.models.session import Session
from sheetlake.settings import SHIPPED_MODELS

MODEL = SHIPPED_MODELS / "fusion"
NO_DRIVER = "/src/cuda_call.cc:129 CudaCall()\n[with ERRTYPE] CUDA failure 35: CUDA driver is too old ; GPU=-1 ; line=3"
NO_MEMORY = "[ONNXRuntimeError] : 1 : FAIL : bfc_arena.cc:376\nFailed to allocate memory for requested buffer of size 9"


@pytest.fixture
def gpu(monkeypatch):
    """It works, until a test changes that."""
    gpu = SimpleNamespace(listed=[CUDA], packages=["onnxruntime-gpu"], missing="", start_error="", run_error="", runs=0)

    class StandIn(onnxruntime.InferenceSession):
        def __init__(self, graph, options, providers, **more):
            self.is_on_gpu = CUDA in providers and not gpu.missing
            if self.is_on_gpu and gpu.start_error:
                raise RuntimeError(gpu.start_error)
            super().__init__(graph, options, providers=[CPU], **more)

        def get_providers(self):
            return [CUDA, CPU] if self.is_on_gpu else [CPU]

        def run(self, *arguments):
            if self.is_on_gpu and gpu.run_error:
                raise Exception(gpu.run_error)
            gpu.runs += self.is_on_gpu
            return super().run(*arguments)

    monkeypatch.setattr(onnxruntime, "InferenceSession", StandIn)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [*gpu.listed, CPU])
    monkeypatch.setattr(onnxruntime, "preload_dlls", lambda: gpu.missing and print(f"Failed to load {gpu.missing}: no"))
    monkeypatch.setattr(cuda, "_has", lambda package: package in gpu.packages)
    cuda.tell_once.cache_clear()
    cuda._load_libraries.cache_clear()
    return gpu


def scores(session):
    signals = np.random.default_rng(0).random((3, len(session.config["signals"])), np.float32)
    return session.run(signals=signals, task=np.array([0]))["score"].tolist()


def test_a_gpu_that_works_gets_larger_batches(gpu):
    sessions = [Session(MODEL, device) for device in ("auto", "cuda", "cpu")]
    assert [(own.provider, own.batch_scale) for own in sessions] == [(CUDA, 8), (CUDA, 8), (CPU, 1)]
    retriever = Retriever(SHIPPED_MODELS / "retriever", "auto")
    assert (retriever.encode([Passage("Towns")] * 2000, "part").shape, gpu.runs) == ((2000, retriever.width), 2)


@pytest.mark.parametrize(
    ("fault", "cause", "remedy"),
    [
        ({"missing": "libcublas.so.13"}, "libcublas.so.13 could not be loaded", "onnxruntime-gpu[cuda,cudnn]"),
        ({"start_error": NO_DRIVER}, "CUDA failure 35: CUDA driver is too old", "nvidia-smi"),
        ({"listed": [], "packages": ["onnxruntime", "onnxruntime-gpu"]}, "both onnxruntime and", "pip uninstall"),
    ],
    ids=["no libraries", "no driver", "both packages"],
)
def test_a_gpu_that_does_not_start_is_told_once_in_one_line(gpu, caplog, capfd, fault, cause, remedy):
    vars(gpu).update(fault)
    sessions = [Session(MODEL, "auto"), Session(MODEL, "auto")]
    assert [(own.provider, scores(own)) for own in sessions] == [(CPU, scores(Session(MODEL, "cpu")))] * 2
    with pytest.raises(ModelError) as refusal:
        Session(MODEL, "cuda")
    (told,) = caplog.messages
    assert ("The CPU is used" in told, capfd.readouterr().out) == (True, "")
    for line in (told, str(refusal.value)):
        assert (line.startswith(f"CUDA did not start: {cause}"), remedy in line, "\n" in line) == (True, True, False)


def test_r17_without_the_gpu_package_cuda_is_an_error_and_auto_is_quiet(gpu, home, caplog):
    gpu.listed, gpu.packages = [], ["onnxruntime"]
    with pytest.raises(ModelError, match=r"pip uninstall onnxruntime onnxruntime-gpu.*pip install"):
        Engine(Settings(home, False, device="cuda")).status()
    assert Engine(Settings(home, False, device="auto")).status().provider == Session(MODEL, "auto").provider == CPU
    assert caplog.messages == []


def test_a_batch_that_the_gpu_fails_on_goes_to_the_cpu_and_later_ones_shrink(gpu, caplog):
    session, right = Session(MODEL, "auto"), scores(Session(MODEL, "cpu"))
    gpu.run_error = NO_MEMORY
    assert [(scores(session), session.batch_scale) for _ in range(4)] == [(right, own) for own in (4, 2, 1, 1)]
    (told,) = caplog.messages
    assert told.startswith("CUDA failed to run the fusion: Failed to allocate memory") and "to the CPU" in told
    with pytest.raises(ModelError, match="Failed to allocate memory"):
        scores(Session(MODEL, "cuda"))
    gpu.run_error = ""
    assert (scores(session), gpu.runs) == (right, 1)
