"""What an effect does in the hands of an opponent who is after a goal."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import TypeAlias

from deckodds.draws.mulligan.dealing import Holding
from deckodds.draws.opponent.belief import Belief, Branches, Places, advance, runs_out
from deckodds.game import counts
from deckodds.game.formulas import FALSE, TRUE, Formulas
from deckodds.game.goal import Condition, Zone
from deckodds.game.library import Library, Piles
from deckodds.game.outcomes import FaceDown, Pick
from deckodds.game.state import Outcome, State, Step, Todo, Zones
from deckodds.game.ways import with_sets

# The steps of an effect that are left, and where the cards are.
_Digging: TypeAlias = tuple[Todo, Places]


class Needs(dict[int, int]):
    """Maps a hand to a mask of its missing pieces: the groups that bring the goal a card nearer."""

    def __init__(self, belief: Belief, goal: Condition) -> None:
        layout = belief.layout
        self._formulas = Formulas(layout.groups, belief.budget)
        self._holding = Holding(self._formulas, self._formulas.of(goal))
        self._left = layout.by_group[layout.by_kind[belief.left]]
        self._distances: dict[tuple[int, int], float] = {}

    def __missing__(self, hand: int) -> int:
        rest = self._left - hand
        now = self._distance(self._holding[hand], rest)
        self[hand] = mask = sum(
            counts.field(n)
            for n in counts.present(rest)
            if self._distance(self._holding[hand + counts.one(n)], rest - counts.one(n)) < now
        )
        return mask

    def _distance(self, formula: int, rest: int) -> float:
        """The fewest of these cards that would make the formula true."""
        formulas = self._formulas
        formulas.budget.spend(1)
        if formula <= TRUE:
            return 0 if formula == TRUE else inf
        reads = formulas.reads(formula)
        rest &= reads
        if (formula, rest) not in self._distances:
            group = (reads.bit_length() - 1) // counts.BITS
            one, field, best = counts.one(group), counts.field(group), inf
            for n in range(counts.held(rest, group) + 1):
                if n < best:
                    left = formulas.move(n * one, Zone.HAND, field)[formula]
                    best = min(best, n + self._distance(left, rest))
            self._distances[formula, rest] = best
        return self._distances[formula, rest]


class Digs:
    """Runs the kernel's steps on each of a belief's states, with the picks of docs/opponent.md."""

    def __init__(self, belief: Belief, goal: Condition) -> None:
        self._goal = goal
        self._piles = Piles(belief.budget, len(belief.layout.groups.copies))
        formulas = Formulas(belief.layout.groups, belief.budget)
        self._zones = Zones(formulas, self._piles, singly=True)
        self._end = Todo(Step(), None, 0)
        self._board = self._zones.permanents.empty

    def dug(self, belief: Belief, steps: Sequence[Step]) -> Belief:
        # The goal's cards have groups of their own only where a step chooses.
        needs = Needs(belief, self._goal) if any(step.chooses for step in steps) else {}
        todo = self._end.before(*(with_sets(step, belief.layout.mask) for step in steps))
        states = {(todo, places): weight for places, weight in belief.states.items()}
        while any(todo is not self._end for todo, _ in states):
            states = advance(states, partial(self._step, needs), belief.budget)
        return replace(belief, states={places: weight for (_, places), weight in states.items()})

    def _step(self, needs: Mapping[int, int], at: _Digging) -> Branches[_Digging]:
        todo, places = at
        if todo.step.sees > len(places.top) + counts.size(places.deck):
            raise runs_out()
        library = Library(places.top, places.deck, (places.bottom,) if places.bottom else ())
        state = State(todo, FALSE, places.hand, library, self._board)
        outcome = todo.step.apply(state, self._zones)
        for after, ways, total in self._settled(outcome, places.hand, needs):
            top, deck, bottom, _ = after.library
            assert isinstance(deck, int)
            moved = Places(after.hand, deck, places.known, places.buried, sum(bottom), top)
            yield (after.todo, moved), ways, total

    def _settled(self, outcome: Outcome, hand: int, needs: Mapping[int, int]) -> Branches[State]:
        following: list[tuple[Outcome, int, int]]
        match outcome:
            case State():
                yield outcome, 1, 1
                return
            case list():
                following = [(outcome[0], 1, 1)]
            case Pick():
                picks = _picks(outcome, 0, hand, needs)
                following = [(outcome.then(cards), ways, total) for cards, ways, total in picks]
            case FaceDown():
                # A belief is about where the cards really are, seen or not.
                sights, total = self._piles.peek(outcome.library, outcome.cards)
                following = [(outcome.then(rest), ways, total) for _, ways, rest in sights]
            case _:
                branches, total = outcome.branches(self._piles)
                following = [(after, ways, total) for ways, after in branches]
        for after, ways, total in following:
            for state, more_ways, more_total in self._settled(after, hand, needs):
                yield state, ways * more_ways, total * more_total


def _picks(pick: Pick, taken: int, hand: int, needs: Mapping[int, int]) -> Branches[int]:
    """A card at a time, at random: a missing piece if there is one, else any that goes to hand."""
    offered = pick.cards - taken
    cards = offered & needs[hand + taken] or (offered if pick.to == "hand" else 0)
    if not cards or counts.size(taken) == pick.most:
        yield taken, 1, 1
        return
    for group in counts.present(cards):
        for picked, ways, total in _picks(pick, taken + counts.one(group), hand, needs):
            yield picked, ways * counts.held(cards, group), total * counts.size(cards)
