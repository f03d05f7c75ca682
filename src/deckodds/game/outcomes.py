"""What a step can leave open: a reveal, which luck settles, or a pick, which the player does.

Each has a `then`, which carries the game on once it is settled.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from deckodds.game import counts
from deckodds.game.library import Library, Piles, exiled

# Where a reveal may lead, each with its ways, and the ways in all.
Branches: TypeAlias = tuple[list[tuple[int, Any]], int]


@dataclass(slots=True)
class Top:
    """The top cards are seen. `then` gets them, and the library under them.

    `takes` is set where one card of that mask may be taken, and the rest are put out of the way.
    The best card is then all that matters. `until` is set where any other card is put out of the
    way, and the next is seen.
    """

    library: Library
    cards: int
    then: Callable[[int, Library], Any]
    takes: int = 0
    until: int = 0

    def branches(self, piles: Piles, without: int = 0) -> Branches:
        sights, total = piles.peek(self.library, self.cards, without)
        then = self.then
        return [(ways, then(cards, under)) for cards, ways, under in sights], total


@dataclass(slots=True)
class FaceDown:
    """The top cards leave unseen. `then` gets the library that is left."""

    library: Library
    cards: int
    then: Callable[[Library], Any]

    def branches(self, piles: Piles) -> Branches:
        return [(1, self.then(exiled(self.library, self.cards)))], 1


@dataclass(slots=True)
class WholeDeck:
    """The library is looked through, which shows what has left it unseen."""

    library: Library
    then: Callable[[int], Any]

    def branches(self, piles: Piles) -> Branches:
        contents = piles.contents(self.library)
        return [(ways, self.then(cards)) for cards, ways in contents.items()], sum(
            contents.values()
        )


@dataclass(slots=True)
class AtRandom:
    """Some of these cards, at random."""

    cards: int
    count: int
    then: Callable[[int], Any]

    def branches(self, piles: Piles) -> Branches:
        deals = piles.deal(self.cards, self.count)
        return [(ways, self.then(cards)) for cards, ways in deals.items()], sum(deals.values())


@dataclass(slots=True)
class FromSet:
    """A random card of the mask `among` leaves the library, which is not shuffled.

    `then` gets the card, or 0 if there is none, and the library that is left.
    """

    library: Library
    among: int
    then: Callable[[int, Library], Any]

    def branches(self, piles: Piles) -> Branches:
        sights, total = piles.any_of(self.library, self.among)
        return [(ways, self.then(card, rest)) for card, ways, rest in sights], total


Reveal: TypeAlias = Top | FaceDown | WholeDeck | AtRandom | FromSet


@dataclass(slots=True)
class Pick:
    """The player picks `fewest` to `most` of these cards. With too few, the play is not allowed.

    The cards picked go `to` the hand, on top of the library, or somewhere else where they are
    "found", or else "away" as a loss.
    """

    cards: int
    fewest: int
    most: int
    to: Literal["hand", "top", "found", "away"]
    then: Callable[[int], Any]

    def options(self, piles: Piles) -> list[int]:
        """Each different pick, the largest first."""
        sizes = range(min(self.most, counts.size(self.cards)), self.fewest - 1, -1)
        return [cards for size in sizes for cards in piles.parts[self.cards, size]]
