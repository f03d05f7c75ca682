"""The last run of draws, for every length at once.

Suppose each card stayed in the deck with chance q, on its own. The goal's chance is then a
polynomial in q, and q^m stands for "these m cards all stay". Putting the true chance of that,
C(N-m, n) / C(N, n), in the place of each q^m gives the exact chance for n cards drawn of N.

The classes are taken one at a time. The goal is an "or" of parts, and a state has a bit for each
part that can still come true. Its weight is a polynomial packed into one integer.
"""

from collections import defaultdict
from collections.abc import Mapping

from deckodds.draws.count.independent import Independent, Polynomial, Shape
from deckodds.draws.count.order import survey
from deckodds.draws.count.packing import Short, Whole
from deckodds.draws.count.parts import Fate, LiveParts
from deckodds.game import counts
from deckodds.game.formulas import FALSE, TRUE, Atom, Formulas
from deckodds.game.goal import Zone, members


def chance_polynomial(
    formulas: Formulas, starts: Mapping[tuple[int, int], int], most: int | None = None
) -> Polynomial:
    """The weighted sum of the chances of formulas, each with the pile that it draws from.

    With `most`, it takes less work, but holds only up to that many cards drawn.
    """
    constant = 0
    alternatives: dict[tuple[int, int], int] = defaultdict(int)
    independent = Independent(formulas)
    shapes: dict[Shape, int] = defaultdict(int)
    formulas.budget.spend(2 * len(starts))
    for (formula, pile), weight in starts.items():
        if shape := independent.shape(formula, pile):
            shapes[shape] += weight
            continue
        for sign, either in _as_misses(formulas, formula):
            if either == FALSE:
                constant += sign * weight
            elif either != TRUE:
                alternatives[either, pile & formulas.reads(either)] += sign * weight
    found = _Sweep(formulas, alternatives, most).misses() if alternatives else {}
    found[0] = found.get(0, 0) + constant
    for shape, weight in shapes.items():
        for power, n in independent.polynomial(shape).items():
            found[power] = found.get(power, 0) + weight * n
    return {power: n for power, n in found.items() if n}


def _as_misses(formulas: Formulas, formula: int) -> list[tuple[int, int]]:
    """The formula's chance as a signed sum of chances that an "or" fails."""
    node = formulas.nodes[formula >> 1]
    if formula & 1:
        sign, misses = 1, []
    else:
        sign, misses = -1, [(1, FALSE)]
    either = formula & ~1
    if isinstance(node, frozenset):
        bulk, part = max(((_bulk(formulas, part), part) for part in node), default=(0, 0))
        if bulk > 3:
            # A long "or" inside an "and" is lifted to the top, where its parts get a bit each:
            # P(not rest and long) = P(not rest) - P(not rest and not long).
            rest = formulas.any_of(node - {part})
            return [*misses, (sign, rest), (-sign, formulas.any_of([rest, part ^ 1]))]
    return [*misses, (sign, either)]


def _bulk(formulas: Formulas, part: int) -> int:
    node = formulas.nodes[part >> 1]
    if not isinstance(node, frozenset):
        return 0
    return sum(not isinstance(formulas.nodes[inner >> 1], Atom) for inner in node)


class _Sweep:
    """A state has the copies of each class that differs between the starting piles, and above
    them the parts' bits."""

    def __init__(
        self, formulas: Formulas, starts: Mapping[tuple[int, int], int], most: int | None
    ) -> None:
        self.formulas, budget = formulas, formulas.budget
        self.order = survey(formulas, (formula for formula, _ in starts), Zone.HAND)
        self.copies: dict[int, set[int]] = defaultdict(set)
        budget.spend(len(starts) * (2 + len(self.order) // 4))
        for formula, pile in starts:
            for which in counts.present(formulas.reads(formula)):
                self.copies[which].add(counts.held(pile, which))
        varied = [which for which, copies in self.copies.items() if len(copies) > 1]
        self.shift = {which: counts.BITS * n for n, which in enumerate(varied)}
        self.parts = LiveParts(formulas, counts.BITS * len(varied))
        self.states: dict[int, int] = defaultdict(int)
        for (formula, pile), weight in starts.items():
            state = self.parts.bits(formula)
            for which, shift in self.shift.items():
                state |= counts.held(pile, which) << shift
            self.states[state] += weight
        weight = sum(map(abs, starts.values()))
        self.packing = (
            Whole(self.order, self.copies, weight, budget)
            if most is None
            else Short(most, sum(map(max, self.copies.values())), weight, budget)
        )

    def misses(self) -> Polynomial:
        cards = 0
        for which, cap in self.order:
            self._take(which, cap, cards)
            cards += max(self.copies[which])
            if (cut := self.packing.cut) > 0:
                self.states = {
                    s: kept for s, weight in self.states.items() if (kept := weight & cut)
                }
        return self.packing.unpacked(sum(self.states.values()), cards)

    def _take(self, which: int, cap: int, cards: int) -> None:
        formulas, parts, budget = self.formulas, self.parts, self.formulas.budget
        copies, field, shift = max(self.copies[which]), counts.field(which), self.shift.get(which)
        reading = parts.reading(field)
        looked_at = reading if shift is None else reading | counts.FULL << shift
        before, factor = self.packing.bits(cards), self.packing.bits(copies)
        effort = 1 + parts.cost() + (before + factor) // 1500 + before * factor // 1_000_000
        one, highest = counts.one(which), min(cap, copies)
        budget.spend(len(parts) // 10 + len(self.states) * effort)
        budget.spend(reading.bit_count() * (highest + 1) * (2 + parts.cost()))
        moves = [formulas.move(n * one, Zone.HAND, field) for n in range(highest + 1)]
        fates: dict[int, list[Fate]] = {}
        outcomes: dict[int, list[tuple[int, int, int]]] = {}
        following: dict[int, int] = {}
        for state, weight in self.states.items():
            key = state & looked_at
            if (found := outcomes.get(key)) is None:
                live = members(key & reading)
                for bit in live:
                    if bit not in fates:
                        fates[bit] = parts.fates(bit, field, moves)
                held = copies if shift is None else key >> shift & counts.FULL
                outcomes[key] = found = self._outcomes([fates[bit] for bit in live], held)
                budget.spend(3 + (highest + 1) * len(live) // 8 + len(found) * effort)
            if len(found) > 2:
                budget.spend(len(found) * effort // 2)
            state ^= key
            for added, kept, chance in found:
                after = (state | added) & kept
                following[after] = following.get(after, 0) + weight * chance
        self.states = following
        parts.release(reading)

    def _outcomes(self, fates: list[list[Fate]], copies: int) -> list[tuple[int, int, int]]:
        """The bits added and kept, and the chance, for each count that leaves the goal unmet."""
        if not fates:
            return [(0, -1, 1)]
        together = fates[0][: copies + 1]
        for more in fates[1:]:
            together = [(a | c, b | d) for (a, b), (c, d) in zip(together, more, strict=False)]
        found, below = [], 0
        for n, (added, needless) in enumerate(together, 1):
            if n < len(together) and together[n][0] == added:
                continue
            up_to = self.packing[copies, n] if n < len(together) else 1
            if added >= 0:
                found.append((added, ~needless, up_to - below))
            below = up_to
        return found
