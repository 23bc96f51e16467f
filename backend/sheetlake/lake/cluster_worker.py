"""What a Ray worker does with its share of the files: just what this machine would do."""

import pickle
import socket
import stat
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from functools import lru_cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ..errors import LakeError
from ..models.retriever import Retriever
from .derive import recipe
from .parsing import Ending
from .reader import read_here
from .reading import Begun, News
from .scan import Seen, size_and_time, stamp_of

_YIELD_BYTES = 1 << 20


def read(files: Mapping[str, Seen], weights: Any, expected: str) -> Iterator[list[dict[str, Any]]]:
    """Rows that each hold one piece of news, with its place among those of its file."""
    retriever = _retriever(weights, expected)
    visible = {source: own for source, seen in files.items() if (own := _as_seen_here(source, seen))}
    unseen = Ending(
        f"The Ray worker on {socket.gethostname()} does not see it as this machine does. "
        "Mount it at the same path on every node, or sync without --ray.",
        passing=True,
    )
    refused: list[News] = [(own, news) for own in files if own not in visible for news in (Begun(), unseen)]
    rows: list[dict[str, Any]] = []
    places, size = Counter[str](), 0
    with closing(read_here(visible, retriever, lambda _: True, most_parsers=1)) as heard:
        for source, news in filter(None, chain(refused, heard)):
            packed, is_last = pickle.dumps((source, news)), isinstance(news, Ending)
            rows.append({"source": source, "place": places[source], "is_last": is_last, "news": packed})
            places[source] += 1
            if (size := size + len(packed)) > _YIELD_BYTES:
                yield rows
                rows, size = [], 0
    if rows:
        yield rows


def _as_seen_here(source: str, seen: Seen) -> Seen | None:
    """Each machine may number the files of a shared drive in its own way."""
    try:
        status = Path(source).lstat()
    except OSError:
        return None
    stamp = stamp_of(status, seen.region)
    is_same = stat.S_ISREG(status.st_mode) and size_and_time(stamp) == size_and_time(seen.stamp)
    return seen._replace(stamp=stamp) if is_same else None


@lru_cache(maxsize=1)
def _retriever(weights: Any, expected: str) -> Retriever:
    import ray

    with TemporaryDirectory() as folder:
        for name, content in ray.get(weights).items():
            (Path(folder) / name).write_bytes(content)
        retriever = Retriever(Path(folder), "cpu")
        _ = retriever.session.pieces
        if recipe(retriever) != expected:
            raise LakeError("The retriever's weights have been replaced since this command started.")
    return retriever
