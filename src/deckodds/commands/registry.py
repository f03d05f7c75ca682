"""Every command by name, and how any of them is answered. All faces are built from this.

A command is a folder here. Its request.py has the COMMAND, and its answer.py a `solve`. Each is
imported only when it is used, so that every command starts quickly.
"""

import inspect
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, ParamSpec

from deckodds import commands
from deckodds.commands.command import Command, Context, check_flag, switched_off
from deckodds.core.result import Result

P = ParamSpec("P")

NAMES = tuple(
    module.name.replace("_", " ")
    for module in iter_modules(commands.__path__)
    if module.ispkg and module.name != "shared"
)


def command(name: str) -> Command[...]:
    if name not in NAMES:
        raise KeyError(name)
    found: Command[...] = _module(name, "request").COMMAND
    return found


def answer(command: Command[...], request: Any, context: Context) -> Result:
    request, context, warnings = prepared(command, request, context)
    solve: Callable[[Any, Context], Result] = _module(command.name, "answer").solve
    if getattr(request, "both_seats", False) and not command.weighs_seats:
        from deckodds.commands.shared.seats import for_both_seats

        result = for_both_seats(solve, request, context)
    else:
        result = solve(request, context)
    return replace(result, warnings=(*result.warnings, *warnings)) if warnings else result


def prepared(
    command: Command[...], request: Any, context: Context
) -> tuple[Any, Context, list[str]]:
    """The request, checked and filled in from its study if it has one, and what to warn of."""
    for field, flag in command.flags:
        value = getattr(request, field.name)
        if value is not field.default:
            check_flag(value, field, flag)
    if not hasattr(request, "deck"):
        return request, context, []
    from deckodds.commands.shared.study import with_study

    return with_study(command, request, context, _every_flag)


def function(command: Command[P]) -> Callable[P, Result]:
    """The command as a public function, its flags as keyword arguments."""

    def ask(*args: P.args, **kwargs: P.kwargs) -> Result:
        context = Context(switched_off=switched_off(kwargs))
        return answer(command, command.request(*args, **kwargs), context)

    ask.__name__ = ask.__qualname__ = command.name.replace(" ", "_")
    ask.__module__ = "deckodds"
    flags = [f"{field.name}: {flag.help}" for field, flag in command.flags]
    ask.__doc__ = "\n".join([inspect.getdoc(command.request) or "", "", *flags])
    signature = inspect.signature(command.request)
    bare = [p.replace(annotation=p.annotation.__origin__) for p in signature.parameters.values()]
    ask.__signature__ = inspect.Signature(bare, return_annotation=Result)  # type: ignore[attr-defined]
    return ask


def _every_flag() -> set[str]:
    return {field.name for name in NAMES for field, _ in command(name).flags}


def _module(name: str, part: str) -> Any:
    return import_module(f"{commands.__name__}.{name.replace(' ', '_')}.{part}")
