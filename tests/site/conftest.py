"""The built site on a plain file server, and a real Chromium that can reach no other machine."""

import json
import os
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from page import conftest as page_fixtures
from page.test_my_deck import spell

BUILD = Path(__file__).parents[2] / "site" / "build"
# Starting Python takes a few seconds, and many more on a busy machine.
PATIENCE_MS = 60_000
FOLDER = "/cards/odds/"

chromium = pytest.fixture(scope="module")(page_fixtures.chromium.__wrapped__)
origin = pytest.fixture(scope="module")(page_fixtures.origin.__wrapped__)


class Files(SimpleHTTPRequestHandler):
    """Hangs up on any path that holds `server.unreachable`. Python waits for `server.let_go`."""

    def do_GET(self):
        if "parts/engine" in self.path:
            self.server.let_go.wait(PATIENCE_MS / 1000)
        if self.server.unreachable is None or self.server.unreachable not in self.path:
            self.server.asked.append(self.path)
            super().do_GET()

    def end_headers(self):
        # So that only the service worker can make the site work offline.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class Scryfall(BaseHTTPRequestHandler):
    def do_OPTIONS(self):
        self.send_response(200)
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Access-Control-Allow-Headers", "Content-Type")
        self.end_headers()

    def do_POST(self):
        self.server.asked.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        if self.server.unreachable is None:
            self.do_OPTIONS()
            found = [spell("Ponder Anew", "Draw two cards.")]
            self.wfile.write(json.dumps({"data": found, "not_found": []}).encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.unreachable = [], None
        server.let_go = threading.Event()
        server.let_go.set()
        server.origin = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def scryfall():
    with serving(Scryfall) as server:
        yield server


@pytest.fixture(scope="module")
def host(chromium, scryfall, tmp_path_factory):
    if not shutil.which("npm") and os.environ.get("DECKODDS_REQUIRE_BROWSER") != "1":
        pytest.skip("building the site needs Node and npm")
    root = tmp_path_factory.mktemp("host")
    folder = root / FOLDER.strip("/")
    settings = os.environ | {"DECKODDS_SCRYFALL": scryfall.origin}
    subprocess.run([sys.executable, BUILD, folder], check=True, env=settings)
    with serving(partial(Files, directory=root)) as server:
        server.root, server.folder, server.address = root, folder, server.origin + FOLDER
        yield server


@pytest.fixture(scope="module")
def profile(chromium, host):
    """One browser profile for every test, since Python takes seconds to start."""
    context = chromium.new_context(
        viewport={"width": 1280, "height": 900}, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(PATIENCE_MS)
    expect.set_options(timeout=PATIENCE_MS)
    context.faults, context.requested = [], []

    def logged(message):
        # The browser logs each failed request by itself, and some tests make them fail.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            context.faults.append(message.text)

    context.on("console", logged)
    context.on("weberror", lambda error: context.faults.append(error.error.stack))
    context.on("request", lambda request: context.requested.append(request.url))
    yield context
    context.close()
