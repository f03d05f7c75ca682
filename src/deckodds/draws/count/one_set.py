"""A goal that counts one large set of cards, such as "200 A" of 500 copies.

Its polynomial would have hundreds of huge terms. But the goal only asks how deep the 200th copy
lies, and the chance of each depth follows from the one before.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import comb

from deckodds.core.budget import Budget
from deckodds.game import counts
from deckodds.game.formulas import TRUE, Atom, Formulas
from deckodds.game.goal import Zone

# With no more copies than this, the polynomial is quicker.
FEW_COPIES = 100
# The weight of each "at least `need` of `copies` are drawn", by (need, copies).
Terms = dict[tuple[int, int], int]


class OneSet:
    """Stands in for a `Stretch`: the draws come from a pile of `size`, under `skipped` cards."""

    def __init__(
        self, skipped: int, size: int, terms: Terms, scale: Fraction, budget: Budget
    ) -> None:
        self.skipped, self.size = skipped, size
        self._budget = budget
        budget.spend(len(terms) * size * (1 + size // 3000))
        self._parts = [
            (scale * Fraction(weight, comb(size, copies)), _ways(size, copies, need))
            for (need, copies), weight in terms.items()
        ]

    def ratio(self, draws: int) -> tuple[int, int]:
        self._budget.spend(len(self._parts) * (5 + self.size // 100))
        chance = sum(share * ways[draws - self.skipped] for share, ways in self._parts)
        return chance.as_integer_ratio()

    def summed(self, fewest: int, most: int) -> Fraction:
        rows = slice(fewest - self.skipped, most - self.skipped + 1)
        return Fraction(sum(share * sum(ways[rows]) for share, ways in self._parts))


def terms_of(formulas: Formulas, starts: Mapping[tuple[int, int], int]) -> Terms | None:
    """The weighted formulas as a sum of plain counts, or None unless each reads one large set."""
    largest = max((counts.size(pile & formulas.reads(f)) for f, pile in starts), default=0)
    if largest <= FEW_COPIES:
        return None
    terms: Terms = defaultdict(int)
    for (formula, pile), weight in starts.items():
        mask = formulas.reads(formula)
        nodes = (formulas.nodes[number] for number in formulas.reachable([formula]))
        atoms = [node for node in nodes if isinstance(node, Atom)]
        if any(atom.mask != mask or not atom.zone.counts(Zone.HAND) for atom in atoms):
            return None
        copies, before = counts.size(pile & mask), 0
        for need in sorted({0, *(atom.need for atom in atoms if atom.need <= copies)}):
            # Any class of the set will do, since every count reads them all.
            drawn = need * counts.one(counts.present(mask)[0]) if need else 0
            holds = int(formulas.move(drawn, Zone.HAND, -1)[formula] == TRUE)
            terms[need, copies] += weight * (holds - before)
            before = holds
    return {term: weight for term, weight in terms.items() if weight}


def _ways(size: int, copies: int, need: int) -> list[int]:
    """For each number drawn, the ways to place the copies so that `need` or more are among them.

    >>> _ways(4, 2, 1), _ways(4, 2, 2)
    ([0, 3, 5, 6, 6], [0, 0, 1, 3, 6])
    """
    if not need:
        return [comb(size, copies)] * (size + 1)
    at_depth = [0] * (size + 1)
    spare = copies - need
    # With the last copy needed at `depth`, that is C(depth - 1, need - 1) C(size - depth, spare).
    ways = at_depth[need] = comb(size - need, spare)
    for depth in range(need, size - spare):
        ways = ways * (depth * (size - depth - spare)) // ((depth - need + 1) * (size - depth))
        at_depth[depth + 1] = ways
    return list(accumulate(at_depth))
