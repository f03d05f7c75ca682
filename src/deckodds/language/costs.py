"""Magic's mana costs, written `{1}{W}{U}` or `1WU`."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from deckodds.core.errors import InputError, LimitError, Place
from deckodds.language.numbers import whole_number

COLOURS = "WUBRGC"
SNOW = "S"
_MOST_MANA = 100
_MOST_WAYS = 64
_PIECE = re.compile(r"\{([^{}]*)\}|([0-9]+|\S)")
_SYMBOL = re.compile(r"S|2/[WUBRG]|[WUBRGC](?:/[WUBRGC])?(?:/P)?")
_HINT = "write a cost as {1}{W}{U} or 1WU; {C} is colourless and {W/U} hybrid"


class Payment(NamedTuple):
    """Generic mana, and for each kind of symbol the letters that pay it and how many there are."""

    generic: int
    symbols: tuple[tuple[str, int], ...]

    @property
    def lands(self) -> int:
        return self.generic + sum(count for _, count in self.symbols)


class ManaCost(NamedTuple):
    """`symbols` are all but the generic mana, each as it stands between its braces."""

    generic: int
    symbols: tuple[str, ...]

    def __str__(self) -> str:
        first = ["X"] * self.symbols.count("X")
        first += [str(self.generic)] * bool(self.generic or not self.symbols)
        return "".join(f"{{{s}}}" for s in (*first, *(s for s in self.symbols if s != "X")))

    @property
    def cheapest(self) -> Payment:
        return next(self.payments())

    def payments(self) -> Iterator[Payment]:
        """Every way to pay with lands, the cheapest first. X is 0, and life pays for {W/P}."""
        paid = [symbol for symbol in self.symbols if symbol != "X" and symbol[-1] != "P"]
        either = Counter(symbol[-1] for symbol in paid if symbol[0] == "2")
        every = Counter(in_order(symbol) for symbol in paid)
        for doubled in product(*(range(count + 1) for count in either.values())):
            left = every - Counter(dict(zip(either, doubled, strict=True)))
            yield Payment(self.generic + 2 * sum(doubled), tuple(sorted(left.items())))

    def remarks(self) -> list[str]:
        remarks = ["X as 0"] * ("X" in self.symbols)
        return remarks + ["life for Phyrexian mana"] * any(s[-1] == "P" for s in self.symbols)


def in_order(letters: str) -> str:
    return "".join(letter for letter in COLOURS + SNOW if letter in letters)


def parse_cost(place: Place) -> ManaCost:
    """
    >>> cost = parse_cost(Place.whole("1ww{U/B}", "--cost"))
    >>> str(cost), cost.cheapest
    ('{1}{W}{W}{U/B}', Payment(generic=1, symbols=(('UB', 1), ('W', 2))))
    """
    generic, symbols = 0, []
    if not place.text.strip():
        raise InputError("the mana cost is empty", _HINT, place)
    for piece in _PIECE.finditer(place.source, place.start, place.end):
        at = place._replace(start=piece.start(), end=piece.end())
        symbol = (piece[1] or piece[0]).strip().upper()
        if symbol.isascii() and symbol.isdecimal():
            generic += whole_number(symbol, at)
        elif symbol == "X" or _SYMBOL.fullmatch(symbol):
            symbols.append(symbol)
        else:
            raise InputError(f'"{piece[0]}" is no mana symbol', _HINT, at)
        if generic + len(symbols) > _MOST_MANA:
            raise LimitError(f"a cost is at most {_MOST_MANA} mana", place=place)
    if prod(n + 1 for s, n in Counter(symbols).items() if s[0] == "2") > _MOST_WAYS:
        raise LimitError(f"this cost can be paid in more than {_MOST_WAYS} ways", place=place)
    return ManaCost(generic, tuple(symbols))
