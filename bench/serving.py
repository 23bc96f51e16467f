"""Run the real server for a benchmark."""

import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

SHEETLAKE = [sys.executable, "-m", "sheetlake"]


def environment(home: Path, starter: bool) -> dict[str, str]:
    settings = {"HOME": str(home), "TOKEN": secrets.token_hex(), "STARTER": str(int(starter))}
    return os.environ | {f"SHEETLAKE_{name}": value for name, value in settings.items()}


@contextmanager
def server(variables: dict[str, str]) -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    started = time.perf_counter()
    command = [*SHEETLAKE, "serve", "--http", "--port", str(port)]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not process.stdout or "ready" not in process.stdout.readline():
                sys.exit("The server did not start.")
            print(f"Server ready in {time.perf_counter() - started:.1f} s", flush=True)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
