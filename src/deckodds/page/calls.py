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
from deckodds.page import answers, card_data, cards, goals, quick, studies
from deckodds.page.answers import Progress
from deckodds.page.fields import Fields, choices, in_sentences
from deckodds.rules.loader import shipped

ROUTES: dict[str, Callable[[dict[str, Any]], dict[str, Any]]] = {
    "start": lambda body: _start(),
    "cards": lambda body: cards.cards(_fields(body)),
    "estimate": lambda body: answers.answer(_text(body, "command"), _fields(body), hurried=True),
    "goal": lambda body: {"ways": goals.outline(_text(body, "text"), _text(body, "names"))},
    "study": lambda body: studies.packed(_text(body, "command"), _fields(body)),
    "file": lambda body: _file_text(_text(body, "name"), _text(body, "content")),
    "look_up": lambda body: card_data.look_up(_fields(body)),
    "card_piece": lambda body: card_data.take_piece(
        _text(body, "upload"), _text(body, "start"), _decoded(_text(body, "content"), "the file")
    ),
    "add_cards": lambda body: card_data.add_cards(_text(body, "upload"), _text(body, "name")),
}
_CHANGE_CARD_DATA = ("look_up", "card_piece", "add_cards")


def call(
    route: str, body: str | bytes = "", shared: bool = False, progress: Progress | None = None
) -> str:
    """A JSON object in, and one out. Whatever is refused comes back as `{"error": ...}`.

    On a `shared` server, one visitor must not change the card data of all the others.
    `progress` is told how much of a long answer is done, and how much there is in all.
    """
    try:
        if shared and route in _CHANGE_CARD_DATA:
            raise InputError("only whoever runs this server can change its card data")
        routes = ROUTES | {"answer": lambda body: _answer(body, progress)}
        if route not in routes:
            raise InputError(f'the page has no route "{route[:60]}"', suggest(route, routes))
        sent = read_json(body) if body else {}
        if not isinstance(sent, dict):
            raise InputError("a call's body is a JSON object")
        return json.dumps(routes[route](sent))
    except DeckOddsError as error:
        return json.dumps({"error": in_sentences(error)})


def _answer(body: dict[str, Any], progress: Progress | None) -> dict[str, Any]:
    return answers.answer(_text(body, "command"), _fields(body), progress=progress)


def _start() -> dict[str, Any]:
    from deckodds.page.packs import about_pack

    start = choices()
    start["commands"]["quick"] = {name: {"kind": kind} for name, kind in quick.FIELDS.items()}
    return start | {"packs": {name: about_pack(name) for name in shipped("pack")}}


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


def _decoded(content: str, name: str) -> bytes:
    try:
        return base64.b64decode(content)
    except ValueError:
        raise InputError(f"cannot read {name}: it did not arrive as base64") from None


def _file_text(name: str, content: str) -> dict[str, str]:
    return {"text": read_stream(io.BytesIO(_decoded(content, name)), name)}
