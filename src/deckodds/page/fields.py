"""The page's fields, which are all text, as a request, as a command line, and at fault."""

import re
import shlex
from typing import Any, TypeAlias

from deckodds.commands import json as json_request
from deckodds.commands import registry
from deckodds.commands.command import Command, Flag, option_name
from deckodds.core.errors import DeckOddsError, Place
from deckodds.language.numbers import parse_number
from deckodds.page.wording import mentioned, sentence, tag_wanted, worded
from deckodds.report.cells import safe
from deckodds.rules.game import load_game
from deckodds.rules.loader import shipped

# A switch is "true", and a flag that repeats has a line for each value.
Fields: TypeAlias = dict[str, str]


def choices() -> dict[str, Any]:
    """The games, and the fields of every command."""
    commands = {
        name: {
            field.name: {"kind": flag.kind.__name__, "help": worded(flag.help)}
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


def in_sentences(error: DeckOddsError) -> dict[str, Any]:
    return {
        "message": sentence(error.message),
        "hint": error.hint and sentence(error.hint),
        "mentions": mentioned(str(error)),
        "tag": tag_wanted(str(error)),
    }


def fault(error: DeckOddsError, fields: Fields) -> dict[str, Any]:
    """An error with its field, and that field's text before, at and after the mistake.

    Text and not offsets, because Python and JavaScript count characters differently.
    """
    found = in_sentences(error)
    if not (place := error.place):
        # A message that starts with a flag is about that flag.
        subject = (
            found["mentions"][0] if error.message.startswith("--") and found["mentions"] else None
        )
        return found | ({"field": subject} if subject in fields else {})
    named = place.label.removeprefix("--").replace("-", "_")
    for name in sorted(fields, key=lambda name: (name != named, name != "deck")):
        text = fields[name]
        whole_lines = re.compile(rf"^[^\S\n]*({re.escape(place.source)})[^\S\n]*$", re.M)
        if place.source and (source := whole_lines.search(text)):
            start, end = source.start(1) + place.start, source.start(1) + place.end
            return found | {"field": name, "parts": (text[:start], text[start:end], text[end:])}
    return found | ({"field": named} if named in fields else {})
