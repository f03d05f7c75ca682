"""Many requests, answered in order, with a bad one costing only its own answer."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from typing import Any, TypeAlias

from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.commands.command import Context, switched_off
from deckodds.core.errors import DeckOddsError, InputError, LimitError, suggest
from deckodds.core.result import Result
from deckodds.core.workers import in_order

Asked: TypeAlias = Mapping[str, Any] | str

# Enough to keep a cluster busy, and few enough that endless input takes no memory.
_AHEAD = 1000


def batch(
    requests: Iterable[Asked], executor: Executor | None = None
) -> Iterator[Result | DeckOddsError]:
    """Yield each request's Result, or the error that it would raise, in the order asked.

    A request is a flat mapping of "command" and that command's arguments, or the same as JSON
    text. No request opens a file. `executor` is any of `concurrent.futures`' kind, such as Dask's
    `client.get_executor()`. Requests are read as answers are taken, at most 1,000 ahead.
    """
    if isinstance(requests, Mapping | str | bytes):
        raise InputError("batch takes many requests, not one", "put it in a list")
    if executor is None:
        return map(answer_one, requests)
    return in_order(executor, answer_one, requests, _AHEAD)


def answer_one(asked: Asked) -> Result | DeckOddsError:
    try:
        name, arguments = _parts(asked)
        command, request = json_request.build_request(name, arguments, capped=False)
        context = Context(files=False, switched_off=switched_off(arguments))
        return registry.answer(command, request, context)
    except DeckOddsError as error:
        # Its frames would keep all of a failed question's work in memory.
        return error.with_traceback(None)
    except Exception as error:
        return json_request.Fault.of(error)


def _parts(asked: Asked) -> tuple[str, dict[str, Any]]:
    if isinstance(asked, str | bytes):
        if len(asked) > json_request.REQUEST_BYTES:
            raise LimitError(json_request.TOO_LARGE)
        asked = json_request.read_json(asked)
    if not isinstance(asked, Mapping):
        raise InputError("a request is a JSON object", 'such as {"command": "games"}')
    arguments = dict(asked)
    name = arguments.pop("command", None)
    if not isinstance(name, str):
        raise InputError(
            'the request needs "command", as text', suggest("", json_request.offered())
        )
    return name, arguments
