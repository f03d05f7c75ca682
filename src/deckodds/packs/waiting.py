"""Packs to a hit, when the chance of one depends only on the packs since the last."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf, lcm, sqrt

import numpy as np

from deckodds.core.errors import InputError, LimitError
from deckodds.core.number import exactly
from deckodds.packs.pack import LONGEST_WAIT
from deckodds.packs.spread import Floats, Spread, Summary, power, roughly, scaled_sums

# The most bits in an exact table of chances; a larger one is worked in floating point.
_EXACT_BITS = 5_000_000


@dataclass(frozen=True)
class Wait:
    """Each of `soft` is a pack since the last hit, in rising order, and the rate from then on."""

    rate: Fraction
    pity: int | None = None
    soft: tuple[tuple[int, Fraction], ...] = ()

    def rates(self, since: int = 0) -> list[Fraction]:
        """The chance of a hit in each pack to come, if none came before. The last one repeats."""
        steps = dict(self.soft) | ({self.pity: Fraction(1)} if self.pity else {})
        rate = next((rate for pack, rate in reversed(self.soft) if pack <= since), self.rate)
        found = []
        for pack in range(since + 1, max(since + 1, *steps, 0) + 1):
            rate = steps.get(pack, rate)
            found.append(rate)
            if rate == 1:
                break
        return found

    def with_mean(self, mean: Fraction) -> "Wait":
        """The same wait at the flat rate that gives this mean, to a float's precision.

        >>> round(float(Wait(Fraction(0), pity=40).with_mean(Fraction(20)).rate), 4)
        0.0404
        """
        never = replace(self, rate=Fraction(0)).rates()
        flat = min(len(never), self.soft[0][0] - 1 if self.soft else len(never) - 1)
        later = [float(rate) for rate in never[flat:]]
        longest = mean_of(never)
        if longest < mean or (not flat and longest != mean):
            raise InputError(
                f"no flat rate gives the published mean of {float(mean):g} packs "
                "with this soft pity",
                "let the table start later, or lower",
            )
        if longest == mean or mean == 1:
            return replace(self, rate=Fraction(longest != mean))
        low, high = 0.0, 1.0
        for _ in range(64):
            rate = (low + high) / 2
            too_long = _moments([rate] * flat + later)[0] > mean
            low, high = (rate, high) if too_long else (low, rate)
        return replace(self, rate=Fraction(high))


def mean_of(rates: Sequence[Fraction]) -> Fraction:
    if not rates[-1]:
        raise InputError("at a rate of 0% the hit may never come", "raise the rate, or add --pity")
    mean = 1 / rates[-1]
    for rate in reversed(rates[:-1]):
        mean = 1 + (1 - rate) * mean
    return mean


def chances_of(rates: Sequence[Fraction], length: int) -> Floats:
    """The chance that the wait is 0, 1, 2 and so on."""
    hit = np.full(length, float(rates[-1]))
    hit[0] = 0
    hit[1 : len(rates) + 1] = [float(rate) for rate in rates[: length - 1]]
    hit[1:] *= np.cumprod(1 - hit[:-1])
    return hit


def packs_to(first: list[Fraction], later: list[Fraction], hits: int, solved: bool) -> Summary:
    """The first wait, and then `hits - 1` of the later. `solved` rates are not exact."""
    waits = [(first, 1), (later, hits - 1)][: 1 + (hits > 1)]
    mean = Fraction(sum(mean_of(rates) * times for rates, times in waits))
    if mean > LONGEST_WAIT or min(rates[-1] for rates, _ in waits) * LONGEST_WAIT < 1:
        raise LimitError(f"a wait may be at most {LONGEST_WAIT:,} packs on average")
    deviation = sqrt(sum(_moments(list(map(float, r)))[1] * times for r, times in waits))
    least = sum(times * next(n for n, rate in enumerate(r, 1) if rate) for r, times in waits)
    most = sum(times * (len(rates) if rates[-1] == 1 else inf) for rates, times in waits)
    # By Cantelli's inequality at most 1% lies beyond ten deviations.
    length = int(min(most, mean + 10 * deviation + 1)) + 1
    scale = lcm(*{rate.denominator for rates, _ in waits for rate in rates})
    if not solved and length**2 * scale.bit_length() <= _EXACT_BITS:
        running = scaled_sums(_exact_ways(first, later, hits, length, scale), scale)
        spread = Spread(range(length), running, scale ** (length - 1), "exact", least, most)
    else:
        size = 1 << (2 * length).bit_length()

        def add(a: Floats, b: Floats) -> Floats:
            return np.fft.irfft(np.fft.rfft(a, size) * np.fft.rfft(b, size))[:length]

        chances = power(chances_of(later, length), hits - 1, chances_of(first, length), add)
        spread = Spread.of_chances(chances, least, most)
    shown = roughly(float(mean), "mean", "packs") if solved else exactly(mean, "mean", "packs")
    return Summary(shown, roughly(deviation, "mean", "packs"), spread)


def _moments(rates: Sequence[float]) -> tuple[float, float]:
    """The mean and the variance, worked back from the last pack with no subtraction to lose."""
    mean, variance = 1 / rates[-1], (1 - rates[-1]) / rates[-1] ** 2
    for rate in reversed(rates[:-1]):
        mean, variance = 1 + (1 - rate) * mean, (1 - rate) * (variance + rate * mean**2)
    return mean, variance


def _exact_ways(
    first: list[Fraction], later: list[Fraction], hits: int, length: int, scale: int
) -> list[int]:
    """The chance of each total n, times `scale**n`."""
    from flint import fmpz_poly

    def one(rates: list[Fraction]) -> fmpz_poly:
        ways, missed = [0], 1
        for pack in range(length - 1):
            hit = int(rates[min(pack, len(rates) - 1)] * scale)
            ways.append(missed * hit)
            missed *= scale - hit
        return fmpz_poly(ways)

    total = power(
        one(later), hits - 1, one(first), lambda a, b: fmpz_poly((a * b).coeffs()[:length])
    )
    return [int(total[n]) for n in range(length)]
