"""What `deckodds serve` runs: the API and the page, behind one guard."""

import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from deckodds.commands.json import Fault
from deckodds.core.errors import DeckOddsError, InputError, LimitError
from deckodds.core.version import __version__
from deckodds.server.api import add_api
from deckodds.server.guard import Guard, error_response, is_loopback
from deckodds.server.lanes import Busy, Lanes
from deckodds.server.page import add_page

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


def create_app(host: str = "127.0.0.1") -> FastAPI:
    """`host` is what the server listens on, which decides the names that it answers to."""
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(
        title="deckodds", version=__version__, docs_url=None, redoc_url=None, lifespan=_lifespan
    )
    app.state.lanes = Lanes()
    app.add_middleware(Guard, host=host)
    _add_error_handlers(app)
    add_api(app)
    add_page(app, shared=not is_loopback(host))
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        await app.state.lanes.start()
        yield
    finally:
        app.state.lanes.stop()


def _add_error_handlers(app: FastAPI) -> None:
    """Whatever goes wrong gets the one shape of error that clients know."""

    @app.exception_handler(DeckOddsError)
    async def refused(request: Request, error: DeckOddsError) -> Response:
        if isinstance(error, Busy):
            return error_response(error, 429, {"Retry-After": "5"})
        return error_response(error, 422 if isinstance(error, LimitError) else 400)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        return error_response(InputError(f"{where}: {first['msg'].lower()}"), 400)

    @app.exception_handler(HTTPException)
    async def misdirected(request: Request, error: HTTPException) -> Response:
        hint = "questions are POSTed to /api/v1/<command>; /openapi.json lists the commands"
        problem = InputError(
            error.detail.lower(), hint if error.status_code in (404, 405) else None
        )
        return error_response(problem, error.status_code, error.headers)

    @app.exception_handler(Exception)
    async def broken(request: Request, error: Exception) -> Response:
        return error_response(Fault.of(error), 500)
