"""The `deckodds` program."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from deckodds.cli.commands import under_one_word
from deckodds.cli.output import show_error
from deckodds.commands import registry
from deckodds.core.errors import DeckOddsError, InputError, LimitError, suggest
from deckodds.core.version import __version__

# Commands that answer no single question. Each is a click command in a module of its name here.
_TOOLS = ("batch", "serve")
_WORDS = sorted({*_TOOLS, *(name.split()[0] for name in registry.NAMES)})


class _Program(click.Group):
    """Only the command about to run is loaded, which starts faster."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _WORDS

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _WORDS and _is_deck(args[0]):
            args = ["report", *args]
        return super().resolve_command(ctx, args)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _TOOLS:
            tool: click.Command = getattr(import_module(f"deckodds.cli.{cmd_name}"), cmd_name)
            return tool
        if names := [name for name in registry.NAMES if name.split()[0] == cmd_name]:
            return under_one_word(list(map(registry.command, names)))
        if ctx.resilient_parsing:
            return None
        raise InputError(f'there is no command "{cmd_name[:60]}"', suggest(cmd_name, _WORDS))


def _is_deck(word: str) -> bool:
    """A file, standard input or a list's text. Any other plain word is a mistyped command."""
    return word == "-" or os.path.isfile(word) or not word.replace("-", "").isalpha()


@click.group(
    cls=_Program, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, message="deckodds %(version)s")
def program() -> None:
    """Exact odds and best decisions for card games.

    Give a deck list alone, as in `deckodds deck.txt`, for its report.
    """


def main(arguments: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that cannot show a card's name should still show the answer.
            stream.reconfigure(errors="replace")
    try:
        program.main(arguments, "deckodds", standalone_mode=False, windows_expand_args=False)
    except click.Abort:
        sys.exit(130)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(2)
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "deckodds"
        hint = f"see `{path} --help`"
        if "extra argument" in error.message:
            hint = f"put a list or a goal in quotes; {hint}"
        show_error(InputError(error.format_message(), hint))
        sys.exit(2)
    except DeckOddsError as error:
        show_error(error)
        sys.exit(3 if isinstance(error, LimitError) else 2)
    sys.exit(0)
