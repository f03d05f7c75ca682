"""Cards that nothing in a question tells apart are one class."""

from collections.abc import Iterable
from typing import NamedTuple

from deckodds.core import limits
from deckodds.core.errors import LimitError
from deckodds.game.goal import members

OTHER = 0


class Classes(NamedTuple):
    """Class 0 is `other`, the cards in none of the question's sets. It may be empty.

    `outside` counts by class the cards that are never in the deck, such as a commander.
    """

    of_card: tuple[int, ...]
    cards: tuple[int, ...]
    copies: tuple[int, ...]
    outside: tuple[int, ...] = ()

    def within(self, cards: int) -> set[int]:
        """The classes that make up one of the question's sets."""
        return {self.of_card[number] for number in members(cards)}


def split(copies: tuple[int, ...], sets: Iterable[int], outside: tuple[int, ...] = ()) -> Classes:
    """The fewest classes from which each of these sets can be made.

    `outside` has the copies of further cards, numbered after the deck's. Each is its own class.
    """
    sets = [*sets, *(1 << len(copies) + number for number in range(len(outside)))]
    copies += (0,) * len(outside)
    found_in: list[list[int]] = [[] for _ in copies]
    for which, cards in enumerate(dict.fromkeys(sets)):
        for number in members(cards):
            found_in[number].append(which)
    numbers: dict[tuple[int, ...], int] = {(): OTHER}
    of_card = tuple(numbers.setdefault(tuple(where), len(numbers)) for where in found_in)
    if len(numbers) > limits.CARD_CLASSES:
        raise LimitError(
            f"a question tells apart at most {limits.CARD_CLASSES:,} kinds of card, "
            f"and this one has {len(numbers):,}"
        )
    cards_of, sizes = [0] * len(numbers), [0] * len(numbers)
    for number, which in enumerate(of_card):
        cards_of[which] |= 1 << number
        sizes[which] += copies[number]
    beside = dict(zip(of_card[::-1], outside[::-1], strict=False))
    by_class = tuple(beside.get(which, 0) for which in range(len(numbers))) if outside else ()
    return Classes(of_card, tuple(cards_of), tuple(sizes), by_class)
