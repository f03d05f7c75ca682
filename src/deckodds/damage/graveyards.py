"""Two recurrences over who has died, which never ask how hurt the survivors are.

Take the sequences of n hits that kill just the set D. Their chances differ only by when the
deaths came, so the chance of D is `timing(D, n) * ways(D, n) / n!`: one factor sums over the
moments of death, and the other counts the ways to spread the r spare hits and kill nobody else.
With a survivors, and each factor scaled so that the healths drop out,

    timing(D, n) = r * timing(D, n-1) / a + sum over i in D of timing(D - i, n-1) / (a + 1)
    r * ways(D, n) = a * n * ways(D, n-1) - sum over i not in D of ways(D + i, n)

Targets that take the same number of hits form a group, and a graveyard holds only how many of
each group are dead. The sums then run over groups.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from math import factorial, lcm
from operator import itemgetter
from typing import NamedTuple, TypeAlias

# A graveyard is an integer with this many bits for each group's count.
FIELD = 4
Getter: TypeAlias = Callable[[list[int]], tuple[int, ...]]


class Group(NamedTuple):
    """`size` targets that each die of `need` hits. `one` is the graveyard of one of them."""

    need: int
    size: int
    one: int


class Graveyards:
    """Those that `hits` can fill, cheapest first. `endless` more targets never leave the pool."""

    def __init__(self, groups: Sequence[Group], endless: int, hits: int) -> None:
        # Each with the hits spent on it, its survivors, and the fraction that starts its `ways`.
        found = [(0, 0, endless + sum(group.size for group in groups), 1, 1)]
        for need, size, one in groups:
            fresh, earlier = found, factorial(need - 1)
            for left in range(size, 0, -1):
                fresh = [
                    (spent + need, key + one, alive - 1, top * left, bottom * earlier)
                    for spent, key, alive, top, bottom in fresh
                    if spent + need <= hits
                ]
                found = found + fresh
        found.sort()
        self._found = found
        self._groups = groups
        self._spent = [spent for spent, *_ in found]
        self._alive = [alive for _, _, alive, _, _ in found]
        self.hits = hits
        self.places = {graveyard[1]: place for place, graveyard in enumerate(found)}
        self.scale = lcm(*set(self._alive) - {0})

    def filled(self, hits: int) -> int:
        """How many of the graveyards so many hits can fill."""
        return bisect_right(self._spent, hits)

    def timing(self, unit: int) -> Iterator[list[int]]:
        """After 0, 1, 2... hits, each graveyard's timing times `scale` to that power.

        `unit` is 1, in the type of integer to work in.
        """
        before = self._neighbours(-1)
        shares = [alive and self.scale // alive for alive in self._alive]
        passed = [0] * (len(shares) + 1)
        layer = [unit]
        yield layer
        for hits in range(1, self.hits + 1):
            passed[: len(layer)] = [
                value * share for value, share in zip(layer, shares, strict=False)
            ]
            layer = [
                sum(earlier(passed), (hits - spent) * same)
                for same, spent, earlier in zip(
                    passed[: self.filled(hits)], self._spent, before, strict=False
                )
            ]
            yield layer

    def ways(self, unit: int) -> Iterator[list[int]]:
        """After 0, 1, 2... hits, each graveyard's ways. The one list is updated in place."""
        after = self._neighbours(1)
        layer = [0] * (len(after) + 1)
        steps = list(zip(range(len(after)), self._spent, self._alive, after, strict=True))
        orders, old = unit, 0
        for hits in range(self.hits + 1):
            orders *= hits or 1
            for place in range(old, filled := self.filled(hits)):
                *_, top, bottom = self._found[place]
                layer[place] = orders * top // bottom
            for place, spent, alive, later in reversed(steps[:old]):
                layer[place] = (alive * hits * layer[place] - sum(later(layer))) // (hits - spent)
            old = filled
            yield layer

    def _neighbours(self, deaths: int) -> list[Getter]:
        """For each graveyard, what fetches the values of those with one death more, or fewer."""
        # A count that would leave its range gives a key that no graveyard has.
        steps, places = [deaths * group.one for group in self._groups], self.places
        found: list[Getter] = []
        for key in places:
            near = [places[other] for step in steps if (other := key + step) in places]
            # Below two items a getter returns no tuple, so it reads the zero at the list's end.
            found.append(itemgetter(*near) if len(near) > 1 else itemgetter(*near, -1, -1))
        return found
