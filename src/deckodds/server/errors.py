"""Whatever goes wrong, as the one shape of error that clients know."""

import json
from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from deckodds.commands.json import Fault
from deckodds.core.errors import DeckOddsError, InputError, LimitError
from deckodds.report.data import error_data
from deckodds.server.lanes import Busy


def error_response(
    error: DeckOddsError, status: int, headers: Mapping[str, str] | None = None
) -> Response:
    return Response(json.dumps(error_data(error)), status, headers, "application/json")


def add_error_handlers(app: FastAPI) -> None:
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
        said = InputError(error.detail.lower(), hint if error.status_code in (404, 405) else None)
        return error_response(said, error.status_code, error.headers)

    @app.exception_handler(Exception)
    async def broken(request: Request, error: Exception) -> Response:
        return error_response(Fault.of(error), 500)
