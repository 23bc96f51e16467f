"""Link cells to what the lake and the graph know of them.

An entity is described in words: the header of the lake's column that lists it, and its types in the graph. So one
network serves any lake and any graph, with no vectors trained for either.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np

from ..lake.graph import Entity, Graph
from ..lake.listings import Listings
from ..table.keys import cell_key, split_camel_case

# A property relates a column to one of the first columns, where a table's subject stands.
_SUBJECT_COLUMNS = 3


class Links(NamedTuple):
    """For one column: what each cell is, or "", and the property that the column holds."""

    entities: list[str]
    property: str


class Knowledge(NamedTuple):
    """With neither, nothing is linked. KDF is trained for that too."""

    listings: Listings | None = None
    graph: Graph | None = None

    def link(self, columns: list[list[str]]) -> list[Links]:
        """`columns` are cells of the same rows. Numbers are never linked: equal numbers are no kin."""
        names = [[text if any(map(str.isalpha, text)) else "" for text in column] for column in columns]
        entities = [self._entities(column) for column in names]
        subjects = [own for own in entities if any(own)][:_SUBJECT_COLUMNS]
        links = []
        for column, own in zip(names, entities, strict=True):
            header, listed = self._listed(column)
            kinds = [entity.kind if entity else header * held for entity, held in zip(own, listed, strict=True)]
            links.append(Links(kinds, self._relation(subjects, own) or header))
        return links

    def _listed(self, names: list[str]) -> tuple[str, list[bool]]:
        found = self.listings and any(names) and self.listings.find(np.array([*map(cell_key, names)], np.uint64))
        return (split_camel_case(found[0]), found[1].tolist()) if found else ("", [False] * len(names))

    def _entities(self, names: list[str]) -> list[Entity | None]:
        """Of the entities with a cell's name, the one most like those of the other cells."""
        if not self.graph:
            return [None] * len(names)
        namesakes = {name: self.graph.named(name) for name in dict.fromkeys(names) if name}
        votes = Counter(word for own in namesakes.values() for word in {w for e in own for w in e.kind.split()})

        def support(entity: Entity) -> int:
            return max((votes[word] for word in entity.kind.split()), default=0)

        return [max(namesakes.get(name, []), key=support, default=None) for name in names]

    def _relation(self, subjects: list[list[Entity | None]], column: list[Entity | None]) -> str:
        pairs = [(a.id, b.id) for subject in subjects for a, b in zip(subject, column, strict=True) if a and b]
        relations = self.graph.relations(dict.fromkeys(pairs)) if self.graph else Counter()
        return relations.most_common(1)[0][0] if relations else ""
