"""Run the real server for a benchmark."""

import http.client
import json
import os
import secrets
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

SHEETLAKE = [sys.executable, "-m", "sheetlake"]
MB = 2**20


def environment(home: Path, starter: bool) -> dict[str, str]:
    settings = {"HOME": str(home), "TOKEN": secrets.token_hex(), "STARTER": str(int(starter))}
    return os.environ | {f"SHEETLAKE_{name}": value for name, value in settings.items()}


def suite_lake(shared: Path) -> list[Path]:
    return [shared / "data" / "lake" / f"{name}.jsonl.xz" for name in ("wiki", "open")]


@contextmanager
def server(variables: dict[str, str]) -> Iterator[str]:
    started = time.perf_counter()
    with server_process(variables) as (url, _):
        print(f"Server ready in {time.perf_counter() - started:.1f} s", flush=True)
        yield url


@contextmanager
def server_process(variables: dict[str, str]) -> Iterator[tuple[str, psutil.Process]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [*SHEETLAKE, "serve", "--http", "--port", str(port)]
    with subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not process.stdout or "ready" not in process.stdout.readline():
                sys.exit("The server did not start.")
            yield f"http://127.0.0.1:{port}", psutil.Process(process.pid)
        finally:
            process.terminate()


def connect(url: str) -> http.client.HTTPConnection:
    return http.client.HTTPConnection(urlsplit(url).netloc, timeout=120)


def post(url: str, variables: dict[str, str], endpoint: str, body: object) -> bytes:
    """`body` may be encoded already, so that a timing can leave that out."""
    with closing(connect(url)) as connection:
        headers = {"Authorization": f"Bearer {variables['SHEETLAKE_TOKEN']}"}
        connection.request(
            "POST", f"/api/v1/{endpoint}", body if isinstance(body, bytes) else json.dumps(body), headers
        )
        reply = connection.getresponse()
        content = reply.read()
    if reply.status != 200:
        sys.exit(f"{endpoint} was refused: {content.decode()}")
    return content


def resident_mb(process: psutil.Process) -> float:
    """With all of its descendants."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        for own in [process, *process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += own.memory_info().rss
    return total / MB
