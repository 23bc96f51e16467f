"""Real lakes for the fusion and the reader to practise on, searched by the serving code."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import msgspec

from sheetlake.garbage import collect_rarely
from sheetlake.lake.lake import Lake
from sheetlake.lake.report import quietly
from sheetlake.models.bundle import Models
from sheetlake.settings import Settings
from sheetlake.table.keys import hash_text

from .corpus import Source, share
from .cut import Cut
from .cuts import cuts
from .drills import drills
from .plan import Run


class PracticeLake:
    def __init__(self, home: Path, sources: list[Source], models: Models, starter: bool = False) -> None:
        self.lake = Lake(Settings(home, starter), models.retriever)
        corpus = home / "tables.jsonl"
        lines = msgspec.json.Encoder().encode_lines([source.stored() for source in sources])
        if not corpus.exists() or corpus.read_bytes() != lines:
            corpus.write_bytes(lines)
        self.lake.add([corpus], quietly)
        ids = {sheet: table_id for table_id, sheet, _ in self.lake.store.places(str(corpus))}
        self.ids = list(ids.values())
        self.groups: dict[str, set[int]] = defaultdict(set)
        for source in sources:
            self.groups[source.group].add(ids[source.id])


class Practice:
    """A lake of every table, and a small one. Most users' lakes are small, and some hold three tables."""

    def __init__(self, run: Run) -> None:
        self.models, self._corpus = Models(run.models), run.corpus
        some = [source for source in run.corpus.lookup_sources if hash_text(source.group) % 5 < 2]
        self._large = PracticeLake(run.out.resolve() / "large-lake", run.corpus.sources, self.models)
        self._small = PracticeLake(run.out.resolve() / "small-lake", some, self.models)
        self._in_small = {source.id for source in some}

    def queries(self, rng: Random, count: int, model: str = "reader") -> Iterator[tuple[Cut, Lake, set[int]]]:
        """Each cut with a lake to ask, and the tables to hide in it. `model` is a share of the corpus, or "drills"."""
        pages, lists = (
            share(own, "reader" if model == "drills" else model)
            for own in (self._corpus.pages, self._corpus.lookup_sources)
        )
        collect_rarely()
        for cut in drills(lists, rng, count) if model == "drills" else cuts(pages, lists, rng, count):
            own = self._small if cut.source.id in self._in_small and rng.random() < 0.8 else self._large
            group = own.groups[cut.source.group]
            hidden = set(group) if cut.hide_source else set()
            if own is self._small and rng.random() < 0.7:
                shown = rng.sample(own.ids, min(len(own.ids), rng.choice([0, 1, 3, 10, 50])))
                hidden |= set(own.ids).difference(shown, group)
            yield cut, own.lake, hidden
