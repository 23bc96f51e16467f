"""KDF on a backbone of static word-piece vectors, with one position for each cell."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn

from sheetlake.fields.inputs import LEADING_POSITIONS, SHAPES
from sheetlake.fields.tags import TRAITS

from ..layers import Encoder, Network, PieceBag, perceptron, unit

TYPE_TAGS = ("aggregation", "measure_type", "dimension_type")
_ENTITY_WIDTH, _PAIR_WIDTH, _HEADS, _DROPOUT = 32, 48, 4, 0.1
_HALF_VISIBLE = 0.5
_FAVOURITES = TRAITS[2:]
_COMPARED = ("magnitude", "largest", "decimals", "integer", "negative", "in_0_1", "filled")
_CONTRASTS = len(_COMPARED) + 6
# Lets a linear head reach its weights in the steps that the rest of the network needs.
_LINEAR_GAIN = 4


class KnowledgeFusion(nn.Module):
    """Each position attends to the entities that it may see, and takes them in beside its own vector."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ask = nn.Linear(width, _ENTITY_WIDTH, bias=False)
        self.gather = nn.Linear(_ENTITY_WIDTH, _ENTITY_WIDTH, bias=False)
        self.project = nn.Linear(_ENTITY_WIDTH, width, bias=False)

    def forward(self, states: Tensor, entities: Tensor, visibility: Tensor) -> Tensor:
        scores = self.ask(states) @ entities.transpose(-1, -2) * _ENTITY_WIDTH**-0.5
        attention = (scores + visibility.clamp(min=1e-30).log()).softmax(-1)
        return states + self.project(self.gather(attention @ entities) + entities)


class Kdf(Network):
    outputs = ("traits", *TYPE_TAGS, "pairs")
    axes: ClassVar = {
        "pieces": {1: "columns", 2: "positions", 3: "pieces"},
        "shapes": {1: "columns", 2: "positions"},
        "formats": {1: "columns"},
        "entities": {1: "columns", 2: "positions"},
        "features": {1: "columns"},
        "categories": {1: "columns"},
    }

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        width, layers, features = config["width"], config["layers"], len(config["features"])
        self.bag = PieceBag(config["pieces"], width)
        self.read = nn.Linear(width, width)
        self.shape = nn.Embedding(SHAPES, width)
        self.position = nn.Embedding(LEADING_POSITIONS + 1, width)
        self.entity = nn.Embedding(len(config["entity_kinds"]) + 1, _ENTITY_WIDTH)
        for table in (self.shape, self.position):
            nn.init.normal_(table.weight, std=0.1)
        self.cell_knowledge, self.column_knowledge = KnowledgeFusion(width), KnowledgeFusion(width)
        self.cell_encoder = Encoder(width, layers, _HEADS, _DROPOUT)
        self.pool = nn.Linear(2 * width, width)
        self.distribution = perceptron(features + len(config["categories"]), 2 * width, width)
        self.column_encoder = Encoder(width, layers, _HEADS, _DROPOUT)
        self.dropout = nn.Dropout(_DROPOUT)
        self.traits = nn.Linear(width, len(TRAITS) - len(_FAVOURITES))
        self.favourites = nn.Linear(features + len(config["categories"]) + width + 1, len(_FAVOURITES))
        self.types = nn.ModuleList(nn.Linear(width, len(config["labels"][tag])) for tag in TYPE_TAGS)
        self.sides = nn.Linear(width, 3 * _PAIR_WIDTH)
        self.compared = [config["features"].index(name) for name in _COMPARED]
        self.contrast = nn.Linear(_CONTRASTS, _PAIR_WIDTH)
        self.comparable = nn.Linear(_CONTRASTS, 1)
        self.charted = nn.Linear(_PAIR_WIDTH, 1)
        self.cross = nn.Linear(_PAIR_WIDTH, _PAIR_WIDTH)

    def forward(
        self, pieces: Tensor, shapes: Tensor, formats: Tensor, entities: Tensor, features: Tensor, categories: Tensor
    ) -> tuple[Tensor, ...]:
        present = (shapes > 0).float()
        words = unit(self.bag(pieces))
        known = self.entity(entities)
        cells = self._cells(words, shapes, known, present)
        weights = (present / present.sum(-1, keepdim=True).clamp(min=1)).unsqueeze(-1)
        columns = self.pool(torch.cat([cells[:, :, 0], (cells * weights).sum(2)], -1))
        columns = columns + self.distribution(torch.cat([features, categories], -1))
        columns = self.column_knowledge(columns, (known * weights).sum(2), present[:, None, :, 0])
        columns = self.dropout(self.column_encoder(columns, present[:, :, 0]))
        types = [head(columns) for head in self.types]
        contrasts = self._contrasts(features, formats, words[:, :, 0], types[:2])
        pairs = torch.cat([self.comparable(contrasts) * _LINEAR_GAIN, self._charted(columns, contrasts)], -1)
        return torch.cat([self.traits(columns), self._favourites(words, features, categories)], -1), *types, pairs

    def _favourites(self, words: Tensor, features: Tensor, categories: Tensor) -> Tensor:
        """Which columns authors pick. The encoders learn these few labels by heart, so a linear head does better."""
        header, caption = words[:, :, 0].detach(), words[:, :, 2].detach()
        in_caption = (header * caption).sum(-1, keepdim=True)
        return self.favourites(torch.cat([features, categories, header / 2, in_caption * 3], -1)) * _LINEAR_GAIN

    def _cells(self, words: Tensor, shapes: Tensor, known: Tensor, present: Tensor) -> Tensor:
        """Cells attend within their column, which keeps the cost linear in the table's width."""
        batch, columns, positions = shapes.shape
        places = torch.arange(positions)
        states = self.read(self.dropout(words) * words.shape[-1] ** 0.5) + self.shape(shapes)
        states = (states + self.position(places.clamp(max=LEADING_POSITIONS))).flatten(0, 1)
        present = present.flatten(0, 1)
        visibility = (_HALF_VISIBLE + (1 - _HALF_VISIBLE) * (places[:, None] == places).float()) * present[:, None]
        states = self.cell_knowledge(states, known.flatten(0, 1), visibility)
        return self.cell_encoder(states, present).reshape(batch, columns, positions, -1)

    def _charted(self, columns: Tensor, contrasts: Tensor) -> Tensor:
        first, second, both = self.sides(columns).chunk(3, -1)
        hidden = first[:, :, None] + second[:, None] + self.cross(both[:, :, None] * both[:, None])
        return self.charted((hidden + self.contrast(contrasts)).relu())

    def _contrasts(self, features: Tensor, formats: Tensor, headers: Tensor, types: list[Tensor]) -> Tensor:
        """How two columns differ. Few tables have labelled pairs, and a head that saw more would memorise them."""
        compared = torch.stack([features[..., place] for place in self.compared], -1)
        places = torch.arange(features.shape[1]).float()[None].expand_as(formats)
        distance = (places[:, :, None] - places[:, None]).abs()
        meanings = [headers, *(scores.softmax(-1) for scores in types)]
        likeness = [own.detach() @ own.detach().transpose(1, 2) for own in meanings]
        layout = [(distance == 1).float(), distance.log1p() / 2, (formats[:, :, None] == formats[:, None]).float()]
        differences = (compared[:, :, None] - compared[:, None]).abs().clamp(max=1)
        return torch.cat([differences, torch.stack([*likeness, *layout], -1)], -1)

    def example(self, size: int) -> dict[str, Tensor]:
        config, cells = self.config, (1, size, LEADING_POSITIONS + size - 1)
        return {
            "pieces": torch.randint(config["pieces"], (*cells, size + 1)),
            "shapes": torch.randint(1, SHAPES, cells),
            "formats": torch.randint(2, (1, size)),
            "entities": torch.randint(len(config["entity_kinds"]) + 1, cells),
            "features": torch.rand(1, size, len(config["features"])),
            "categories": torch.rand(1, size, len(config["categories"])).round(),
        }
