"""Studies, into the page's fields and out of them."""

import re
from typing import Any

from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.commands.command import Context, card_list, pairs
from deckodds.core.errors import DeckOddsError, InputError
from deckodds.decks.study import is_study, read_study, write_study
from deckodds.page.fields import Fields, arguments, fault, flags_of, request_from

# A study serves every command, so the one that saved it is only a comment, for the page.
_SAVED_FROM = "# The page opens this as: "
_GUESSES = ("odds", "mulligan", "curve", "mana", "tune", "opponent")


def as_solved(name: str, fields: Fields) -> tuple[Any, Context]:
    """The request as its command gets it: where the deck is a study, with that filled in."""
    request, context, _ = registry.prepared(*request_from(name, fields), Context(files=False))
    return request, context


def packed(name: str, fields: Fields) -> dict[str, Any]:
    if "deck" not in fields:
        raise InputError("a study needs a deck")
    try:
        request, context = as_solved(name, fields)
    except DeckOddsError as error:
        return {"error": fault(error, fields)}
    studied = read_study(fields["deck"], "the study").settings if is_study(fields["deck"]) else {}
    kept = {key: getattr(request, key) for key in flags_of(name) if key in studied}
    settings = kept | arguments(name, fields)
    if request.tag:
        settings["tag"] = pairs(request.tag)
    del settings["deck"]
    return {"text": f"{_SAVED_FROM}{name}\n{write_study(request.deck, settings, context.goals)}"}


def unpacked(text: str) -> dict[str, Any] | None:
    """A study's question, and its settings as fields, so that each shows in its control.

    Named goals have no control, so they stay with the list, in a study of their own.
    """
    if not is_study(text):
        return None
    as_solved("deck", {"deck": text})
    deck, settings, goals = read_study(text, "the study")
    fields = {key: as_text(key, value) for key, value in settings.items()}
    fields["deck"] = write_study(deck, {}, goals) if goals else deck
    return {
        "command": _question(text, set(settings) | ({"goal"} if goals else set())),
        "fields": fields,
    }


def _question(text: str, settings: set[str]) -> str | None:
    """The command that saved a study or, failing that, the one that uses most of its settings."""
    saved = re.search(rf"^{_SAVED_FROM}(\w+)", text, re.M)
    if saved and "deck" in flags_of(saved[1]):
        return saved[1]
    if settings <= set(flags_of("deck")):
        return None
    return max(_GUESSES, key=lambda name: len(settings & set(flags_of(name))))


def as_text(key: str, value: Any) -> str:
    """A request's argument as the page's field."""
    if value is None or isinstance(value, bool):
        return "true" if value else ""
    if not isinstance(value, list | dict):
        return str(value)
    flags = [flags_of(name).get(key) for name in json_request.offered()]
    if isinstance(value, dict) or any(flag and flag.kind is list for flag in flags):
        return "\n".join(pairs(value, ": " if key == "effect" else "="))
    return card_list(value)
