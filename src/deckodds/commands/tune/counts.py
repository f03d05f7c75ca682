"""With `--vary`: finds the best split, or the fewest copies that reach a chance."""

import random
from fractions import Fraction
from itertools import chain
from math import prod
from typing import TypeAlias

from deckodds.commands.command import Context
from deckodds.commands.tune.candidates import Candidates
from deckodds.commands.tune.search import Search
from deckodds.commands.tune.splits import Split, Splits
from deckodds.core.errors import InputError
from deckodds.core.number import Number

Merit: TypeAlias = tuple[Fraction | int, ...]

_CLIMBS = 20
_NAMED = 8


def amount(chance: Number) -> Fraction:
    return Fraction(chance.value) if chance.exact is None else chance.exact


def is_floor(chance: Number) -> bool:
    """Whether the true chance is sure to be this or more."""
    return chance.exact is not None and chance.bound != "upper"


def is_ceiling(chance: Number) -> bool:
    """Whether the true chance is sure to be this or less."""
    return chance.exact is not None and chance.bound != "lower"


class Counts:
    """`ranked` holds the splits that have a chance, the best first."""

    def __init__(self, bench: Candidates, context: Context, target: Fraction | None) -> None:
        self.bench, self.target = bench, target
        self.now = tuple(map(bench.held, bench.slots))
        ranges = tuple(vary.counts for vary in bench.varies)
        self.splits = Splits(ranges, sum(self.now) + bench.held(bench.rest))
        if self.splits.spare < 0:
            raise InputError(
                f"no count fits: the fewest asked for need {sum(r[0] for r in ranges):,} places, "
                f"and with {bench.held(bench.rest)} {bench.rest.name} there are {self.splits.room}",
                "name what makes room with --against, or fill the deck up with --size",
                bench.varies[0].place,
            )
        self.search = Search(bench, context, bench.split_up, self.splits.size())
        self.too_large = prod(map(len, ranges)) - self.search.count
        with self.search.running():
            self._explore()
        self.chances = self.search.chances
        self.ranked = sorted(self.chances, key=self._merit, reverse=True)
        self.best = self.ranked[0]
        self.reached = self._reaches(self.best)

    def rivals(self) -> Splits:
        """The splits that could beat the best one."""
        if self.reached:
            return self.splits._replace(room=sum(self.best) - 1)
        return self.splits

    def untried(self, splits: Splits) -> int:
        return splits.size() - sum(map(splits.fits, self.search.verdicts))

    def unbeaten(self) -> bool:
        """Whether every rival was tried, and none can be worth more than it showed."""
        rivals = self.rivals()
        return not self.untried(rivals) and all(
            is_ceiling(verdict.chance) if verdict.chance else isinstance(verdict.fault, InputError)
            for split, verdict in self.search.verdicts.items()
            if rivals.fits(split)
        )

    def in_words(self, split: Split) -> str:
        parts = [f"{n} {slot.name}" for n, slot in zip(split, self.bench.slots, strict=True)]
        return ", ".join(parts[:_NAMED]) + " and so on" * (len(parts) > _NAMED)

    def _explore(self) -> None:
        search, splits = self.search, self.splits
        start = splits.nearest(self.now)
        fullest = splits.nearest([counts[-1] for counts in splits.ranges])
        # A deck that lacks a varied card is cheap to judge, and says little about the others.
        first = start if all(start) else splits.nearest([max(1, n) for n in start])
        search.begin(chain([first, fullest], splits.every()))
        rng = random.Random(0)
        starts = [start, fullest, *(splits.at_random(rng) for _ in range(_CLIMBS - 2))]
        # Some decks cost more than the first, so near the limit a climb goes ahead of the sweep.
        margin = 3
        for start in starts:
            wanted = splits
            if not self._affords(splits, margin) and self.target is not None:
                self.best = max(search.chances, key=self._merit)
                self.reached = self._reaches(self.best)
                wanted = self.rivals()
            if self._affords(wanted, margin):
                search.weigh(wanted.every(), self.untried(wanted))
                return
            splits.climb(start, self._merits)
            margin = 1

    def _affords(self, splits: Splits, margin: int) -> bool:
        return self.search.affords(margin * self.untried(splits))

    def _merits(self, splits: list[Split]) -> list[Merit]:
        self.search.weigh(splits, len(splits))
        return [self._merit(split) if split in self.search.chances else () for split in splits]

    def _reaches(self, split: Split) -> bool:
        return self.target is not None and amount(self.search.chances[split]) >= self.target

    def _merit(self, split: Split) -> Merit:
        """Ties go to the smallest change."""
        reaches = self._reaches(split)
        moved = sum(abs(count - now) for count, now in zip(split, self.now, strict=True))
        chance = amount(self.search.chances[split])
        return (reaches, -sum(split) * reaches, chance, -moved, *(-count for count in split))
