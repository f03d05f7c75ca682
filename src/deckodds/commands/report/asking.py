"""The questions that a report puts to other commands, and the command lines that repeat them."""

import json
import shlex
from collections.abc import Mapping
from typing import Any, NamedTuple

from deckodds.commands import registry
from deckodds.commands.command import Context, option_name
from deckodds.core.cards import Deck
from deckodds.core.frozen import FrozenMap
from deckodds.core.result import Result


class Question(NamedTuple):
    """It is about the report's deck, unless `flags` has a "deck" of its own, which may be None."""

    command: str
    flags: Mapping[str, Any]

    def but(self, **flags: Any) -> "Question":
        return question(self.command, **{**self.flags, **flags})

    @property
    def is_about_the_deck(self) -> bool:
        return "deck" not in self.flags


def question(command: str, /, **flags: Any) -> Question:
    """Flags that are None, False or empty are left out, as on a command line."""
    given = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in flags.items()
        if name == "deck" or not (value is False or value in (None, [], ()))
    }
    return Question(command, FrozenMap(given))


def odds(goal: str, **flags: Any) -> Question:
    return question("odds", goal=goal, **flags)


class Asker:
    """`source` stands for the deck on a command line, and `flags` go with it in every question."""

    def __init__(self, deck: Deck, source: str, flags: Mapping[str, Any], context: Context) -> None:
        self.deck = deck
        self.source = source
        self.flags = dict(flags)
        self._context = context
        self._answers: dict[str, Result] = {}

    def ask(self, asked: Question) -> Result:
        key = self.as_json(asked)
        if key not in self._answers:
            command = registry.command(asked.command)
            request = command.request(**{"deck": self.deck, **self._arguments(asked)})
            self._answers[key] = registry.answer(command, request, Context(self._context.files))
            if self._context.progress:
                self._context.progress(len(self._answers), 0)
        return self._answers[key]

    def as_json(self, asked: Question) -> str:
        """As a line of `deckodds batch`, less the report's own deck."""
        return json.dumps({"command": asked.command, **self._arguments(asked)}, ensure_ascii=False)

    def command_line(self, asked: Question) -> str:
        """For a POSIX shell."""
        arguments = {"deck": self.source, **self._arguments(asked)}
        plain = [arguments.pop(name, None) for name in ("deck", "goal")]
        words = [word for word in plain if word is not None]
        options = []
        for name, value in arguments.items():
            for each in value if isinstance(value, tuple) else [value]:
                options += [option_name(name)] if each is True else [option_name(name), str(each)]
        if any(word.startswith("-") for word in words):
            return shlex.join(["deckodds", asked.command, *options, "--", *words])
        return shlex.join(["deckodds", asked.command, *words, *options])

    def _arguments(self, asked: Question) -> dict[str, Any]:
        if not asked.is_about_the_deck:
            return dict(asked.flags)
        arguments = dict(asked.flags)
        for name, value in question("", **self.flags).flags.items():
            more = arguments.get(name, ())
            arguments[name] = value + more if isinstance(value, tuple) else value
        return arguments
