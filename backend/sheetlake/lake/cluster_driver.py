"""The process that drives Ray Data. It sends lists of pickled news, or else the words of a failure."""

import pickle
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import pyarrow

from .child import attach
from .cluster import Order
from .parsing import READY, Ending
from .reading import Begun
from .scan import Seen

_TASK_FILES, _TASK_BYTES, _TASKS_PER_CPU = 256, 4 << 20, 4
_BLOCK_BYTES = 4 << 20
_MOST_FRUITLESS = 2
_DIED = Ending("Each Ray worker that read it died. `sheetlake lake sync` tries it again.", passing=True)

Send = Callable[[object], None]


def main() -> None:
    receive, send = attach()
    order: Order = receive()
    try:
        import ray.data

        ray.init(order.address, include_dashboard=False, log_to_driver=False)
    except Exception as error:
        send(f"{type(error).__name__}: {' '.join(str(error).split())}")
        return
    send(READY)
    context = ray.data.DataContext.get_current()
    context.enable_progress_bars, context.target_max_block_size = False, _BLOCK_BYTES
    context.max_errored_blocks = -1
    try:
        _read_all(order, send)
    except Exception as error:
        send(str(error) if isinstance(error, _Refusal) else f"Ray stopped with {type(error).__name__}.")


class _Refusal(Exception):
    """A worker cannot do this work."""


def _read_all(order: Order, send: Send) -> None:
    """In rounds, each for the files that have not ended yet.

    Ray's own retries would go on for ever with a file that kills each worker. They also assume that a task yields
    the same blocks each time, which is not so if a file has changed.
    """
    import ray

    task, left, fruitless = _task(ray.put(order.weights), order.code, order.recipe), dict(order.files), 0
    while left and fruitless < _MOST_FRUITLESS:
        count, cpus = len(left), max(int(ray.cluster_resources().get("CPU", 0)), 1)
        most = 1 if fruitless else min(_TASK_FILES, count // (_TASKS_PER_CPU * cpus))
        items = [{"files": pickle.dumps(share)} for share in _shares(left, most)]
        dataset = ray.data.from_items(items, override_num_blocks=len(items))
        dataset = dataset.map_batches(task, batch_size=1, batch_format="pyarrow", max_retries=0)
        with suppress(ray.exceptions.ObjectLostError):  # Its node has died.
            _relay(dataset.iter_batches(batch_size=None, batch_format="pyarrow"), left, send)
        fruitless = fruitless + 1 if len(left) == count else 0
    send([pickle.dumps((source, news)) for source in left for news in (Begun(), _DIED)])


def _relay(blocks: Any, left: dict[str, Seen], send: Send) -> None:
    """A file of which a piece is lost stays in `left`."""
    places: dict[str, int] = {}
    for block in blocks:
        news = []
        for row in block.to_pylist():
            if refusal := row.get("refusal"):
                raise _Refusal(refusal)
            if row["place"] == places.get(source := row["source"], 0):
                places[source] = row["place"] + 1
                news.append(row["news"])
                if row["is_last"]:
                    del left[source], places[source]
        send(news)


def _shares(files: Mapping[str, Seen], most: int) -> Iterator[dict[str, Seen]]:
    """The largest files first, so that the run does not end with one worker on one of them."""
    share: dict[str, Seen] = {}
    size = 0
    for source, seen in sorted(files.items(), key=lambda own: -own[1].size):
        share[source], size = seen, size + seen.size
        if len(share) >= most or size >= _TASK_BYTES:
            yield share
            share, size = {}, 0
    if share:
        yield share


def _task(weights: Any, code: str, recipe: str) -> Callable[[Any], Iterator[Any]]:
    """Ray sends an inner function whole, so this one can still answer where sheetlake is missing or different."""

    def read_files(batch: Any) -> Iterator[Any]:
        worker = f"The Ray worker on {socket.gethostname()}"
        refusal = f"{worker} lacks the sheetlake that this machine has. Install the same one on every node."
        try:
            from sheetlake.errors import SheetlakeError
            from sheetlake.lake import cluster, cluster_worker

            is_same = cluster.code_digest() == code
        except (ImportError, AttributeError):
            is_same = False
        if is_same:
            try:
                files = pickle.loads(batch["files"][0].as_py())
                yield from map(pyarrow.Table.from_pylist, cluster_worker.read(files, weights, recipe))
                return
            except Exception as error:  # Ray would log its words, which may quote a cell.
                cause = error if isinstance(error, SheetlakeError) else f"{type(error).__name__}."
                refusal = f"{worker} failed. {cause}"
        yield pyarrow.table({"refusal": [refusal]})

    return read_files
