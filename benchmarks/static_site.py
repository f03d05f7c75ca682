"""The site's download, first answer and speed: `python benchmarks/static_site.py FOLDER`.

FOLDER is what site/build wrote from this same source. It is served on loopback, compressed as a
host would, to a Chromium with an empty cache. Each question is then timed in the browser and in
this process by turns, so that other load on the machine falls on both alike.
"""

import gzip
import json
import mimetypes
import os
import shutil
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

from playwright.sync_api import sync_playwright

from deckodds.page.calls import call

EXAMPLES = Path(__file__).parent.parent / "examples"
RUNS = 3
SLOW_LINE = 10e6 / 8  # Bytes a second.
PACKET = 16_384

SIMPLE = {"deck": "4 A, 56 B", "goal": "A", "game": "magic", "turn": "3"}
HUNTER = {
    "deck": (EXAMPLES / "hunter.txt").read_text(encoding="utf-8"),
    "goal": "Buzzard and Unleash",
    "turn": "5",
}
QUESTIONS = {
    "Odds by turn": ("odds", HUNTER),
    "Best mulligan, with Tracking": ("mulligan", HUNTER | {"effect": "Tracking"}),
    "A million trials": ("odds", SIMPLE | {"simulate": "1000000", "seed": "1"}),
    "Games to Legend": ("ladder", {"system": "hearthstone", "win_rate": "55%"}),
    "A Magic deck's report": (
        "report",
        {"deck": (EXAMPLES / "decks/magic.txt").read_text(encoding="utf-8")},
    ),
}
TIMED_CALL = """async (body) => {
    const { call } = await import(new URL("server.js", document.querySelector("script").src));
    const start = performance.now();
    const reply = await call("answer", body);
    return [(performance.now() - start) / 1000, reply];
}"""


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/") or "index.html"
        if name not in self.server.files:
            return self.send_error(404)
        content = self.server.files[name]
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "text/plain")
        self.send_header("Content-Length", str(len(content)))
        if not name.startswith("parts/"):
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(content), PACKET):
            packet = content[start : start + PACKET]
            # All downloads share one line.
            with self.server.line:
                self.server.sent += len(packet)
                time.sleep(len(packet) / self.server.speed)
            self.wfile.write(packet)
        return None

    def log_message(self, *_):
        pass


def serve(folder):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    server.line, server.files = threading.Lock(), {}
    for path in filter(Path.is_file, folder.rglob("*")):
        name, content = path.relative_to(folder).as_posix(), path.read_bytes()
        server.files[name] = content if name.startswith("parts/") else gzip.compress(content)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


def visit(page, server, title, speed=float("inf")):
    server.sent, server.speed = 0, speed
    link = urlencode({"format": 1, **SIMPLE, "view": "odds"})
    start = time.perf_counter()
    page.goto(f"http://127.0.0.1:{server.server_port}/#{link}", wait_until="commit")
    page.wait_for_selector("#question h2")
    shown = time.perf_counter() - start
    page.wait_for_selector('#answer[data-state="answered"]', timeout=120_000)
    answered = time.perf_counter() - start
    page.wait_for_selector(".chart svg")
    megabytes = server.sent / 1e6
    print(f"{title}: page {shown:.1f} s, answer {answered:.1f} s, {megabytes:.1f} MB with a chart")


def race(page, title, body):
    """The first run of each side, which imports what it needs, is not counted."""
    in_browser, native = [], []
    for _ in range(1 + RUNS):
        seconds, reply = page.evaluate(TIMED_CALL, body)
        in_browser.append(seconds)
        start = time.perf_counter()
        expected = json.loads(call("answer", json.dumps(body)))
        native.append(time.perf_counter() - start)
        if reply["answer"] != expected["answer"]:
            sys.exit(f"{title}: {reply['answer']} is not {expected['answer']}")
    here, there = min(in_browser[1:]), min(native[1:])
    print(
        f"{title}: first {in_browser[0]:.2f} s, then {here:.3f} s; "
        f"native {there:.3f} s; ratio {here / there:.1f}"
    )


def main():
    server = serve(Path(sys.argv[1]))
    print(f"The whole site: {sum(map(len, server.files.values())) / 1e6:.1f} MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with browser.new_context(service_workers="block") as context:
            visit(context.new_page(), server, "First visit at 10 Mbit/s", SLOW_LINE)
        context = browser.new_context()
        with context.new_page() as page:
            visit(page, server, "First visit, with no limit on the line")
            page.wait_for_function("() => navigator.serviceWorker.controller")
        page = context.new_page()
        visit(page, server, "A later visit")
        if hasattr(os, "sched_setaffinity"):
            # The browser has one process, so native Python gets one too.
            os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        for title, (command, fields) in QUESTIONS.items():
            race(page, title, {"command": command, "fields": fields})


if __name__ == "__main__":
    main()
