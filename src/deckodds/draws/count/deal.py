"""A run of draws that more steps follow: counted class by class, never hand by hand.

A state's weight is a polynomial whose coefficient of x^n counts the ways to draw n cards. It is
packed into one integer, so that a product of polynomials is one multiplication.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import comb
from typing import NamedTuple, TypeAlias

from deckodds.core.budget import Budget
from deckodds.draws.count.order import survey
from deckodds.game import counts
from deckodds.game.formulas import FALSE, Formulas, Move
from deckodds.game.goal import Zone
from deckodds.game.plan import Check, Draw, Step

# What remains of the goal, the top pile, and the piles under it. A pile is in random order, and
# lists only the classes that the remainder reads.
State: TypeAlias = tuple[int, int, tuple[int, ...]]


class _Series(dict[int, int]):
    """Maps a number of copies to the packed ways to draw each number of them."""

    def __init__(self, width: int, cards: int, effort: int, budget: Budget) -> None:
        self._width, self._cards, self._effort, self._budget = width, cards, effort, budget

    def __missing__(self, copies: int) -> int:
        most = min(copies, self._cards)
        self._budget.spend(self._effort * (1 + most // 30))
        self[copies] = ways = sum([comb(copies, n) << self._width * n for n in range(most + 1)])
        return ways


def draw(
    formulas: Formulas,
    states: dict[State, int],
    size: int,
    cards: int,
    to: Zone,
    turns: frozenset[int],
) -> dict[State, int]:
    """The ways to reach each state, of comb(size, cards), by drawing from a top pile of `size`.

    The counts due at `turns` are settled class by class on the way, so that states meet early.
    """
    if not states:
        return {}
    if cards == size:
        return _draw_all(formulas, states, to, turns)
    masks, budget = formulas.masks, formulas.budget
    width = (sum(states.values()) * comb(size, min(cards, size // 2))).bit_length()
    cut = (1 << width * (cards + 1)) - 1
    effort = 1 + (width * (cards + 1)) ** 2 // 2_000_000
    series = _Series(width, cards, effort, budget)
    order = survey(formulas, [state[0] for state in states], to)
    waiting = sum([counts.field(which) for which, _ in order])
    budget.spend(effort * len(states))
    weights: dict[State, int] = defaultdict(int)
    for (formula, pile, under), weight in states.items():
        pile &= masks[formula >> 1]
        weights[formula, pile, under] += weight * series[size - pile % counts.FULL]
    due = formulas.due(turns)
    # What falls due goes first, since it ends the games that miss it.
    for which, cap in sorted(order, key=lambda item: not counts.field(item[0]) & due):
        field, one, shift = counts.field(which), counts.one(which), counts.BITS * which
        waiting ^= field
        # Where no count of this class falls due, the moves serve every run of draws.
        settled = (field, turns) if field & due else ()
        moves: list[Move] = []
        following: dict[State, int] = defaultdict(int)
        for state, weight in weights.items():
            formula, pile, under = state
            if not (pile | masks[formula >> 1]) & field:
                following[state] += weight
                continue
            rest, n = series[pile >> shift & counts.FULL], 0
            while rest:
                if n == len(moves):
                    moves.append(formulas.move(n * one, to, *settled))
                left = moves[n][formula]
                reads = masks[left >> 1]
                # Past its highest threshold a class's count no longer matters.
                all_alike = not reads & field and (n >= cap or left == formula)
                ways = rest if all_alike else rest & (1 << width * (n + 1)) - 1
                if left != FALSE:
                    if not (grown := weight * ways & cut):
                        break
                    following[left, (pile - n * one) & (reads | waiting), under] += grown
                rest, n = rest ^ ways, n + 1
            budget.spend((n + 1) * effort)
        weights = following
    reached: dict[State, int] = defaultdict(int)
    for (formula, pile, under), weight in weights.items():
        if weight := weight >> width * cards:
            reads = masks[formula >> 1]
            reached[formula, pile & reads, under and tuple([low & reads for low in under])] += (
                weight
            )
    return reached


def _draw_all(
    formulas: Formulas, states: dict[State, int], to: Zone, turns: frozenset[int]
) -> dict[State, int]:
    """There is one way to draw a whole pile, however large."""
    formulas.budget.spend(2 * len(states))
    settle = formulas.settle(turns)
    reached: dict[State, int] = defaultdict(int)
    for (formula, pile, under), weight in states.items():
        left = settle[formulas.move(pile, to)[formula]]
        if left != FALSE:
            reads = formulas.reads(left)
            reached[left, 0, tuple([low & reads for low in under])] += weight
    return reached


_NO_TURNS: frozenset[int] = frozenset()


class Group(NamedTuple):
    """States whose decks have piles of the same sizes. A state's chance is its weight * scale."""

    sizes: tuple[int, ...]
    states: dict[State, int]
    scale: Fraction

    def run(self, formulas: Formulas, steps: Sequence[Step]) -> "Group":
        """Take the draws and checks that follow the deal."""
        group, settled = self, _NO_TURNS
        for step, following in zip(steps, [*steps[1:], None], strict=False):
            if isinstance(step, Draw):
                turns = following.turns if isinstance(following, Check) else _NO_TURNS
                group = group.draw(formulas, step.cards, step.to, turns)
                settled = turns if step.cards else _NO_TURNS
            else:
                assert isinstance(step, Check)
                group = group if step.turns == settled else group.check(formulas, step.turns)
        return group

    def draw(
        self,
        formulas: Formulas,
        cards: int,
        to: Zone = Zone.HAND,
        turns: frozenset[int] = _NO_TURNS,
    ) -> "Group":
        """Draw down through the piles. `turns` are those that the next step settles."""
        group = self
        while cards:
            (size, *lower), states, scale = group
            taken = min(cards, size)
            cards -= taken
            states = draw(formulas, states, size, taken, to, _NO_TURNS if cards else turns)
            group = Group((size - taken, *lower), states, scale / comb(size, taken))
            if taken == size and lower:
                group = group.next_pile()
            elif cards:
                raise AssertionError("a plan never draws past the end of the deck")
        return group

    def check(self, formulas: Formulas, turns: frozenset[int]) -> "Group":
        settle = formulas.settle(turns)
        states: dict[State, int] = defaultdict(int)
        formulas.budget.spend(len(self.states))
        for (formula, pile, under), weight in self.states.items():
            if (left := settle[formula]) != FALSE:
                reads = formulas.reads(left)
                states[left, pile & reads, tuple([low & reads for low in under])] += weight
        return self._replace(states=states)

    def next_pile(self) -> "Group":
        states: dict[State, int] = defaultdict(int)
        for (formula, _, under), weight in self.states.items():
            states[formula, under[0], under[1:]] += weight
        return Group(self.sizes[1:], states, self.scale)

    def shuffled(self) -> "Group":
        states: dict[State, int] = defaultdict(int)
        for (formula, pile, under), weight in self.states.items():
            states[formula, pile + sum(under), ()] += weight
        return Group((sum(self.sizes),), states, self.scale)
