"""Percentiles of a climb too long for squaring, such as 10^25 games.

A leap is a random number of games: before each, it ends with a small fixed chance. Where a leap
lands is a linear system that needs no subtraction, so it keeps its digits however long the leap
is. Billions of leaps then add up to a number of games that hardly varies.
"""

import math
from fractions import Fraction

import numpy as np

from deckodds.core.budget import Budget
from deckodds.ladder.chain import Chain
from deckodds.ladder.squaring import Matrix, Squaring, matrix_of
from deckodds.ladder.stepping import ROUNDING

SQUARES = 34
# Past this, the chance that a leap ends comes too close to the smallest float.
LONGEST = 10**200
# From _FEWEST leaps on, their games stray by _SPREAD standard deviations with a chance below
# _STRAY (Janson, "Tail bounds for sums of geometric and exponential variables", 2018).
_FEWEST, _SPREAD, _STRAY = 5000, 7, 1e-9


class Leaping:
    """Takes about 2^SQUARES leaps to play `games` games."""

    def __init__(self, chain: Chain, rate: Fraction, games: int, budget: Budget) -> None:
        self.length = 1 << max(1, games.bit_length() - SQUARES)
        landing, slip = _landing(matrix_of(chain, rate, budget), 1 / self.length, budget)
        self.leaps = Squaring(chain, landing, budget, slip)

    def reach(self, share: float) -> tuple[int, int]:
        """The fewest and the most games that it can take for the chance to reach `share`."""
        low, high = self.leaps.reach(share, _STRAY)
        return self._games(low - 1, -1) if low > _FEWEST else 1, self._games(max(high, _FEWEST), 1)

    def _games(self, leaps: int, side: int) -> int:
        return (leaps + side * _SPREAD * (math.isqrt(leaps) + 1)) * self.length - leaps


def _landing(matrix: Matrix, ending: float, budget: Budget) -> tuple[Matrix, float]:
    """Where a leap from each state lands, and the relative error of those chances."""
    size = len(matrix)
    budget.spend(size * size // 8)
    moves, lands = matrix * (1 - ending), np.eye(size) * ending
    roundings = size
    for state in reversed(range(size)):
        # Higher states are gone, and staying put is left out of the total rather than taken off.
        lower = np.flatnonzero(moves[state, :state])
        out = math.fsum([*moves[state, lower].tolist(), *lands[state, state:].tolist()])
        moves[state, lower] /= out
        lands[state] /= out
        earlier = np.flatnonzero(moves[:state, state])
        shares = moves[earlier, state, np.newaxis]
        budget.spend(10 + size * (len(earlier) + len(lower) + 20) // 1000)
        moves[np.ix_(earlier, lower)] += shares * moves[state, lower]
        lands[earlier] += shares * lands[state]
        roundings += len(earlier) + len(lower) + 1
    for state in range(size):
        lower = np.flatnonzero(moves[state, :state])
        lands[state] += moves[state, lower] @ lands[lower]
    # Each row changed is rounded at most four times, and moves any result by twice that.
    return lands, 10 * roundings * ROUNDING
