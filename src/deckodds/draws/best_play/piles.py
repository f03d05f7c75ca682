"""A deck as its player knows it: piles from the top down, each in random order.

A pile is its cards, packed, or `Unsure` once cards have left it unseen.
"""

from collections import defaultdict
from math import comb, gcd
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import Budget
from deckodds.draws.count import hands
from deckodds.game import counts


class Unsure(NamedTuple):
    """`size` cards at random from one of these pools, which are equally large and have weights."""

    size: int
    pools: tuple[tuple[int, int], ...]


Pile: TypeAlias = int | Unsure
Deck: TypeAlias = tuple[Pile, ...]
# The cards seen, the ways to see them, and the deck below.
Peek: TypeAlias = tuple[int, int, Deck]


def size_of(pile: Pile) -> int:
    return pile % counts.FULL if isinstance(pile, int) else pile.size


def pile_of(size: int, pools: dict[int, int]) -> Pile:
    if not size:
        return 0
    if len(pools) == 1 and counts.size(pool := next(iter(pools))) == size:
        return pool
    common = gcd(*pools.values())
    return Unsure(size, tuple(sorted((pool, weight // common) for pool, weight in pools.items())))


def exiled(deck: Deck, cards: int) -> Deck:
    """The deck less its top cards, which nobody sees."""
    while deck and cards >= size_of(deck[0]):
        cards, deck = cards - size_of(deck[0]), deck[1:]
    if not deck or not cards:
        return deck
    pools = ((deck[0], 1),) if isinstance(deck[0], int) else deck[0].pools
    return Unsure(size_of(deck[0]) - cards, pools), *deck[1:]


class Piles:
    """The operations that need a budget, with the deals that they have listed so far."""

    def __init__(self, budget: Budget, classes: int) -> None:
        # Each class may have a kind of blank of its own.
        self._cards = [(counts.one(n), counts.BITS * n) for n in range(2 * classes)]
        self._budget = budget
        self._deals: dict[tuple[int, int], dict[int, int]] = {}

    def peek(self, deck: Deck, cards: int, without: int = 0) -> tuple[list[Peek], int]:
        """What the top cards may be, and the ways in all. It stops at an empty deck.

        Sights that hold a card of the mask `without` are counted in the total but not listed.
        """
        if not cards or not deck:
            return [(0, 1, deck)], 1
        top, under = deck[0], deck[1:]
        size = size_of(top)
        taken = min(cards, size)
        if isinstance(top, int):
            if cards == 1 < size:
                pool = top & ~without
                return [
                    (card, ways, (top - card, *under))
                    for card, shift in self._cards
                    if (ways := pool >> shift & counts.FULL)
                ], size
            deals = self._deal(top & ~without, taken).items()
            if taken < size:
                return [(seen, n, (top - seen, *under)) for seen, n in deals], comb(size, taken)
            sights, total = [(seen, n, under) for seen, n in deals], 1
        else:
            sights, total = self._peek_unsure(top, under, taken, without)
        if taken == cards:
            return sights, total
        lower, ways = self.peek(under, cards - taken, without)
        self._budget.spend(len(sights) * len(lower))
        return [(a + b, m * n, rest) for a, m, _ in sights for b, n, rest in lower], total * ways

    def contents(self, deck: Deck) -> dict[int, int]:
        """All that the deck may hold, with weights."""
        found = {sum(pile for pile in deck if isinstance(pile, int)): 1}
        for pile in deck:
            if isinstance(pile, Unsure):
                grown: dict[int, int] = defaultdict(int)
                for pool, weight in pile.pools:
                    gone = self._deal(pool, counts.size(pool) - pile.size)
                    self._budget.spend(len(gone) * len(found))
                    for cards, before in found.items():
                        for missing, ways in gone.items():
                            grown[cards + pool - missing] += before * weight * ways
                found = grown
        return found

    def shuffled(self, deck: Deck) -> Deck:
        if len(deck) < 2:
            return deck
        return (pile_of(sum(map(size_of, deck)), self.contents(deck)),)

    def _peek_unsure(
        self, top: Unsure, under: Deck, cards: int, without: int
    ) -> tuple[list[Peek], int]:
        after: dict[int, dict[int, int]] = defaultdict(dict)
        for pool, weight in top.pools:
            deals = self._deal(pool & ~without, cards)
            self._budget.spend(len(deals))
            for seen, ways in deals.items():
                after[seen][pool - seen] = weight * ways
        left = top.size - cards
        sights = [
            (seen, sum(pools.values()), (pile_of(left, pools), *under) if left else under)
            for seen, pools in after.items()
        ]
        ways = comb(counts.size(top.pools[0][0]), cards)
        return sights, ways * sum(weight for _, weight in top.pools)

    def _deal(self, pool: int, cards: int) -> dict[int, int]:
        if (pool, cards) not in self._deals:
            self._deals[pool, cards] = hands.deal(pool, cards, self._budget)
        return self._deals[pool, cards]
