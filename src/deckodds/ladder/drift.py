"""The long-run stars a game, away from any floor, as a polynomial in the win rate."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from flint import fmpq_poly

from deckodds.ladder.chain import Climb
from deckodds.ladder.numeric import value_at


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
