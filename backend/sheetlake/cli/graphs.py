"""The commands that manage the knowledge graph."""

from pathlib import Path

import click

from ..engine import Engine
from . import inventory
from .terminal import say


@click.group()
def graph() -> None:
    """Manage the knowledge graph that helps to tag columns."""


@graph.command("add")
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def add_graph(folder: Path) -> None:
    """Read entities.tsv and triples.tsv from a folder, in place of any graph added before."""
    say(f"Read {inventory.graph_size(Engine().add_graph(folder))}.")


@graph.command("remove")
def remove_graph() -> None:
    """Stop using the graph. Its own files stay."""
    say("Removed the graph." if Engine().remove_graph() else "There is no graph.")
