"""The retriever's last step: one score for a table from its word, value and vector matches."""

from pathlib import Path

import numpy as np

from .retriever import TASKS
from .session import Session


class Fusion:
    def __init__(self, folder: Path, device: str) -> None:
        self.session = Session(folder, device)

    def scores(self, signals: np.ndarray, task: str) -> np.ndarray:
        return self.session.run(signals=signals, task=np.array([TASKS.index(task)]))["score"]
