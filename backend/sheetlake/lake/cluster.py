"""Have files read on a Ray cluster.

Ray's driver is a process of its own. It prints, takes over signals, and ends its process if it loses the cluster.
"""

import pickle
import queue
import socket
import time
from collections.abc import Generator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from xxhash import xxh3_64_hexdigest

from ..errors import LakeError
from ..models.pieces import TOKENIZER_FILE
from ..models.retriever import Retriever
from .child import Child
from .derive import recipe
from .parsing import CHANGING, READY, Ending
from .reading import News
from .scan import Seen, has_changed

_DRIVER = f"{__package__}.cluster_driver"
_REACH_SECONDS, _JOIN_SECONDS = 5, 30
_WAIT_SECONDS = 0.5
# The packages whose code decides what is stored of a file.
_PACKAGES = ("table", "files", "models", "lake")


class Order(NamedTuple):
    """`weights` are the retriever's files, by name. A worker must find the same `code` and `recipe` as its own."""

    address: str
    files: Mapping[str, Seen]
    weights: dict[str, bytes]
    code: str
    recipe: str


def check_cluster(address: str) -> None:
    """Ray itself would try for minutes."""
    if not (find_spec("ray") and find_spec("pandas")):
        raise LakeError('Reading on a cluster needs Ray Data. In the folder of sheetlake, run `pip install ".[ray]"`.')
    if address == "auto":  # The cluster that this machine is a node of.
        return
    host, _, port = address.rpartition(":")
    try:
        socket.create_connection((host.strip("[]"), int(port)), _REACH_SECONDS).close()
    except OSError as error:
        raise LakeError(
            f"No Ray cluster answers at {address} ({error.strerror or error}). "
            "Give the address that `ray start --head` printed."
        ) from error


def read_on_cluster(files: Mapping[str, Seen], retriever: Retriever, address: str) -> Generator[News, None, None]:
    order = Order(address, files, _weights(retriever.session.folder), code_digest(), recipe(retriever))
    driver, left = Child(_DRIVER, RAY_USAGE_STATS_ENABLED="0"), len(files)
    try:
        driver.send(order)
        yield from _join(driver, address)
        while left:
            for source, news in map(pickle.loads, (yield from _next_news(driver))):
                if isinstance(news, Ending):
                    left -= 1
                    # A worker could not check the whole stamp.
                    if has_changed(source, files[source].stamp, files[source].region):
                        news = CHANGING
                yield source, news
    finally:
        driver.stop()


def code_digest() -> str:
    """Two checkouts can have the same version number."""
    root = Path(__file__).parents[1]
    return xxh3_64_hexdigest(
        "".join(sorted(own.read_text("utf-8") for name in _PACKAGES for own in (root / name).rglob("*.py"))).encode()
    )


def _weights(folder: Path) -> dict[str, bytes]:
    """They travel with the work, since a worker may lack tuned or chosen models."""
    paths = [folder.parent / TOKENIZER_FILE, *folder.iterdir()]
    return {path.name: path.read_bytes() for path in paths if path.is_file()}


def _join(driver: Child, address: str) -> Generator[None, None, None]:
    deadline = time.monotonic() + _JOIN_SECONDS
    while not driver.has_replied and time.monotonic() < deadline:
        yield None
        driver.bell.wait(_WAIT_SECONDS)
    if (reply := driver.receive() if driver.has_replied else None) != READY:
        raise LakeError(
            f"The Ray cluster at {address} cannot be joined ({reply or 'it did not answer'}). This machine must be "
            "one of its nodes, with the same versions of Ray and Python, and with its token if it has one."
        )


def _next_news(driver: Child) -> Generator[None, None, list[bytes]]:
    while True:
        try:
            reply = driver.receive(_WAIT_SECONDS)
        except queue.Empty:
            yield None
            continue
        if isinstance(reply, list):
            return reply
        cause = reply or "The connection to the Ray cluster was lost."
        raise LakeError(f"{cause} Nothing that was stored is lost, and the same command goes on from there.")
