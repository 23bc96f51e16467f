"""The commands that manage the lake. They import the engine late, so that a parser can start up beside it."""

import click

from ..lake import spare
from ..settings import Settings
from . import options

_ray = click.option(
    "--ray",
    default="",
    metavar="HOST:PORT|auto",
    help="Read and embed the files on this Ray cluster. Needs the ray extra.",
)


@click.group()
def lake() -> None:
    """Manage the files that answers come from."""


@lake.command()
@options.paths
@_ray
def add(paths: tuple[str, ...], ray: str) -> None:
    """Add files, folders or Google Sheets URLs."""
    settings = _ready_to_read(ray)
    from ..engine import Engine
    from . import inventory

    with inventory.progress_bar() as progress:
        report = Engine(settings).add(*paths, progress=progress)
    inventory.show_report(report)
    if report.skipped and not (report.read or report.unchanged):
        raise click.ClickException("No file could be read.")


@lake.command()
@options.paths
def remove(paths: tuple[str, ...]) -> None:
    """Take files, folders or Google Sheets URLs out of the lake. They themselves stay."""
    from ..engine import Engine
    from . import inventory

    with inventory.progress_bar() as progress:
        report = Engine().remove(*paths, progress=progress)
    inventory.show_report(report)


@lake.command()
@_ray
def sync(ray: str) -> None:
    """Read new and changed files and Google spreadsheets, and drop deleted files."""
    settings = _ready_to_read(ray)
    from ..engine import Engine
    from . import inventory

    with inventory.progress_bar() as progress:
        report = Engine(settings).sync(progress)
    inventory.show_report(report)


@lake.command("list")
@options.as_json
def list_tables(as_json: bool) -> None:
    """List every table."""
    from ..engine import Engine
    from . import inventory

    tables = Engine().tables()
    if as_json:
        options.print_json(tables)
    else:
        inventory.show_tables(tables)


@click.command()
@options.as_json
def status(as_json: bool) -> None:
    """Show the lake's size, the search method and the ONNX provider."""
    from ..engine import Engine
    from ..install import xlwings
    from . import inventory

    reply = Engine().status()
    if as_json:
        options.print_json(reply)
    else:
        inventory.show_status(reply)
    if problem := xlwings.problem(Settings()):
        click.echo(problem, err=True)


def _ready_to_read(ray_address: str) -> Settings:
    settings = Settings(ray_address=ray_address)
    if not ray_address:
        spare.warm_up()
    return settings
