"""The application that `deckodds serve` runs: the API and the page, behind one guard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from deckodds.core.version import __version__
from deckodds.server.api import add_api
from deckodds.server.errors import add_error_handlers
from deckodds.server.guard import Guard
from deckodds.server.lanes import Lanes
from deckodds.server.page import add_page


def create_app(host: str = "127.0.0.1") -> FastAPI:
    """`host` is what the server listens on, which decides the names that it answers to."""
    # FastAPI's own documentation pages load their scripts from the network.
    app = FastAPI(
        title="deckodds", version=__version__, docs_url=None, redoc_url=None, lifespan=_lifespan
    )
    app.state.lanes = Lanes()
    app.add_middleware(Guard, host=host)
    add_error_handlers(app)
    add_api(app)
    add_page(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        await app.state.lanes.start()
        yield
    finally:
        app.state.lanes.stop()
