"""KDF as published: a backbone, knowledge fusion, a cell encoder, distribution fusion, and a column encoder."""

from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch.nn import functional

from sheetlake.fields.context import LAYOUT
from sheetlake.fields.inputs import (
    CAPTION_POSITION,
    CATEGORIES,
    FEATURES,
    FIRST_CELL,
    HEADER_POSITIONS,
    POSITIONS,
    PROFILE_ROWS,
    SHAPES,
)
from sheetlake.fields.vocabulary import PICKS, TAGS

from ..layers import Encoder, Network, PieceBag, perceptron, unit
from .backbones import BagBackbone, BertBackbone
from .clues import clues, corrected_roles
from .fusion import KnowledgeFusion
from .usage import UsageHeads

_PAIR_WIDTH, _DROPOUT = 32, 0.1
_BY_COLUMN = {1: "columns"}


class Kdf(Network):
    """`knowledge` and `distribution` in the config switch those parts off, for the paper's ablation."""

    outputs = (*TAGS, "picks", "comparable", "charted", "alone", "embeddings")
    axes: ClassVar = {
        "pieces": {1: "columns", 2: "pieces"},
        "owners": {1: "columns", 2: "pieces"},
        "entities": {1: "columns", 3: "entity_pieces"},
        "properties": {1: "columns", 2: "entity_pieces"},
        **dict.fromkeys(["linked", "shapes", "features", "categories", "formats", "profiles", "roles"], _BY_COLUMN),
    }
    means: Tensor
    scales: Tensor

    def __init__(self, config: dict[str, Any]) -> None:
        super().__init__(config)
        cell, column, entity, hidden = (config[f"{part}_width"] for part in ("cell", "column", "entity", "hidden"))
        self.backbone = (BertBackbone if config["kind"] == "bert" else BagBackbone)(config)
        self.read = nn.Linear(config["width"], cell)
        self.shape, self.position = nn.Embedding(SHAPES, cell), nn.Embedding(POSITIONS, cell)
        for table in (self.shape, self.position):
            nn.init.normal_(table.weight, std=0.1)
        self.entity = PieceBag(config["pieces"], entity)
        self.cell_knowledge = KnowledgeFusion(cell, entity, hidden, cell)
        self.cell_encoder = Encoder(cell, config["cell_layers"], config["heads"])
        self.pool = nn.Linear(2 * cell + 2 * config["width"], column)
        self.categories = nn.Linear(len(CATEGORIES), column, bias=False)
        self.distribution = perceptron(column + len(FEATURES), 2 * column, column)
        self.type_knowledge = KnowledgeFusion(column, entity, hidden, column)
        self.property_knowledge = KnowledgeFusion(column, entity, hidden, column)
        self.column_encoder = Encoder(column, config["column_layers"], config["heads"], _DROPOUT)
        self.dropout = nn.Dropout(_DROPOUT)
        self.tags = nn.ModuleList(nn.Linear(column, len(config["labels"][tag])) for tag in TAGS)
        self.picks, self.sides = nn.Linear(column, len(PICKS)), nn.Linear(column, 3 * _PAIR_WIDTH)
        self.alike, self.charted = perceptron(_PAIR_WIDTH, _PAIR_WIDTH, 1), nn.Linear(_PAIR_WIDTH, 1)
        self.usage = UsageHeads(config)
        self.register_buffer("means", torch.zeros(len(FEATURES)))
        self.register_buffer("scales", torch.ones(len(FEATURES)))

    def standardise(self, features: Tensor) -> None:
        """Without distribution, a column keeps only the features of its place and its header."""
        shown = torch.tensor([self.config["distribution"] or name in LAYOUT for name in FEATURES])
        self.means, self.scales = features.mean(0), shown / (features.std(0) + 1e-4)

    def forward(
        self, pieces: Tensor, owners: Tensor, entities: Tensor, properties: Tensor, linked: Tensor, shapes: Tensor,
        features: Tensor, categories: Tensor, formats: Tensor, profiles: Tensor, roles: Tensor,
    ) -> tuple[Tensor, ...]:  # fmt: skip
        read = self.understand(
            {"pieces": pieces, "owners": owners, "entities": entities, "properties": properties, "linked": linked}
            | {"shapes": shapes, "features": features, "categories": categories, "formats": formats}
            | {"profiles": profiles, "roles": roles}
        )
        found = read | self.usage(clues(read)) | {"role": corrected_roles(read)}
        return tuple(found[name] for name in self.outputs)

    def understand(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        """Everything but the usage heads, which weigh these outputs against what real authors did."""
        present, words = (inputs["shapes"] > 0).float(), self.backbone(inputs["pieces"], inputs["owners"])
        knows, counts = float(self.config["knowledge"]), float(self.config["distribution"])
        entities, properties = (unit(self.entity(inputs[name])) * knows for name in ("entities", "properties"))
        features = ((inputs["features"] - self.means) * self.scales).clamp(-4, 4)
        categories = inputs["categories"] * counts

        header, cells = unit(words[:, :, :HEADER_POSITIONS].sum(2)), self._cells(words, entities, inputs["shapes"])
        parts = [(cells * present[..., None])[:, :, own] for own in (slice(HEADER_POSITIONS), slice(FIRST_CELL, None))]
        sizes = [present[:, :, own].sum(2, keepdim=True) for own in (slice(HEADER_POSITIONS), slice(FIRST_CELL, None))]
        means = [part.sum(2) / size.clamp(min=1) for part, size in zip(parts, sizes, strict=True)]
        caption = unit(words[:, :, CAPTION_POSITION])
        columns = self.pool(self.dropout(torch.cat([*means, header * header.shape[-1] ** 0.5, caption * 4], -1)))
        columns = columns + self.categories(categories)
        columns = columns + self.distribution(torch.cat([columns, features], -1))
        shown, sure = present[:, :, 0], inputs["linked"][..., None] * 4
        columns = self.type_knowledge(columns, entities[:, :, -1] * sure, shown)
        columns = self.property_knowledge(columns, properties * sure, shown)
        columns = self.column_encoder(columns, shown)

        dropped = self.dropout(columns)
        found = {tag: head(dropped) for tag, head in zip(TAGS, self.tags, strict=True)}
        x, y, meaning = self.sides(dropped).chunk(3, -1)
        return found | {
            "picks": self.picks(dropped),
            "comparable": self.alike((meaning[:, :, None] - meaning[:, None]).abs())[..., 0],
            "charted": self.charted((x[:, :, None] + y[:, None]).relu())[..., 0],
            "embeddings": columns,
            "present": shown,
            "header": header,
            "last_word": unit(words[:, :, HEADER_POSITIONS - 1]),
            "caption": caption,
            "features": features,
            "categories": categories,
            "formats": inputs["formats"],
            "profiles": inputs["profiles"] * counts,
            "roles": inputs["roles"],
        }

    def _cells(self, words: Tensor, entities: Tensor, shapes: Tensor) -> Tensor:
        """The encoder attends within a column, which keeps its cost linear in the table's width."""
        present = (shapes > 0).float()
        states = self.read(unit(words) * words.shape[-1] ** 0.5) + self.shape(shapes)
        states = states + self.position.weight
        states = self.cell_knowledge.cells(states, functional.pad(entities, (0, 0, FIRST_CELL, 0)) * 2, present)
        return self.cell_encoder(states.flatten(0, 1), present.flatten(0, 1)).reshape(states.shape)

    def example(self, size: int) -> dict[str, Tensor]:
        pieces = self.config["pieces"]
        return {
            "pieces": torch.randint(1, pieces, (1, size, 3 * size + 1)),
            "owners": torch.randint(POSITIONS, (1, size, 3 * size + 1)),
            "entities": torch.randint(pieces, (1, size, POSITIONS - FIRST_CELL, size + 2)),
            "properties": torch.randint(pieces, (1, size, size + 2)),
            "linked": torch.rand(1, size),
            "shapes": torch.randint(1, SHAPES, (1, size, POSITIONS)),
            "features": torch.rand(1, size, len(FEATURES)),
            "categories": torch.rand(1, size, len(CATEGORIES)).round(),
            "formats": torch.randint(2, (1, size)),
            "profiles": torch.rand(1, size, PROFILE_ROWS) / PROFILE_ROWS,
            "roles": torch.randint(-1, 2, (1, size)).float(),
        }
