"""The `sheetlake` command. It imports only the command that is run."""

import atexit
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from ..errors import SheetlakeError
from ..garbage import collect_for_the_last_time, collect_rarely

# The module of each command, and its line in the help.
_COMMANDS = {
    "chart": ("describing", "Draw a table's best chart, or write a workbook of charts."),
    "fill": ("filling", "Fill in the sure values of a table."),
    "graph": ("graphs", "Manage the knowledge graph that helps to tag columns."),
    "install": ("install", "Put sheetlake into Excel or Google Sheets."),
    "lake": ("managing", "Manage the files that answers come from."),
    "pair": ("tokens", "Print a code that connects one pane or page."),
    "serve": ("serving", "Serve the API and the add-in."),
    "status": ("managing", "Show the lake's size, the search method and the ONNX provider."),
    "suggest": ("filling", "Show cells, rows, columns, tags and charts for a table."),
    "tag": ("describing", "Show the tags of a table, or correct them."),
    "token": ("tokens", "Print the owner's token, or manage the other tokens."),
    "tune": ("tuning", "Tune the shipped models on your lake."),
    "undo": ("filling", "Take back the last fill of a Google spreadsheet."),
    "uninstall": ("install", "Undo `install`, for one host or for all."),
}


class _Commands(click.Group):
    _owns_process = False

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        """How the program starts. Whoever runs a command within a process of their own calls `main`."""
        self._owns_process = True
        # Our products of matrices are small. numpy's threads take long to start, and then compete with the work.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        collect_rarely()
        atexit.register(collect_for_the_last_time)
        return super().__call__(*args, **kwargs)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name:
            command = getattr(import_module(f".{_COMMANDS[name][0]}", __package__), name)
        if self._owns_process:
            collect_rarely()
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on this one.
        except (SheetlakeError, OSError) as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=_Commands, commands=[click.Command(name, short_help=line) for name, (_, line) in _COMMANDS.items()])
@click.version_option(package_name="sheetlake", prog_name="sheetlake")
def main() -> None:
    """Fill a spreadsheet from the spreadsheets you already have."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Cells hold letters that a console's code page may lack.
