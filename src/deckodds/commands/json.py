"""A request from a flat JSON object, as HTTP and batch receive it. The sender is a stranger."""

import inspect
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import MISSING
from functools import cache, reduce
from operator import or_
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, Union, get_args, get_origin

from deckodds.commands import registry
from deckodds.commands.command import Command
from deckodds.core.errors import DeckOddsError, InputError, LimitError, suggest

if TYPE_CHECKING:
    from pydantic import BaseModel

# Room for two lists and a goal, each at its own limit.
REQUEST_BYTES = 2_500_000
TOO_LARGE = f"the request is larger than the limit of {REQUEST_BYTES:,} bytes"
# The most that one request may ask of a machine that others share.
CAPS = {"budget": 2, "simulate": 10_000_000}

# The command line's help for these speaks of files.
_DESCRIBED: dict[str, dict[str, Any]] = {
    "deck": {
        "description": "The text of a deck list or a study, a deck code, or an inline list.",
        "examples": ["2 (2) Buzzard, 2 (3) Unleash, 26 (1) Wolf"],
    },
    "game": {"description": "The game's name. Default: guessed.", "examples": ["hearthstone"]},
    "system": {"description": "The ladder's name.", "examples": ["hearthstone"]},
    "win_rate": {"examples": ["55%"]},
    "goal": {"examples": ["Buzzard and Unleash"]},
}
_WORDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    NoneType: "null",
}


class Fault(DeckOddsError):
    """A bug of ours, reported where one request's failure must not stop the others."""

    kind = "internal"

    @classmethod
    def of(cls, error: Exception) -> "Fault":
        return cls(
            f"deckodds failed on this request ({type(error).__name__})",
            "this is a bug: please report it, with the request",
        )


@cache
def offered() -> tuple[str, ...]:
    """The commands that do not act on this machine."""
    return tuple(name for name in registry.NAMES if not registry.command(name).local)


def read_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(
            f"the request is not valid JSON: {error}", "send one JSON object, in UTF-8"
        ) from None


def build_request(
    name: str, arguments: Mapping[str, Any], *, capped: bool = True
) -> tuple[Command[...], Any]:
    """A command and its checked request, to be answered with `Context(files=False)`."""
    if name not in registry.NAMES:
        raise InputError(f'there is no command "{name[:60]}"', suggest(name, offered()))
    command = registry.command(name)
    if command.local:
        raise InputError(
            f"`{name}` acts on the machine that runs it, so it is not offered here",
            f"run `deckodds {name}`",
        )
    if not isinstance(arguments, Mapping):
        raise InputError(f"a request is a JSON object, not {_kind_of(arguments)}")
    flags = {field.name: flag for field, flag in command.flags}
    for key in arguments:
        if key not in flags:
            hint = suggest(str(key), flags) if flags else "it takes none"
            raise InputError(f'{name} has no argument "{str(key)[:60]}"', hint)
    for field, flag in command.flags:
        if field.default is MISSING and field.name not in arguments:
            hint = _DESCRIBED.get(field.name, {}).get("description", flag.help)
            raise InputError(f'{name} needs "{field.name}"', hint)
    values = dict(arguments)
    # The page sends only plain values, so it runs in a browser without pydantic.
    if not all(_is_plain(value, flags[key].kind) for key, value in values.items()):
        values = _checked(name, values)
    try:
        json.dumps(values, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise InputError(
            "the request holds half of a character",
            "look for a lone escape from \\ud800 to \\udfff",
        ) from None
    for key, most in CAPS.items():
        if capped and isinstance(values.get(key), int | float) and values[key] > most:
            raise LimitError(
                f"{key} may be at most {most:,} on a server", "for more, use the command line"
            )
    return command, command.request(**values)


def _is_plain(value: Any, kind: type) -> bool:
    """Whether the command line could have given this value to a flag of this kind."""
    if kind is list:
        return type(value) is list and all(type(item) is str for item in value)
    return type(value) is kind and (not isinstance(value, float) or math.isfinite(value))


def _checked(name: str, arguments: dict[str, Any]) -> dict[str, Any]:
    from pydantic import ValidationError

    try:
        checked = request_model(name).model_validate(arguments)
    except ValidationError as error:
        raise _fault(name, str(error.errors()[0]["loc"][0]), arguments) from None
    return {key: getattr(checked, key) for key in arguments}


@cache
def request_model(name: str) -> "type[BaseModel]":
    """A command's fields, each narrowed to what JSON can say: no path, range or function."""
    from pydantic import ConfigDict, Field, create_model

    command = registry.command(name)
    fields: dict[str, Any] = {}
    for field, flag in command.flags:
        shape = _json_type(get_args(field.type)[0]) or str
        default = ... if field.default is MISSING else field.default
        schema: dict[str, Any] = {"description": flag.help, **_DESCRIBED.get(field.name, {})}
        if field.name in CAPS:
            schema["json_schema_extra"] = {"maximum": CAPS[field.name]}
        fields[field.name] = shape, Field(default, **schema)
    title = name.title().replace(" ", "") + "Request"
    config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)
    return create_model(title, __config__=config, __doc__=inspect.getdoc(command.request), **fields)


def _json_type(annotation: Any) -> Any:
    """The part of a type that JSON has, or None if there is none."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        kept = list(filter(None, map(_json_type, parts)))
        return reduce(or_, kept) if kept else None
    if origin in (Sequence, list, tuple):
        return list.__class_getitem__(_json_type(parts[0]) or str)
    if origin in (Mapping, dict):
        return dict.__class_getitem__((str, _json_type(parts[1]) or str))
    return annotation if origin is Literal or annotation in _WORDS else None


def _fault(name: str, key: str, arguments: Mapping[str, Any]) -> InputError:
    field = request_model(name).model_fields[key]
    wanted = _in_words(field.annotation)
    return InputError(f'"{key}" must be {wanted}, not {_brief(arguments[key])}', field.description)


def _in_words(shape: Any) -> str:
    origin, parts = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return " or ".join(_in_words(part) for part in parts if part is not NoneType)
    if origin is Literal:
        return " or ".join(map(json.dumps, parts))
    if origin is list and parts == (str,):
        return "a list of texts"
    return _WORDS[origin or shape]


def _kind_of(value: object) -> str:
    return _WORDS.get(type(value), type(value).__name__)


def _brief(value: object) -> str:
    if isinstance(value, list | dict):
        return f"{_kind_of(value)} that holds something else"
    return json.dumps(value)[:60] if isinstance(value, str | float | bool) else _kind_of(value)
