"""Starts a game with effects: from the deal, a game under way, or what a mulligan leaves."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from flint import fmpq

from deckodds.core.algebra import from_flint
from deckodds.core.budget import OverBudget
from deckodds.draws.best_play.piles import Piles
from deckodds.draws.best_play.search import Chance, Player, State
from deckodds.draws.count import hands
from deckodds.draws.mulligan.dealing import Piles as Stack
from deckodds.draws.mulligan.dealing import arranged
from deckodds.game import counts
from deckodds.game.formulas import TRUE, Formulas
from deckodds.game.goal import Zone
from deckodds.game.mulligan import Round
from deckodds.game.plan import Arrange, Draw, Plan, Step


class PlayedHands:
    """Values positions, each a hand and a deck, as `HandValues` does for a game without effects."""

    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self._piles = Piles(formulas.budget, len(formulas.classes.copies))
        self._players: dict[tuple[object, tuple[Step, ...]], Player] = {}

    def spares(self, hand: int) -> int:
        """Any card may be discarded or searched for, so none is sure to be the one to put back."""
        return 0

    def position(self, kept: int, piles: Stack) -> tuple[int, Stack]:
        return kept, piles

    def positions(
        self, current: Round, hand: int, backs: tuple[int, ...]
    ) -> list[tuple[int, Stack]]:
        rest = self._formulas.deck - hand
        return [(hand - back, (rest, back) if back else (rest,)) for back in backs]

    def values(
        self, current: Round, positions: list[tuple[int, Stack]], plan: Plan
    ) -> list[Fraction]:
        player = self._player(plan)

        def begin(state: State) -> Chance:
            formula, hand, deck, purse, seen = state
            if current.refill and not current.to_bottom:
                deck = self._piles.shuffled(deck)
            return player.chance(1, (formula, hand, deck, purse, seen))

        self._formulas.budget.spend(4 * len(positions))
        new = current.deal if current.refill else 0
        with _bounded():
            return [
                _fraction(
                    player.drawing(player.start(kept, deck), max(0, new - counts.size(kept)), begin)
                )
                for kept, deck in positions
            ]

    def chance(self, plan: Plan) -> Fraction:
        """For a plan with no mulligan."""
        player, formulas, first = self._player(plan), self._formulas, plan.steps[0]
        with _bounded():
            if isinstance(first, Arrange):
                hand, gone, piles = arranged(first, formulas.deck)
                return _fraction(player.chance(1, player.start(hand, piles, gone)))
            if not plan.evidence:
                return _fraction(player.chance(0, player.start(0, (formulas.deck,))))
            assert isinstance(first, Draw)
            met = total = Fraction(0)
            for hand, ways in hands.deal(formulas.deck, first.cards, formulas.budget).items():
                if weight := ways * self._likelihood(plan, hand):
                    state = player.start(hand, (formulas.deck - hand,))
                    met, total = met + weight * _fraction(player.chance(1, state)), total + weight
            return met / total

    def _likelihood(self, plan: Plan, hand: int) -> Fraction:
        """With effects the only evidence is the sure Basic, which the opening hand settles."""
        formulas, (seen,) = self._formulas, plan.evidence
        formulas.budget.spend(10)
        judged = formulas.move(hand, Zone.HAND, -1)
        return sum((p for case, p in seen.cases if judged[formulas.of(case)] == TRUE), Fraction(0))

    def _player(self, plan: Plan) -> Player:
        # Every choice of a mulligan leads into the same game.
        key = (plan.goal, plan.steps[bool(plan.mulligan) :])
        if key not in self._players:
            self._players[key] = Player(self._formulas, self._piles, plan)
        return self._players[key]


@contextmanager
def _bounded() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise OverBudget("these effects chain too deep to be solved exactly") from None


def _fraction(chance: Chance) -> Fraction:
    exact = fmpq(chance)
    return from_flint(exact)
