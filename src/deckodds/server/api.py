"""`POST /api/v1/<command>` for every command that the registry offers."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import FastAPI, Request, Response

from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.commands.command import Context
from deckodds.report.data import as_json
from deckodds.server.schema import Failure, Result

_FAILURES = {
    400: "Bad input",
    403: "A Host or Origin that the server does not answer",
    413: "The body is too large",
    422: "The question is past a limit",
    429: "Too many questions are waiting; try again",
}
_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {"model": Result, "description": "The answer"},
    **{status: {"model": Failure, "description": text} for status, text in _FAILURES.items()},
}


def path_of(name: str) -> str:
    return "/api/v1/" + name.replace(" ", "/")


def add_api(app: FastAPI) -> None:
    for name in json_request.offered():
        schema = json_request.request_model(name).model_json_schema()
        body = {
            "required": "required" in schema,
            "content": {"application/json": {"schema": schema}},
        }
        app.add_api_route(
            path_of(name),
            _route(name),
            methods=["POST"],
            operation_id=name.replace(" ", "_"),
            summary=name,
            description=schema["description"],
            responses=_RESPONSES,
            openapi_extra={"requestBody": body},
        )


def answer(name: str, body: bytes) -> str:
    """Runs in a worker, reading and writing included: either can be long."""
    command, request = json_request.build_request(
        name, json_request.read_json(body) if body else {}
    )
    return as_json(registry.answer(command, request, Context(files=False)))


def _route(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def ask(request: Request) -> Response:
        text = await request.app.state.lanes.run(answer, name, await request.body())
        return Response(text, media_type="application/json")

    return ask
