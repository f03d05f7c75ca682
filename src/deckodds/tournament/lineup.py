"""A match between two lineups of decks, with both sides playing their best."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import NamedTuple, TypeAlias

from flint import fmpq

from deckodds.core.algebra import to_flint
from deckodds.core.budget import Budget
from deckodds.tournament.zero_sum import MatrixGame

# Decks are numbered by their row, or by their column.
Decks: TypeAlias = tuple[int, ...]

# Rounding moves a chance by less than one part in this many. No game's value moves further than
# its cells do, so the errors of a whole match add up to far less than a float can show.
_GRID = 10**30


class Choice(NamedTuple):
    """How often a side makes a choice, and my chance if it does, against the other's best mix."""

    decks: Decks
    share: fmpq
    chance: fmpq


class Strategy(NamedTuple):
    chance: fmpq
    mine: list[Choice]
    theirs: list[Choice]


class Lineups:
    """`matchups[mine][theirs]` is my chance in one game. A subclass has a format's rules.

    Exact fractions grow several times longer with each deck. `rounded` keeps them short.
    """

    def __init__(
        self, matchups: Sequence[Sequence[Fraction]], budget: Budget, *, rounded: bool = False
    ) -> None:
        self.matchups = [[to_flint(rate) for rate in row] for row in matchups]
        self.my_decks = tuple(range(len(matchups)))
        self.their_decks = tuple(range(len(matchups[0])))
        self._budget = budget
        self._rounded = rounded
        self.chance = cache(self._chance)
        self.playing = cache(self._playing)

    def bans(self, count: int) -> Strategy:
        """Each side bans so many of the other's decks, at once."""
        my_bans = list(combinations(self.their_decks, count))
        their_bans = list(combinations(self.my_decks, count))
        chances = [
            [self.chance(*self.left_after(mine, theirs)) for theirs in their_bans]
            for mine in my_bans
        ]
        return self._strategy(my_bans, their_bans, chances)

    def left_after(self, my_ban: Decks, their_ban: Decks) -> tuple[Decks, Decks]:
        return without(self.my_decks, *their_ban), without(self.their_decks, *my_ban)

    def first_picks(self, mine: Decks, theirs: Decks) -> Strategy:
        my_picks: list[Decks] = [(deck,) for deck in mine]
        their_picks: list[Decks] = [(deck,) for deck in theirs]
        return self._strategy(my_picks, their_picks, self._by_picks(mine, theirs))

    def after_win(self, mine: Decks, theirs: Decks, my_deck: int, their_deck: int) -> fmpq:
        raise NotImplementedError

    def after_loss(self, mine: Decks, theirs: Decks, my_deck: int, their_deck: int) -> fmpq:
        raise NotImplementedError

    def _chance(self, mine: Decks, theirs: Decks) -> fmpq:
        """My chance when both are about to pick from these decks, at once."""
        value = MatrixGame(self._by_picks(mine, theirs), self._budget).value()
        return fmpq((value * _GRID).floor(), _GRID) if self._rounded else value

    def _playing(self, mine: Decks, theirs: Decks, my_deck: int, their_deck: int) -> fmpq:
        """My chance once the decks for the next game are known."""
        won = self.after_win(mine, theirs, my_deck, their_deck)
        lost = self.after_loss(mine, theirs, my_deck, their_deck)
        return lost + self.matchups[my_deck][their_deck] * (won - lost)

    def _by_picks(self, mine: Decks, theirs: Decks) -> list[list[fmpq]]:
        return [[self.playing(mine, theirs, row, column) for column in theirs] for row in mine]

    def _strategy(
        self, rows: list[Decks], columns: list[Decks], chances: list[list[fmpq]]
    ) -> Strategy:
        best = MatrixGame(chances, self._budget).solution()

        def choice(decks: Decks, share: fmpq, cells: Sequence[fmpq], mix: list[fmpq]) -> Choice:
            if share:
                # Every choice in a best mix does equally well, which saves a long sum.
                return Choice(decks, share, best.value)
            return Choice(decks, share, sum(map(fmpq.__mul__, cells, mix), fmpq(0)))

        mine = zip(rows, best.mine, chances, strict=True)
        theirs = zip(columns, best.theirs, zip(*chances, strict=True), strict=True)
        return Strategy(
            best.value,
            [choice(decks, share, cells, best.theirs) for decks, share, cells in mine],
            [choice(decks, share, cells, best.mine) for decks, share, cells in theirs],
        )


class Conquest(Lineups):
    """A deck that wins is retired, and both pick again. The first to retire every deck wins."""

    def after_win(self, mine: Decks, theirs: Decks, my_deck: int, their_deck: int) -> fmpq:
        left = without(mine, my_deck)
        return self.chance(left, theirs) if left else fmpq(1)

    def after_loss(self, mine: Decks, theirs: Decks, my_deck: int, their_deck: int) -> fmpq:
        left = without(theirs, their_deck)
        return self.chance(mine, left) if left else fmpq(0)


class LastHero(Lineups):
    """The loser's deck is out, the winner's stays, and the loser picks what to play against it."""

    def after_win(self, mine: Decks, theirs: Decks, my_deck: int, their_deck: int) -> fmpq:
        left = without(theirs, their_deck)
        return min((self.playing(mine, left, my_deck, pick) for pick in left), default=fmpq(1))

    def after_loss(self, mine: Decks, theirs: Decks, my_deck: int, their_deck: int) -> fmpq:
        left = without(mine, my_deck)
        return max((self.playing(left, theirs, pick, their_deck) for pick in left), default=fmpq(0))


def without(decks: Decks, *gone: int) -> Decks:
    return tuple(deck for deck in decks if deck not in gone)
