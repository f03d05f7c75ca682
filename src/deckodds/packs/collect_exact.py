"""Packs to finish a set, exactly: a chain over how many cards are held how many times.

Cards of one rarity are alike, so a state counts them and does not name them. A pack either changes
nothing or brings the end nearer, so each state's mean follows from those after it.
"""

from collections import Counter, defaultdict
from math import comb, gcd, prod, sqrt
from typing import TypeAlias

import numpy as np
from flint import fmpq

from deckodds.core.algebra import from_flint, to_flint
from deckodds.core.budget import Budget
from deckodds.core.number import exactly
from deckodds.packs.collection import Collection
from deckodds.packs.pack import Finish, Slot
from deckodds.packs.spread import Spread, Summary, roughly

# One rarity: ((copies kept, copies that protection has seen), cards) for each such pair.
Held: TypeAlias = tuple[tuple[tuple[int, int], int], ...]
# The shortfall, and what is held of each rarity. None is the finished set.
State: TypeAlias = tuple[int, tuple[Held, ...]] | None
Moves: TypeAlias = dict[State, fmpq]

_TAIL = 1e-4


def collect_exactly(collection: Collection, budget: Budget) -> Summary:
    """For packs with no timers. Raises OverBudget, at once where the set is plainly too large."""
    budget.spend(_rough_states(collection) * 40 * collection.pack.most_cards)
    chain = _Chain(collection, budget)
    moves = chain.explore()
    means: Moves = {None: fmpq(0)}
    variances: dict[State, float] = {None: 0.0}
    for state in sorted(moves, key=_distance):
        onward = {after: chance for after, chance in moves[state].items() if after != state}
        leaves = sum(onward.values(), fmpq(0))
        ahead = sum((chance * means[after] for after, chance in onward.items()), fmpq(0)) / leaves
        means[state] = ahead + 1 / leaves
        budget.spend(len(onward) * int(2 + (means[state].q.bit_length() / 700) ** 1.5))
        # The wait to leave is geometric, and independent of where the pack then leads.
        variances[state] = float((1 - leaves) / leaves**2) + sum(
            float(chance / leaves) * (variances[after] + (float(means[after]) - float(ahead)) ** 2)
            for after, chance in onward.items()
        )
    mean = from_flint(means[chain.start])
    return Summary(
        exactly(mean, "mean", "packs"),
        roughly(sqrt(variances[chain.start]), "mean", "packs"),
        _spread(moves, budget),
    )


class _Chain:
    def __init__(self, collection: Collection, budget: Budget) -> None:
        self.collection = collection
        self.budget = budget
        held = [
            _held(Counter((min(n, s.wanted), min(n, s.protected)) for n in s.owned))
            for s in collection.holdings
        ]
        self.start: State = (collection.shortfall, tuple(held))
        # Slots go by number, since fractions are slow to hash.
        numbers: dict[Slot, int] = {}
        self.layouts = [
            (to_flint(share), [numbers.setdefault(slot, len(numbers)) for slot in slots])
            for share, slots in collection.pack.layouts
            if share
        ]
        finishes = collection.pack.finishes
        self.slots = [
            [(f, to_flint(slot[f.rarity] * f.share)) for f in finishes if slot[f.rarity]]
            for slot in numbers
        ]
        self.known: dict[tuple[State, int], Moves] = {}

    def explore(self) -> dict[State, Moves]:
        """Where a pack leads from each unfinished state. The start comes first."""
        moves: dict[State, Moves] = {}
        waiting = [self.start]
        while waiting:
            state = waiting.pop()
            if state is not None and state not in moves:
                moves[state] = self._pack(state)
                waiting += moves[state]
        return moves

    def _pack(self, state: State) -> Moves:
        total: Moves = defaultdict(fmpq)
        for share, slots in self.layouts:
            reached = {state: share}
            for slot in slots:
                merged: Moves = defaultdict(fmpq)
                for before, chance in reached.items():
                    steps = self._card(before, slot)
                    self.budget.spend(len(steps) * (2 + chance.q.bit_length() // 500))
                    for after, step in steps.items():
                        merged[after] += chance * step
                reached = merged
            for after, chance in reached.items():
                total[after] += chance
        return total

    def _card(self, state: State, slot: int) -> Moves:
        if state is None:
            return {None: fmpq(1)}
        if (state, slot) not in self.known:
            shortfall, held = state
            moves: Moves = defaultdict(fmpq)
            for finish, chance in self.slots[slot]:
                r = finish.rarity
                for holding, gain, part in self._take(held[r], finish):
                    after = (shortfall - gain, (*held[:r], holding, *held[r + 1 :]))
                    moves[after if gain < shortfall else None] += chance * part
            self.budget.spend(8 * len(moves))
            self.known[state, slot] = moves
        return self.known[state, slot]

    def _take(self, held: Held, finish: Finish) -> list[tuple[Held, int, fmpq]]:
        """The rarity after one more card, what that takes off the shortfall, and its chance."""
        collection = self.collection
        holding = collection.holdings[finish.rarity]
        pool = [group for group in held if group[0][1] < holding.protected] or held
        size, found = sum(cards for _, cards in pool), []
        for (kept, seen), cards in pool:
            useful = kept < holding.wanted and collection.keeps(finish)
            after = Counter(dict(held))
            after[kept, seen] -= 1
            after[kept + useful, min(seen + 1, holding.protected)] += 1
            gain = collection.gain(finish.rarity) if useful else collection.spare(finish)
            found.append((_held(after), gain, fmpq(cards, size)))
        return found or [(held, collection.spare(finish), fmpq(1))]


def _held(groups: Counter[tuple[int, int]]) -> Held:
    return tuple(sorted(group for group in groups.items() if group[1]))


def _distance(state: State) -> tuple[int, int]:
    """Falls with every change of state."""
    assert state is not None
    return state[0], -sum((kept + seen) * n for held in state[1] for (kept, seen), n in held)


def _rough_states(collection: Collection) -> int:
    counts = []
    for holding in collection.holdings:
        levels = max(holding.wanted, holding.protected)
        short = [copies for copies in holding.owned if copies < levels]
        levels -= min(short, default=levels)
        counts.append(comb(len(short) + levels, levels))
    step = gcd(*(collection.spare(finish) for finish in collection.pack.finishes))
    # Dust and cards both rise with the packs opened, so few of their pairs come up.
    return prod(counts) * max(1, collection.shortfall // step // 8 if step else 1)


def _spread(moves: dict[State, Moves], budget: Budget) -> Spread:
    """Runs the chain forward in floating point until nearly every collector is done."""
    number = {state: n for n, state in enumerate([*moves, None])}
    edges = [(number[a], number[b], float(p)) for a in moves for b, p in moves[a].items()]
    source, target, chance = map(np.array, zip(*edges, strict=True))
    fewest: dict[State, float] = {None: 0}
    most = dict(fewest)
    for state in sorted(moves, key=_distance):
        onward = [after for after in moves[state] if after != state]
        fewest[state] = 1 + min(fewest[after] for after in onward)
        most[state] = np.inf if state in moves[state] else 1 + max(most[a] for a in onward)
    at, ends, left = np.zeros(len(number)), [0.0], 1.0
    at[0] = 1
    while left > _TAIL:
        budget.spend(3 + len(edges) // 300)
        at = np.bincount(target, at[source] * chance, len(number)).astype(np.float64)
        ends.append(at[-1])
        left -= at[-1]
    start = next(iter(moves))
    return Spread.of_chances(np.array(ends), int(fewest[start]), most[start])
