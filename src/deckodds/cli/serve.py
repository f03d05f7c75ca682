"""`deckodds serve`: the page and the HTTP API."""

import sys

import click

from deckodds.cli.commands import Explained
from deckodds.core.errors import InputError
from deckodds.report.picture import need_app


@click.command("serve", Explained, epilog="deckodds serve\ndeckodds serve --port 9000 --no-browser")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 picks a free one. Default: 8060 if it is free.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option(
    "--host",
    default="127.0.0.1",
    metavar="ADDRESS",
    help="Listen here; 0.0.0.0 lets other machines in.",
)
def serve(port: int | None, no_browser: bool, host: str) -> None:
    """Open the page in your browser, and answer the HTTP API."""
    if not host.strip():
        # The system would take that for every address.
        raise InputError("--host is empty", "leave it out to serve this machine only")
    need_app("the page", "fastapi", "uvicorn", "vl_convert")
    import threading
    import webbrowser

    from deckodds.server import app, guard

    def ready(address: str) -> None:
        print(f"deckodds is at {address} (Ctrl-C stops it)", flush=True)
        if not guard.is_loopback(host):
            print("Warning: anyone who can reach this machine can use it.", file=sys.stderr)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()

    app.serve(host, port, ready)
