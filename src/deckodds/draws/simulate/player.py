"""The simulated player. It plans in a simpler game, in which every draw is from the whole list."""

from operator import truediv

from deckodds.core.budget import OverBudget
from deckodds.draws.best_play.search import Search
from deckodds.game.library import Library
from deckodds.game.shortfall import Shortfall
from deckodds.game.state import State
from deckodds.game.turn import Rules


class Planner(Search):
    """Where the simpler game is too large to plan, or has no end, it plays toward the goal."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules, truediv)
        self._shortfall = Shortfall(rules.formulas)
        self._plans = True
        self._tidy = lambda state: self._pruning.tidy(self._forgetting(state))

    def choose(self, options: list[State]) -> int:
        if self._plans:
            try:
                values = [self.value(self._forgetting(state)) or 0 for state in options]
                return next(n for n, value in enumerate(values) if value >= max(values) - 1e-12)
            except (OverBudget, RecursionError):
                self._plans = False
                self._budget.left = 1 << 60
        lacking = [self._shortfall.fewest(self.rules.judge.now(state)) for state in options]
        return lacking.index(min(lacking))

    def _forgetting(self, state: State) -> State:
        return state._replace(library=Library(state.library.top, self.rules.formulas.deck))
