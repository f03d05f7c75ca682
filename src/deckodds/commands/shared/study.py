"""Lets a study stand wherever a deck does: its settings fill in what the request leaves out."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from deckodds.commands.command import Command, Context, check_flag, pairs
from deckodds.commands.shared.deck import DeckRequest, less_unshuffled
from deckodds.core.cards import filled
from deckodds.core.errors import InputError, suggest
from deckodds.core.files import read_file, read_stream
from deckodds.core.frozen import FrozenMap
from deckodds.decks.load import find_deck, parse_deck
from deckodds.decks.study import Study, is_study, read_study
from deckodds.game.bind.policies import is_none

_WHEN = {"turn", "seen", "draws", "deck_left"}
_MID_GAME = {"hand", "gone", "on_top", "on_bottom", "draws"}
_MULLIGAN = {"mulligan", "down_to", "put_back"}
# A study's settings give way to flags that they could not be combined with.
_OVERRULED = (
    (_WHEN, _WHEN),
    (_MID_GAME, _WHEN | _MULLIGAN),
    ({"turn", "seen", "mulligan"}, _MID_GAME),
    ({"keeps", "keeps_other"}, _MULLIGAN),
    ({"second", "both_seats"}, {"second", "both_seats"}),
    ({"swap", "versus"}, {"swap", "versus"}),
    ({"simulate", "exact"}, {"simulate", "exact"}),
)
_WORK = ("budget", "simulate")


def with_study(
    command: Command[...], request: Any, context: Context, every_flag: Callable[[], set[str]]
) -> tuple[Any, Context, list[str]]:
    """`every_flag` gives the flags of all commands, any of which a study may set."""
    deck, study = _opened(request.deck, context)
    ignored = []
    if deck is not request.deck:
        request = replace(request, deck=deck)
    if study:
        # A stranger's study must not lift the caps that its request is held to.
        ignored = [key for key in _WORK if not context.files and study.settings.pop(key, None)]
        for name in context.switched_off:
            study.settings.pop(name, None)
        request = _filled_in(command, request, study, every_flag)
        context = context._replace(goals=FrozenMap(study.goals))
    if getattr(request, "versus", None) is not None:
        other, theirs = _opened(request.versus, context)
        settings = theirs.settings if theirs else {}
        tags, size = pairs(request.tag) + pairs(settings.get("tag")), settings.get("size")
        if settings.keys() & {"commander", "leave_out"}:
            told = {key: settings.get(key) for key in ("tag", "commander", "leave_out")}
            other = find_deck(other, files=context.files)
            other = less_unshuffled(other, DeckRequest(other, **told))
        if isinstance(size, int):
            other = filled(find_deck(other, files=context.files), size)
        request = replace(request, versus=other, tag=tags)
    warning = "The study's {} is not applied here: give it with the request."
    return request, context, [warning.format(key) for key in ignored]


def _opened(source: Any, context: Context) -> tuple[Any, Study | None]:
    """What stands for the deck itself, and the study that held it, if any."""
    folder, name, text = Path(), "the study", source
    if context.files and source == "-":
        text = read_stream(sys.stdin.buffer, "standard input")
        if not is_study(text):
            return replace(parse_deck(text), sketch=False), None
    elif context.files and isinstance(source, str | os.PathLike) and os.path.isfile(source):
        folder, name, text = Path(source).parent, str(source), read_file(source)
    if not isinstance(text, str) or not is_study(text):
        return source, None
    study = read_study(text, name)
    if not context.files:
        return study.deck, study

    def beside(value: Any) -> Any:
        """Paths in a study start from its own folder."""
        return (
            folder / value if isinstance(value, str) and os.path.isfile(folder / value) else value
        )

    for key in {"game", "versus"} & set(study.settings):
        if key == "versus" or str(study.settings[key]).endswith(".toml"):
            study.settings[key] = beside(study.settings[key])
    return beside(study.deck), study


def _filled_in(
    command: Command[...], request: Any, study: Study, every_flag: Callable[[], set[str]]
) -> Any:
    flags = {field.name: (field, flag) for field, flag in command.flags}
    if unknown := set(study.settings) - set(flags):
        # A study serves every command, so it may hold settings that this one has no use for.
        known = every_flag()
        for key in sorted(unknown - known):
            raise InputError(f'the study has an unknown setting "{key}"', suggest(key, known))
    for name in sorted({goal.replace("-", "_") for goal in study.goals} & set(flags)):
        raise InputError(
            f'the study has "{name}" under [goals], and that is the name of a setting',
            "move it above the first [table], or give the goal another name",
        )
    given = {name for name, (field, _) in flags.items() if getattr(request, name) != field.default}
    skipped = given.union(*(loses for wins, loses in _OVERRULED if wins & given))
    if "mulligan" in given and is_none(request.mulligan):
        skipped |= _MULLIGAN
    values = {key: study.settings[key] for key in set(study.settings) & set(flags) - skipped}
    for key, value in values.items():
        check_flag(value, *flags[key])
    if "tag" in given:
        values["tag"] = pairs(study.settings.get("tag")) + pairs(request.tag)
    if "goal" in flags and "goal" not in given | set(values) and len(study.goals) == 1:
        values["goal"] = f'"{next(iter(study.goals))}"'
    return replace(request, **values)
