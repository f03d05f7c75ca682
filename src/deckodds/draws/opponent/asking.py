"""The chance that a hand meets a goal, under a belief that counts cards more coarsely."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import comb
from typing import TypeAlias

from deckodds.core.budget import Budget
from deckodds.draws.count.by_cards_seen import Stretch
from deckodds.draws.count.order import survey
from deckodds.draws.count.polynomial import chance_polynomial
from deckodds.draws.opponent.belief import Belief, Branches, advance
from deckodds.game import counts
from deckodds.game.classes import Classes
from deckodds.game.formulas import FALSE, TRUE, Formulas
from deckodds.game.goal import Condition, Zone

# What remains of the goal. By group: the hand's cards of no known kind, and the pool that they are
# an even sample of. By kind: the hand's known cards, and that same pool.
View: TypeAlias = tuple[int, int, int, int, int]


class Asker:
    """Takes the kinds that a goal reads one at a time, and within each kind its classes."""

    def __init__(self, classes: Classes, budget: Budget) -> None:
        self.budget = budget
        self._formulas = Formulas(classes, budget)
        self._stretches: dict[tuple[int, int], Stretch] = {}
        self._outcomes: dict[tuple[int, int, int, int], list[tuple[int, int, int]]] = {}

    def chances(self, belief: Belief, conditions: Sequence[Condition]) -> list[Fraction]:
        layout, formulas = belief.layout, self._formulas
        by_group, left = layout.by_group, layout.by_kind[belief.left]
        every, whole = [], by_group[left]
        for (hand, _, known, buried, *_), weight in belief.states.items():
            sure = by_group[known]
            pool = whole - sure - by_group[buried]
            every.append((hand - sure, pool, known, left - known - buried, weight))
        self.budget.spend(len(every))
        narrowed: dict[int, dict[tuple[int, int, int, int], int]] = {}
        found = []
        for formula in map(formulas.of, conditions):
            order = survey(formulas, [formula], Zone.HAND)
            kinds = list(dict.fromkeys(layout.by_kind.of[which] for which, _ in order))
            own, wide = _masks(belief, kinds)
            if own not in narrowed:
                self.budget.spend(len(every) // 2)
                seen = narrowed[own] = defaultdict[tuple[int, int, int, int], int](int)
                for unknown, pools, known, pool, weight in every:
                    seen[unknown & wide, pools & wide, known & own, pool & own] += weight
            views: dict[View, int] = {(formula, *view): n for view, n in narrowed[own].items()}
            for number, kind in enumerate(kinds, 1):
                step = partial(self._kind, belief, kind, _masks(belief, kinds[number:]))
                views = advance(views, step, self.budget)
            met = sum(weight for view, weight in views.items() if view[0] == TRUE)
            found.append(Fraction(met, sum(views.values())))
        return found

    def _kind(
        self, belief: Belief, kind: int, later: tuple[int, int], view: View
    ) -> Branches[View]:
        formula, unknown, pools, known, pool = view
        if formula <= TRUE:
            yield (formula, 0, 0, 0, 0), 1, 1
            return
        own, wide = later
        group, classes = belief.layout.by_group.of[kind], belief.layout.by_kind.masks[kind]
        drawn, size = counts.held(unknown, group), counts.held(pools, group)
        copies, one, samples = counts.held(pool, kind), counts.one(group), comb(size, drawn)
        self.budget.spend((1 + min(drawn, copies)) * (drawn**2 // 2000))
        for n in range(max(0, drawn - size + copies), min(drawn, copies) + 1):
            ways = comb(copies, n) * comb(size - copies, drawn - n)
            rest = (
                (unknown - n * one) & wide,
                (pools - copies * one) & wide,
                known & own,
                pool & own,
            )
            key = formula, classes, belief.left & classes, n + counts.held(known, kind)
            if key not in self._outcomes:
                self._outcomes[key] = self._sampled(*key)
            for after, hands, total in self._outcomes[key]:
                yield (after, *rest), ways * hands, samples * total

    def _sampled(
        self, formula: int, classes: int, pile: int, cards: int
    ) -> list[tuple[int, int, int]]:
        """What so many cards from a pile, which holds all of these classes, leave of a formula."""
        formulas, size = self._formulas, counts.size(pile)
        reads = formulas.reads(formula)
        if not reads & ~classes and reads.bit_count() > counts.BITS:
            if (formula, pile) not in self._stretches:
                polynomial = chance_polynomial(formulas, {(formula, pile & reads): 1})
                self._stretches[formula, pile] = Stretch(0, size, polynomial, Fraction(1))
            stretch = self._stretches[formula, pile]
            self.budget.spend(5 + len(stretch.polynomial))
            met, total = Fraction(*stretch.ratio(cards)).as_integer_ratio()
            return [(TRUE, met, total), (FALSE, total - met, total)]
        states = {(formula, cards): 1}
        for which, _ in survey(formulas, [formula], Zone.HAND):
            if field := counts.field(which) & classes:
                copies, one = counts.held(pile, which), counts.one(which)
                following: dict[tuple[int, int], int] = defaultdict(int)
                for n in range(min(copies, cards) + 1):
                    self.budget.spend(2 + len(states) + cards**2 // 4000)
                    move, ways = formulas.move(n * one, Zone.HAND, field), comb(copies, n)
                    for (before, room), weight in states.items():
                        if n <= room:
                            following[move[before], room - n] += weight * ways
                states = following
        unread, total = counts.size(pile & ~reads), comb(size, cards)
        after: dict[int, int] = defaultdict(int)
        for (left, room), weight in states.items():
            after[left] += weight * comb(unread, room)
        return [(left, ways, total) for left, ways in after.items() if ways]


def _masks(belief: Belief, kinds: list[int]) -> tuple[int, int]:
    """Of these kinds, and of their groups."""
    groups = {belief.layout.by_group.of[kind] for kind in kinds}
    return sum(map(counts.field, kinds)), sum(map(counts.field, groups))
