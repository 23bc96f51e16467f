"""The command that starts the server."""

from pathlib import Path

import click

from ..server.address import LOOPBACK, Address
from ..settings import DEFAULT_PORT, Settings

_PEM_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@click.option("--http", "plain", is_flag=True, help="Plain HTTP in place of HTTPS.")
@click.option("--host", default=LOOPBACK, show_default=True, metavar="ADDRESS", help="The IP address to listen on.")
@click.option("--name", "names", multiple=True, metavar="NAME", help="Another name to answer to. May be repeated.")
@click.option("--certificate", type=_PEM_FILE, help="A certificate in PEM, in place of the server's own.")
@click.option("--key", type=_PEM_FILE, help="The certificate's key.")
@click.option("--unencrypted", is_flag=True, help="Allow --http beyond this computer, behind a proxy that encrypts.")
@click.option(
    "--workers",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    envvar="SHEETLAKE_WORKERS",
    show_envvar=True,
    help="Processes that answer. Windows allows one.",
)
def serve(
    port: int,
    plain: bool,
    host: str,
    names: tuple[str, ...],
    certificate: Path | None,
    key: Path | None,
    unencrypted: bool,
    workers: int,
) -> None:
    """Serve the API and the add-in, by default to this computer alone."""
    from ..server.serve import serve as run  # Flask and granian would slow every other command.

    run(Settings(), port, not plain, Address(host, names, certificate, key, unencrypted), workers)
