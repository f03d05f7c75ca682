"""With `--vary`: finds the best split, or the fewest copies that reach a chance."""

import random
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, chain, permutations
from math import prod
from operator import add
from typing import Any, NamedTuple, TypeAlias

from deckodds.commands.command import Context
from deckodds.commands.tune.candidates import Candidates, Split, in_proportion
from deckodds.commands.tune.search import Search
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.core.number import Number

# With many cards, a look at every neighbour before each move would use the budget up in a few.
_AT_ONCE = 40
Merit: TypeAlias = tuple[Fraction | int, ...]

_CLIMBS = 20
_NAMED = 8


class Splits(NamedTuple):
    """A count from each range, with at most `room` in all, and at least `least`.

    >>> splits = Splits((range(1, 4), range(0, 2)), 3)
    >>> splits.size(), list(splits.every())
    (5, [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0)])
    >>> full = splits._replace(least=3)
    >>> full.size(), list(full.every())
    (2, [(2, 1), (3, 0)])
    """

    ranges: tuple[range, ...]
    room: int
    least: int = 0

    @property
    def spare(self) -> int:
        return self.room - sum(counts[0] for counts in self.ranges)

    def size(self) -> int:
        # ways[n] is the number of ways to stay within n spare places.
        ways = [1] * (self.spare + 1)
        for counts in self.ranges:
            sums = [0, *accumulate(ways)]
            ways = [sums[n] - sums[max(0, n - len(counts))] for n in range(1, len(sums))]
        too_few = Splits(self.ranges, self.least - 1).size() if self.least else 0
        return ways[-1] - too_few if ways else 0

    def every(self) -> Iterator[Split]:
        if not self.ranges:
            yield ()
            return
        first, rest = self.ranges[0], self.ranges[1:]
        needed = self.least - sum(counts[-1] for counts in rest) - first[0]
        for count in first[max(0, needed) : max(0, self.spare + 1)]:
            for others in Splits(rest, self.room - count, self.least - count).every():
                yield (count, *others)

    def fits(self, split: Split) -> bool:
        in_range = all(map(range.__contains__, self.ranges, split))
        return in_range and self.least <= sum(split) <= self.room

    def nearest(self, wanted: Sequence[int]) -> Split:
        """Counts brought into their ranges, then cut back or raised until they fit."""
        extra = [
            min(max(n, counts[0]), counts[-1]) - counts[0]
            for n, counts in zip(wanted, self.ranges, strict=True)
        ]
        if sum(extra) > self.spare:
            extra = in_proportion(self.spare, extra)
        short = self.least - sum(counts[n] for n, counts in zip(extra, self.ranges, strict=True))
        if short > 0:
            free = [len(counts) - 1 - n for n, counts in zip(extra, self.ranges, strict=True)]
            extra = list(map(add, extra, in_proportion(short, free)))
        return tuple(counts[n] for n, counts in zip(extra, self.ranges, strict=True))

    def at_random(self, rng: random.Random) -> Split:
        return self.nearest([rng.choice(counts) for counts in self.ranges])

    def around(self, split: Split, step: int) -> list[Split]:
        """Every way to move `step` places between the rest and a varied card, or two of those."""
        found = []
        for giver, taker in permutations(range(-1, len(split)), 2):
            counts = [*split, 0]
            counts[giver] -= step
            counts[taker] += step
            found.append(tuple(counts[:-1]))
        return list(filter(self.fits, found))

    def climb(self, start: Split, merits: Callable[[list[Split]], list[Any]]) -> None:
        """Move to a better neighbour while there is one, in ever smaller steps."""
        widest = min(max(map(len, self.ranges)), self.spare + 1)
        here, step = start, max(1, widest // 4)
        while step:
            best, near = here, self.around(here, step)
            for first in range(0, len(near), _AT_ONCE):
                some = [here, *near[first : first + _AT_ONCE]]
                worth = merits(some)
                best = some[worth.index(max(worth))]
                if best != here:
                    break
            here, step = best, step // 2 if best == here else step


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

    def __init__(self, candidates: Candidates, context: Context, target: Fraction | None) -> None:
        self.candidates, self.target = candidates, target
        self.now = tuple(map(candidates.held, candidates.slots))
        ranges = candidates.ranges
        if sizes := candidates.sizes:
            self.now += (sizes[-1] - candidates.deck.size,)
            ranges += (range(len(sizes)),)
        self.splits = Splits(ranges, sum(self.now) + candidates.held(candidates.rest))
        self.room = self.splits.room
        self._check_room()
        if (slots := candidates.request.slots) is not None:
            self.splits = Splits(ranges, slots, slots)
        self.search = Search(candidates, context, candidates.split_up, self.splits.size())
        self.too_large = prod(map(len, ranges)) - self.search.count if slots is None else 0
        with self.search.running():
            self._explore()
        self.chances = self.search.chances
        self.ranked = sorted(self.chances, key=self._merit, reverse=True)
        self.best = self.ranked[0]
        self.reached = self._reaches(self.best)

    def could_beat_best(self) -> Splits:
        """The splits that could beat the best one."""
        if self.reached:
            return self.splits._replace(room=sum(self.best) - 1)
        return self.splits

    def untried(self, splits: Splits) -> int:
        return splits.size() - sum(map(splits.fits, self.search.scores))

    def unbeaten(self) -> bool:
        """Whether all that could beat the best were tried, and none is worth more than shown."""
        others = self.could_beat_best()
        return not self.untried(others) and all(
            is_ceiling(score.chance) if score.chance else isinstance(score.fault, InputError)
            for split, score in self.search.scores.items()
            if others.fits(split)
        )

    def in_words(self, split: Split) -> str:
        counts = self.candidates.shown(split)
        parts = [f"{n} {slot.name}" for n, slot in zip(counts, self.candidates.slots, strict=False)]
        if self.candidates.sizes:
            parts.append(counted(counts[-1], "card"))
        text = ", ".join(parts[:_NAMED])
        return f"{text} and so on" if len(parts) > _NAMED else text

    def _check_room(self) -> None:
        candidates, slots = self.candidates, self.candidates.request.slots
        fewest, most = (sum(counts[end] for counts in self.splits.ranges) for end in (0, -1))
        rest = f"{candidates.held(candidates.rest)} {candidates.rest.name}"
        hint = "name what makes room with --against, or fill the deck up with --size"
        if slots is not None and not fewest <= slots <= most:
            raise InputError(
                f"the varied cards fill {fewest:,} to {most:,} places, never {slots:,}",
                "change --slots, or the counts after --vary",
            )
        if candidates.sizes and fewest > self.room:
            raise InputError(f"no size fits, as only {rest} can be cut", hint)
        if (slots or fewest) > self.room:
            raise InputError(
                f"no count fits: the fewest asked for need {slots or fewest:,} places, "
                f"and with {rest} there are {self.room}",
                hint,
                candidates.varies[0].place,
            )

    def _explore(self) -> None:
        search, splits = self.search, self.splits
        start = splits.nearest(self.now)
        fullest = splits.nearest([counts[-1] for counts in splits.ranges])
        # A deck that lacks a varied card is cheap to score, and says little about the others.
        first = (
            start
            if all(start[: len(self.candidates.slots)])
            else splits.nearest([max(1, n) for n in start])
        )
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
                wanted = self.could_beat_best()
            if self._affords(wanted, margin):
                search.score_each(wanted.every(), self.untried(wanted))
                return
            splits.climb(start, self._merits)
            margin = 1

    def _affords(self, splits: Splits, margin: int) -> bool:
        return self.search.affords(margin * self.untried(splits))

    def _merits(self, splits: list[Split]) -> list[Merit]:
        self.search.score_each(splits, len(splits))
        return [self._merit(split) if split in self.search.chances else () for split in splits]

    def _reaches(self, split: Split) -> bool:
        return self.target is not None and amount(self.search.chances[split]) >= self.target

    def _merit(self, split: Split) -> Merit:
        """Ties go to the smallest change."""
        reaches = self._reaches(split)
        moved = sum(abs(count - now) for count, now in zip(split, self.now, strict=True))
        chance = amount(self.search.chances[split])
        return (reaches, -sum(split) * reaches, chance, -moved, *(-count for count in split))
