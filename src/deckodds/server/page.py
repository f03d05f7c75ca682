"""Serves the page's files, and carries its calls to page/calls.py."""

import mimetypes
import os
import tempfile
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from deckodds.core.files import cache_folder
from deckodds.page import calls
from deckodds.server.progress import Watched

STATIC = Path(calls.__file__).with_name("static")
# Without this a browser could mix the modules of two versions after an upgrade.
_ALWAYS_CHECK = {"Cache-Control": "no-cache"}

routes = APIRouter(include_in_schema=False)


class _Files(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_ALWAYS_CHECK)
        return response


def add_page(app: FastAPI, *, shared: bool) -> None:
    """A `shared` server can be reached from other machines."""
    app.state.shared = shared
    app.state.watched = Watched()
    # Windows may say that scripts are plain text, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", _Files(directory=STATIC))
    app.include_router(routes)


@routes.get("/")
def index() -> Response:
    return FileResponse(STATIC / "index.html", headers=_ALWAYS_CHECK)


@routes.get("/page/vega.js")
async def vega(request: Request) -> Response:
    headers = {"ETag": f'"{_vega_file().name}"', **_ALWAYS_CHECK}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    script = await request.app.state.lanes.run(vega_script)
    return Response(script, headers=headers, media_type="text/javascript")


@routes.get("/page/progress/{name}")
async def progress(request: Request, name: str) -> dict[str, int]:
    watched: Watched = request.app.state.watched
    return watched.progress(name)


@routes.api_route("/page/{route}", methods=["GET", "POST"])
async def carry(request: Request, route: str) -> Response:
    state = request.app.state
    body = await request.body()
    with state.watched.call(request.headers.get("call-name", "")) as reporter:
        reply = await state.lanes.run(calls.call, route, body, state.shared, reporter)
    return Response(reply, media_type="application/json")


def _vega_file() -> Path:
    return cache_folder() / f"vega-{version('vl-convert-python')}.js"


def vega_script() -> bytes:
    """Bundling takes seconds, so the script is kept, if the cache can be written."""
    kept = _vega_file()
    with suppress(OSError):
        return kept.read_bytes()
    import vl_convert

    script = vl_convert.javascript_bundle().encode()  # type: ignore[call-arg]
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=kept.parent, delete=False) as whole:
            whole.write(script)
        os.replace(whole.name, kept)
    return script
