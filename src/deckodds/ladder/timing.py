"""When a climb ends: its chance within some games, its percentiles, and the win rate it needs."""

import math
from bisect import bisect_left
from fractions import Fraction
from functools import cache

from deckodds.core.budget import Budget
from deckodds.core.errors import LimitError
from deckodds.core.number import Number, exactly
from deckodds.ladder.chain import Chain
from deckodds.ladder.finished import (
    BLOCK_SQUARES,
    LONGEST_CLIMB,
    RandomBlocks,
    Squaring,
    Stepping,
    exact_chance,
    exact_work,
    matrix_of,
)
from deckodds.ladder.numeric import between, ends, uncertain

LONGEST_SQUARED = 2**40
_FIRST_LOOK = 500
_TIE_WORK = 50_000
_RATES = 10_000


class Timing:
    """One climb at one win rate above 0. Each question takes the cheapest of three methods."""

    def __init__(self, chain: Chain, rate: Fraction, budget: Budget) -> None:
        self.chain, self.rate, self.budget = chain, rate, budget
        self._stepping = Stepping(chain, rate, budget)
        self._squaring: Squaring | None = None
        self._blocks: dict[int, RandomBlocks] = {}

    def within(self, games: int, work: float = 0) -> Number:
        """Exact if that takes no more than about `work` states."""
        chain, rate = self.chain, self.rate
        if games < chain.fewest:
            return exactly(0)
        if rate == 1:
            return exactly(int(games >= chain.unbeaten()))
        if exact_work(chain, rate, games) < work:
            return exactly(exact_chance(chain, rate, games, self.budget))
        return uncertain(*self._method(games).chance(games))

    def percentile(self, share: Fraction, mean: Number) -> Number:
        """The fewest games that give this chance. It is exact where the errors leave no doubt."""
        low, high = self._reach(float(share), math.ceil(mean.value))
        if high - low <= 3 and exact_work(self.chain, self.rate, high) < _TIE_WORK:
            # Floats cannot tell a chance that is exactly the share from one just short of it.
            while low < high and exact_chance(self.chain, self.rate, low, self.budget) < share:
                low += 1
            high = low
        return between(low, high, "count", "games")

    def _reach(self, share: float, games: int) -> tuple[int, int]:
        # A lucky few may finish at once, however long the rest take.
        if self._stepping.chance(_FIRST_LOOK)[0] > share + 1e-9:
            return self._stepping.reach(share)
        if games > LONGEST_CLIMB:
            raise LimitError("the climb takes more than 1e+200 games")
        while games > LONGEST_SQUARED:
            if games not in self._blocks:
                self._afford(Squaring.work(self.chain, BLOCK_SQUARES + 5))
                self._blocks[games] = RandomBlocks(self.chain, self.rate, games, self.budget)
            low, high = self._blocks[games].reach(share)
            if high * 256 > games:
                return low, high
            games = high
        return self._method(2 * games).reach(share)

    def _method(self, games: int) -> Stepping | Squaring:
        steps = Stepping.work(self.chain, max(0, games + 1 - len(self._stepping.chances)))
        done = len(self._squaring.powers) if self._squaring else 0
        squares = Squaring.work(self.chain, max(0, games.bit_length() + 1 - done))
        self._afford(min(steps, squares))
        if steps <= squares:
            return self._stepping
        if not self._squaring:
            matrix = matrix_of(self.chain, self.rate, self.budget)
            self._squaring = Squaring(self.chain, matrix, self.budget)
        return self._squaring

    def _afford(self, work: int) -> None:
        """Refuse at once what could not be finished, and leave the budget as it was."""
        if work > self.budget.left:
            with self.budget.share(0):
                self.budget.spend(work)


def rate_needed(chain: Chain, games: int, share: Fraction, budget: Budget) -> Number | None:
    """The win rate at which the chance within `games` reaches `share`, unless 100% falls short."""
    if games < chain.unbeaten():
        return None

    @cache
    def chance(step: int) -> tuple[Fraction, Fraction]:
        return ends(Timing(chain, Fraction(step, _RATES), budget).within(games))

    maybe, surely = (
        bisect_left(range(_RATES), share, lo=1, key=lambda step: chance(step)[side])
        for side in (1, 0)
    )
    return between(Fraction(maybe - 1, _RATES), Fraction(surely, _RATES), "chance")
