"""The HTTP API, against a real `deckodds serve` on loopback."""

import asyncio
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import httpx
import psutil
import pytest

from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.server import api
from deckodds.server.app import create_app

COMBO = {"deck": "2 Buzzard, 2 Unleash", "goal": "Buzzard and Unleash", "size": 30, "seen": 10}
HEAVY = {"deck": "40 A, 40 B", "size": 1000, "goal": "20 A", "seen": 500, "simulate": 10_000_000}
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and priorities")


class Server(NamedTuple):
    process: subprocess.Popen
    http: httpx.Client

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def heavy_workers(self):
        found = []
        for child in self.descendants():
            with suppress(psutil.NoSuchProcess):
                found += [child] * (child.nice() == 19)
        return found

    @contextmanager
    def asked_something_heavy(self):
        """Gives the worker, and hangs up on leaving."""
        body = json.dumps(HEAVY)
        head = f"POST /api/v1/odds HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}"
        with socket.create_connection(("127.0.0.1", self.http.base_url.port)) as connection:
            connection.sendall(f"{head}\r\n\r\n{body}".encode())
            yield eventually(self.heavy_workers)[0]


def eventually(check, seconds=20):
    end = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < end
        time.sleep(0.05)
    return found


def gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@contextmanager
def serving(**options):
    command = [sys.executable, "-m", "deckodds", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=90, trust_env=False) as http:
                yield Server(process, http)
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def server():
    with serving() as server:
        yield server


def test_the_answer_is_the_command_lines(server, run):
    reply = server.http.post("/api/v1/odds", json=COMBO | {"tag": {"dog": ["Unleash"]}})
    # 1 - 2 C(28,10)/C(30,10) + C(26,10)/C(30,10)
    assert reply.json()["answer"]["exact"] == "554/1827"
    flags = "--size", 30, "--seen", 10, "--tag", "dog=Unleash", "--json"
    assert reply.text == run("odds", COMBO["deck"], COMBO["goal"], *flags).out
    assert api.Result.model_validate_json(reply.text).model_dump(exclude_unset=True) == reply.json()
    assert "script-src 'self';" in reply.headers["content-security-policy"]


def test_every_command_is_offered_unless_it_is_local(server):
    paths = server.http.get("/openapi.json").json()["paths"]
    for name in registry.NAMES:
        command, path = registry.command(name), "/api/v1/" + name.replace(" ", "/")
        if command.local:
            assert server.http.post(path, json={}).status_code == 404
            with pytest.raises(ValueError, match="not offered"):
                json_request.build_request(name, {})
            continue
        body = paths.pop(path)["post"]["requestBody"]["content"]["application/json"]
        assert list(body["schema"]["properties"]) == [field.name for field, _ in command.flags]
    assert paths == {}


def test_an_error_points_at_its_place(server):
    reply = server.http.post("/api/v1/odds", json=COMBO | {"goal": "Buzzard and Unleesh"})
    error = api.Failure.model_validate_json(reply.text).error
    assert (reply.status_code, error.kind, error.span) == (400, "input", (12, 19))
    assert "Unleash" in error.hint


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"deck": __file__}, 400),
        ({"versus": __file__}, 400),
        ({"game": __file__}, 400),
        ({"plot": "chart.svg"}, 400),
        ({"goal": "\ud800"}, 400),
        ({"deck": f"format = 1\ndeck = '{__file__}'"}, 400),
        ({"budget": 3}, 422),
        ({"simulate": 10**7 + 1}, 422),
        ({"size": 10**6}, 422),
        ({"deck": "x" * json_request.REQUEST_BYTES}, 413),
    ],
    ids=lambda value: str(list(value) if isinstance(value, dict) else value),
)
def test_what_a_request_may_not_ask(server, change, status):
    reply = server.http.post("/api/v1/odds", content=json.dumps(COMBO | change))
    assert (reply.status_code, list(reply.json())) == (status, ["error"])


def test_a_body_of_unstated_length_is_limited_too(server):
    reply = server.http.post("/api/v1/odds", content=(b" " * 100_000 for _ in range(26)))
    assert reply.status_code == 413


@pytest.mark.parametrize(
    ("listening", "headers", "status"),
    [
        ("127.0.0.1", {"host": "localhost:8060", "origin": "http://localhost:8060"}, 200),
        ("127.0.0.1", {"host": "[::1]:8060"}, 200),
        ("127.0.0.1", {"host": "localhost:8060", "origin": "http://localhost:9"}, 403),
        ("127.0.0.1", {"host": "localhost", "origin": "null"}, 403),
        ("127.0.0.1", {"host": "localhost.example"}, 403),
        ("127.0.0.1", {"host": "192.0.2.1"}, 403),
        ("0.0.0.0", {"host": "192.0.2.1:8060"}, 200),
        ("0.0.0.0", {"host": "decks.example", "origin": "http://decks.example"}, 403),
        ("decks.example", {"host": "Decks.example:8060"}, 200),
    ],
)
def test_host_and_origin(listening, headers, status):
    # In this process: nothing listens, and nothing is sent to these names.
    client = httpx.AsyncClient(transport=httpx.ASGITransport(create_app(listening)))
    assert asyncio.run(client.get("http://localhost/", headers=headers)).status_code == status


def test_a_port_in_use_is_a_clear_error(server, run):
    ran = run("serve", "--port", server.http.base_url.port, "--no-browser")
    assert (ran.code, "--port 0" in ran.err) == (2, True)


@posix
def test_a_heavy_question_blocks_nothing_and_ends_with_its_client(server):
    with server.asked_something_heavy() as worker:
        assert server.http.post("/api/v1/odds", json=COMBO).status_code == 200
        assert not gone(worker)
        # Frozen, it cannot end by finishing.
        worker.suspend()
    eventually(lambda: gone(worker))


@posix
@pytest.mark.parametrize("how", ["Ctrl-C", "killed"])
def test_stopping_leaves_no_process(how):
    with (
        serving(start_new_session=True, stderr=subprocess.PIPE) as server,
        server.asked_something_heavy(),
    ):
        family = server.descendants()
        if how == "Ctrl-C":
            os.killpg(server.process.pid, signal.SIGINT)
            assert (server.process.wait(20), server.process.stderr.read()) == (0, "")
        else:
            server.process.kill()
        eventually(lambda: all(map(gone, family)), 10)


def test_schemathesis_finds_no_server_error(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,response_schema_conformance"
    command = [sys.executable, "-m", "schemathesis.cli", "run", "--checks", checks, "--seed", "1"]
    command += ["--phases", "examples,fuzzing", "--max-examples", "15", "--request-timeout", "90"]
    address = str(server.http.base_url.join("/openapi.json"))
    ran = subprocess.run([*command, address], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert f"Tested: {len(json_request.offered())}" in ran.stdout
