"""A computed number that says how it was reached."""

import math
import sys
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from deckodds.core import digits

Method: TypeAlias = Literal["exact", "numeric", "simulated"]
Quantity: TypeAlias = Literal["chance", "difference", "count", "mean"]


@dataclass(frozen=True, slots=True, repr=False)
class Number:
    """`exact` is a fraction where `method` is "exact", and None otherwise.

    A "numeric" value is within `error` of the truth. A "simulated" one has the 95% interval
    `low` to `high`. `bound` is set where the number only bounds what was asked. A "difference"
    is one chance less another.
    """

    value: float
    exact: Fraction | None
    method: Method = "exact"
    quantity: Quantity = "chance"
    unit: str | None = None
    bound: Literal["lower", "upper"] | None = None
    error: float | None = None
    low: float | None = None
    high: float | None = None
    trials: int | None = None
    seed: int | None = None
    label: str = field(default="", compare=False)
    # For the simulated player's chance: a byte for each game, which is 1 if it met the goal.
    _games: bytes = field(default=b"", compare=False, kw_only=True)

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        sign = {"lower": "at least ", "upper": "at most ", None: ""}[self.bound]
        is_played = (self.bound, self.method, self.quantity) == ("lower", "simulated", "chance")
        if is_played and self.value in (0, 1):
            return "near 100%" if self.value else "at least 0%"
        return sign + ("" if self.method == "exact" else "~") + shown(self)

    def __repr__(self) -> str:
        how = self.method if self.exact is None else digits.fraction(self.exact)
        return f"<Number {self} ({how})>"


def exactly(
    amount: Fraction | int, quantity: Quantity = "chance", unit: str | None = None, label: str = ""
) -> Number:
    """An exact number. Its float is never 0, nor a chance's 1, unless the fraction is."""
    if isinstance(amount, int):
        amount = Fraction(amount)
    try:
        value = amount.numerator / amount.denominator
    except OverflowError:
        value = sys.float_info.max if amount > 0 else -sys.float_info.max
    if value == 0 and amount:
        value = math.nextafter(0, 1 if amount > 0 else -1)
    elif value == 1 and quantity == "chance" and amount != 1:
        value = math.nextafter(1, 0)
    return Number(value, amount, "exact", quantity, unit, label=label)


def shown(number: Number, value: float | None = None) -> str:
    """The number, or another value of its kind such as an end of its interval, for reading."""
    exact = number.exact if value is None else None
    amount = exact if exact is not None else Fraction(number.value if value is None else value)
    if number.quantity == "chance":
        if number.method == "simulated" and amount in (0, 1):
            # No run of trials shows that a thing is certain or impossible.
            return ">99.99%" if amount else "<0.01%"
        return digits.percent(amount)
    if number.quantity == "difference":
        return ("+" if amount > 0 else "") + digits.rounded(amount * 100) + " points"
    text = digits.rounded(amount, 0 if amount.denominator == 1 else 2)
    if not number.unit:
        return text
    return f"{text} {number.unit.removesuffix('s') if amount == 1 else number.unit}"
