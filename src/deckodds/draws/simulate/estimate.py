"""A quick guess at the goal's chance in any position."""

from deckodds.draws.simulate.position import Position
from deckodds.draws.simulate.summaries import Summaries
from deckodds.game import counts
from deckodds.game.formulas import TRUE
from deckodds.game.goal import Zone
from deckodds.game.state import State
from deckodds.game.turn import Rules


class Estimate:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.summaries = Summaries(rules)

    def value(self, state: State, hidden: int) -> float | None:
        """None for a play that might not be payable."""
        todo, goal, hand, *_ = state
        if goal <= TRUE:
            return goal * 2
        ahead = self.summaries.ahead(todo)
        for cards, among in ahead.owed:
            if counts.size(hand & among) < cards:
                return None
        if ahead.cast:
            goal = self.rules.zones.counted(goal, ahead.cast, Zone.CAST)
            if goal <= TRUE:
                return goal * 2
            state = state._replace(goal=goal)
        if todo is self.rules.end:
            return self._at_end(state, hidden)
        position = Position(self.summaries, state, hidden, ahead)
        return position.chance(goal, None) + 1e-4 * position.progress()

    def may_be_met_now(self, state: State, hidden: int) -> bool:
        """Whether plays that leave nothing to luck might meet the goal on this turn."""
        ahead = self.summaries.ahead(state.todo)
        position = Position(self.summaries, state, hidden, ahead, hopeful=True)
        return position.chance(state.goal, 0) > 0.3

    def _at_end(self, state: State, hidden: int) -> float:
        if hidden and self.rules.judge.reads_deck:
            return 0.5
        return float(self.rules.judge.at_end(state)) * 2
