"""Chooses how a plan is answered: exactly if the budget allows, else by a rule, else by trials."""

import random
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from deckodds.core import limits
from deckodds.core.budget import Budget, Effort, OverBudget
from deckodds.core.errors import LimitError
from deckodds.core.number import Number, exactly
from deckodds.draws.fixed_play import FixedPlay
from deckodds.draws.mulligan.best import BestMulligan
from deckodds.game.classes import Classes
from deckodds.game.formulas import Formulas
from deckodds.game.goal import atoms
from deckodds.game.plan import Draw, Plan
from deckodds.game.turn import Rules

if TYPE_CHECKING:
    from deckodds.draws.simulate.batches import Sample

# Trials when nobody asked for a number: as many as about a second's work allows, within these.
_FEWEST_TRIALS, _MOST_TRIALS = 2_000, 1_000_000
_CELLS = 4 * 10**9


class Evaluator:
    def __init__(self, classes: Classes, effort: Effort) -> None:
        self.effort = effort
        self.fixed_play = FixedPlay(classes, effort.budget)
        self.best_mulligan = BestMulligan(self.fixed_play.dealing)

    def chances(self, plans: Sequence[Plan]) -> list[Number | None]:
        """Each plan's chance, or None where its evidence cannot happen."""
        effort = self.effort
        chosen = any(plan.open_choices for plan in plans)
        if effort.simulate is None:
            try:
                with effort.budget.share(0.8 if chosen and not effort.exact else 1):
                    return [_exact(chance) for chance in self.exactly(plans)]
            except OverBudget:
                if effort.exact:
                    raise
        if not chosen:
            return self.simulated(list(plans))
        return [
            replace(number, bound="lower") if number and plan.open_choices else number
            for plan, number in zip(plans, self._by_rule(plans), strict=True)
        ]

    def _by_rule(self, plans: Sequence[Plan]) -> list[Number | None]:
        """The chances when a rule makes the choices, which the best choices can only better."""
        if any(plan.effects for plan in plans):
            return self._played(plans)
        ruled, found = [plan.by_rule() for plan in plans], None
        if self.effort.simulate is None:
            with suppress(OverBudget), self.effort.budget.share(1):
                found = [_exact(chance) for chance in self.exactly(ruled)]
        self._warn_of_rule(_MULLIGAN_RULE)
        return found or self.simulated(ruled)

    def _played(self, plans: Sequence[Plan]) -> list[Number | None]:
        """Simulated, and raised by whatever exact work the budget still allows."""
        floors = []
        if self.effort.simulate is None:
            with suppress(OverBudget), self.effort.budget.share(0.75):
                # An effect may be left unplayed, so a game with fewer of them is a bound too.
                for first in range(max(len(plan.effects) for plan in plans)):
                    floors = self.exactly([plan.with_effects(first) for plan in plans])
        self._warn_of_rule(_PLAYER)
        numbers = self.simulated(list(plans))
        for row, floor in enumerate(floors):
            if floor and (number := numbers[row]) and number.value < floor:
                numbers[row] = exactly(floor)
        return numbers

    def _warn_of_rule(self, rule: str) -> None:
        why = "need a larger --budget" if self.effort.simulate is None else "cannot be simulated"
        self.effort.warn(f"The best choices {why}. Lower bounds follow a rule: {rule}.")

    def exactly(self, plans: Sequence[Plan]) -> list[Fraction | None]:
        if not any(plan.open_choices for plan in plans):
            return self.fixed_play.chances(plans)
        return [
            self.best_mulligan.chance(plan)
            if plan.open_choices
            else self.fixed_play.chances([plan])[0]
            for plan in plans
        ]

    def simulated(self, plans: list[Plan]) -> list[Number | None]:
        from deckodds.core.sampled import sampled
        from deckodds.draws.simulate.batches import sample

        effort = self.effort
        if effort.simulate is None:
            effort.warn("The exact answer needs a larger --budget, so this one is simulated.")
        trials = effort.simulate or affordable_trials(plans)
        if trials > limits.EFFECT_TRIALS and any(plan.effects for plan in plans):
            raise LimitError(
                f"with effects, --simulate runs at most {limits.EFFECT_TRIALS:,} trials"
            )
        trials = min(trials, _FEWEST_TRIALS) if effort.stopped else trials
        if any(plan.effects for plan in plans):
            found = _played(plans, trials, effort)
        else:
            found = sample(plans, trials, (effort.seed, effort.runs), effort.progress)
        effort.runs += 1
        if found.interrupted and not effort.stopped:
            effort.stopped = True
            effort.warn(f"Stopped after {found.trials:,} of {trials:,} trials.")
        return [
            sampled(met, possible, effort.seed) if possible else None
            for met, possible in zip(found.met, found.possible, strict=True)
        ]


_MULLIGAN_RULE = (
    "keep the goal's cards (or a whole hand that has one), and put back or scry away others first"
)
_PLAYER = "play as would be best if every draw came from the whole list"
_BRIEF_WORK = 200_000


def _played(plans: list[Plan], trials: int, effort: Effort) -> "Sample":
    """A game can take any time, so a run whose length nobody chose ends after a set amount."""
    from deckodds.draws.simulate.batches import Sample
    from deckodds.draws.simulate.games import Games
    from deckodds.draws.simulate.player import Planner

    rng = random.Random(f"{effort.seed} {effort.runs}")
    formulas = Formulas(plans[0].classes, Budget(0.1))
    every = [Rules(formulas, plan, singly=True) for plan in plans]
    rows = [Games(rules, Planner(rules), rng) for rules in every]
    met, done = [0] * len(plans), 0
    while done < trials and (effort.simulate or sum(row.work for row in rows) < _BRIEF_WORK):
        met, done = [before + row.play() for before, row in zip(met, rows, strict=True)], done + 1
    return Sample([done] * len(plans), met, done)


def _exact(chance: Fraction | None) -> Number | None:
    return None if chance is None else exactly(chance)


def affordable_trials(plans: list[Plan]) -> int:
    plan, cells = plans[-1], 0
    classes, parts = len(plan.classes.copies), sum(1 for _ in atoms(plan.goal))
    for steps in {plan.steps for plan in plans}:
        cards = plan.draws + sum(step.cards for step in steps if isinstance(step, Draw))
        dealing = 20 * sum(r.deal for r in plan.mulligan.rounds) if plan.mulligan else 0
        cells += (cards + dealing) * (classes + 20)
    cells += 4 * len(plans) * (parts + classes)
    return max(_FEWEST_TRIALS, min(_MOST_TRIALS, _CELLS // cells // 1000 * 1000))
