"""The chance of the goal from each position that a mulligan can leave."""

from fractions import Fraction
from typing import TypeAlias

from deckodds.draws.count.by_cards_seen import ByCardsSeen, Stretch
from deckodds.draws.count.deal import Group, State
from deckodds.draws.count.independent import Independent, Shape
from deckodds.draws.count.order import survey
from deckodds.draws.mulligan.dealing import Holding, Piles, refilled
from deckodds.game import counts
from deckodds.game.formulas import FALSE, TRUE, Formulas
from deckodds.game.goal import Zone, atoms
from deckodds.game.mulligan import Round
from deckodds.game.plan import Check, Draw, Plan, Step

# The sizes of the piles, and a state. Hands that leave the same prospects share a position.
Position: TypeAlias = tuple[tuple[int, ...], State]

_ONE = Fraction(1)
# What it costs to start a count for a single state.
_START = 25


class HandValues:
    """Values positions for one goal. `deep` says whether a plan can reach cards on the bottom."""

    def __init__(self, formulas: Formulas, plan: Plan, deep: bool) -> None:
        self._formulas = formulas
        self._deep = deep
        self._holding = Holding(formulas, formulas.of(plan.goal))
        self._refills: dict[Position, Group] = {}
        self._nexts: dict[tuple[tuple[Step, ...], Position], Group] = {}
        self._by_cards_seen: dict[Position, ByCardsSeen] = {}
        self._values: dict[tuple[tuple[Step, ...], int], dict[Position, Fraction]] = {}
        self._independent = Independent(formulas)
        self._by_shape: dict[tuple[Shape, int, int], Fraction] = {}
        self._spares: dict[int, int] = {}
        harmless = all(helps and atom.zone is Zone.HAND for atom, helps in atoms(plan.goal))
        self._caps = survey(formulas, [self._holding[0]], Zone.HAND) if harmless else None

    def spares(self, hand: int) -> int:
        """Where no card in hand ever hurts, those beyond all the goal's needs go back first."""
        if self._caps is None:
            return 0
        if hand not in self._spares:
            useful = [
                min(hand >> counts.BITS * n & counts.FULL, cap) << counts.BITS * n
                for n, cap in self._caps
            ]
            self._spares[hand] = hand - sum(useful)
        return self._spares[hand]

    def position(self, kept: int, piles: Piles) -> Position:
        left = self._holding[kept]
        reads = self._formulas.reads(left)
        state = left, piles[0] & reads, tuple([pile & reads for pile in piles[1:]])
        return tuple(map(counts.size, piles)), state

    def positions(self, current: Round, hand: int, backs: tuple[int, ...]) -> list[Position]:
        """Where each way of sending cards back leads."""
        rest = self._formulas.deck - hand
        if current.refill or self._deep:
            return [self.position(hand - back, (rest, back) if back else (rest,)) for back in backs]
        sizes, masks, holding = (counts.size(rest),), self._formulas.masks, self._holding
        lefts = [holding[hand - back] for back in backs]
        return [(sizes, (left, rest & masks[left >> 1], ())) for left in lefts]

    def values(self, current: Round, positions: list[Position], plan: Plan) -> list[Fraction]:
        steps, found = plan.steps[1:], []
        for position in positions:
            if not current.refill:
                found.append(self._value(position, steps, plan.draws))
                continue
            if position not in self._refills:
                self._refills[position] = refilled(self._formulas, current, self._alone(position))
            found.append(self._mean(self._refills[position], steps, plan.draws))
        return found

    def _alone(self, position: Position) -> Group:
        self._formulas.budget.spend(_START)
        return Group(position[0], {position[1]: 1}, _ONE)

    def _mean(self, group: Group, steps: tuple[Step, ...], draws: int) -> Fraction:
        self._formulas.budget.spend(2 * len(group.states))
        total = Fraction(0)
        for state, weight in group.states.items():
            total += weight * self._value((group.sizes, state), steps, draws)
        return total * group.scale

    def _value(self, position: Position, steps: tuple[Step, ...], draws: int) -> Fraction:
        """One deadline at a time, so that positions which meet later share the rest."""
        sizes, (formula, pile, _) = position
        if formula in (FALSE, TRUE):
            return Fraction(formula)
        if not steps and sizes[0] >= draws and (shape := self._independent.shape(formula, pile)):
            if (key := (shape, sizes[0], draws)) not in self._by_shape:
                polynomial = self._independent.polynomial(shape)
                self._formulas.budget.spend(5 + len(polynomial) * (1 + draws**2 // 4000))
                self._by_shape[key] = Fraction(*Stretch(0, sizes[0], polynomial, _ONE).ratio(draws))
            return self._by_shape[key]
        if not self._deep and sizes[0] >= draws + sum(
            s.cards for s in steps if isinstance(s, Draw)
        ):
            position = sizes[:1], (formula, pile, ())
        known = self._values.setdefault((steps, draws), {})
        if position in known:
            return known[position]
        if steps:
            due = next(
                (n for n, step in enumerate(steps, 1) if isinstance(step, Check)), len(steps)
            )
            run = steps[:due], position
            if run not in self._nexts:
                self._nexts[run] = self._alone(position).run(self._formulas, steps[:due])
            known[position] = self._mean(self._nexts[run], steps[due:], draws)
        else:
            if position not in self._by_cards_seen:
                self._by_cards_seen[position] = ByCardsSeen(self._formulas, [self._alone(position)])
            known[position] = self._by_cards_seen[position].chance(draws)
        return known[position]
