"""Settles the counts of a goal that have to be looked at, since cards can leave their zone."""

from dataclasses import dataclass
from fractions import Fraction

from deckodds.core.errors import InputError
from deckodds.game import counts
from deckodds.game.formulas import FALSE, TRUE, Atom, Formulas
from deckodds.game.goal import DEAL, AtLeast, Condition, Not, Some, Zone, atoms
from deckodds.game.state import Outcome, State, Step, Zones


class Judge:
    def __init__(self, zones: Zones, goal: Condition) -> None:
        self._zones = zones
        self._formulas: Formulas = zones.formulas
        self.reads_deck = any(atom.zone in (Zone.OUT, Zone.PRIZES) for atom, _ in atoms(goal))
        self.goal = zones.formulas.of(_looked_at(goal))
        self._settled: dict[tuple[object, ...], int] = {}

    def at_deadline(self, state: State, turns: frozenset[int]) -> int:
        """What remains of the goal once the counts due at these turns are settled."""
        lefts = set(self._judged(state, turns - {DEAL}))
        if len(lefts) > 1:
            raise InputError(
                'with effects, "in deck" cannot be judged early once cards have left it unseen',
                "ask about the deck at the goal's last turn only",
            )
        return lefts.pop()

    def now(self, state: State) -> int:
        """What would remain of the goal if the hand were played."""
        return (
            self._zones.counted(state.goal, state.hand, Zone.HAND)
            if self._zones.loose
            else state.goal
        )

    def at_end(self, state: State) -> int | Fraction:
        """The goal's chance, over what may lie face down."""
        ways = self._judged(state, None)
        if len(ways) == 1:
            return next(iter(ways))
        return Fraction(ways[TRUE], ways[TRUE] + ways[FALSE])

    def _judged(self, state: State, turns: frozenset[int] | None) -> dict[int, int]:
        reads = self._formulas.reads(state.goal)
        hand = state.hand & reads if self._zones.loose else 0
        if not self.reads_deck:
            return {self._settle(state.goal, turns, (hand, 0, 0)): 1}
        found: dict[int, int] = {}
        for held, ways in self._zones.piles.contents(state.library).items():
            gone = (self._formulas.deck & reads) - (held & reads)
            prizes = gone - (state.library.seen & reads)
            left = self._settle(state.goal, turns, (hand, gone, prizes))
            found[left] = found.get(left, 0) + ways
        return found

    def _settle(self, formula: int, turns: frozenset[int] | None, cards: tuple[int, ...]) -> int:
        """`cards` are those in hand, those missing from the deck, and the prizes."""
        key = (formula, turns, cards)
        if key not in self._settled:
            formulas = self._formulas
            formulas.budget.spend(3)
            node = formulas.nodes[formula >> 1]
            if not isinstance(node, Atom):
                need, parts = (1, tuple(node)) if isinstance(node, frozenset) else node
                left = formulas.some(need, [self._settle(part, turns, cards) for part in parts])
            elif turns is None or node.turn in turns:
                there = cards[_LOOKED_AT.index(node.zone)]
                left = TRUE if counts.size(there & node.mask) >= node.need else FALSE
            else:
                left = formula & ~1
            self._settled[key] = left ^ (formula & 1)
        return self._settled[key]


_LOOKED_AT = (Zone.HAND, Zone.MISSING, Zone.PRIZES)


@dataclass(frozen=True)
class Deadline(Step):
    judge: Judge
    turns: frozenset[int]

    def apply(self, state: State, zones: Zones) -> Outcome:
        return State(state.todo.rest, self.judge.at_deadline(state, self.turns), *state[2:])


def _looked_at(condition: Condition) -> Condition:
    if isinstance(condition, AtLeast):
        return condition._replace(zone=Zone.MISSING) if condition.zone is Zone.OUT else condition
    if isinstance(condition, Not):
        return Not(_looked_at(condition.part))
    return Some(condition.need, tuple(map(_looked_at, condition.parts)))
