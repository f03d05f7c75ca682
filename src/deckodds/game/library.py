"""The library as its player knows it, and what may come off its top."""

from collections import defaultdict
from fractions import Fraction
from math import comb, gcd, lcm
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import Budget
from deckodds.game import counts, hands


class Unsure(NamedTuple):
    """`size` cards at random from one of these pools, which are equally large and have weights."""

    size: int
    pools: tuple[tuple[int, int], ...]


# Cards in random order. They are `Unsure` once some have left the pile unseen.
Pile: TypeAlias = int | Unsure


class Library(NamedTuple):
    """Single known cards on `top`, then a shuffled `pile`, then the piles put on the `bottom`.

    `seen` holds the cards that have left it face up, as far as a goal about prizes needs them.
    """

    top: tuple[int, ...]
    pile: Pile
    bottom: tuple[int, ...] = ()
    seen: int = 0

    def size(self) -> int:
        return len(self.top) + size_of(self.pile) + counts.size(sum(self.bottom))


# The cards seen, the ways to see them, and the library that is left.
Sight: TypeAlias = tuple[int, int, Library]


def size_of(pile: Pile) -> int:
    return pile % counts.FULL if isinstance(pile, int) else pile.size


def pools_of(pile: Pile) -> tuple[tuple[int, int], ...]:
    return ((pile, 1),) if isinstance(pile, int) else pile.pools


def pile_of(size: int, pools: dict[int, int]) -> Pile:
    if not size:
        return 0
    first = next(iter(pools))
    if len(pools) == 1 and counts.size(first) == size:
        return first
    common = gcd(*pools.values())
    return Unsure(size, tuple(sorted((pool, weight // common) for pool, weight in pools.items())))


def exiled(library: Library, cards: int) -> Library:
    """The library less its top cards, which nobody sees."""
    top, pile, bottom, seen = library
    top, cards = top[cards:], max(0, cards - len(top))
    while bottom and cards > size_of(pile):
        cards, pile, bottom = cards - size_of(pile), bottom[0], bottom[1:]
    if cards:
        left = size_of(pile) - cards
        pile = Unsure(left, pools_of(pile)) if left > 0 else 0
    return Library(top, pile, bottom, seen)


class Piles:
    """What can be done to a library. `watched` masks the cards that `Library.seen` keeps."""

    def __init__(self, budget: Budget, classes: int, watched: int = 0) -> None:
        self.watched = watched
        self.parts = hands.Parts(budget)
        self._cards = [(counts.one(n), counts.BITS * n) for n in range(classes)]
        self._budget = budget
        self._deals: dict[tuple[int, int], dict[int, int]] = {}

    def peek(self, library: Library, cards: int, without: int = 0) -> tuple[list[Sight], int]:
        """What the top cards may be, and the ways in all. It stops at an empty library.

        Sights that hold a card of the mask `without` are counted in the total but not listed.
        """
        top, pile, bottom, seen = library
        if not cards or not (top or pile or bottom):
            return [(0, 1, library)], 1
        watched = self.watched
        if top:
            taken, known = min(cards, len(top)), sum(top[:cards])
            rest = Library(top[taken:], pile, bottom, seen + (known & watched))
            sights, total = [] if known & without else [(known, 1, rest)], 1
        elif not pile:
            return self.peek(Library((), bottom[0], bottom[1:], seen), cards, without)
        else:
            taken = min(cards, size_of(pile))
            parts, total = self._from_pile(pile, taken, without)
            sights = [
                (part, ways, Library((), left, bottom, seen + (part & watched)))
                for part, ways, left in parts
            ]
        if taken == cards or not sights:
            return sights, total
        deeper = []
        for first, ways, rest in sights:
            lower, lower_total = self.peek(rest, cards - taken, without)
            self._budget.spend(len(lower))
            deeper += [(first + more, ways * n, left) for more, n, left in lower]
        return deeper, total * lower_total

    def contents(self, library: Library) -> dict[int, int]:
        """All that the library may hold, with weights."""
        top, pile, bottom, _ = library
        known = sum(top) + sum(bottom)
        if isinstance(pile, int):
            return {known + pile: 1}
        found: dict[int, int] = defaultdict(int)
        for pool, weight in pile.pools:
            gone = self.deal(pool, counts.size(pool) - pile.size)
            self._budget.spend(len(gone))
            for missing, ways in gone.items():
                found[known + pool - missing] += weight * ways
        return found

    def any_of(self, library: Library, among: int) -> tuple[list[Sight], int]:
        """What a random card of a set may be. Where it lay is seen too, if not in the pile."""
        top, pile, bottom, seen = library
        found: dict[tuple[int, tuple[int, ...], tuple[int, ...]], dict[int, Fraction]]
        found = defaultdict(lambda: defaultdict(Fraction))
        for cards, weight in self.contents(Library((), pile)).items():
            places = [*top, cards, *bottom]
            hits = counts.size(sum(places) & among)
            if not hits:
                found[0, top, bottom][cards] += weight
            for at, there in enumerate(places):
                for which in counts.present(there & among):
                    left = [*places[:at], there - counts.one(which), *places[at + 1 :]]
                    above = tuple(filter(None, left[: len(top)]))
                    key = (counts.one(which), above, tuple(filter(None, left[len(top) + 1 :])))
                    share = Fraction(weight * counts.held(there, which), hits)
                    found[key][left[len(top)]] += share
        self._budget.spend(5 * sum(map(len, found.values())))
        scale = lcm(*(share.denominator for piles in found.values() for share in piles.values()))
        sights = []
        for (card, above, below), piles in found.items():
            pools = {cards: int(share * scale) for cards, share in piles.items()}
            rest = pile_of(counts.size(next(iter(pools))), pools)
            library = Library(above, rest, below, seen + (card & self.watched))
            sights.append((card, sum(pools.values()), library))
        return sights, sum(ways for _, ways, _ in sights)

    def shuffled(self, library: Library) -> Library:
        if not library.top and not library.bottom:
            return library
        return Library((), pile_of(library.size(), self.contents(library)), (), library.seen)

    def put(self, library: Library, on_top: tuple[int, ...] = (), under: int = 0) -> Library:
        """Cards go back: single ones on top, in this order, and a pile on the bottom."""
        top, pile, bottom, seen = library
        seen -= (sum(on_top) + under) & self.watched
        return Library(on_top + top, pile, (*bottom, under) if under else bottom, seen)

    def deal(self, pool: int, cards: int) -> dict[int, int]:
        if (pool, cards) not in self._deals:
            self._deals[pool, cards] = hands.deal(pool, cards, self._budget)
        return self._deals[pool, cards]

    def _from_pile(
        self, pile: Pile, cards: int, without: int
    ) -> tuple[list[tuple[int, int, Pile]], int]:
        if isinstance(pile, int):
            pool, size = pile & ~without, pile % counts.FULL
            if cards == 1:
                singles = [(card, pool >> shift & counts.FULL) for card, shift in self._cards]
                return [(card, ways, pile - card) for card, ways in singles if ways], size
            deals = self.deal(pool, cards).items()
            return [(part, ways, pile - part) for part, ways in deals], comb(size, cards)
        after: dict[int, dict[int, int]] = defaultdict(dict)
        for pool, weight in pile.pools:
            deals = self.deal(pool & ~without, cards).items()
            self._budget.spend(len(deals))
            for part, ways in deals:
                after[part][pool - part] = weight * ways
        left = pile.size - cards
        parts = [(part, sum(pools.values()), pile_of(left, pools)) for part, pools in after.items()]
        total = comb(counts.size(pile.pools[0][0]), cards)
        return parts, total * sum(weight for _, weight in pile.pools)
