"""Numbers that are not exact, each with a bound on its error."""

import math
import sys
from fractions import Fraction

from flint import fmpq_poly

from deckodds.core.algebra import from_flint, to_flint
from deckodds.core.number import Number, Quantity, exactly


def between(
    low: Fraction | int, high: Fraction | int, quantity: Quantity, unit: str | None = None
) -> Number:
    """A number known to lie from `low` to `high`. Past the floats it is only a lower bound."""
    if low == high:
        return exactly(low, quantity, unit)
    if high > sys.float_info.max:
        value = math.nextafter(float(min(low, sys.float_info.max)), 0)
        return Number(value, None, "numeric", quantity, unit, "lower", error=0.0)
    value = float((low + high) // 2 if quantity == "count" else (low + high) / Fraction(2))
    error = float(max(high - Fraction(value), Fraction(value) - low))
    return Number(value, None, "numeric", quantity, unit, error=math.nextafter(error, math.inf))


def ends(number: Number) -> tuple[Fraction, Fraction]:
    if number.exact is not None:
        return number.exact, number.exact
    value, error = Fraction(number.value), Fraction(number.error or 0)
    return value - error, value + error


def uncertain(value: float, error: float) -> Number:
    """A chance that is known to be neither 0 nor 1."""
    inside = min(max(value, math.nextafter(0, 1)), math.nextafter(1, 0))
    return Number(inside, None, "numeric", error=error + math.ulp(inside))


def value_at(polynomial: fmpq_poly, rate: Fraction) -> Fraction:
    value = polynomial(to_flint(rate))
    return from_flint(value)


def crossing(gain: fmpq_poly) -> Number:
    """The win rate at which a gain is zero, for one that is negative below it and positive above.

    >>> crossing(fmpq_poly([-1, 3])), crossing(fmpq_poly([-1, 0, 2]))
    (<Number 33.33% (1/3)>, <Number ~70.71% (numeric)>)
    """
    low, high = Fraction(0), Fraction(1)
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if value_at(gain, middle) < 0 else (low, middle)
    simple = high.limit_denominator(100_000)
    if 0 < simple < 1 and value_at(gain, simple) == 0:
        return exactly(simple)
    return between(low, high, "chance")
