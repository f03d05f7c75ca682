"""Listens, says where, and stops cleanly."""

import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from deckodds.core.errors import InputError
from deckodds.server.app import create_app

USUAL_PORT = 8060


def serve(host: str, port: int | None, ready: Callable[[str], None]) -> None:
    """Run until interrupted. `ready` is given the address once questions can be answered."""
    app = create_app(host)

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            if self.started and not self.should_exit:
                ready(_address(host, listener))

        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            # First, or uvicorn would wait for every heavy question to end.
            app.state.lanes.stop()
            await super().shutdown(sockets)

    config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=2)
    with _listen(host, port) as listener, suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    if port is None:
        with suppress(InputError):
            return _listen(host, USUAL_PORT)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port or 0), family=family)
    except (OSError, TypeError) as error:
        raise InputError(
            f"cannot listen on {host}, port {port or 0}: {getattr(error, 'strerror', error)}",
            "--host must be this machine's, and --port 0 picks a free port",
        ) from None
    # Connections inherit this. Without it a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _address(host: str, listener: socket.socket) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"
