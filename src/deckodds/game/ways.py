"""How a card can be played, as plain data. Sets are of cards until `with_sets` makes them masks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from deckodds.game.goal import ALWAYS, AtLeast, Condition
from deckodds.game.mana import ANY, FREE, Price

if TYPE_CHECKING:
    from deckodds.game.state import Step

T = TypeVar("T")


@dataclass(frozen=True)
class Mana:
    """For each mana, the colours that it may be. It is made once for `each` such card in play."""

    symbols: tuple[int, ...]
    each: int | None = None
    only: int = ANY
    snow: bool = False


@dataclass(frozen=True)
class Makes:
    """One way to tap a permanent for mana."""

    mana: Mana
    paying: Price = FREE
    when: Condition = ALWAYS


@dataclass(frozen=True)
class Ability:
    """Something that is paid for and then happens, if `when` holds.

    Each rule such as "once per turn" has a bit. Using the ability `marks` some for the rest of the
    turn, and it is `barred` by others. A permanent's ability is used once, unless it `repeats` each
    turn, and may have to wait for the turn after it entered (`later`), or until `after`
    that many turns.
    """

    price: Price = FREE
    steps: tuple["Step", ...] = ()
    when: Condition = ALWAYS
    marks: int = 0
    barred: int = 0
    first_turn: int = 0
    last_turn: int | None = None
    repeats: bool = False
    later: bool = False
    after: int = 0
    taps: bool = False
    sacrifices: bool = False

    @cached_property
    def costs_cards(self) -> bool:
        return any(step.is_cost for step in self.steps)


@dataclass(frozen=True)
class Trigger:
    event: Literal["cast", "enters", "played"]
    among: int
    ability: Ability


@dataclass(frozen=True)
class Discount:
    generic: int
    among: int


@dataclass(frozen=True)
class Boost:
    """Other permanents can make this mana too, or make it `extra`, on top of their own."""

    among: int
    mana: Mana
    extra: bool


@dataclass(frozen=True)
class Lasting:
    """What a card does while it is in play. Each of its `sources` has ways to be tapped.

    One that `expires` is gone when the turn ends.
    """

    sources: tuple[tuple[Makes, ...], ...] = ()
    used: tuple[Ability, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    discounts: tuple[Discount, ...] = ()
    boosts: tuple[Boost, ...] = ()
    expires: bool = False

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (*self.used, *(trigger.ability for trigger in self.triggers))


@dataclass(frozen=True)
class Way:
    """One way to play a card. It stays in play if it has something `lasting`, even if empty.

    A card that is discarded, exiled or shuffled in for its effect is not cast. It enters tapped if
    `tapped` holds or from the turn `tapped_from`, and its sources numbered in `slow` always do.
    """

    how: Literal["cast", "land", "ink", "discard", "exile", "shuffle"] = "cast"
    ability: Ability = Ability()
    lasting: Lasting | None = None
    tapped: Condition | None = None
    tapped_from: int | None = None
    slow: tuple[int, ...] = ()
    evolves: int | None = None
    # A land on the back of a spell is in play as a land, and the spell as itself.
    counts_in_play: bool = True
    from_discard: bool = False

    @property
    def uses_drop(self) -> bool:
        return self.how in ("land", "ink")

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return (self.ability, *(self.lasting.abilities if self.lasting else ()))

    @property
    def steps(self) -> list["Step"]:
        return [step for ability in self.abilities for step in ability.steps]

    @property
    def does_nothing(self) -> bool:
        """Whether playing it can matter only to something that names the card."""
        return not self.ability.steps and self.lasting in (None, Lasting())


# How a card with no text is put in play.
PLAIN = Way(lasting=Lasting())
# The fields, of any of these classes or of a step, that hold a set of cards.
_SETS = ("among", "each", "only", "evolves")


def changed(value: T, change: Callable[[Any], Any]) -> T:
    """The value with `change` applied to all that it holds, from the inside out."""
    new: Any = value
    if is_dataclass(new) and not isinstance(new, type):
        new = replace(new, **{f.name: changed(getattr(new, f.name), change) for f in fields(new)})
    elif isinstance(new, tuple):
        parts = [changed(part, change) for part in new]
        new = tuple(parts) if type(new) is tuple else type(new)(*parts)
    result: T = change(new)
    return result


def within(value: Any) -> Iterator[Any]:
    """The value, and all that it holds at any depth."""
    yield value
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    if isinstance(value, tuple | list):
        for part in value:
            if not isinstance(part, int | str | None):
                yield from within(part)


def own_sets(value: Any) -> dict[str, int]:
    """The value's own fields that name some cards, and not all."""
    names = ("cards",) if isinstance(value, AtLeast) else _SETS
    found = ((name, getattr(value, name, None)) for name in names)
    return {name: cards for name, cards in found if cards not in (None, ANY)}


def sets_in(value: Any) -> list[int]:
    return [cards for part in within(value) for cards in own_sets(part).values()]


def with_sets(value: T, mask: Callable[[int], int]) -> T:
    """The value with each set of cards turned into a mask of classes."""

    def masked(part: Any) -> Any:
        new = {name: mask(cards) for name, cards in own_sets(part).items()}
        if not new:
            return part
        return (
            part._replace(cards=new["cards"]) if isinstance(part, AtLeast) else replace(part, **new)
        )

    return changed(value, masked)
