"""Plot how often the top suggestion is right, against the confidence that it was given."""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from ranking import Suites

from sheetlake.settings import SHIPPED_MODELS

_EDGES = [0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.01]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--keep", type=Path, help="keep the lake here, to be used again")
    parser.add_argument("--out", type=Path, default=Path("docs/calibration.png"), help="default: %(default)s")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        tops = Suites(options.shared, (options.keep or Path(scratch)) / "suites", SHIPPED_MODELS).measure().tops
    figure = Figure((10, 3), dpi=100, layout="constrained")
    for axes, (task, own) in zip(figure.subplots(1, len(tops), sharey=True), sorted(tops.items()), strict=True):
        confidence, right = np.array(own).T
        _, bins, counts = np.unique(np.digitize(confidence, _EDGES), return_inverse=True, return_counts=True)
        said, true = (np.bincount(bins, values) / counts for values in (confidence, right))
        axes.plot([0, 1], [0, 1], color="0.8")
        axes.errorbar(said, true, 1.96 * np.sqrt(true * (1 - true) / counts), fmt="o-", markersize=4)
        axes.set(title=f"{task} ({len(own):,})", xlabel="confidence", xlim=(0, 1.02), ylim=(0, 1.02))
        print(f"{task}: confidence and share right differ by {np.abs(said - true) @ counts / len(own):.3f} on average")
    figure.axes[0].set_ylabel("share right")
    figure.savefig(options.out)


if __name__ == "__main__":
    main()
