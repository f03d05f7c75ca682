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
        # Whether nothing but the player's own choice can undo the goal, once it is met.
        self.stays_met = not self.reads_deck and all(helps for _, helps in atoms(goal))
        self.looks = any(
            atom.zone is not Zone.CAST
            and (atom.zone is not Zone.HAND or zones.loose & zones.formulas.mask(atom.cards))
            for atom, _ in atoms(goal)
        )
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

    def is_met(self, state: State) -> bool:
        """Whether the goal is sure to be met if no more cards are played."""
        if state.goal == TRUE or not (self.looks and self.stays_met) or state.todo.resolving:
            return state.goal == TRUE
        return self._settle(state.goal, None, self._seen(state, 0, 0)) == TRUE

    def at_end(self, state: State) -> int | Fraction:
        """The goal's chance, over what may lie face down."""
        ways = self._judged(state, None)
        if len(ways) == 1:
            return next(iter(ways))
        return Fraction(ways[TRUE], ways[TRUE] + ways[FALSE])

    def _judged(self, state: State, turns: frozenset[int] | None) -> dict[int, int]:
        if not self.reads_deck:
            return {self._settle(state.goal, turns, self._seen(state, 0, 0)): 1}
        reads = self._formulas.reads(state.goal)
        found: dict[int, int] = {}
        for held, ways in self._zones.piles.contents(state.library).items():
            gone = (self._formulas.deck & reads) - (held & reads)
            prizes = gone - (state.library.seen & reads)
            left = self._settle(state.goal, turns, self._seen(state, gone, prizes))
            found[left] = found.get(left, 0) + ways
        return found

    def _seen(self, state: State, missing: int, prizes: int) -> tuple[int, ...]:
        """The cards that have not been counted yet, for each `Zone`."""
        _, goal, hand, _, board, discard = state
        reads = self._formulas.masks[goal >> 1]
        held = hand & reads & self._zones.loose
        gained = held + (board.played & reads)
        return gained, prizes, 0, missing, held, board.in_play.cards & reads, discard & reads, 0

    def _settle(self, formula: int, turns: frozenset[int] | None, cards: tuple[int, ...]) -> int:
        key = (formula, turns, cards)
        if key not in self._settled:
            formulas = self._formulas
            formulas.budget.spend(3)
            node = formulas.nodes[formula >> 1]
            if not isinstance(node, Atom):
                need, parts = (1, tuple(node)) if isinstance(node, frozenset) else node
                left = formulas.some(need, [self._settle(part, turns, cards) for part in parts])
            elif turns is None or node.turn in turns:
                there = cards[node.zone]
                left = TRUE if counts.size(there & node.mask) >= node.need else FALSE
            else:
                left = formula & ~1
            self._settled[key] = left ^ (formula & 1)
        return self._settled[key]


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
