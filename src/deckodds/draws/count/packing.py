"""A polynomial packed into one integer, so that a product of two is one multiplication."""

from collections.abc import Mapping, Sequence
from math import comb, gcd

from deckodds.core.budget import Budget
from deckodds.draws.count.independent import Polynomial, fewer_than


class Whole(dict[tuple[int, int], int]):
    """Holds polynomials in q. It maps (copies, limit) to the chance of drawing fewer than that.

    `caps` are the classes with their highest thresholds, and `copies` the copies that each may
    have. `weight` is the most that all chances may add up to. `cut` masks the terms that are kept.
    """

    cut = -1

    def __init__(
        self,
        caps: Sequence[tuple[int, int]],
        copies: Mapping[int, set[int]],
        weight: int,
        budget: Budget,
    ) -> None:
        self._budget = budget
        self._stride = 1
        if all(cap <= 1 for _, cap in caps):
            # Only one copy of each class counts, so only some powers of q can occur.
            self._stride = gcd(*set().union(*copies.values())) or 1
        for which, cap in caps:
            most = max(copies[which])
            if cap > 20:
                weight *= 2 * 3**most + 1
            else:
                weight *= 1 + 2 * sum([comb(most, n) << n for n in range(cap)])
        self._width = _width(weight)

    def bits(self, cards: int) -> int:
        """The length of a chance that concerns so many cards."""
        return cards // self._stride * self._width

    def unpacked(self, packed: int, cards: int) -> Polynomial:
        found = _unpacked(packed, self._width, cards // self._stride)
        return {power * self._stride: n for power, n in enumerate(found)}

    def __missing__(self, key: tuple[int, int]) -> int:
        copies, limit = key
        self._budget.spend(limit * (1 + limit * self.bits(copies) // 10**6))
        self[key] = packed = sum([n << self.bits(m) for m, n in fewer_than(limit, copies).items()])
        return packed


class Short(Whole):
    """For `most` cards drawn or fewer. It holds polynomials in p = 1 - q, cut off past p^most.

    As p^m stands for "these m cards are all drawn", the terms cut off are all zero.
    """

    def __init__(self, most: int, cards: int, weight: int, budget: Budget) -> None:
        self._budget = budget
        self._most = most = min(most, cards)
        self._width = _width(weight * comb(cards, min(most, cards // 2)) << most)
        self.cut = (1 << self._width * (most + 1)) - 1

    def bits(self, cards: int) -> int:
        return min(cards, self._most) * self._width

    def unpacked(self, packed: int, cards: int) -> Polynomial:
        self._budget.spend(self._most**2 // 10)
        in_q: list[int] = []
        for n in reversed(_unpacked(packed, self._width, self._most)):
            in_q = [a - b for a, b in zip([*in_q, 0], [-n, *in_q], strict=True)]
        return dict(enumerate(in_q))

    def __missing__(self, key: tuple[int, int]) -> int:
        copies, limit = key
        powers = range(limit, min(copies, self._most) + 1)
        self._budget.spend(1 + len(powers) * (1 + self.bits(copies) // 10**4))
        self[key] = packed = 1 - sum(
            (-1) ** (m - limit) * comb(m - 1, limit - 1) * comb(copies, m) << self.bits(m)
            for m in powers
        )
        return packed


def _width(largest: int) -> int:
    """Whole bytes that hold a coefficient, with its sign."""
    return (largest.bit_length() + 8) // 8 * 8


def _unpacked(packed: int, width: int, degree: int) -> list[int]:
    """Half of a coefficient's range is added to each, so that all can be read as unsigned."""
    step, half = width // 8, 1 << width - 1
    offset = int.from_bytes(half.to_bytes(step, "little") * (degree + 1), "little")
    size = step * (degree + 1)
    data = (packed + offset & (1 << 8 * size) - 1).to_bytes(size, "little")
    return [int.from_bytes(data[at : at + step], "little") - half for at in range(0, size, step)]
