"""The page that `deckodds serve` opens: its files, and the private routes that it calls.

The routes under /page/ change with the page. They are no part of the API.
"""

import io
import json
import mimetypes
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from pydantic import Base64Bytes, BaseModel

from deckodds.core.files import cache_folder, read_stream
from deckodds.page import answers, cards, studies
from deckodds.page.fields import Fields, choices

STATIC = Path(answers.__file__).with_name("static")
# Without this a browser could mix the modules of two versions after an upgrade.
_ALWAYS_CHECK = {"Cache-Control": "no-cache"}

routes = APIRouter(include_in_schema=False)


class _Question(BaseModel):
    command: str = "deck"
    fields: Fields


class _File(BaseModel):
    name: str
    content: Base64Bytes


class _Files(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_ALWAYS_CHECK)
        return response


def add_page(app: FastAPI) -> None:
    # Windows may say that scripts are plain text, and browsers then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", _Files(directory=STATIC))
    app.include_router(routes)


@routes.get("/")
def index() -> Response:
    return FileResponse(STATIC / "index.html", headers=_ALWAYS_CHECK)


@routes.get("/page/start")
async def start(request: Request) -> Response:
    return await _reply(request, choices)


@routes.post("/page/cards")
async def deck_cards(request: Request, question: _Question) -> Response:
    return await _reply(request, cards.cards, question.fields)


@routes.post("/page/answer")
async def answer(request: Request, question: _Question) -> Response:
    return await _reply(request, answers.answer, question.command, question.fields)


@routes.post("/page/study")
async def study(request: Request, question: _Question) -> Response:
    return await _reply(request, studies.packed, question.command, question.fields)


@routes.post("/page/file")
def file(sent: _File) -> dict[str, str]:
    return {"text": read_stream(io.BytesIO(sent.content), sent.name)}


@routes.get("/page/vega.js")
async def vega(request: Request) -> Response:
    headers = {"ETag": f'"{_vega_file().name}"', **_ALWAYS_CHECK}
    if request.headers.get("if-none-match") == headers["ETag"]:
        return Response(status_code=304, headers=headers)
    script = await request.app.state.workers.run(vega_script)
    return Response(script, headers=headers, media_type="text/javascript")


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


async def _reply(request: Request, work: Callable[..., Any], *arguments: Any) -> Response:
    data = await request.app.state.workers.run(work, *arguments)
    return Response(json.dumps(data), media_type="application/json")
