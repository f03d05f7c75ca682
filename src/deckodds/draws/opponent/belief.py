"""Whole-number weights on states, in proportion to their chances."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from math import comb, gcd, lcm, perm
from typing import NamedTuple, TypeAlias, TypeVar

from deckodds.core.budget import Budget
from deckodds.core.errors import InputError
from deckodds.draws.opponent.layout import Layout
from deckodds.game import counts, hands

S = TypeVar("S", bound=Hashable)
T = TypeVar("T", bound=Hashable)

# Where a state leads, each with a chance as a numerator and a denominator. Evidence shows as
# chances that add up to less than 1.
Branches: TypeAlias = Iterable[tuple[T, int, int]]

# Weights of fewer bits are not worth reducing.
_SHORT = 256


def advance(
    states: Mapping[S, int], step: Callable[[S], Branches[T]], budget: Budget
) -> dict[T, int]:
    """Take a step from every state. Weights over one denominator are added before any is scaled."""
    over: dict[int, dict[T, int]] = defaultdict(lambda: defaultdict(int))
    bits = max(states.values(), default=0).bit_length()
    effort = 2 + bits // 1000
    for state, weight in states.items():
        branches = 0
        for following, ways, total in step(state):
            branches += 1
            if ways:
                over[total][following] += weight * ways
        budget.spend(effort * (1 + branches))
    common = lcm(*over)
    merged = over.pop(common, None) or defaultdict(int)
    for total, weights in over.items():
        budget.spend(len(weights) * common.bit_length() // 1000)
        scale = common // total
        for following, weight in weights.items():
            merged[following] += weight * scale
    if bits < _SHORT:
        return merged
    factor = gcd(*merged.values())
    return {state: weight // factor for state, weight in merged.items()}


class Places(NamedTuple):
    """Cards counted by group. `deck` is in random order, between `top` and `bottom`.

    `known` counts by kind the cards of the opening hand that are still in it, and `buried` those
    that it put on the bottom. Any other card of a group is as likely to be one as another.
    `top` lists single cards.
    """

    hand: int
    deck: int
    known: int = 0
    buried: int = 0
    bottom: int = 0
    top: tuple[int, ...] = ()


Change: TypeAlias = Callable[[Places], Branches[Places]]


def runs_out() -> InputError:
    return InputError(
        "by then their deck may run out, or be down to cards that were put on the bottom",
        "ask about an earlier moment",
    )


@dataclass(frozen=True)
class Belief:
    """`left` counts by class the cards not seen to leave the hand.

    `face_down` cards cannot be drawn. They stay in `deck`, since nobody knows which they are.
    """

    layout: Layout
    budget: Budget
    states: dict[Places, int]
    left: int
    face_down: int = 0

    def then(self, step: Change) -> "Belief":
        return replace(self, states=advance(self.states, step, self.budget))

    def room(self) -> int:
        """How many more cards can surely be drawn."""
        return min(len(z.top) + counts.size(z.deck) for z in self.states) - self.face_down

    def draw(self, cards: int) -> "Belief":
        if not cards or not self.states:
            return self
        if cards > self.room():
            raise runs_out()
        # One card at a time lets states meet, which pays once there are many of them.
        many = len(self.states) > 1 and sum(map(bool, self.layout.groups.copies)) > 2
        if many or any(places.top for places in self.states):
            belief = self
            for _ in range(cards):
                belief = belief.then(_draw_one)
            return belief
        runs: dict[int, dict[int, int]] = {}

        def draw_all(places: Places) -> Branches[Places]:
            hand, deck, known, buried, bottom, _ = places
            if deck not in runs:
                runs[deck] = hands.deal(deck, cards, self.budget)
            total = comb(counts.size(deck), cards)
            for run, ways in runs[deck].items():
                yield Places(hand + run, deck - run, known, buried, bottom), ways, total

        return self.then(draw_all)

    def leave(self, which: int, copies: int, among: int) -> "Belief":
        """An even sample of the hand's cards in the set `among` was so many of one class."""
        layout = self.layout
        kind = layout.by_kind.of[which]
        group = layout.by_group.of[kind]
        kinds, eligible = layout.by_group.masks[group], layout.mask(among)
        left, one, gone = layout.by_kind[self.left], counts.one(kind), copies * counts.one(group)

        @cache
        def samples(hand: int, sure: int, held: int, buried: int) -> list[tuple[int, int, int]]:
            """By how many were among the `sure` opening cards, `held` of which are this kind."""
            unknown, total = counts.held(hand, group) - sure, comb(counts.size(hand), copies)
            mine = counts.held(left - buried, kind) - held
            pool = counts.size((left - buried) & kinds) - sure
            return [
                (
                    (copies - new) * one,
                    comb(held, copies - new) * comb(unknown, new) * perm(mine, new),
                    total * perm(pool, new),
                )
                for new in range(max(0, copies - held), min(unknown, copies) + 1)
            ]

        def step(places: Places) -> Branches[Places]:
            hand, deck, known, buried, bottom, top = places
            sure, held = counts.size(known & kinds), counts.held(known, kind)
            return [
                (Places(hand - gone, deck, known - old, buried, bottom, top), ways, total)
                for old, ways, total in samples(hand & eligible, sure, held, buried)
            ]

        return replace(self.then(step), left=self.left - copies * counts.one(which))


def _draw_one(places: Places) -> Branches[Places]:
    hand, deck, known, buried, bottom, top = places
    if top:
        yield Places(hand + top[0], deck, known, buried, bottom, top[1:]), 1, 1
        return
    for group in counts.present(deck):
        card = counts.one(group)
        after = Places(hand + card, deck - card, known, buried, bottom)
        yield after, counts.held(deck, group), counts.size(deck)
