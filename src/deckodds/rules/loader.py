"""The one loader for rule files: those shipped here by name, and users' own by path."""

import json
import re
import tomllib
from dataclasses import fields, is_dataclass
from functools import cache
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, Union, get_args, get_origin

from deckodds.core.errors import InputError, suggest
from deckodds.core.files import read_file
from deckodds.core.names import words

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FORMAT = 1
T = TypeVar("T", bound="DataclassInstance")
_HERE = Path(__file__).parent
# What players also call a game, with no case, accents, spaces or punctuation.
_GAMES_ALSO_CALLED = {
    "magic": "mtg magicthegathering",
    "commander": "edh cedh",
    "hearthstone": "hs",
    "yugioh": "ygo yugioh",
    "pokemon": "ptcg ptcgl pkmn pokemon pokemontcg",
    "pocket": "ptcgp tcgp pokemonpocket pokemontcgpocket",
    "lorcana": "disneylorcana",
    "onepiece": "op optcg onepiece",
    "swu": "starwarsunlimited",
    "digimon": "dcg",
    "netrunner": "anr",
    "snap": "marvelsnap",
    "vs": "vssystem",
}
_DATE = re.compile(r"-\d{4}(-\d\d)?$")


@cache
def shipped(kind: str) -> tuple[str, ...]:
    """The names of the files of a kind ("game") that come with deckodds."""
    return tuple(sorted(path.stem for path in (_HERE / f"{kind}s").glob("*.toml")))


def resolve(kind: str, name: str) -> str:
    """The shipped file that a name means: a bare name is the newest of its dated files.

    A date is -YYYY or -YYYY-MM. Anything that is not shipped, such as a path, comes back unchanged.

    >>> resolve("game", " Magic"), resolve("game", "Yu-Gi-Oh!"), resolve("game", "Mine.toml")
    ('magic', 'yugioh', 'Mine.toml')
    """
    bare, names = name.strip().lower(), shipped(kind)
    if bare in names:
        return bare
    if kind == "game":
        for game, others in _GAMES_ALSO_CALLED.items():
            if "".join(words(bare[:40])) in others.split() and not {"/", "\\"} & set(bare):
                return game
    return max((known for known in names if _DATE.sub("", known) == bare), default=name)


def load(shape: type[T], kind: str, wanted: str | PathLike[str], *, files: bool) -> T:
    """Read a rule file into its dataclass. Without `files`, only shipped names are opened."""
    if isinstance(wanted, str):
        name = resolve(kind, wanted).strip().lower()
        if name in shipped(kind):
            built: T = _shipped_file(shape, kind, name)
            return built
        if not name.endswith(".toml") and not any(mark in name for mark in "/\\"):
            raise InputError(f'there is no {kind} called "{wanted}"', suggest(name, shipped(kind)))
    if not files:
        raise InputError(f"a {kind} cannot be given as a file here", suggest("", shipped(kind)))
    return checked(shape, parse_toml(read_file(wanted), str(wanted)), str(wanted))


@cache
def _shipped_file(shape: type, kind: str, name: str) -> Any:
    """The tests check shipped files, which spares every run the checker's start-up."""
    with open(_HERE / f"{kind}s/{name}.toml", "rb") as file:
        return _built(shape, parse_toml(file.read().decode(), name))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """A versioned TOML file's contents, less its `format` line."""
    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid TOML: {error}") from None
    version = data.pop("format", None)
    if version is None:
        raise InputError(f"{name} does not say its format", f"begin it with: format = {FORMAT}")
    if type(version) is not int or version != FORMAT:
        raise InputError(
            f"{name} has format {version!r}, and this deckodds reads format {FORMAT}",
            "if a newer deckodds wrote it, upgrade",
        )
    return data


def checked(shape: type[T], data: dict[str, Any], name: str) -> T:
    """Build the dataclass from a user's data, refusing unknown keys and wrong types."""
    from pydantic import TypeAdapter, ValidationError

    _refuse_unknown(shape, data, name)
    try:
        # As JSON, since strict checking then takes a list for a tuple but no "3" for 3.
        return TypeAdapter(shape).validate_json(json.dumps(data, default=str), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        if isinstance(cause, InputError):
            raise InputError(f"{name}: {cause.message}", cause.hint) from None
        # People count a file's tables from 1.
        setting = ".".join(str(at + 1 if isinstance(at, int) else at) for at in first["loc"])
        raise InputError(f"{name}: {setting}: {first['msg'].lower()}") from None


def _built(shape: Any, value: Any) -> Any:
    """Lists as tuples, and tables as the dataclasses that the annotations name."""
    if not isinstance(value, list | dict):
        return value
    shape = _part_for(shape, value)
    if isinstance(value, list):
        return tuple(_built(_item(shape), item) for item in value)
    if isinstance(shape, type) and is_dataclass(shape):
        hints = _hints(shape)
        return shape(**{key: _built(hints[key], item) for key, item in value.items()})
    return {key: _built(_item(shape), item) for key, item in value.items()}


def _refuse_unknown(shape: Any, value: Any, name: str) -> None:
    shape = _part_for(shape, value)
    if isinstance(value, dict) and is_dataclass(shape):
        hints = _hints(shape)
        for key, item in value.items():
            if key not in hints:
                raise InputError(f'{name} has an unknown setting "{key}"', suggest(key, hints))
            _refuse_unknown(hints[key], item, name)
    elif isinstance(value, dict | list) and get_args(shape):
        for item in value.values() if isinstance(value, dict) else value:
            _refuse_unknown(_item(shape), item, name)


def _hints(shape: Any) -> dict[str, Any]:
    return {field.name: field.type for field in fields(shape)}


def _part_for(shape: Any, value: Any) -> Any:
    """Of a union such as `Pity | None`, the member that holds a table or a list."""
    if get_origin(shape) not in (Union, UnionType):
        return shape
    holders = [part for part in get_args(shape) if is_dataclass(part) or get_args(part)]
    fitting = (part for part in holders if (get_origin(part) is tuple) == isinstance(value, list))
    return next(fitting, None)


def _item(shape: Any) -> Any:
    """What a `tuple[X, ...]` or a `Mapping[str, X]` holds."""
    return next((part for part in reversed(get_args(shape)) if part is not ...), None)
