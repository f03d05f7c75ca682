"""Runs a plan whose every choice is fixed, exactly."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from deckodds.core.budget import Budget
from deckodds.draws.count.by_cards_seen import ByCardsSeen
from deckodds.draws.count.deal import Group
from deckodds.draws.mulligan.dealing import Dealing, Played, arranged
from deckodds.game import counts
from deckodds.game.classes import Classes
from deckodds.game.formulas import Formulas
from deckodds.game.goal import ALWAYS, Zone
from deckodds.game.plan import Arrange, Plan


class FixedPlay:
    """Answers plans over one set of classes, sharing the work between them."""

    def __init__(self, classes: Classes, budget: Budget) -> None:
        self.formulas = Formulas(classes, budget)
        self.dealing = Dealing(self.formulas)
        self._by_cards_seen: dict[tuple[object, ...], ByCardsSeen] = {}

    def chances(self, plans: Sequence[Plan]) -> list[Fraction | None]:
        """Each plan's chance, or None where its evidence cannot happen."""
        found: list[Fraction | None] = []
        most = max(plan.draws for plan in plans)
        for number, plan in enumerate(plans):
            if not number or plan[:-1] != plans[number - 1][:-1]:
                met = self.by_cards_seen(plan)
                possible = self.evidence(plan) if plan.evidence else None
            if possible is None:
                found.append(met.chance(plan.draws, most))
            else:
                base = possible.chance(plan.draws, most)
                found.append(met.chance(plan.draws, most) / base if base else None)
        return found

    def evidence(self, plan: Plan) -> ByCardsSeen:
        """For the evidence alone."""
        return self.by_cards_seen(plan._replace(goal=ALWAYS))

    def by_cards_seen(self, plan: Plan) -> ByCardsSeen:
        """For the goal with the evidence."""
        key = (plan.goal, plan.evidence, plan.steps)
        if (found := self._by_cards_seen.get(key)) is None:
            goal = self.formulas.of(plan.goal)
            groups = self._observed(plan, goal) if plan.evidence else self._run(plan, goal)
            found = self._by_cards_seen[key] = ByCardsSeen(self.formulas, groups)
        return found

    def _observed(self, plan: Plan, goal: int) -> list[Group]:
        formulas, groups = self.formulas, []
        for cases in product(*(seen.cases for seen in plan.evidence)):
            formula = formulas.all_of([goal, *(formulas.of(case) for case, _ in cases)])
            scale = prod(chance for _, chance in cases)
            groups += [g._replace(scale=g.scale * scale) for g in self._run(plan, formula)]
        return groups

    def replay(self, plan: Plan, rounds: Mapping[int, Played]) -> Fraction:
        """The plan's chance under choices made elsewhere, such as the best for another goal."""
        groups = self._run(plan, self.formulas.of(plan.goal), rounds)
        return ByCardsSeen(self.formulas, groups).chance(plan.draws, plan.draws)

    def _run(
        self, plan: Plan, formula: int, rounds: Mapping[int, Played] | None = None
    ) -> list[Group]:
        formulas, steps = self.formulas, plan.steps
        if step := plan.mulligan:
            groups = self.dealing.groups(step, rounds or self.dealing.played(step), formula)
            steps = steps[1:]
        elif steps and isinstance(steps[0], Arrange):
            groups, steps = [self._arrange(steps[0], formula)], steps[1:]
        else:
            size = counts.size(formulas.deck)
            groups = [Group((size,), {(formula, formulas.deck, ()): 1}, Fraction(1))]
        return [group.run(formulas, steps) for group in groups]

    def _arrange(self, known: Arrange, formula: int) -> Group:
        formulas = self.formulas
        hand, gone, piles = arranged(known, formulas.deck)
        left = formulas.move(gone, Zone.OUT)[formulas.move(hand, Zone.HAND)[formula]]
        return Group(tuple(map(counts.size, piles)), {(left, piles[0], piles[1:]): 1}, Fraction(1))
