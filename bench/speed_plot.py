"""Draw each endpoint's times beside a query of the paper."""

from pathlib import Path

from matplotlib.figure import Figure

_GOAL = 150


def plot(paper_seconds: float, latencies: dict[str, dict[str, dict[str, float]]], path: Path) -> None:
    """`latencies` has, for each way of searching and each endpoint, the `p50` and `p95` in milliseconds."""
    figure, height = Figure((7, 3.2), layout="constrained"), 0.8 / len(latencies)
    axes, names = figure.subplots(), list(next(iter(latencies.values())))
    for number, (label, latency) in enumerate(latencies.items()):
        medians, slow = ([latency[name][own] for name in names] for own in ("p50", "p95"))
        places, beyond = [row + number * height for row in range(len(names))], map(float.__sub__, slow, medians)
        axes.barh(places, medians, height, xerr=[[0] * len(names), list(beyond)], label=label, capsize=2)
    goal = 1000 * paper_seconds / _GOAL
    axes.axvline(goal, color="black", linestyle=":", label=f"1/{_GOAL} of the paper's {paper_seconds:.1f} s")
    axes.set_yticks([row + 0.4 - height / 2 for row in range(len(names))], names)
    axes.set_xlabel("Median and 95th percentile over HTTP, ms")
    axes.invert_yaxis()
    axes.legend(framealpha=1)
    figure.savefig(path, dpi=110)
