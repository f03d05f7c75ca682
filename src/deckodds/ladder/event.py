"""A run that ends at so many wins, losses or games, whichever comes first."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb

from flint import fmpq_poly

from deckodds.core.algebra import to_flint
from deckodds.core.number import Number
from deckodds.ladder.numeric import crossing, value_at


class Event:
    """Its chances and means are polynomials in the win rate."""

    def __init__(self, wins: int, losses: int, games: int) -> None:
        # Each way to end, with the orders that its games can come in. The last game is the win
        # or the loss that ends the run, unless the games ran out first.
        records = [(wins, n, comb(wins - 1 + n, n)) for n in range(losses) if wins + n <= games]
        records += [
            (n, losses, comb(losses - 1 + n, n)) for n in range(wins) if losses + n <= games
        ]
        records += [(n, games - n, comb(games, n)) for n in range(wins) if 0 <= games - n < losses]
        self.most_wins = min(wins, games)
        self._ends = [fmpq_poly([])] * (self.most_wins + 1)
        self._length = fmpq_poly([])
        p = fmpq_poly([0, 1])
        for won, lost, orders in records:
            chance = orders * p**won * (1 - p) ** lost
            self._ends[won] = self._ends[won] + chance
            self._length += chance * (won + lost)

    def chances(self, rate: Fraction) -> list[Fraction]:
        """The chance of ending on each number of wins, from 0 up."""
        return [value_at(chance, rate) for chance in self._ends]

    def mean(self, rate: Fraction, worth: Sequence[Fraction | int]) -> Fraction:
        """The mean of something that each number of wins is worth."""
        return value_at(self._mean(worth), rate)

    def mean_games(self, rate: Fraction) -> Fraction:
        return value_at(self._length, rate)

    def break_even(self, gains: Sequence[Fraction]) -> Number | None:
        """The one win rate where the mean gain turns from loss to profit, if the gains do so once.

        A higher rate favours more wins over fewer, so the mean turns no more often than they do.
        """
        profits = [gain > 0 for gain in gains if gain]
        if sum(a != b for a, b in pairwise(profits)) != 1 or profits[0]:
            return None
        return crossing(self._mean(gains))

    def _mean(self, worth: Sequence[Fraction | int]) -> fmpq_poly:
        pairs = zip(self._ends, worth, strict=True)
        return sum((chance * to_flint(n) for chance, n in pairs), fmpq_poly([]))
