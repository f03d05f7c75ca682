"""The characters that random damage can hit, each reduced to the hits that it takes to die.

A set of targets is an integer whose bit i stands for the board's i-th target.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from deckodds.core.errors import InputError, Place
from deckodds.language.numbers import whole_number

Kind: TypeAlias = Literal["minion", "hero", "friendly", "me"]
Healths: TypeAlias = int | str | Sequence[int | str]

MINIONS_A_SIDE = 7
FLAGS: dict[Kind, str] = {
    "minion": "--minions",
    "hero": "--hero",
    "friendly": "--friendly",
    "me": "--me",
}
HEROES: tuple[Kind, ...] = ("hero", "me")

_ITEM = re.compile(r"[^\s,]+")
_HEALTH = re.compile(r"([-−]?)([0-9]+)(s?i?|is)", re.I)
_HOW = "write a health such as 5, or 5s with Divine Shield, or 5i if immune"


class Target(NamedTuple):
    name: str
    kind: Kind
    health: int
    armor: int = 0
    shield: bool = False
    immune: bool = False

    def hits_to_kill(self, each: int) -> int | None:
        """None if no number will do.

        >>> Target("m1", "minion", 4, shield=True).hits_to_kill(each=3)
        3
        """
        return None if self.immune else self.shield - (self.health + self.armor) // -each

    def damage(self, hits: int, each: int) -> int:
        """What so many hits take from its armor and health."""
        dealt = 0 if self.immune else max(0, hits - self.shield) * each
        return min(dealt, self.health + self.armor)


@dataclass(frozen=True)
class Board:
    """`each` is the damage of one hit."""

    targets: tuple[Target, ...]
    each: int = 1
    hit_dead_hero: bool = False

    def of_kind(self, *kinds: Kind) -> int:
        return sum(1 << n for n, target in enumerate(self.targets) if target.kind in kinds)

    @property
    def hero(self) -> int | None:
        """The enemy hero's place among the targets."""
        return next((n for n, target in enumerate(self.targets) if target.kind == "hero"), None)

    @property
    def lingering(self) -> int:
        """The targets that are still picked once dead."""
        return self.of_kind(*HEROES) if self.hit_dead_hero else 0

    def needs(self, hits: int) -> list[int]:
        """The hits that kill each target, or one more than `hits` for those that outlast them."""
        needed = (target.hits_to_kill(self.each) for target in self.targets)
        return [min(need or hits + 1, hits + 1) for need in needed]

    def landing(self, hits: int) -> int:
        """How many of the hits find a target. The rest are lost."""
        return hits if self.lingering else min(hits, sum(self.needs(hits)))


def read_targets(value: Healths | None, kind: Kind) -> list[Target]:
    """
    >>> [(t.name, t.health, t.shield) for t in read_targets("3, 5s", "friendly")]
    [('f1', 3, False), ('f2', 5, True)]
    """
    if value is None:
        return []
    flag, is_hero = FLAGS[kind], kind in HEROES
    text = _as_text(value, flag)
    found: list[Target] = []
    for item in _ITEM.finditer(text):
        place = Place(text, *item.span(), flag)
        if is_hero and found:
            raise InputError(f"{flag} takes one health", f"write {flag} 30", place)
        if len(found) == MINIONS_A_SIDE:
            raise InputError(
                f"a side of the board holds at most {MINIONS_A_SIDE} minions",
                "give enemy minions with --minions, and your own with --friendly",
                place,
            )
        found.append(_target(kind if is_hero else f"{kind[0]}{len(found) + 1}", kind, place))
    return found


def _as_text(value: Healths, flag: str) -> str:
    items = value if isinstance(value, Sequence) and not isinstance(value, str | bytes) else [value]
    try:
        return ",".join(map(str, items))
    except ValueError:
        raise InputError(f"{flag} holds a number that is too long to be a health") from None


def _target(name: str, kind: Kind, place: Place) -> Target:
    parts = _HEALTH.fullmatch(place.text)
    if not parts:
        raise InputError(f'"{place.text[:40]}" is not a health', _HOW, place)
    health, marks = whole_number(parts[2], place), parts[3].lower()
    if parts[1] or not health:
        raise InputError(
            f"{name} has {'a negative health' if health else 'no health'}, so it is already dead",
            "give a health of 1 or more, or leave it out",
            place,
        )
    return Target(name, kind, health, shield="s" in marks, immune="i" in marks)
