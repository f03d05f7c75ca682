"""Turns a command of the registry into one of click's, flag for field."""

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field
from functools import partial
from pathlib import Path
from typing import Any, get_args, get_origin

import click

from deckodds.cli import output
from deckodds.commands import registry
from deckodds.commands.command import Command, Context, Flag, option_name
from deckodds.core.errors import InputError, Place
from deckodds.language.numbers import parse_number

_DETAILS = "Show every assumption and every column, as JSON does."
_GROUPS = {"packs": "What packs are worth, and how many a card or a whole set takes."}
_PLOT = "Draw the charts: .svg, .png, .pdf or .html."


class Argument(click.Argument):
    def __init__(self, name: str, help: str, **settings: Any) -> None:
        super().__init__([name], **settings)
        self.explained = help


class Explained(click.Command):
    """Its help explains its arguments too. Its `epilog` holds an example on each line."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if arguments := [param for param in self.params if isinstance(param, Argument)]:
            with formatter.section("Arguments"):
                formatter.write_dl(
                    [(each.human_readable_name, each.explained) for each in arguments]
                )
        super().format_options(ctx, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if self.epilog:
            # Not wrapped, so that each can be copied whole.
            with formatter.section("Examples"):
                formatter.write("".join(f"  {line}\n" for line in self.epilog.splitlines()))

    def get_short_help_str(self, limit: int = 45) -> str:
        return self.short_help or " ".join((self.help or "").split()).split(". ")[0].rstrip(".")


class ExplainedGroup(Explained, click.Group):
    """A first word that has commands under it."""


def under_one_word(commands: list[Command[...]]) -> click.Command:
    """Commands that share a first word: one alone, or a group such as `packs value`."""
    word = commands[0].name.split()[0]
    below = [Explained(**_settings(command)) for command in commands if command.name != word]
    if commands[0].name != word:
        return ExplainedGroup(word, commands=below, help=_GROUPS[word])
    if below:
        return ExplainedGroup(commands=below, invoke_without_command=True, **_settings(commands[0]))
    return Explained(**_settings(commands[0]))


def _settings(command: Command[...]) -> dict[str, Any]:
    params = [_parameter(field, flag) for field, flag in command.flags]
    for name in _study_switches(command):
        params.append(click.Option([option_name(f"no_{name}")], is_flag=True, hidden=True))
    for form, help in output.FORMATS.items():
        params.append(click.Option([f"--{form}"], is_flag=True, help=help))
    params.append(click.Option(["--details"], is_flag=True, help=_DETAILS))
    params.append(click.Option(["--plot"], metavar="FILE", help=_PLOT))
    return {
        "name": command.name.split()[-1],
        "callback": partial(_run, command),
        "params": params,
        "help": inspect.getdoc(command.request),
        "epilog": "\n".join(command.examples),
    }


def _study_switches(command: Command[...]) -> list[str]:
    """The switches that a study may turn on, and so that --no-NAME turns off."""
    if not any(field.name == "deck" for field, _ in command.flags):
        return []
    return [field.name for field, flag in command.flags if flag.kind is bool]


def _parameter(field: Field[Any], flag: Flag) -> click.Parameter:
    required = field.default is MISSING
    if not field.kw_only:
        return Argument(field.name, flag.help, required=required)
    names = [option_name(field.name)]
    if flag.kind is bool:
        return click.Option(names, is_flag=True, help=flag.help)
    return click.Option(
        names, multiple=True, required=required, metavar=flag.metavar, help=flag.help
    )


def _run(command: Command[...], /, **given: Any) -> None:
    if click.get_current_context().invoked_subcommand:
        return
    forms = [form for form in output.FORMATS if given[form]]
    if len(forms) > 1:
        raise InputError(f"--{forms[0]} and --{forms[1]} exclude each other", "choose one")
    plot = given["plot"]
    if plot is not None:
        from deckodds.report import picture

        picture.check_plot(Path(plot))
    values = {
        field.name: _value(given[field.name], field, flag)
        for field, flag in command.flags
        if given[field.name] not in (None, ())
    }
    off = frozenset(name for name in _study_switches(command) if given[f"no_{name}"])
    for name in off:
        if given[name]:
            both = f"{option_name(name)} and {option_name(f'no_{name}')}"
            raise InputError(f"{both} exclude each other", "choose one")
    with output.while_working() as (progress, preview):
        context = Context(progress=progress, switched_off=off, preview=None if forms else preview)
        result = registry.answer(command, command.request(**values), context)
    output.show_result(result, forms[0] if forms else None, given["details"])
    if plot is not None:
        picture.save_plot(result, Path(plot))


def _value(given: Any, field: Field[Any], flag: Flag) -> Any:
    if flag.kind in (bool, list):
        return flag.kind(given)
    name, texts = (
        (option_name(field.name), given) if field.kw_only else (field.name.upper(), [given])
    )
    if len(texts) > 1 and flag.kind is str and _has_parts(field, flag):
        # Of other flags the last one counts, but here users mean them all.
        raise InputError(
            f"{name} is given {len(texts)} times",
            'give it once, with commas between a list\'s items or "and" between goals',
        )
    return texts[-1] if flag.kind is str else parse_number(Place.whole(texts[-1], name), flag.kind)


def _has_parts(field: Field[Any], flag: Flag) -> bool:
    kinds = get_args(get_args(field.type)[0])
    return flag.metavar == "GOAL" or any(get_origin(kind) in (Sequence, Mapping) for kind in kinds)
