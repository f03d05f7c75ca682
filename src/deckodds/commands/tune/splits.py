"""The ways to share a deck's places among varied cards, and a climb towards the best of them."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, permutations
from typing import Any, NamedTuple, TypeAlias

Split: TypeAlias = tuple[int, ...]

# With many cards, a look at every neighbour before each move would use the budget up in a few.
_AT_ONCE = 40


class Splits(NamedTuple):
    """A count from each range, with at most `room` in all.

    >>> splits = Splits((range(1, 4), range(0, 2)), 3)
    >>> splits.size(), list(splits.every())
    (5, [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0)])
    """

    ranges: tuple[range, ...]
    room: int

    @property
    def spare(self) -> int:
        return self.room - sum(counts[0] for counts in self.ranges)

    def size(self) -> int:
        # ways[n] is the number of ways to stay within n spare places.
        ways = [1] * (self.spare + 1)
        for counts in self.ranges:
            sums = [0, *accumulate(ways)]
            ways = [sums[n] - sums[max(0, n - len(counts))] for n in range(1, len(sums))]
        return ways[-1] if ways else 0

    def every(self) -> Iterator[Split]:
        if not self.ranges:
            yield ()
            return
        first, rest = self.ranges[0], self.ranges[1:]
        for count in first[: max(0, self.spare + 1)]:
            for others in Splits(rest, self.room - count).every():
                yield (count, *others)

    def fits(self, split: Split) -> bool:
        return sum(split) <= self.room and all(map(range.__contains__, self.ranges, split))

    def nearest(self, wanted: Sequence[int]) -> Split:
        """Counts brought into their ranges, then cut back in proportion until they fit."""
        extra = [
            min(max(n, counts[0]), counts[-1]) - counts[0]
            for n, counts in zip(wanted, self.ranges, strict=True)
        ]
        if sum(extra) > self.spare:
            extra = in_proportion(self.spare, extra)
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
                if (best := some[worth.index(max(worth))]) != here:
                    break
            here, step = best, step // 2 if best == here else step


def in_proportion(total: int, weights: Sequence[int]) -> list[int]:
    """Whole shares by largest remainder; even ones if there is no weight at all.

    >>> in_proportion(20, [12, 8, 4]), in_proportion(3, [0, 0])
    ([10, 7, 3], [2, 1])
    """
    if not any(weights):
        weights = [1] * len(weights)
    whole = sum(weights)
    shares = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda n: -(total * weights[n] % whole))
    for n in by_remainder[: total - sum(shares)]:
        shares[n] += 1
    return shares
