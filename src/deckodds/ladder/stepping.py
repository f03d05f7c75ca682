"""The chance of having finished, a game at a time: in fractions, or in floats with a bound."""

import math
from bisect import bisect_left
from fractions import Fraction

import numpy as np

from deckodds.core.budget import Budget
from deckodds.ladder.chain import Chain

ROUNDING = 2.0**-53
_BATCH = 32


def exact_work(chain: Chain, rate: Fraction, games: int) -> int:
    return games * (chain.size + 30) * (1000 + games * rate.denominator.bit_length()) // 15_000


def exact_chance(chain: Chain, rate: Fraction, games: int, budget: Budget) -> Fraction:
    budget.spend(exact_work(chain, rate, games))
    wins, total = rate.as_integer_ratio()
    losses = total - wins
    moves = [*zip(chain.win, chain.loss, strict=True), (chain.size, chain.size)]
    ways = [0] * chain.size + [1]
    for _ in range(games):
        ways = [wins * ways[up] + losses * ways[down] for up, down in moves]
    return Fraction(ways[chain.start], total**games)


class Stepping:
    """Each game rounds three times and subtracts nothing, so a tiny chance keeps its digits."""

    def __init__(self, chain: Chain, rate: Fraction, budget: Budget) -> None:
        self.chain, self.budget = chain, budget
        self.odds = float(rate), float(1 - rate)
        self.moves = np.array([*chain.win, chain.size]), np.array([*chain.loss, chain.size])
        self.from_each = np.zeros(chain.size + 1)
        self.from_each[-1] = 1
        self.chances = [0.0]

    @staticmethod
    def work(chain: Chain, games: int) -> int:
        return games * (2000 + chain.size * 3 // 2) // 1000

    def chance(self, games: int) -> tuple[float, float]:
        """The chance of finishing within this many games, and its greatest error."""
        self._play(games + 1 - len(self.chances))
        value = self.chances[games]
        return value, value * math.expm1(4 * ROUNDING * games) + 1e-300

    def reach(self, share: float) -> tuple[int, int]:
        """The fewest and the most games that it can take for the chance to reach `share`."""
        while True:
            slip = math.expm1(5 * ROUNDING * (len(self.chances) + 2))
            if self.chances[-1] >= share + slip:
                low, high = (bisect_left(self.chances, share + off) for off in (-slip, slip))
                return low, high
            self._play(_BATCH)

    def _play(self, games: int) -> None:
        if games <= 0:
            return
        self.budget.spend(self.work(self.chain, games))
        (wins, losses), (up, down), chances = self.odds, self.moves, self.from_each
        for _ in range(games):
            chances = wins * chances[up] + losses * chances[down]
            self.chances.append(chances.item(self.chain.start))
        self.from_each = chances
