"""Formulas whose counts share no card, as most simple goals are.

Their polynomial (see polynomial.py) is a product over their parts, and depends only on a shape:
how many cards each count needs, of how many. Formulas over different cards can share a shape.
"""

from math import comb
from typing import Any, TypeAlias

from deckodds.game import counts
from deckodds.game.formulas import Atom, Formulas

# The coefficient of each power of q.
Polynomial: TypeAlias = dict[int, int]
# (0, negated, need, copies) for a count, or (1, negated, sorted shapes) for an "or".
Shape: TypeAlias = tuple[Any, ...]


class Independent:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self._layouts: dict[int, Shape | None] = {}
        self._misses: dict[tuple[Shape, ...], Polynomial] = {(): {0: 1}}

    def shape(self, formula: int, pile: int) -> Shape | None:
        """None if some class is read twice."""
        if formula not in self._layouts:
            self._layouts[formula] = self._layout(formula)
        return (layout := self._layouts[formula]) and _filled(layout, pile)

    def polynomial(self, shape: Shape) -> Polynomial:
        missed = self._all_miss(shape[2]) if shape[0] else self._fewer(*shape[2:])
        return missed if shape[1] else _opposite(missed)

    def _layout(self, formula: int) -> Shape | None:
        """A shape with masks in the place of copies."""
        formulas = self._formulas
        node = formulas.nodes[formula >> 1]
        if isinstance(node, Atom):
            return 0, formula & 1, node.need, node.mask
        if not isinstance(node, frozenset):
            return None
        formulas.budget.spend(len(node))
        if sum(map(formulas.reads, node)) != formulas.reads(formula):
            return None
        parts = [self._layout(part) for part in node]
        return None if None in parts else (1, formula & 1, parts)

    def _all_miss(self, parts: tuple[Shape, ...]) -> Polynomial:
        known = len(parts)
        while parts[:known] not in self._misses:
            known -= 1
        product = self._misses[parts[:known]]
        for taken, part in enumerate(parts[known:], known + 1):
            factor = self.polynomial((part[0], not part[1], *part[2:]))
            bits = max(map(int.bit_length, [*product.values(), *factor.values(), 0]))
            self._formulas.budget.spend(2 + len(product) * len(factor) * (1 + bits // 200) // 10)
            grown: Polynomial = {}
            for power, n in product.items():
                for more, m in factor.items():
                    grown[power + more] = grown.get(power + more, 0) + n * m
            self._misses[parts[:taken]] = product = grown
        return product

    def _fewer(self, need: int, copies: int) -> Polynomial:
        self._formulas.budget.spend(1 + need * (1 + copies // 300))
        return fewer_than(need, copies)


def fewer_than(need: int, copies: int) -> Polynomial:
    """The chance that fewer than `need` of these copies are drawn, by inclusion-exclusion.

    >>> fewer_than(1, 4), fewer_than(2, 4)
    ({4: 1}, {4: -3, 3: 4})
    """
    if not 0 < need <= copies:
        return {0: 1} if need > 0 else {}
    stay = copies - need + 1
    found, term = {}, (-1) ** (need - 1) * comb(copies - 1, stay - 1)
    for m in range(copies, stay - 1, -1):
        # The term is (-1)^(m - stay) C(m - 1, stay - 1) C(copies, m).
        found[m] = term
        if m > stay:
            term = -term * (m - stay) * m // ((m - 1) * (copies - m + 1))
    return found


def _opposite(chance: Polynomial) -> Polynomial:
    return {power: -n for power, n in chance.items()} | {0: 1 - chance.get(0, 0)}


def _filled(layout: Shape, pile: int) -> Shape:
    if not layout[0]:
        return 0, layout[1], layout[2], (pile & layout[3]) % counts.FULL
    return 1, layout[1], tuple(sorted([_filled(part, pile) for part in layout[2]]))
