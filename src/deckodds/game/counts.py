"""Cards counted by class, packed into one integer with 16 bits a class.

Adding and subtracting such integers adds and subtracts hands. A set of classes is a mask with all
16 bits on for each, so `hand & mask` is the part of a hand in that set.
"""

from collections.abc import Iterable

BITS = 16
FULL = (1 << BITS) - 1


def pack(counts: Iterable[int]) -> int:
    return sum(n << BITS * which for which, n in enumerate(counts))


def unpack(cards: int, classes: int) -> tuple[int, ...]:
    return tuple([cards >> BITS * which & FULL for which in range(classes)])


def one(which: int) -> int:
    """One card of a class."""
    return 1 << BITS * which


def field(which: int) -> int:
    """The mask of one class."""
    return FULL << BITS * which


def held(cards: int, which: int) -> int:
    return cards >> BITS * which & FULL


def size(cards: int) -> int:
    """How many cards in all: casting out nines, in base 65,536.

    >>> size(pack([3, 0, 4]))
    7
    """
    return cards % FULL


def present(cards: int) -> list[int]:
    """The classes of a hand or a mask, highest first."""
    found = []
    while cards:
        found.append(top := (cards.bit_length() - 1) // BITS)
        cards &= one(top) - 1
    return found
