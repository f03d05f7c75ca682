"""How a whole number (of dust, or of packs) is spread, whichever way that was worked out."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor, inf, nextafter, sqrt, ulp
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from deckodds.core.number import Method, Number, Quantity, exactly
from deckodds.core.sampled import Z, estimate, sampled

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
T = TypeVar("T")

# Far above what rounding costs in the longest transform or sum that the limits allow.
ERROR = 1e-9


@dataclass(frozen=True)
class Spread:
    """`running[n]` of the `total` weight lies at or below `outcomes[n]`. A far tail may be cut.

    No outcome is below `least` or above `most`.
    """

    outcomes: Any
    running: Any
    total: int
    method: Method
    least: int = 0
    most: float = inf
    seed: int = 0

    @classmethod
    def of_chances(cls, chances: Floats, least: int, most: float = inf, step: int = 1) -> "Spread":
        """`chances` begin at 0, and are `step` apart."""
        outcomes = range(0, len(chances) * step, step)
        return cls(outcomes, np.cumsum(np.maximum(chances, 0)), 1, "numeric", least, most)

    def in_floats(self) -> "Spread":
        """An exact spread with its fractions rounded."""
        running = [weight / self.total for weight in self.running]
        return replace(self, running=running, total=1, method="numeric")

    def between(self, low: float, high: float) -> Number:
        """The chance of an outcome from `low` to `high`, both included."""
        if high < self.least or low > self.most:
            return exactly(0)
        if low <= self.least and high >= self.most:
            return exactly(1)
        upper = self.total if high >= self.most else self._below(bisect_right(self.outcomes, high))
        weight = upper - self._below(bisect_left(self.outcomes, low))
        if self.method == "exact":
            return exactly(Fraction(weight, self.total))
        if self.method == "simulated":
            return sampled(int(weight), self.total, self.seed)
        return roughly(min(max(float(weight), ulp(0)), nextafter(1, 0)), "chance")

    def lowest_with(self, share: Fraction) -> int:
        """The lowest outcome that, with all below it, has this chance."""
        needed = share * self.total if self.method != "numeric" else float(share) - ERROR / 1000
        return self._at(needed)

    def quantile(self, share: Fraction, unit: str | None) -> Number:
        found = self.lowest_with(share)
        if self.method == "exact":
            return exactly(found, "count", unit)
        if self.method == "numeric":
            error = self._at(float(share) + ERROR) - self._at(float(share) - ERROR)
            return Number(float(found), None, "numeric", "count", unit, error=float(error))
        # The ranks between which the true quantile falls 95 times in 100.
        rank, reach = share * self.total, Z * sqrt(self.total * share * (1 - share))
        low, high = self._at(floor(rank - reach)), self._at(ceil(rank + reach) + 1)
        number = Number(
            float(found), None, "simulated", "count", unit, trials=self.total, seed=self.seed
        )
        if rank - reach < 1 or rank + reach + 1 > self.total:
            return number
        return replace(number, low=float(low), high=float(high))

    def _at(self, weight: Fraction | float) -> int:
        if self.method == "simulated":
            weight = ceil(weight)
        return int(self.outcomes[min(bisect_left(self.running, weight), len(self.outcomes) - 1)])

    def _below(self, index: int) -> Any:
        return self.running[index - 1] if index else 0


@dataclass(frozen=True)
class Summary:
    mean: Number
    deviation: Number
    spread: Spread


class Tally:
    """Counts simulated outcomes batch by batch, so that memory does not grow with the trials."""

    def __init__(self) -> None:
        self.outcomes = np.zeros(0, np.int64)
        self.counts = np.zeros(0, np.int64)

    def add(self, outcomes: Ints) -> None:
        weights = np.concatenate([self.counts, np.ones(len(outcomes))])
        self.outcomes, at = np.unique(np.append(self.outcomes, outcomes), return_inverse=True)
        self.counts = np.bincount(at, weights).astype(np.int64)

    def summary(self, unit: str, seed: int, least: int, most: float = inf) -> Summary:
        trials = int(self.counts.sum())
        mean = float(np.average(self.outcomes, weights=self.counts))
        second, fourth = (
            float(np.average((self.outcomes - mean) ** power, weights=self.counts))
            for power in (2, 4)
        )
        deviation = sqrt(second * trials / max(1, trials - 1))
        # The delta method, since these outcomes are far from normal.
        wobble = sqrt(max(0, fourth - second**2) / (4 * second)) if second else 0
        return Summary(
            estimate(mean, deviation, trials, seed, unit),
            estimate(deviation, wobble, trials, seed, unit),
            Spread(self.outcomes, np.cumsum(self.counts), trials, "simulated", least, most, seed),
        )


def roughly(value: float, quantity: Quantity, unit: str | None = None, label: str = "") -> Number:
    error = ERROR * max(1, abs(value))
    return Number(value, None, "numeric", quantity, unit, error=error, label=label)


def power(base: T, times: int, start: T, multiply: Callable[[T, T], T]) -> T:
    """`start` times `base` to the power of `times`, by squaring."""
    while times:
        if times & 1:
            start = multiply(start, base)
        times >>= 1
        if times:
            base = multiply(base, base)
    return start


def scaled_sums(ways: Sequence[int], scale: int) -> list[int]:
    """Running sums of `ways[n] / scale**n`, all over the last one's denominator.

    >>> scaled_sums([0, 1, 1, 1], 2)
    [0, 4, 6, 7]
    """
    sums, total, unit = [], 0, scale ** (len(ways) - 1)
    for count in ways:
        total += count * unit
        sums.append(total)
        unit //= scale
    return sums
