"""The page's fields, which are all text: as a request, a command line or a study, and at fault."""

import re
import shlex
from dataclasses import MISSING
from typing import Any, TypeAlias

from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.commands.command import Command, Context, Flag, card_list, option_name, pairs
from deckodds.core.errors import DeckOddsError, InputError, Place
from deckodds.decks.study import is_study, read_study, write_study
from deckodds.language.numbers import parse_number
from deckodds.report.cells import safe
from deckodds.rules.game import load_game
from deckodds.rules.loader import shipped

# A switch is "true", and a flag that repeats has a line for each value.
Fields: TypeAlias = dict[str, str]


def choices() -> dict[str, Any]:
    """The games, and the fields of every command."""
    commands = {
        name: {
            field.name: {
                "kind": flag.kind.__name__,
                "help": flag.help,
                "required": field.default is MISSING,
            }
            for field, flag in registry.command(name).flags
        }
        for name in json_request.offered()
    }
    return {"commands": commands, "games": [(key, load_game(key).name) for key in shipped("game")]}


def flags_of(name: str) -> dict[str, Flag]:
    flags = registry.command(name).flags if name in json_request.offered() else ()
    return {field.name: flag for field, flag in flags}


def arguments(name: str, fields: Fields) -> dict[str, Any]:
    flags = flags_of(name)
    return {
        key: _value(key, text, flags[key].kind if key in flags else str)
        for key, text in fields.items()
    }


def request_from(name: str, fields: Fields) -> tuple[Command[...], Any]:
    return json_request.build_request(name, arguments(name, fields))


def _value(name: str, text: str, kind: type) -> Any:
    if kind is list:
        return [line for line in text.split("\n") if line.strip()]
    if kind is bool:
        return text == "true"
    return text if kind is str else parse_number(Place.whole(text, option_name(name)), kind)


def command_line(name: str, fields: Fields) -> str:
    """The same question for a POSIX shell. The deck goes in as text, so it needs no file."""
    values = arguments(name, fields)
    plain: list[str] = []
    options: list[str] = []
    for field, flag in registry.command(name).flags:
        value = values.get(field.name)
        if value is None or value is False:
            continue
        if not field.kw_only:
            plain.append(str(value))
        elif value is True:
            options.append(option_name(field.name))
        else:
            for each in value if flag.kind is list else [value]:
                options += [option_name(field.name), str(each)]
    dashed = any(word.startswith("-") for word in plain)
    words = [*options, "--", *plain] if dashed else [*plain, *options]
    # A link may come from anybody, and control characters would act as keys in a terminal.
    lines = shlex.join(["deckodds", *name.split(), *words]).split("\n")
    return "\n".join("\t".join(map(safe, line.split("\t"))) for line in lines)


def fault(error: DeckOddsError, fields: Fields) -> dict[str, Any]:
    """An error with its field, and that field's text before, at and after the mistake.

    Text and not offsets, because Python and JavaScript count characters differently.
    """
    found = {"message": error.message, "hint": error.hint}
    place = error.place
    if not place:
        return found
    named = place.label.removeprefix("--").replace("-", "_")
    for name in sorted(fields, key=lambda name: (name != named, name != "deck")):
        text = fields[name]
        whole_lines = re.compile(rf"^[^\S\n]*({re.escape(place.source)})[^\S\n]*$", re.M)
        source = whole_lines.search(text)
        if place.source and source:
            start, end = source.start(1) + place.start, source.start(1) + place.end
            return found | {"field": name, "parts": (text[:start], text[start:end], text[end:])}
    return found | ({"field": named} if named in fields else {})


def as_solved(name: str, fields: Fields) -> tuple[Any, Context]:
    """The request as its command gets it: where the deck is a study, with that filled in."""
    request, context, _ = registry.prepared(*request_from(name, fields), Context(files=False))
    return request, context


def as_study(name: str, fields: Fields) -> dict[str, Any]:
    if "deck" not in fields:
        raise InputError("a study needs a deck")
    try:
        request, context = as_solved(name, fields)
    except DeckOddsError as error:
        return {"error": fault(error, fields)}
    in_study = read_study(fields["deck"], "the study").settings if is_study(fields["deck"]) else {}
    kept = {key: getattr(request, key) for key in flags_of(name) if key in in_study}
    settings = kept | arguments(name, fields)
    if request.tag:
        settings["tag"] = pairs(request.tag)
    del settings["deck"]
    return {"text": write_study(request.deck, settings, context.goals)}


def from_study(text: str) -> Fields | None:
    """A study's settings as fields, so that none applies without showing in its control.

    Named goals have no control, so they stay with the list, in a study of their own.
    """
    if not is_study(text):
        return None
    as_solved("deck", {"deck": text})
    deck, settings, goals = read_study(text, "the study")
    if goals and not settings:
        return None
    fields = {key: _text(key, value) for key, value in settings.items()}
    return fields | {"deck": write_study(deck, {}, goals) if goals else deck}


def _text(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else ""
    if not isinstance(value, list | dict):
        return str(value)
    flags = [flags_of(name).get(key) for name in json_request.offered()]
    if isinstance(value, dict) or any(flag and flag.kind is list for flag in flags):
        return "\n".join(pairs(value, ": " if key == "effect" else "="))
    return card_list(value)
