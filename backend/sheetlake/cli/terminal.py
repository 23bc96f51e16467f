"""Print users' text as text: never as markup, and never as terminal codes."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Output that goes to a file or a pipe is not wrapped, so that it can be searched.
_PIPED_WIDTH = 400


def plain(text: object) -> str:
    return _CONTROL.sub(" ", "" if text is None else str(text))


def say(text: str, style: str = "", *, err: bool = False) -> None:
    """`style` is bold or a colour."""
    colour = None if style == "bold" or os.environ.get("NO_COLOR") else style
    click.echo(click.style(plain(text), colour, bold=style == "bold") if style else plain(text), err=err)


def heading(text: str) -> None:
    say("")
    say(text, "bold")


def table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box  # It would slow the commands that print only lines.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    drawn = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in headers:
        drawn.add_column(Text(plain(header)), overflow="fold")
    for row in rows:
        drawn.add_row(*(Text(plain(cell)) for cell in row))
    console = Console()
    (console if console.is_terminal else Console(width=_PIPED_WIDTH)).print(drawn)


def short_path(source: str) -> str:
    path = Path(source)
    return str(path.relative_to(Path.cwd())) if path.is_relative_to(Path.cwd()) else source
