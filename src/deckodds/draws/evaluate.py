"""Chooses how a plan is answered: exactly if the budget allows, else by a rule, else by trials."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from deckodds.core import limits
from deckodds.core.budget import Effort, OverBudget
from deckodds.core.errors import LimitError
from deckodds.core.number import Number, exactly
from deckodds.draws.fixed_play import FixedPlay
from deckodds.draws.mulligan.best import BestMulligan
from deckodds.draws.mulligan.dealing import as_policy
from deckodds.game.classes import Classes
from deckodds.game.goal import atoms
from deckodds.game.plan import Draw, Plan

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
        ruled, found = [plan.by_rule() for plan in plans], None
        if self.effort.simulate is None:
            if any(plan.effects for plan in plans):
                return self._by_rule_with_effects(plans, ruled)
            with suppress(OverBudget), self.effort.budget.share(1):
                found = [_exact(chance) for chance in self.exactly(ruled)]
        self._warn_of_rules(plans, _MULLIGAN_RULE)
        return found or self.simulated(ruled)

    def _by_rule_with_effects(
        self, plans: Sequence[Plan], ruled: list[Plan]
    ) -> list[Number | None]:
        """Simulated, and raised by whatever exact work the budget still allows."""
        mulligan_rule, floors = _MULLIGAN_RULE, []
        with suppress(OverBudget), self.effort.budget.share(0.75):
            ruled = list(map(self._with_best_mulligan, plans))
            mulligan_rule = _PLAIN_MULLIGAN
            # An effect may be left unplayed, so a game with fewer of them is a bound too.
            for first in range(max(len(plan.effects) for plan in plans)):
                floors = self.exactly([plan.with_effects(first) for plan in plans])
        self._warn_of_rules(plans, mulligan_rule)
        numbers = self.simulated(ruled)
        for row, floor in enumerate(floors):
            if floor and (number := numbers[row]) and number.value < floor:
                numbers[row] = exactly(floor)
        return numbers

    def _warn_of_rules(self, plans: Sequence[Plan], mulligan_rule: str) -> None:
        rules = []
        if any(plan.mulligan and plan.mulligan.open_choices for plan in plans):
            rules.append(mulligan_rule)
        if any(plan.effects for plan in plans):
            rules.append(_EFFECT_RULE)
        why = "need a larger --budget" if self.effort.simulate is None else "cannot be simulated"
        self.effort.warn(f"The best choices {why}. Lower bounds follow a rule: {'; '.join(rules)}.")

    def _with_best_mulligan(self, plan: Plan) -> Plan:
        """The plan by rule, but for the mulligan that would be best with no effects."""
        ruled = plan.by_rule()
        if not (step := ruled.mulligan) or not (plan.mulligan and plan.mulligan.open_choices):
            return ruled
        policy = as_policy(self.best_mulligan.played(plan.with_effects(0)), plan.classes)
        return ruled._replace(steps=(step._replace(policy=policy), *ruled.steps[1:]))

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
        found = sample(
            plans,
            min(trials, _FEWEST_TRIALS) if effort.stopped else trials,
            (effort.seed, effort.runs),
            effort.progress,
            brief=effort.simulate is None,
        )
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
_PLAIN_MULLIGAN = "choose in the mulligan as would be best with no effects"
_EFFECT_RULE = (
    "until the goal is met, play each effect that can be paid for, in the order given; take and "
    "leave on top what the goal lacks, else another effect, and discard what it needs least"
)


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
