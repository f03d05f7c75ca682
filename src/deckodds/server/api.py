"""`POST /api/v1/<command>` for every command that the registry offers, and the replies' shapes."""

from collections.abc import Awaitable, Callable
from typing import Any, Literal

from fastapi import FastAPI, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.commands.command import Context, switched_off
from deckodds.core.number import Method, Quantity
from deckodds.report.data import as_json


class _Shape(BaseModel):
    """For OpenAPI only. report/data.py writes the replies, and a test holds it to these."""

    model_config = ConfigDict(use_attribute_docstrings=True)


class Number(_Shape):
    """A computed number, and how it was reached."""

    value: float
    exact: str | None = Field(pattern=r"^-?\d+(/\d+)?$", examples=["554/1827"])
    """The fraction, which may have thousands of digits. Null unless the method is exact."""
    method: Method
    quantity: Quantity
    unit: str | None
    bound: Literal["lower", "upper"] | None
    """Set where the number only bounds what was asked."""
    error: float | None = None
    """Numeric only: the value is within this of the truth."""
    low: float | None = None
    """Simulated only: the lower end of the 95% interval."""
    high: float | None = None
    """Simulated only: the upper end of the 95% interval."""
    trials: int | None = None
    seed: int | None = None


class Note(_Shape):
    title: str
    text: str


class Assumption(_Shape):
    """One thing that the answer takes for granted: `value` for programs, `text` for people."""

    key: str
    value: str | int | bool | list[str] | None
    text: str


class Result(_Shape):
    """The same JSON as the command line's --json."""

    format: Literal[1]
    answer: Number
    figures: dict[str, Number]
    tables: dict[str, list[dict[str, Number | str | int | bool | None]]]
    """Each table is a list of rows, and the first is the main one."""
    notes: dict[str, Note]
    assumptions: list[Assumption]
    warnings: list[str]


class Error(_Shape):
    kind: Literal["input", "limit", "internal"]
    message: str
    span: tuple[int, int] | None
    """The mistake's start and end, in code points, in the text that holds it."""
    hint: str | None


class Failure(_Shape):
    error: Error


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
    arguments = json_request.read_json(body) if body else {}
    command, request = json_request.build_request(name, arguments)
    context = Context(files=False, switched_off=switched_off(arguments))
    return as_json(registry.answer(command, request, context))


def _route(name: str) -> Callable[[Request], Awaitable[Response]]:
    async def ask(request: Request) -> Response:
        text = await request.app.state.lanes.run(answer, name, await request.body())
        return Response(text, media_type="application/json")

    return ask
