"""A real server and a real Chromium. Every test also fails on a script error or a stray request."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from page.player import PATIENCE_MS, Player

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# A busy machine starves the server's slower calls, which it runs at the lowest priority.
SERVE = """
from deckodds.cli.main import main
from deckodds.core.workers import Worker
Worker.lower_priority = lambda worker: None
main()
"""
# Drawing charts is most of the browser's work, so only the tests that look at them load Vega.
NO_CHARTS = {
    "body": "window.vegaEmbed = async () => ({finalize() {}});",
    "content_type": "text/javascript",
}


@pytest.fixture(scope="package")
def chromium():
    with sync_playwright() as playwright:
        names = "chromium", "chromium-browser", "google-chrome"
        found = [*map(shutil.which, names), playwright.chromium.executable_path]
        path = next((path for path in found if path and Path(path).exists()), None)
        if not path:
            required = os.environ.get("DECKODDS_REQUIRE_BROWSER") == "1"
            (pytest.fail if required else pytest.skip)(
                "the page's tests need Chromium, on PATH or from `playwright install chromium`"
            )
        expect.set_options(timeout=PATIENCE_MS)
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def origin(chromium):
    command = [sys.executable, "-c", SERVE, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture
def visit(chromium, origin):
    """Opens the page in a browser profile of its own. Options are Playwright's for a context."""
    contexts, faults = [], []

    def requested(request):
        if not request.url.removeprefix("blob:").startswith(f"{origin}/"):
            faults.append(f"a request for {request.url}")

    def logged(message):
        # Tests of failures make some requests fail, which the browser logs by itself.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def visit(link="", *, charts=False, **options):
        options.setdefault("viewport", {"width": 1280, "height": 900})
        context = chromium.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", requested)
        if not charts:
            context.route("**/vega.js", lambda route: route.fulfill(**NO_CHARTS))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", logged)
        page.goto(f"{origin}/{link}")
        return Player(page)

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
