"""What a command is: a name, and a request dataclass whose fields are its flags."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, dataclass, fields
from functools import cached_property
from typing import Any, Generic, NamedTuple, ParamSpec, TypeAlias

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError
from deckodds.core.frozen import FrozenMap
from deckodds.core.result import Result

P = ParamSpec("P")

Range: TypeAlias = int | str | range
Texts: TypeAlias = str | Sequence[str]
Pairs: TypeAlias = Texts | Mapping[str, Texts]


class Flag(NamedTuple):
    """Annotates a request's field. `kind` is its type on a command line; a list repeats."""

    help: str
    kind: type = str
    metavar: str | None = None


class Context(NamedTuple):
    """What the caller allows and offers. Without `files`, no request can make us open one.

    Long work reports to `progress` how much is done and how much there is in all. `goals` are
    those that the question's study has named, and `switched_off` the switches that were given as
    false, which the study then cannot turn on.
    """

    files: bool = True
    progress: Callable[[int, int], None] | None = None
    goals: Mapping[str, str] = FrozenMap()
    switched_off: frozenset[str] = frozenset()
    # Shows the quick part of an answer while the rest is worked out.
    preview: Callable[[Result], None] | None = None


def switched_off(arguments: Mapping[str, object]) -> frozenset[str]:
    return frozenset(name for name, value in arguments.items() if value is False)


@dataclass(frozen=True)
class Command(Generic[P]):
    """The request class's docstring is the command's help.

    A `local` command acts on this machine, so it is not offered over HTTP or in a batch. One
    that `weighs_seats` handles `--both-seats` itself; any other is answered once for each seat.
    """

    name: str
    request: Callable[P, Any]
    examples: tuple[str, ...] = ()
    local: bool = False
    weighs_seats: bool = False

    @cached_property
    def flags(self) -> list[tuple[Field[Any], Flag]]:
        return [(f, f.type.__metadata__[0]) for f in fields(self.request)]  # type: ignore[arg-type, union-attr]


def option_name(field: str) -> str:
    return "--" + field.replace("_", "-")


def check_flag(value: object, field: Field[Any], flag: Flag) -> None:
    """Python callers get the clear errors that the command line's parser gives its users."""
    allowed: dict[type, tuple[type, ...]] = {int: (int,), float: (int, float), bool: (bool,)}
    wanted = (str,) if field.type.__origin__ in (str, str | None) else allowed.get(flag.kind)  # type: ignore[union-attr]
    if wanted and (not isinstance(value, wanted) or isinstance(value, bool) != (bool in wanted)):
        raise InputError(f"{field.name} must be {wanted[-1].__name__}, not {type(value).__name__}")
    if isinstance(value, int) and abs(value) >= 10**limits.NUMBER_DIGITS:
        raise LimitError(f"{field.name} has more than {limits.NUMBER_DIGITS} digits")


def card_list(value: Texts | None) -> str:
    """A card list as the command line writes it. Python may give its items apart."""
    if value is None or isinstance(value, str):
        return value or ""
    if not isinstance(value, Sequence) or not all(isinstance(item, str) for item in value):
        raise InputError(f"a list of cards is text, or a sequence of texts, not {value!r}")
    return ", ".join(f'"{item}"' if "," in item and '"' not in item else item for item in value)


def pairs(value: Pairs | None, joint: str = "=") -> list[str]:
    """A repeatable `name=cards` flag as the command line writes it.

    >>> pairs({"land": ["Forest", "Boseiju, Who Endures"]})
    ['land=Forest, "Boseiju, Who Endures"']
    """
    if isinstance(value, Mapping):
        return [f"{name}{joint}{card_list(cards)}" for name, cards in value.items()]
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [card_list(item) for item in value]
    return [] if value is None else [card_list(value)]
