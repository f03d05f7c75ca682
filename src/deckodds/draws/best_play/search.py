"""Best play: the weighted sum over what may be revealed, and the best of what may be chosen.

A state holds only what the player knows, so no choice can depend on the hidden order.
"""

import gc
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from deckodds.draws.best_play.pruning import Pruning
from deckodds.game import counts
from deckodds.game.formulas import TRUE
from deckodds.game.library import Library
from deckodds.game.outcomes import Pick, Reveal, Top, WholeDeck
from deckodds.game.state import Outcome, State
from deckodds.game.turn import Rules

# 0, 1, or what `ratio` gives. None is a play that may turn out not to be payable.
Chance: TypeAlias = Any
# What the budget pays for a state that is remembered, and for any other.
_STATE, _GLANCE = 7, 2


class Search:
    """`ratio` makes a chance of two integers. FLINT's fractions are much quicker than Python's."""

    def __init__(self, rules: Rules, ratio: Callable[[int, int], Chance]) -> None:
        self.rules = rules
        self._ratio = ratio
        self._pruning = Pruning(rules)
        self._tidy: Callable[[State], State] = self._pruning.tidy
        self._is_quick = self._pruning.is_quick
        self._end = rules.end
        self._zones = rules.zones
        self._piles = rules.piles
        self._budget = rules.formulas.budget
        self._rules_out_winners = bool(rules.zones.loose) or rules.judge.reads_deck
        self._known: dict[State, Chance] = {}
        self._sure: dict[State, bool] = {}

    def value(self, state: State) -> Chance:
        """The goal's chance from here on."""
        todo = state.todo
        if state.goal <= TRUE:
            return state.goal
        if todo is self._end:
            met = self.rules.judge.at_end(state)
            return met if isinstance(met, int) else self._ratio(met.numerator, met.denominator)
        if self._is_quick[todo]:
            return self._worth(todo.step.apply(state, self._zones), state)
        state = self._tidy(state)
        if state.goal <= TRUE:
            return state.goal
        known = self._known.get(state, self)
        if known is self:
            self._budget.spend(_STATE)
            known = self._known[state] = self._worth(self._pruning.outcome(state), state)
        return known

    def _worth(self, outcome: Outcome, state: State) -> Chance:
        """The chance of what a step has made of `state`."""
        if isinstance(outcome, State):
            return self.value(outcome)
        if isinstance(outcome, list):
            return self._best(outcome, state)
        if isinstance(outcome, Pick):
            return self._best(map(outcome.then, self._pruning.picks(outcome, state)), state)
        return self._mean(outcome, state)

    def _best(self, options: Iterable[Outcome], state: State) -> Chance:
        best, tried = None, 0
        for option in options:
            tried += 1
            chance = self.value(option) if type(option) is State else self._worth(option, state)
            if chance is not None and (best is None or chance > best):
                best = chance
                if best == 1:
                    break
        self._budget.spend(_GLANCE * tried)
        return best

    def _mean(self, reveal: Reveal, state: State) -> Chance:
        if isinstance(reveal, Top) and reveal.takes:
            branches, total = reveal.branches(self._piles, self._winners(reveal, state))
            sure = total - sum([ways for ways, _ in branches])
        else:
            branches, total = reveal.branches(self._piles)
            sure = 0
        self._budget.spend(_GLANCE * len(branches))
        met = 0
        for ways, outcome in branches:
            is_state = type(outcome) is State
            chance = self.value(outcome) if is_state else self._worth(outcome, state)
            if chance is None:
                return None
            if type(chance) is int:
                sure += ways * chance
            else:
                met += ways * chance
        return self._ratio(1, total) * (met + sure)

    def _winners(self, look: Top, state: State) -> int:
        """The classes that make the goal sure once taken, whatever is seen beside them."""
        top, pile, bottom, _ = look.library
        if self._rules_out_winners or state.todo.rest.resolving:
            return 0
        # Where the rest is discarded, what a search can find depends on what was seen.
        findable = 0
        if state.todo.step.puts_back and isinstance(pile, int):
            findable = sum(top) + pile + sum(bottom)
        hopeful = self.rules.formulas.reads(state.goal) | self._pruning.reach.searchers
        winners = 0
        for which in counts.present(hopeful & look.takes & self.rules.formulas.deck):
            card = counts.one(which)
            others = findable - card if findable & counts.field(which) else findable
            if self._is_sure(look.then(card, Library((), others)), state.todo.at):
                winners |= counts.field(which)
        return winners

    def _is_sure(self, outcome: Outcome, at: int) -> bool:
        """Whether the goal can be met on this turn by searches alone, which cannot miss."""
        if isinstance(outcome, list):
            return any(self._is_sure(option, at) for option in outcome)
        if isinstance(outcome, Pick):
            return any(self._is_sure(outcome.then(p), at) for p in outcome.options(self._piles))
        if isinstance(outcome, WholeDeck):
            ((_, shown),), _ = outcome.branches(self._piles)
            return self._is_sure(shown, at)
        if not isinstance(outcome, State):
            return False
        todo, goal, hand, library, board, discard = outcome
        hand &= self._pruning.reach.searchers
        if goal <= TRUE or todo.at != at or not (hand or todo.resolving or board.in_play.acting):
            return goal == TRUE
        state = self._pruning.tidy(
            State(todo, goal, hand, library, board, discard), last_plays=True
        )
        if state.goal <= TRUE:
            return state.goal == TRUE
        if state not in self._sure:
            self._budget.spend(_STATE)
            self._sure[state] = self._is_sure(todo.step.apply(state, self._zones), at)
        return self._sure[state]


@contextmanager
def collector_paused() -> Iterator[None]:
    """A search keeps all that it makes, so looking for garbage would only cost it time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
