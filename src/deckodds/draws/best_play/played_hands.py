"""The exact chance of a played game: from the deal, mid-game, or from what a mulligan leaves."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq

from deckodds.core.algebra import from_flint
from deckodds.core.budget import OverBudget
from deckodds.draws.best_play.search import Search, collector_paused
from deckodds.game.formulas import Formulas
from deckodds.game.library import Library
from deckodds.game.mulligan import Round
from deckodds.game.plan import Draw, Plan
from deckodds.game.state import State
from deckodds.game.turn import Rules

# A hand as dealt and the cards that go back from it; or, after a scry, a hand and the deck's piles.
Position: TypeAlias = tuple[int, int | tuple[int, ...]]


class PlayedHands:
    """Values a mulligan's positions, as `HandValues` does for a game in which nothing is played."""

    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self._searches: dict[tuple[object, ...], Search] = {}

    def spares(self, hand: int) -> int:
        """Any card may be discarded or searched for, so none is sure to be the one to put back."""
        return 0

    def position(self, kept: int, piles: tuple[int, ...]) -> Position:
        return kept, piles

    def positions(self, current: Round, hand: int, backs: tuple[int, ...]) -> list[Position]:
        return [(hand, back) for back in backs]

    def values(self, current: Round, positions: list[Position], plan: Plan) -> list[Fraction]:
        search = self._search(plan)

        def start(hand: int, after: int | tuple[int, ...]) -> State:
            if isinstance(after, tuple):
                return search.rules.begun(hand, Library((), after[0], after[1:]))
            rest = self._formulas.deck - hand
            return search.rules.kept(current, hand, after, Library((), rest, (), hand & watched))

        watched = search.rules.piles.watched
        self._formulas.budget.spend(4 * len(positions))
        return _values(search, (start(*position) for position in positions))

    def chance(self, plan: Plan) -> Fraction:
        """For a plan with no mulligan."""
        search, first = self._search(plan), plan.steps[0]
        rules = search.rules
        if not isinstance(first, Draw):
            return _values(search, [rules.start()])[0]
        weights: dict[Position, Fraction] = {}
        for hand, ways in rules.piles.deal(self._formulas.deck, first.cards).items():
            weight = ways * rules.likelihood(hand) if plan.evidence else Fraction(ways)
            if weight:
                weights[hand, 0] = weight
        values = self.values(Round(first.cards), list(weights), plan)
        met = sum(weight * value for weight, value in zip(weights.values(), values, strict=True))
        return met / sum(weights.values(), Fraction(0))

    def _search(self, plan: Plan) -> Search:
        # Every choice of a mulligan leads into the same game.
        key = (plan.goal, plan.steps[bool(plan.mulligan) :])
        if key not in self._searches:
            self._searches[key] = Search(Rules(self._formulas, plan), fmpq)
        return self._searches[key]


def _values(search: Search, starts: Iterable[State]) -> list[Fraction]:
    try:
        with collector_paused():
            return [from_flint(fmpq(search.value(state))) for state in starts]
    except RecursionError:
        raise OverBudget("these effects chain too deep to be solved exactly") from None
