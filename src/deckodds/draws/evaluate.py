"""Chooses how a plan is answered: exactly if the budget allows, and else by simulated games."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from deckodds.core import limits
from deckodds.core.budget import Effort, OverBudget
from deckodds.core.errors import LimitError
from deckodds.core.number import Number, exactly
from deckodds.draws.fixed_play import FixedPlay
from deckodds.draws.mulligan.best import BestMulligan
from deckodds.draws.size import least_work
from deckodds.game.classes import Classes
from deckodds.game.goal import atoms
from deckodds.game.plan import Draw, Plan

if TYPE_CHECKING:
    from deckodds.draws.best_play.played_hands import PlayedHands
    from deckodds.draws.simulate.rows import Played, PlayedRows
    from deckodds.draws.simulate.runs import Places, Simulation

# Trials when nobody asked for a number: as many as about a second's work allows, within these.
_FEWEST_TRIALS, _MOST_TRIALS = 2_000, 1_000_000
_CELLS = 4 * 10**9
# How many of an opening hand's choices are simulated, if they cannot all be solved.
_MOST_CHOICES = 4


class Evaluator:
    """`places` lays the deck out for the simulated player, as another deck is laid out.

    After `chances`, `played` has the games of each plan that the player answered, and `simulation`
    that player. Another evaluator that is made `like` these plays as many games of the same plans.
    """

    def __init__(self, classes: Classes, effort: Effort, places: "Places | None" = None) -> None:
        self.effort = effort
        self.fixed_play = FixedPlay(classes, effort.budget)
        self.best_mulligan = BestMulligan(self.fixed_play.dealing, self._played_hands)
        self.places = places or tuple(
            which for which, copies in enumerate(classes.copies) for _ in range(copies)
        )
        self.scale = effort.budget.scale
        # Another number gives the player other shuffles from the same seed.
        self.shuffles = 0
        self.like: Sequence[Played | None] = ()
        self.played: list[Played | None] = []
        self.simulation: Simulation | None = None
        self._part = 1.0
        self._hands: dict[int, PlayedHands] = {}

    def chances(self, plans: Sequence[Plan]) -> list[Number | None]:
        """Each plan's chance, or None where its evidence cannot happen."""
        self.played = [None] * len(plans)
        if not any(plan.open_choices for plan in plans):
            return self._fixed(plans)
        found = self._solved(plans)
        if rest := plans[len(found) :]:
            found += self.simulated(list(rest))
            self.played = [None] * (len(plans) - len(rest)) + self.played
        return found

    def choices(self, hand: Plan, plans: Sequence[Plan]) -> list[Number | None]:
        """The chance with each choice for an opening `hand`. Past the budget, only the best few."""
        if not any(plan.open_choices for plan in plans):
            return self.chances(plans)
        self.played = [None] * len(plans)
        if len(found := self._solved(plans)) == len(plans):
            return found
        rows = self._player()
        self.played = rows.choices(hand, plans, _MOST_CHOICES)
        self.simulation = rows.simulation
        return [played and self._lower_bound(played) for played in self.played]

    def player_of(self, plan: Plan) -> "Simulation":
        """The player that gave the last figure, if it can play this plan, or else a quick one."""
        from deckodds.draws.simulate.rows import PlayedRows

        last = self.simulation
        if last and last.plan._replace(steps=(plan.steps[0], *last.plan.steps[1:])) == plan:
            return last
        return PlayedRows(self.places, self.effort, self.scale / 2, 0).player(plan)

    def no_less_than(self, found: list[Number | None], plans: list[Plan]) -> list[Number | None]:
        """Each simulated figure, or the exact one of a plan that a player could follow instead."""
        if self.effort.simulate is None and any(self.played):
            with suppress(OverBudget), self.effort.budget.share(0.5):
                return list(map(_higher, found, map(_exact, self.exactly(plans))))
        return found

    @contextmanager
    def briefly(self) -> Iterator[None]:
        """For a figure beside the answer, which is worth less work."""
        kept = self._part, self.played, self.simulation
        self._part /= 8
        try:
            yield
        finally:
            self._part, self.played, self.simulation = kept

    def exactly(self, plans: Sequence[Plan]) -> list[Fraction | None]:
        if not any(plan.open_choices for plan in plans):
            return self.fixed_play.chances(plans)
        return [self._best(plan) for plan in plans]

    def simulated(self, plans: list[Plan]) -> list[Number | None]:
        if not any(plan.open_choices for plan in plans):
            return self._in_batches(plans)
        effort = self.effort
        if effort.simulate and effort.simulate > limits.EFFECT_TRIALS and plans[-1].casting:
            raise LimitError(
                f"with effects, --simulate runs at most {limits.EFFECT_TRIALS:,} trials"
            )
        # The first rows, such as that of the opening hand, may need no player.
        fixed = [plan for plan in plans if not plan.open_choices]
        found = self._fixed(fixed) if fixed else []
        plans, rows = plans[len(fixed) :], self._player()
        played = rows.rows(
            plans, [None] * len(plans) if not self.like else self.like[-len(plans) :]
        )
        self.played, self.simulation = [*[None] * len(fixed), *played], rows.simulation
        numbers: list[Number | None] = list(map(self._lower_bound, played))
        if not plans[-1].casting:
            # A player who can follow a rule of thumb need never do worse than it.
            ruled = self._fixed([plan.by_rule() for plan in plans], quietly=True)
            numbers = list(map(_higher, numbers, ruled))
        return found + numbers

    def _best(self, plan: Plan) -> Fraction | None:
        if not plan.open_choices:
            return self.fixed_play.chances([plan])[0]
        if plan.casting and not self.effort.exact and least_work(plan) > self.effort.budget.left:
            raise OverBudget("the exact answer needs more work than the budget allows")
        if plan.casting and (not plan.mulligan or plan.casting.redraw):
            return self._played_hands(plan).chance(plan)
        return self.best_mulligan.chance(plan)

    def _played_hands(self, plan: Plan) -> "PlayedHands":
        from deckodds.draws.best_play.played_hands import PlayedHands, useless_cards

        formulas = self.fixed_play.formulas
        if (useless := useless_cards(formulas, plan)) not in self._hands:
            self._hands[useless] = PlayedHands(formulas, not self.effort.exact, useless)
        return self._hands[useless]

    def _solved(self, plans: Sequence[Plan]) -> list[Number | None]:
        """As many of the plans, from the first on, as can be solved exactly."""
        effort, found = self.effort, list[Number | None]()
        if effort.exact:
            return list(map(_exact, self.exactly(plans)))
        like = self.like or [None] * len(plans)
        before = spent = 0
        with suppress(OverBudget), effort.budget.share(0.8):
            for plan, played in zip(plans if effort.simulate is None else (), like, strict=False):
                # Each turn multiplies the work, so a row that has no hope is not begun.
                hopeless = plan.casting and before and spent**2 > 4 * before * effort.budget.left
                if played or (hopeless and not (plan.mulligan and plan.mulligan.choice)):
                    break
                left = effort.budget.left
                found += map(_exact, self.exactly([plan]))
                before, spent = spent, left - effort.budget.left
        return found

    def _fixed(self, plans: Sequence[Plan], quietly: bool = False) -> list[Number | None]:
        effort = self.effort
        if effort.simulate is None:
            try:
                with effort.budget.share(0.5 if quietly else 1):
                    return list(map(_exact, self.exactly(plans)))
            except OverBudget:
                if effort.exact:
                    raise
        return self._in_batches(list(plans), quietly) if quietly else self.simulated(list(plans))

    def _player(self) -> "PlayedRows":
        from deckodds.draws.simulate.rows import PlayedRows

        why = " The best choices need a larger --budget." * (self.effort.simulate is None)
        self.effort.warn(f"A simulated player makes the choices, and best play may do better.{why}")
        self.effort.runs += 1
        return PlayedRows(self.places, self.effort, self.scale, self.shuffles, self._part)

    def _lower_bound(self, played: "Played") -> Number:
        from deckodds.core.sampled import played as share

        return share(played.met, self.effort.seed)

    def _in_batches(self, plans: list[Plan], quietly: bool = False) -> list[Number | None]:
        from deckodds.core.sampled import sampled
        from deckodds.draws.simulate.batches import sample

        effort = self.effort
        if effort.simulate is None and not quietly:
            effort.warn("The exact answer needs a larger --budget, so this one is simulated.")
        trials = effort.simulate or affordable_trials(plans)
        trials = min(trials, _FEWEST_TRIALS) if effort.stopped else trials
        found = sample(plans, trials, (effort.seed, effort.runs), effort.progress)
        effort.runs += 1
        if found.interrupted and not effort.stopped:
            effort.stopped = True
            effort.warn(f"Stopped after {found.trials:,} of {trials:,} trials.")
        return [
            sampled(met, possible, effort.seed) if possible else None
            for met, possible in zip(found.met, found.possible, strict=True)
        ]


def _exact(chance: Fraction | None) -> Number | None:
    return None if chance is None else exactly(chance)


def _higher(number: Number | None, floor: Number | None) -> Number | None:
    if number and floor and number.bound and floor.value > number.value:
        return replace(floor, bound="lower")
    return number


def affordable_trials(plans: list[Plan]) -> int:
    plan, cells = plans[-1], 0
    classes, parts = len(plan.classes.copies), sum(1 for _ in atoms(plan.goal))
    for steps in {plan.steps for plan in plans}:
        cards = plan.draws + sum(step.cards for step in steps if isinstance(step, Draw))
        dealing = 20 * sum(r.deal for r in plan.mulligan.rounds) if plan.mulligan else 0
        cells += (cards + dealing) * (classes + 20)
    cells += 4 * len(plans) * (parts + classes)
    return max(_FEWEST_TRIALS, min(_MOST_TRIALS, _CELLS // cells // 1000 * 1000))
