"""Studies: a deck, its settings and its named goals in one TOML file."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError
from deckodds.core.names import words
from deckodds.rules.loader import FORMAT, parse_toml

_MARK = re.compile(r"^[ \t]*(?:format[ \t]*=|deck[ \t]*=[ \t]*[\"']|\[goals\][ \t]*$)", re.M)
# These head the other columns of a table of goals.
_RESERVED = ("turn", "seen", "draws")


class Study(NamedTuple):
    """`settings` are by the names of a request's fields."""

    deck: str
    settings: dict[str, Any]
    goals: dict[str, str]


def is_study(text: str) -> bool:
    return bool(_MARK.search(text.lstrip("\ufeff")))


def read_study(text: str, name: str) -> Study:
    if len(text) > limits.LIST_BYTES:
        raise LimitError(f"{name} is larger than the limit of {limits.LIST_BYTES:,} bytes")
    data = {
        key.replace("-", "_"): value
        for key, value in parse_toml(text.lstrip("\ufeff"), name).items()
    }
    deck, goals = data.pop("deck", None), data.pop("goals", {})
    if not isinstance(deck, str):
        raise InputError(
            f"{name} has no deck",
            'above its first [table], write deck = "FILE", or the list between """ marks',
        )
    if "tags" in data:
        if "tag" in data:
            raise InputError(f"{name} has both tag and [tags]", "keep one of them")
        data["tag"] = data.pop("tags")
    if not isinstance(goals, dict):
        raise InputError(f"{name}: goals must be a table", 'under [goals], write combo = "A and B"')
    for goal, written in goals.items():
        if not isinstance(written, str):
            raise InputError(
                f'{name}: the goal "{goal}" is not text',
                "put it in quotes; a setting belongs above the first [table]",
            )
        if goal in _RESERVED or re.search('["“”„]', goal) or not goal.strip():
            raise InputError(
                f"{name}: a goal cannot be called {goal!r}",
                "choose another name; a setting belongs above the first [table]",
            )
    if len(set(map(words, goals))) < len(goals):
        raise InputError(f"{name} has two goals whose names differ only in case or punctuation")
    return Study(deck, data, goals)


def write_study(deck_text: str, settings: Mapping[str, Any], goals: Mapping[str, str]) -> str:
    import tomli_w

    chosen = {key: value for key, value in settings.items() if value is not None}
    data = {"format": FORMAT, "deck": deck_text, **chosen, "goals": dict(goals)}
    return tomli_w.dumps(data, multiline_strings=True)
