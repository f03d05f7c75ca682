"""`--win-rate`: one rate or a range of them, and the rows of the table that goes with it."""

import re
from fractions import Fraction
from typing import Annotated, NamedTuple, TypeAlias

from deckodds.commands.command import Flag
from deckodds.core import digits
from deckodds.core.errors import InputError, Place
from deckodds.core.result import Assumption, Column
from deckodds.language.numbers import parse_rate

WinRate: TypeAlias = Annotated[
    str | float | Fraction,
    Flag("Your chance to win a game: 55%, 0.55 or 11/20. Or a range: 50%-60%.", metavar="P"),
]
RATE_COLUMN = Column("win_rate", "Win rate")

_FLAG = "--win-rate"
_RANGE = re.compile(r"\s*([0-9./]+\s*%?)\s*(?:[-–]|to)\s*([0-9./]+\s*%?)\s*")
_MOST_STEPS = 25


class WinRates(NamedTuple):
    """`asked` is the rate that the answer is for: of a range, the last."""

    asked: Fraction
    rows: tuple[Fraction, ...]

    @property
    def text(self) -> str:
        return rate_text(self.asked)

    @property
    def assumption(self) -> Assumption:
        text = f"Every game is won with a chance of {self.text}, whatever came before"
        return Assumption("win_rate", digits.fraction(self.asked), text)


def rate_text(rate: Fraction) -> str:
    """
    >>> [rate_text(Fraction(rate)) for rate in ("0.5", "0.55125", "2/3")]
    ['50%', '55.125%', '66.67%']
    """
    if 10**6 % rate.denominator:
        return digits.percent(rate)
    return f"{float(rate * 100):g}%"


def read_win_rates(value: str | float | Fraction, usual: range) -> WinRates:
    """One rate is shown among the `usual` per cents, which stretch to it, leaving no gap.

    >>> [str(rate) for rate in read_win_rates("50-52%", range(0)).rows]
    ['1/2', '51/100', '13/25']
    >>> [int(rate * 100) for rate in read_win_rates("45%", range(50, 53, 2)).rows]
    [45, 46, 48, 50, 52]
    """
    found = _RANGE.fullmatch(value) if isinstance(value, str) and len(value) < 200 else None
    if not found:
        rate = parse_rate(value, _FLAG)
        low, high = min(Fraction(usual[0]), rate * 100), max(Fraction(usual[-1]), rate * 100)
        size = usual.step if high - low <= usual.step * _MOST_STEPS else 5
        grid = (Fraction(n, 100) for n in range(0, 101, size) if low <= n <= high)
        return WinRates(rate, tuple(sorted({rate, *grid})))
    first, last = found[1].strip(), found[2].strip()
    if last.endswith("%") and not first.endswith("%") and "/" not in first:
        first += "%"
    low, high = parse_rate(first, _FLAG), parse_rate(last, _FLAG)
    if low > high:
        place = Place.whole(found[0], _FLAG)
        raise InputError(f"{_FLAG} {value} runs backwards", f"write {last}-{first}", place)
    step = next(Fraction(n, 100) for n in (1, 2, 5) if (high - low) * 100 <= n * _MOST_STEPS)
    rows = {high, *(low + n * step for n in range((high - low) // step + 1))}
    return WinRates(high, tuple(sorted(rows)))
