"""Goals bound to a deck: Boolean formulas over "at least k of this set".

A set of cards is an integer whose bit i stands for the deck's i-th card.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple, TypeAlias

# Moments that are no numbered turn: the turn of the table's row, and the end of the deal.
ROW = -2
DEAL = -1


class Zone(IntEnum):
    """Where cards go when they leave the deck. As a zone to count, OUT is any of them.

    MISSING is OUT as it is found by looking at the deck, and not by counting what leaves it.
    HAND counts a card that has been played too, and HELD does not. From HELD on, the zones need
    a game that is played.
    """

    HAND = 0
    PRIZES = 1
    OUT = 2
    MISSING = 3
    HELD = 4
    IN_PLAY = 5
    DISCARD = 6
    CAST = 7

    def counts(self, to: "Zone") -> bool:
        return self is to or self is Zone.OUT


class AtLeast(NamedTuple):
    need: int
    cards: int
    zone: Zone = Zone.HAND
    turn: int = ROW


class Not(NamedTuple):
    part: "Condition"


class Some(NamedTuple):
    """At least `need` of the parts hold: 1 for "or", all of them for "and"."""

    need: int
    parts: tuple["Condition", ...]


Condition: TypeAlias = AtLeast | Not | Some

ALWAYS = Some(0, ())
NEVER = Not(ALWAYS)


class Observe(NamedTuple):
    """Evidence: cases that exclude each other, each with the chance of the evidence in it."""

    cases: tuple[tuple[Condition, Fraction], ...]


def negated(part: Condition) -> Condition:
    return part.part if isinstance(part, Not) else Not(part)


def any_of(parts: Iterable[Condition]) -> Condition:
    """`A or B` becomes one count of A + B, so that nothing tells A from B."""
    singles: dict[tuple[Zone, int], int] = defaultdict(int)
    rest = []
    for part in parts:
        if isinstance(part, AtLeast) and part.need == 1:
            singles[part.zone, part.turn] |= part.cards
        else:
            rest.append(part)
    rest += [AtLeast(1, cards, *when) for when, cards in singles.items()]
    return rest[0] if len(rest) == 1 else Some(1, tuple(rest))


def all_of(parts: Iterable[Condition]) -> Condition:
    wanted: list[Condition] = []
    unwanted = []
    for part in parts:
        if isinstance(part, Not):
            unwanted.append(part.part)
        elif part != ALWAYS:
            wanted.append(part)
    if unwanted:
        wanted.append(negated(any_of(unwanted)))
    return wanted[0] if len(wanted) == 1 else Some(len(wanted), tuple(wanted))


def atoms(condition: Condition, wanted: bool = True) -> Iterator[tuple[AtLeast, bool]]:
    """Every count in the formula, and whether reaching it helps."""
    waiting = [(condition, wanted)]
    while waiting:
        condition, wanted = waiting.pop()
        if isinstance(condition, AtLeast):
            yield condition, wanted
        elif isinstance(condition, Not):
            waiting.append((condition.part, not wanted))
        else:
            waiting += [(part, wanted) for part in condition.parts]


def stays_met(condition: Condition) -> bool:
    """Whether the formula's shape shows that no further draw can undo it."""
    return all(wanted or atom.zone is Zone.PRIZES for atom, wanted in atoms(condition))


def members(cards: int) -> list[int]:
    """
    >>> members(0b1101)
    [0, 2, 3]
    """
    if not cards & cards - 1:
        return [cards.bit_length() - 1] if cards else []
    found = []
    while cards:
        found.append(top := cards.bit_length() - 1)
        cards ^= 1 << top
    return found[::-1]
