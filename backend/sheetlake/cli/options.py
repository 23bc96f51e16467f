"""The arguments and options that several commands share."""

from pathlib import Path

import click
import msgspec

from ..files.google_link import Link, is_url

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

file = click.argument("file", type=_EXISTING_FILE)
file_or_url = click.argument(
    "file",
    metavar="FILE|URL",
    callback=lambda context, own, name: Link.parse(name) if is_url(name) else _EXISTING_FILE(name, own, context),
)
paths = click.argument("paths", nargs=-1, required=True, type=click.Path())
sheet = click.option("--sheet", help="The sheet to use. Default: the first with a table.")
cells = click.option(
    "--range",
    "cells",
    metavar="[SHEET!]A1:C9",
    help="The table to use, one cell of it, or the part of it whose blanks are wanted.",
)
source = click.option(
    "--source",
    "sources",
    multiple=True,
    metavar="FILE[!SHEET]",
    help="A file or URL of the lake that settles every column it has. May be repeated.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_json(reply: object) -> None:
    click.echo(msgspec.json.encode(reply))
