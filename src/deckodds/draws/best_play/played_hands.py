"""The exact chance of a played game: from the deal, mid-game, or from what a mulligan leaves."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from flint import fmpq

from deckodds.core.algebra import from_flint
from deckodds.core.budget import OverBudget
from deckodds.draws.best_play.search import Search, collector_paused
from deckodds.draws.mulligan.keep_rules import KeepRules
from deckodds.game import counts
from deckodds.game.formulas import Formulas
from deckodds.game.library import Library
from deckodds.game.mulligan import Round
from deckodds.game.plan import Draw, Plan
from deckodds.game.state import State
from deckodds.game.turn import Rules

# A hand as dealt and the cards that go back from it; or, after a scry, a hand and the deck's piles.
Position: TypeAlias = tuple[int, int | tuple[int, ...]]
# One position in so many must take no more than this part of the budget.
_SAMPLES = (211, 0.15), (23, 0.45)


class PlayedHands:
    """Values a mulligan's positions, as `HandValues` does for a game in which nothing is played.

    If it `gives_up`, it raises OverBudget once the first hands show that the rest will not fit.
    The cards of the mask `useless` are the first to be put back.
    """

    def __init__(self, formulas: Formulas, gives_up: bool, useless: int) -> None:
        self._useless = useless
        self._gives_up = gives_up
        self._formulas = formulas
        self._searches: dict[tuple[object, ...], Search] = {}

    def spares(self, hand: int) -> int:
        return hand & self._useless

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
        # A fair sample comes first. It costs more than its share, as the rest build on its states.
        for every, share in _SAMPLES if self._gives_up and len(positions) >= _SAMPLES[0][0] else ():
            with self._formulas.budget.share(share):
                _values(search, (start(*position) for position in positions[every // 2 :: every]))
        return _values(search, (start(*position) for position in positions))

    def chance(self, plan: Plan) -> Fraction:
        """For a plan with no mulligan, or with one that cards can change."""
        search, first = self._search(plan), plan.steps[0]
        rules = search.rules
        if not isinstance(first, Draw) or rules.starting or rules.redraw:
            return _values(search, [rules.start(KeepRules.of(plan))])[0]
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


def useless_cards(formulas: Formulas, plan: Plan) -> int:
    """The cards that are sure to be the best to put back.

    There are none where a step may discard them or shuffle them in, or where a card may hurt.
    """
    first = plan.mulligan and plan.mulligan.rounds[0]
    if not first or first.refill or first.deal + plan.drawn > counts.size(formulas.deck):
        return 0
    rules = Rules(formulas, plan)
    return 0 if rules.cards.steps or rules.zones.loose else rules.useless()


def _values(search: Search, starts: Iterable[State]) -> list[Fraction]:
    try:
        with collector_paused():
            return [from_flint(fmpq(search.value(state))) for state in starts]
    except RecursionError:
        raise OverBudget("these effects chain too deep to be solved exactly") from None
