"""The luck of simulated games: which card comes next."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from random import Random

from deckodds.core.sampled import SET_OF_GAMES
from deckodds.game import counts
from deckodds.game.library import Library

# Few games need more random numbers than this.
_EVEN_NUMBERS = 32


class Shuffler:
    """Draws at random, in such a way that similar decks draw alike from the same seed.

    `places` has the class of each card, or None where this deck has no card. A place is drawn again
    and again, until its card is one of those that are left.

    Each game alone is a fair shuffle. But in a set of games with seeds in a row, each of the first
    draws is spread evenly over the deck (a Latin hypercube), so the set's luck partly cancels.
    """

    def __init__(self, places: Sequence[int | None]) -> None:
        taken: dict[int | None, int] = {}
        self._places = []
        for which in places:
            rank = taken[which] = taken.get(which, -1) + 1
            field = 0 if which is None else counts.field(which)
            card = 0 if which is None else counts.one(which)
            self._places.append((field, rank * card, card))

    def seed(self, seed: int) -> None:
        """Starts a game. No card can be drawn before this."""
        number, game = divmod(seed, SET_OF_GAMES)
        self.random = chain(_even_numbers(number)[game], _later_numbers(seed)).__next__

    def card(self, pile: int) -> int:
        places, draw = self._places, self.random
        size = len(places)
        while True:
            field, fewer, card = places[int(draw() * size)]
            if pile & field > fewer:
                return card

    def cards(self, pile: int, count: int) -> int:
        left = pile
        for _ in range(count):
            left -= self.card(left)
        return pile - left

    def top(self, library: Library, count: int) -> tuple[int, Library]:
        """The top cards, and the library under them. It stops at an empty one."""
        top, pile, bottom, seen = library
        assert isinstance(pile, int)
        cards, count = sum(top[:count]), count - len(top)
        top = top[len(top) + count :] if count < 0 else ()
        while count > 0 and (pile or bottom):
            if not pile:
                pile, bottom = bottom[0], bottom[1:]
            taken = min(count, counts.size(pile))
            drawn = self.cards(pile, taken)
            cards, pile, count = cards + drawn, pile - drawn, count - taken
        return cards, Library(top, pile, bottom, seen)


@lru_cache(maxsize=2)
def _even_numbers(number: int) -> list[tuple[float, ...]]:
    """For each game of a set, its first random numbers."""
    random, columns = Random(f"set {number}").random, []
    for _ in range(_EVEN_NUMBERS):
        start = random()
        even = [(start + game / SET_OF_GAMES) % 1 for game in range(SET_OF_GAMES)]
        columns.append(sorted(even, key=lambda _: random()))
    return list(zip(*columns, strict=True))


def _later_numbers(seed: int) -> Iterator[float]:
    random = Random(seed).random
    while True:
        yield random()
