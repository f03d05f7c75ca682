"""The syntax tree of a goal. Every node knows its place in the user's text."""

from typing import NamedTuple, TypeAlias

from deckodds.core.errors import Place
from deckodds.language.costs import ManaCost


class Name(NamedTuple):
    """A card or a tag."""

    text: str
    quoted: bool
    place: Place


class Cost(NamedTuple):
    low: int
    high: int
    place: Place


class Type(NamedTuple):
    text: str
    place: Place


class Union(NamedTuple):
    members: tuple["CardSet", ...]
    place: Place


CardSet: TypeAlias = Name | Cost | Type | Union


class Count(NamedTuple):
    """From `fewest` to `most` cards of a set, or names where `different`.

    The zone "hand" counts all that was drawn, and "held" only what is still in hand. The others are
    "deck", "prizes", "cast", "play" and "discard".
    """

    cards: CardSet
    fewest: int
    most: int | None
    different: bool
    zone: str
    place: Place


class Separate(NamedTuple):
    roles: tuple[Count, ...]
    place: Place


class Castable(NamedTuple):
    """A name may yet turn out to be a cost without braces, such as 1WW."""

    spell: Name | ManaCost
    place: Place
    # Always empty, so that a walk over the tree passes it by as a leaf.
    parts: tuple["Goal", ...] = ()


class Deadline(NamedTuple):
    part: "Goal"
    turn: int
    place: Place


class Not(NamedTuple):
    part: "Goal"
    place: Place


class All(NamedTuple):
    parts: tuple["Goal", ...]
    place: Place


class Any(NamedTuple):
    parts: tuple["Goal", ...]
    place: Place


Goal: TypeAlias = Count | Separate | Castable | Deadline | Not | All | Any
