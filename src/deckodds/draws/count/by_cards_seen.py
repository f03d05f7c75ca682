"""The chance of a formula after any number of last draws, read off its polynomials."""

from collections import defaultdict
from fractions import Fraction
from math import comb, gcd, lcm, perm
from typing import NamedTuple

from deckodds.core.budget import OverBudget
from deckodds.draws.count.deal import Group
from deckodds.draws.count.independent import Polynomial
from deckodds.draws.count.one_set import FEW_COPIES, OneSet, terms_of
from deckodds.draws.count.polynomial import chance_polynomial
from deckodds.game.formulas import Formulas

# The part of the budget that may go on an answer for every number of cards, asked for or not.
WHOLE_SHARE = 0.1


class Stretch(NamedTuple):
    """A group's chance while its draws come from one pile, which `skipped` cards lie above."""

    skipped: int
    size: int
    polynomial: Polynomial
    scale: Fraction

    def ratio(self, draws: int) -> tuple[int, int]:
        """The chance, not yet in lowest terms."""
        skipped, size, polynomial, scale = self
        drawn, degree, terms = draws - skipped, max(polynomial, default=0), polynomial.items()
        # The same sum either way round; the shorter products are much faster in a large deck.
        if drawn <= degree:
            ways = sum([n * comb(size - m, drawn) for m, n in terms])
            total = comb(size, drawn)
        else:
            ways = sum([n * perm(size - drawn, m) * perm(size - m, degree - m) for m, n in terms])
            total = perm(size, degree)
        return ways * scale.numerator, total * scale.denominator

    def summed(self, fewest: int, most: int) -> Fraction:
        """The sum of the chances over a range of draws, by the hockey-stick identity."""
        high, low = self.size - fewest + self.skipped + 1, self.size - most + self.skipped
        totals = [comb(self.size, m) for m in self.polynomial]
        common = lcm(*totals)
        ways = [
            n * (comb(high, m + 1) - comb(low, m + 1)) * (common // total)
            for (m, n), total in zip(self.polynomial.items(), totals, strict=True)
        ]
        return self.scale * Fraction(sum(ways), common)


class ByCardsSeen:
    """The chance that a formula comes true, for any number of last draws."""

    def __init__(self, formulas: Formulas, groups: list[Group]) -> None:
        self._formulas = formulas
        # For each group, its states as they stand at the top of each pile reached so far.
        self._groups = [[group] for group in groups if group.states]
        self._stretches: dict[tuple[int, int], tuple[Stretch | OneSet, int | None]] = {}

    def chance(self, draws: int, most: int | None = None) -> Fraction:
        """`most` promises that no more draws will be asked for, which a hard goal can use."""
        return Fraction(*self.ratio(draws, most))

    def ratio(self, draws: int, most: int | None = None) -> tuple[int, int]:
        """The chance as two integers, which are quicker to compare than a fraction is to make."""
        top, bottom = 0, 1
        for number in range(len(self._groups)):
            stretch = self._stretch(number, draws, most)
            if isinstance(stretch, Stretch):
                degree = 0 if draws < 64 else min(draws, max(stretch.polynomial, default=0))
                self._formulas.budget.spend(len(stretch.polynomial) * (1 + degree**2 // 4000))
            ways, total = stretch.ratio(draws)
            common = gcd(bottom, total)
            top, bottom = (top * total + ways * bottom) // common, bottom * total // common
        return top, bottom

    def summed(self, most: int) -> Fraction:
        """The sum of the chances after 0, 1, ... `most` draws."""
        total = Fraction(0)
        for number in range(len(self._groups)):
            draws = 0
            while draws <= most:
                stretch = self._stretch(number, draws, None)
                last = min(most, stretch.skipped + stretch.size)
                if isinstance(stretch, Stretch):
                    degree = max(stretch.polynomial, default=0)
                    self._formulas.budget.spend(len(stretch.polynomial) * (2 + degree**2 // 999))
                total += stretch.summed(draws, last)
                draws = last + 1
        return total

    def shuffled_stretches(self) -> list[Stretch]:
        """For each group, the stretch in which it draws from its largest pile."""
        found = []
        for number, (group, *_) in enumerate(self._groups):
            pile = group.sizes.index(max(group.sizes))
            starts, scale = self._starts(number, pile)
            polynomial = chance_polynomial(self._formulas, starts)
            found.append(Stretch(sum(group.sizes[:pile]), group.sizes[pile], polynomial, scale))
        return found

    def _stretch(self, number: int, draws: int, most: int | None) -> Stretch | OneSet:
        sizes = self._groups[number][0].sizes
        pile = skipped = 0
        while draws > skipped + sizes[pile]:
            skipped += sizes[pile]
            pile += 1
        if known := self._stretches.get((number, pile)):
            stretch, valid_to = known
            if valid_to is None or (most is not None and draws <= valid_to):
                return stretch
        starts, scale = self._starts(number, pile)
        size, valid_to = sizes[pile], None
        if size > FEW_COPIES and (terms := terms_of(self._formulas, starts)):
            stretch = OneSet(skipped, size, terms, scale, self._formulas.budget)
        else:
            polynomial, valid_to = self._polynomial(starts, most, skipped)
            stretch = Stretch(skipped, size, polynomial, scale)
        self._stretches[number, pile] = stretch, valid_to
        return stretch

    def _starts(self, number: int, pile: int) -> tuple[dict[tuple[int, int], int], Fraction]:
        """A group's formulas as it reaches a pile, with their weights, and the weights' scale."""
        reached = self._groups[number]
        while len(reached) <= pile:
            group = reached[-1]
            if group.sizes[0]:
                reached.append(group.draw(self._formulas, group.sizes[0]))
            else:
                reached.append(group.next_pile())
        starts: dict[tuple[int, int], int] = defaultdict(int)
        for (formula, top, _), weight in reached[pile].states.items():
            starts[formula, top] += weight
        return starts, reached[pile].scale

    def _polynomial(
        self, starts: dict[tuple[int, int], int], most: int | None, skipped: int
    ) -> tuple[Polynomial, int | None]:
        """For any number of draws if that can be afforded, else for at most `most`."""
        formulas = self._formulas
        if most is None:
            return chance_polynomial(formulas, starts), None
        try:
            with formulas.budget.share(WHOLE_SHARE):
                return chance_polynomial(formulas, starts), None
        except OverBudget:
            return chance_polynomial(formulas, starts, most - skipped), most
