"""Hands listed by class, and the classes that could change places in them unnoticed."""

from collections import defaultdict
from math import comb
from operator import mul
from typing import TypeAlias

from deckodds.core.budget import Budget
from deckodds.game import counts
from deckodds.game.formulas import Atom, Formulas

# Sets of such classes, each of two or more.
Alike: TypeAlias = tuple[tuple[int, ...], ...]


def interchangeable(formulas: Formulas, formula: int) -> Alike:
    """Two classes are alike if they have as many copies, and swapping them leaves the formula."""
    numbers = formulas.reachable([formula])
    needs: dict[int, list[tuple[int, ...]]] = defaultdict(list)
    for node in map(formulas.nodes.__getitem__, numbers):
        if isinstance(node, Atom):
            for which in counts.present(node.mask):
                needs[which].append((node.need, node.zone, node.turn))
    # Only classes that are asked for in the same ways are worth the full test.
    candidates: dict[tuple[object, ...], list[list[int]]] = defaultdict(list)
    for which in sorted(needs):
        sets = candidates[formulas.classes.copies[which], *sorted(needs[which])]
        for others in sets:
            formulas.budget.spend(len(numbers))
            if _swapped(formulas, formula, which, others[0], {}) == formula:
                others.append(which)
                break
        else:
            sets.append([which])
    return tuple(tuple(same) for sets in candidates.values() for same in sets if same[1:])


def _swapped(formulas: Formulas, formula: int, one: int, other: int, known: dict[int, int]) -> int:
    both = counts.field(one) | counts.field(other)
    if not formulas.reads(formula) & both:
        return formula
    if formula not in known:
        node = formulas.nodes[formula >> 1]
        if isinstance(node, Atom):
            mask = node.mask if node.mask & both == both else node.mask ^ both
            changed = formulas.atom(node.need, mask, node.zone, node.turn)
        else:
            need, parts = (1, node) if isinstance(node, frozenset) else node
            changed = formulas.some(need, [_swapped(formulas, p, one, other, known) for p in parts])
        known[formula] = changed ^ (formula & 1)
    return known[formula]


# For each number of cards, the hands of that size from a part of the pile, with their ways.
_Shares: TypeAlias = list[dict[int, int]]


def deal(pile: int, cards: int, budget: Budget, alike: Alike = ()) -> dict[int, int]:
    """Every hand of this size from a pile, with the ways to be dealt it.

    Of hands that differ only by a swap of `alike` classes, one stands for all.

    >>> deal(counts.pack([2, 1]), 2, Budget()) == {counts.pack([2]): 1, counts.pack([1, 1]): 2}
    True
    >>> deal(counts.pack([2, 2]), 2, Budget(), ((0, 1),)) == {2: 2, counts.pack([1, 1]): 4}
    True
    """
    apart = pile & ~sum(counts.field(which) for same in alike for which in same)
    units = [_shares(same, counts.held(pile, same[0]), cards, budget) for same in alike]
    for which in counts.present(apart):
        copies, one = counts.held(pile, which), counts.one(which)
        units.append([{n * one: comb(copies, n)} for n in range(min(copies, cards) + 1)])
    # Paying first spares the time and memory of a list that could never be finished.
    width = pile.bit_length() // counts.BITS
    budget.spend(_how_many(units, cards, budget) * (3 + width // 40))
    by_size: dict[int, dict[int, int]] = {0: {0: 1}}
    left = sum(map(len, units)) - len(units)
    for shares in units:
        left -= len(shares) - 1
        for size in sorted(by_size, reverse=True):
            hands = by_size[size]
            for n in range(max(1, cards - size - left), min(len(shares) - 1, cards - size) + 1):
                grown = by_size.setdefault(size + n, {})
                for more, ways in shares[n].items():
                    grown.update({hand + more: before * ways for hand, before in hands.items()})
            if size + left < cards:
                del by_size[size]
    return by_size.get(cards, {})


def _shares(same: tuple[int, ...], copies: int, cards: int, budget: Budget) -> _Shares:
    """The hands from classes that are alike, each with its largest counts in the first classes."""
    found: _Shares = [{} for _ in range(min(cards, copies * len(same)) + 1)]
    # A hand, its ways, the classes that it has used, and the most copies of any later one.
    waiting = [(0, 1, 0, copies)]
    while waiting:
        hand, ways, used, most = waiting.pop()
        budget.spend(3)
        found[size := counts.size(hand)][hand] = ways
        for n in range(1, min(most, cards - size) + 1):
            more = 0
            for times, which in enumerate(same[used : used + (cards - size) // n], 1):
                more += n * counts.one(which)
                chosen = comb(len(same) - used, times) * comb(copies, n) ** times
                waiting.append((hand + more, ways * chosen, used + times, n - 1))
    return found


def _how_many(units: list[_Shares], cards: int, budget: Budget) -> int:
    budget.spend(sum(map(len, units)) * cards // 20)
    hands = [1] + [0] * cards
    for shares in units:
        sizes = list(map(len, shares))
        hands = [sum(map(mul, hands[size::-1], sizes)) for size in range(cards + 1)]
    return hands[cards]


class Parts(dict[tuple[int, int], tuple[int, ...]]):
    """Maps a hand and a size to its parts of that size, each once."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def spares_first(self, hand: int, spares: int, size: int) -> tuple[int, ...]:
        """The parts that take as many of the `spares` as fit. One spare is as good as another."""
        more = size - counts.size(spares)
        if more <= 0:
            return self[spares, size][:1]
        return tuple([spares + part for part in self[hand - spares, more]])

    def __missing__(self, key: tuple[int, int]) -> tuple[int, ...]:
        hand, size = key
        if not size or not hand:
            return () if size else (0,)
        which = (hand.bit_length() - 1) // counts.BITS
        one = counts.one(which)
        rest = hand & one - 1
        fewest = max(0, size - counts.size(rest))
        self[key] = parts = tuple(
            [
                part + n * one
                for n in range(fewest, min(counts.held(hand, which), size) + 1)
                for part in self[rest, size - n]
            ]
        )
        self._budget.spend(1 + len(parts) // 4)
        return parts
