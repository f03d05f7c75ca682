"""A climb's mean games, and its long-run stars a game as a polynomial in the win rate."""

import decimal
from fractions import Fraction
from functools import reduce
from itertools import groupby
from operator import add
from typing import NamedTuple, TypeVar

from flint import fmpq, fmpq_poly

from deckodds.core.algebra import from_flint
from deckodds.core.budget import Budget
from deckodds.core.number import Number, exactly
from deckodds.ladder.chain import Chain, Climb
from deckodds.ladder.numeric import between, value_at

T = TypeVar("T", fmpq, decimal.Decimal)

# Nothing is subtracted, so the mean is a ratio of sums of products with one factor from each row,
# and a rounding in a row moves it by at most twice as much (O'Cinneide, 1993). No budget allows
# the 10^19 roundings that it would take to reach _SLIP.
_DIGITS = decimal.Context(prec=40, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
_SLIP = Fraction(1, 10**20)
_GAMES = -1


def mean_games(chain: Chain, rate: Fraction, budget: Budget, exact_work: float) -> Number:
    """Found by removing the chain's states one at a time, from the top down.

    It is exact if that takes no more than about `exact_work` of the budget. The rate is above 0.
    """
    wins, games = rate.as_integer_ratio()
    # Fractions grow by about the rate's own digits with every state, and a wide jump fills rows.
    bits = chain.size * games.bit_length()
    steps = sum(3 + min(up - state, chain.size - state) // 6 for state, up in enumerate(chain.win))
    weight = 2 + int((bits / 2000) ** 1.75)
    if steps * weight <= exact_work:
        mean = _mean(chain, fmpq(wins), fmpq(games - wins), budget, weight)
        return exactly(from_flint(mean), "mean", "games")
    with decimal.localcontext(_DIGITS):
        close = _mean(chain, decimal.Decimal(wins), decimal.Decimal(games - wins), budget, 1)
        near = Fraction(min(close, decimal.Decimal("1e400")))
    return between(near * (1 - _SLIP), near * (1 + _SLIP), "mean", "games")


def _mean(chain: Chain, wins: T, losses: T, budget: Budget, weight: int) -> T:
    """A row holds the odds of each way out of a state, and the games spent, on one scale."""
    size = chain.size
    rows: list[dict[int, T]] = []
    leading_to: list[set[int]] = [set() for _ in range(size + 1)]
    for state in range(size):
        rows.append({_GAMES: wins + losses, chain.win[state]: wins})
        if losses and chain.loss[state] != state:
            rows[state][chain.loss[state]] = losses
        for following in rows[state].keys() - {_GAMES}:
            leading_to[following].add(state)
    # The start goes last, when its only way out is the finish.
    for state in reversed(range(size)):
        if state == chain.start:
            continue
        row, rows[state] = rows[state], {}
        exits = row.keys() - {_GAMES}
        budget.spend(weight * (1 + len(row) * len(leading_to[state]) // 3))
        out = reduce(add, (row[following] for following in exits))
        for following in exits:
            leading_to[following].discard(state)
        for earlier in leading_to[state]:
            theirs = rows[earlier]
            share = theirs.pop(state) / out
            for key, odds in row.items():
                if key in theirs:
                    theirs[key] += share * odds
                elif key != earlier:
                    theirs[key] = share * odds
                    leading_to[key].add(earlier)
    return rows[chain.start][_GAMES] / rows[chain.start][size]


class Stretch(NamedTuple):
    """Ranks in a row where a win, a loss and a streak are worth the same."""

    first: str
    last: str
    win: int
    loss: int
    streak: int

    @property
    def polynomial(self) -> fmpq_poly:
        """A game pays double when it and the games just before it are all wins."""
        p = fmpq_poly([0, 1])
        return self.win * (p + p**self.streak if self.streak else p) - self.loss * (1 - p)

    def gain(self, rate: Fraction) -> Fraction:
        return value_at(self.polynomial, rate)


def stretches(climb: Climb) -> list[Stretch]:
    ranks, bonuses = climb.ladder.ranks, climb.bonuses()

    def worth(at: int) -> tuple[int, int, int]:
        league = ranks[at].league
        return league.win * bonuses[at], league.loss, league.streak

    found = []
    for rules, places in groupby(range(climb.start.rank, climb.finish), worth):
        names = [ranks[at].name for at in places]
        found.append(Stretch(names[0], names[-1], *rules))
    return found
