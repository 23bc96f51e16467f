"""Time RATA's published models in ONNX: BERT-base to retrieve, and BERT-large to read five passages of 256 tokens.

The weights are random, and float32 as published. The models use every core.
"""

import argparse
import statistics
import time
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from serving import suite_lake
from timing import seconds

from sheetlake.files.read import read_tables
from sheetlake.lake.parts import PART_ROWS, parts
from sheetlake.models.passages import encoder_inputs
from sheetlake.models.pieces import word_pieces
from sheetlake.models.session import CONFIG_FILE, Session
from sheetlake.settings import SHIPPED_MODELS, Region
from sheetlake.table.grid import Grid

_BASE = {"hidden_size": 768, "num_hidden_layers": 12, "num_attention_heads": 12, "intermediate_size": 3072}
_LARGE = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 4096}
_VOCABULARY, _QUERY_PIECES, _PASSAGES, _PAIR_PIECES, _MARKED = 30_522, 64, 5, 256, 12
_SAMPLED_PARTS, _BATCH, _QUERIES = 128, 8, 5


class Paper(NamedTuple):
    """In seconds."""

    query: float
    indexing: float


def time_paper(shared: Path, folder: Path) -> Paper:
    """The models are exported into `folder`, unless they are there."""
    if not (folder / "reader" / CONFIG_FILE).exists():
        _export(folder)
    retriever, reader = (Session(folder / name, "cpu") for name in ("retriever", "reader"))
    return Paper(_query_seconds(retriever, reader), _indexing_seconds(retriever, shared))


def _export(folder: Path) -> None:
    from sheetlake.export.convert import write_float32
    from sheetlake.export.reader.cross_encoder import CrossEncoder
    from sheetlake.export.retriever.network import BertEncoder

    for name, kind, sizes in (("retriever", BertEncoder, _BASE), ("reader", CrossEncoder, _LARGE)):
        bert = {"model_type": "bert", "vocab_size": _VOCABULARY, **sizes}
        write_float32(kind({"backbone": name, "bert": bert, "width": sizes["hidden_size"]}), folder / name)


def _query_seconds(retriever: Session, reader: Session) -> float:
    """The two networks alone: no search, and no tokenising."""
    ids = np.random.default_rng(0).integers(1, _VOCABULARY, (_PASSAGES, _PAIR_PIECES))

    def query() -> None:
        retriever.run(ids=ids[:1, :_QUERY_PIECES], role=np.array([0]))
        reader.run(
            ids=ids,
            segments=np.zeros((_PASSAGES, _PAIR_PIECES), np.int64),
            marks=np.ones((_PASSAGES, _MARKED, 2), np.int64),
            answers=np.ones((_PASSAGES, _MARKED, _MARKED), np.float32),
            retrieval=np.zeros(_PASSAGES, np.float32),
        )

    return statistics.median(seconds(query, 1) for _ in range(_QUERIES))


def _indexing_seconds(retriever: Session, shared: Path) -> float:
    """One index of every three-row part, from the time that a sample takes. The paper builds one for each task."""
    tables = list(chain.from_iterable(read_tables(path, Region()) for path in suite_lake(shared)))
    rng, counts = Random(0), [-(-max(len(table.rows), 1) // PART_ROWS) for table in tables]
    sampled = (Grid.of(own.caption, own.headers, own.rows) for own in rng.choices(tables, counts, k=_SAMPLED_PARTS))
    passages = sorted((rng.choice(parts(grid, len(grid.rows) + 1)) for grid in sampled), key=lambda own: len(str(own)))
    batches = [
        encoder_inputs("bert", word_pieces(SHIPPED_MODELS), passages[start : start + _BATCH], "part")
        for start in range(0, len(passages), _BATCH)
    ]
    started = time.perf_counter()
    for batch in batches:
        retriever.run(**batch, role=np.array([0]))
    return (time.perf_counter() - started) * sum(counts) / _SAMPLED_PARTS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/")
    parser.add_argument("models", type=Path, help="where to keep the exported models, which take 1.8 GB")
    options = parser.parse_args()
    paper = time_paper(options.shared, options.models)
    print(f"A query takes {paper.query:.2f} s, and indexing the suite lake {paper.indexing / 3600:.1f} hours.")
