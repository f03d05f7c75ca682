"""Everything that the page asks of Python, with no web framework.

The routes change with the page. They are no part of the API.
"""

import base64
import io
import json
from collections.abc import Callable
from typing import Any

from deckodds.commands.json import read_json
from deckodds.core.errors import DeckOddsError, InputError, suggest
from deckodds.core.files import read_stream
from deckodds.page import answers, cards
from deckodds.page.fields import Fields, as_study, choices
from deckodds.report.data import error_data

ROUTES: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {
    "start": lambda body: choices(),
    "cards": lambda body: cards.cards(_fields(body)),
    "answer": lambda body: answers.answer(_text(body, "command"), _fields(body)),
    "study": lambda body: as_study(_text(body, "command"), _fields(body)),
    "file": lambda body: _file_text(_text(body, "name"), _text(body, "content")),
}


def call(route: str, body: str | bytes = "") -> str:
    """A JSON object in, and one out. Whatever is refused comes back as `{"error": ...}`."""
    try:
        if route not in ROUTES:
            raise InputError(f'the page has no route "{route[:60]}"', suggest(route, ROUTES))
        sent = read_json(body) if body else {}
        if not isinstance(sent, dict):
            raise InputError("a call's body is a JSON object")
        return json.dumps(ROUTES[route](sent))
    except DeckOddsError as error:
        return json.dumps(error_data(error))


def _text(body: dict[str, Any], key: str) -> str:
    text = body.get(key)
    if not isinstance(text, str):
        raise InputError(f'the call needs "{key}", as text')
    return text


def _fields(body: dict[str, Any]) -> Fields:
    fields = body.get("fields")
    if not isinstance(fields, dict):
        raise InputError('the call needs "fields", as an object')
    return {key: _text(fields, key) for key in fields}


def _file_text(name: str, content: str) -> dict[str, str]:
    try:
        data = base64.b64decode(content)
    except ValueError:
        raise InputError(f"cannot read {name}: it did not arrive as base64") from None
    return {"text": read_stream(io.BytesIO(data), name)}
