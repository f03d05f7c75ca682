"""The best mulligan, found from the last round to the first.

A choice sees the hand and never the deck's order: each option is valued over all of the orders.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple, Protocol

from deckodds.draws.mulligan.dealing import Dealing, Played, scries
from deckodds.draws.mulligan.hand_value import HandValues
from deckodds.game import counts
from deckodds.game.goal import Condition
from deckodds.game.hands import Alike, Parts, interchangeable
from deckodds.game.mulligan import Best, Mulligan, Round
from deckodds.game.plan import Plan


class Values(Protocol):
    """What the positions that a mulligan leaves are worth."""

    def spares(self, hand: int) -> int: ...

    def position(self, kept: int, piles: tuple[int, ...]) -> Any: ...

    def positions(self, current: Round, hand: int, backs: tuple[int, ...]) -> Sequence[Any]: ...

    def values(self, current: Round, positions: list[Any], plan: Plan) -> list[Fraction]: ...


class Menu(NamedTuple):
    """A round's options. Each hand that may be kept has what may go back, and where that leads.

    Under a scry a hand has one option, and two positions for each card that may be on top.
    """

    options: dict[int, tuple[tuple[int, ...], list[int]]]
    positions: list[Any]


class Weighed(NamedTuple):
    """A round with its options valued, in units of 1/`scale`. `again` is None in the last."""

    dealt: dict[int, int]
    menu: Menu
    worth: list[int]
    keeping: dict[int, int]
    scale: int
    again: Fraction | None
    free: bool

    def keeps(self, hand: int) -> bool:
        """Where keeping and a mulligan are as good as each other, the hand is kept."""
        if hand not in self.keeping:
            return False
        if not self.free or self.again is None:
            return True
        return self.keeping[hand] * self.again.denominator >= self.again.numerator * self.scale

    def best_backs(self, hand: int) -> list[int]:
        backs, leads = self.menu.options[hand]
        if len(backs) == 1:
            return list(backs)
        best = self.keeping[hand]
        return [back for back, lead in zip(backs, leads, strict=True) if self.worth[lead] == best]


class Solution(NamedTuple):
    chance: Fraction
    rounds: dict[int, Weighed]


class BestMulligan:
    """`played` gives the values for a game in which cards are played."""

    def __init__(self, dealing: Dealing, played: Callable[[Plan], Values]) -> None:
        self._played_values = played
        self._dealing = dealing
        self._formulas = dealing.formulas
        self._parts = Parts(dealing.formulas.budget)
        self._hand_values: dict[Hashable, HandValues] = {}
        self._alike: dict[Condition, Alike] = {}
        self._menus: dict[tuple[object, ...], Menu] = {}
        self._weighed: dict[Hashable, tuple[Weighed, Fraction]] = {}

    def chance(self, plan: Plan) -> Fraction:
        assert plan.mulligan is not None
        if plan.casting or not _left_open(plan.mulligan):
            return self.solve(plan).chance
        if plan.goal not in self._alike:
            self._alike[plan.goal] = interchangeable(self._formulas, self._formulas.of(plan.goal))
        return self.solve(plan, self._alike[plan.goal]).chance

    def solve(self, plan: Plan, alike: Alike = ()) -> Solution:
        """With `alike`, the rounds list only one of the hands that mirror each other."""
        step = plan.mulligan
        assert step is not None
        rounds: dict[int, Weighed] = {}
        chance = None
        last = step.taken if step.choice and not step.choice.again else len(step.rounds) - 1
        for number in range(last, step.taken - 1, -1):
            # Later rounds are the same whatever was done before, so all choices share them.
            now = (
                step if number == step.taken else step._replace(taken=0, opening=None, choice=None)
            )
            key = (plan.goal, now, number, plan.steps[1:], plan.draws, alike)
            if key not in self._weighed:
                self._weighed[key] = self._weigh(plan, now, number, chance, alike)
            rounds[number], chance = self._weighed[key]
        assert chance is not None
        return Solution(chance, rounds)

    def played(self, plan: Plan) -> dict[int, Played]:
        """The best choices, in the form that the forward evaluator replays."""
        assert plan.mulligan is not None
        found = {}
        for number, weighed in self.solve(plan).rounds.items():
            self._formulas.budget.spend(2 * len(weighed.dealt))
            kept = {
                hand: weighed.best_backs(hand)[0] for hand in weighed.dealt if weighed.keeps(hand)
            }
            scried = [
                (hand, which)
                for hand in (kept if plan.mulligan.rounds[number].scry else ())
                for which, _, top, bottom in self._scry_worths(hand, weighed.menu, weighed.worth)
                if bottom > top
            ]
            found[number] = Played(weighed.dealt, kept, frozenset(scried))
        return found

    def _weigh(
        self, plan: Plan, step: Mulligan, number: int, again: Fraction | None, alike: Alike
    ) -> tuple[Weighed, Fraction]:
        current, dealt = step.rounds[number], self._dealing.dealt(step, number, alike)
        hand_values = self._hand_values_for(plan, step)
        key = (hand_values, step, number, alike)
        if key not in self._menus:
            self._menus[key] = self._menu(hand_values, step, number, dealt)
        menu = self._menus[key]
        self._formulas.budget.spend(len(menu.positions) * 3 + len(dealt))
        values = hand_values.values(current, menu.positions, plan)
        scale = lcm(*(value.denominator for value in values))
        worth = [value.numerator * (scale // value.denominator) for value in values]
        if current.scry:
            scale *= counts.size(self._formulas.deck) - current.deal
            keeping = {
                hand: sum(n * max(a, b) for _, n, a, b in self._scry_worths(hand, menu, worth))
                for hand in menu.options
            }
        else:
            at = worth.__getitem__
            keeping = {hand: max(map(at, leads)) for hand, (_, leads) in menu.options.items()}
        free = isinstance(step.policy, Best) and step.choice is None
        weighed = Weighed(dealt, menu, worth, keeping, scale, again, free)
        least = -(-again * scale // 1) if free and again else 0
        kept = [hand for hand, value in keeping.items() if value >= least]
        total = sum(dealt.values())
        chance = Fraction(sum([dealt[hand] * keeping[hand] for hand in kept]), scale * total)
        return weighed, chance + (again or 0) * (
            1 - Fraction(sum(map(dealt.__getitem__, kept)), total)
        )

    def _hand_values_for(self, plan: Plan, step: Mulligan) -> Values:
        if plan.casting:
            return self._played_values(plan)
        first = step.rounds[0]
        shuffled = counts.size(self._formulas.deck) - first.deal - first.refill * first.back[-1]
        key = (plan.goal, first, deep := plan.drawn > shuffled)
        if key not in self._hand_values:
            self._hand_values[key] = HandValues(self._formulas, plan, deep)
        return self._hand_values[key]

    def _menu(self, hand_values: Values, step: Mulligan, number: int, dealt: Iterable[int]) -> Menu:
        current, budget = step.rounds[number], self._formulas.budget
        numbers: dict[Hashable, int] = {}
        options = {}
        for hand, backs in self._allowed(step, number, dealt, hand_values.spares):
            positions: Sequence[Hashable]
            if current.scry:
                decks = [deck for _, _, both in scries(self._formulas.deck - hand) for deck in both]
                positions = [hand_values.position(hand, deck) for deck in decks]
            else:
                positions = hand_values.positions(current, hand, backs)
            budget.spend(2 + 2 * len(positions))
            options[hand] = backs, [numbers.setdefault(p, len(numbers)) for p in positions]
        return Menu(options, list(numbers))

    def _allowed(
        self, step: Mulligan, number: int, dealt: Iterable[int], spares_of: Callable[[int], int]
    ) -> Iterator[tuple[int, tuple[int, ...]]]:
        """The hands that the policy may keep, and what it may send back from each."""
        current, parts = step.rounds[number], self._parts

        def any_back(hand: int) -> tuple[int, ...]:
            if current.refill:
                return tuple([back for size in current.back for back in parts[hand, size]])
            if not current.back[0]:
                return (0,)
            return parts.spares_first(hand, spares_of(hand), current.back[0])

        if _left_open(step) and step.choice is None:
            yield from ((hand, any_back(hand)) for hand in dealt)
            return
        for hand, (again, back, unsettled) in self._dealing.decided(step, number):
            if not again:
                yield hand, any_back(hand) if unsettled else (back,)

    def _scry_worths(
        self, hand: int, menu: Menu, worth: list[int]
    ) -> Iterator[tuple[int, int, int, int]]:
        """Each class on top, its copies, and the worth of leaving it there and of bottoming it."""
        leads = iter(menu.options[hand][1])
        for which, copies, _ in scries(self._formulas.deck - hand):
            yield which, copies, worth[next(leads)], worth[next(leads)]


def _left_open(step: Mulligan) -> bool:
    """Whether no rule has a say in any choice, so that only the goal tells cards apart."""
    return isinstance(step.policy, Best) and step.put_back is None
