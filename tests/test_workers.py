"""Several of the real server's workers on one lake."""

import http.client
import json
import socket
import ssl
import sys
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from helpers import TOKEN, grid, running_server, write_csv
from lakes import ASK, TOWNS, command, eventually, towns
from sheetlake import Settings, SheetlakeError
from sheetlake.lake import watching
from sheetlake.server.access import Access, Grant
from sheetlake.server.serve import serve

TABLE = {"headers": grid(ASK)[0], "rows": grid(ASK)[1:]}


def running(server, marker):
    found = []
    for own in psutil.Process(server.process.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            found += [own] if marker in own.cmdline() else []
    return found


def workers(server):
    return running(server, "--multiprocessing-fork")


def watchers(*servers):
    return [own for server in servers for own in running(server, watching.__name__)]


def post(connection, endpoint, token=TOKEN, **body):
    headers = {"Authorization": f"Bearer {token}"}
    connection.request("POST", f"/api/v1/{endpoint}", json.dumps({"table": TABLE} | body), headers)
    reply = connection.getresponse()
    return reply.status, json.loads(reply.read())


def founded(connections):
    fills = (post(own, "cells")[1]["cells"][0]["fill"] for own in connections)
    return [fill and fill["value"] for fill in fills]


def one_to_each_worker(server, connect, held):
    """The system chooses the worker, so connections are made until each has one."""
    found = {}

    def another():
        connection = held.enter_context(closing(connect()))
        assert post(connection, "fields")[0] == 200
        for worker in workers(server):
            if connection.sock.getsockname() in [own.raddr for own in worker.net_connections()]:
                found[worker.pid] = connection
        return len(found) == 2

    eventually(another)
    return list(found.values())


def test_two_workers_act_as_one_server_whichever_is_killed(home, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")
    with ExitStack() as held:
        log = held.enter_context((tmp_path / "log").open("w"))
        server = held.enter_context(running_server(home, "--workers", "2", errors=log))
        trust = ssl.create_default_context(cafile=home / "certificate.pem")

        def secure():
            return http.client.HTTPSConnection(urlsplit(server.url).netloc, context=trust, timeout=60)

        def plain():
            return http.client.HTTPConnection(urlsplit(server.link).netloc, timeout=60)

        both = one_to_each_worker(server, secure, held)
        file = write_csv(folder / "towns.csv", TOWNS)
        server.command("lake", "add", folder)
        assert founded(both) == [1850, 1850]

        post(both[0], "corrections", corrections=[{"column": 1, "aggregation": "MAX"}])
        assert [post(own, "fields")[1]["fields"][1]["aggregation"] for own in both] == ["MAX", "MAX"]
        token = (access := Access(Settings())).create(Grant("guest", []))
        assert [post(own, "fields", token)[0] for own in both] == [200, 200]
        access.revoke("guest")
        assert [post(own, "fields", token)[0] for own in both] == [401, 401]
        assert (tmp_path / "log").read_text() == ""

        (watcher,) = eventually(lambda: watchers(server))
        (killed := watcher.parent()).kill()
        eventually(lambda: len(workers(server)) == 2 and killed not in workers(server))
        both = one_to_each_worker(server, secure, held) + one_to_each_worker(server, plain, held)
        write_csv(file, towns(1851))
        eventually(lambda: founded(both) == [1851] * 4)
        file.unlink()
        eventually(lambda: founded(both) == [None] * 4)
        assert len(watchers(server)) == 1

        server.process.kill()
        # The output ends only when the workers have ended too.
        assert "ready" not in server.process.stdout.read()


def test_of_two_servers_on_one_home_one_watches_and_the_other_takes_over(home, folder, bare_engine, monkeypatch, capfd):
    monkeypatch.setenv("SHEETLAKE_STARTER", "0")
    bare_engine.add(file := write_csv(folder / "towns.csv", TOWNS))
    with running_server(home, "--http") as first:
        eventually(lambda: watchers(first))
        with (
            running_server(home, "--http") as second,
            closing(http.client.HTTPConnection(urlsplit(second.url).netloc)) as connection,
        ):
            write_csv(file, towns(1851))
            eventually(lambda: founded([connection]) == [1851])
            assert watchers(second) == []
            first.process.terminate()
            first.process.wait()
            write_csv(file, towns(1852))
            eventually(lambda: founded([connection]) == [1852])
    assert capfd.readouterr().err == ""


def test_workers_that_cannot_load_end_the_server_with_one_error(folder, monkeypatch):
    monkeypatch.setenv("SHEETLAKE_MODELS", str(folder))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with command("serve", "--http", "--port", port, "--workers", 2) as server:
        (line,) = server.communicate(timeout=60)[0].splitlines()
    assert (server.returncode, line.startswith("Error:"), "SHEETLAKE_MODELS" in line) == (1, True, True)


def test_windows_is_told_that_it_has_one_worker(monkeypatch):
    settings = Settings()
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SheetlakeError, match="only one worker"):
        serve(settings, 8765, False, workers=2)
