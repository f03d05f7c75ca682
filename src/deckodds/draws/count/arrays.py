"""Many hands at once, as a NumPy array with a row for each class and a column for each hand."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from deckodds.game.classes import Classes
from deckodds.game.goal import AtLeast, Condition, Not

Counts: TypeAlias = NDArray[Any]
Flags: TypeAlias = NDArray[np.bool_]


class Sets(dict[int, list[int]]):
    """Maps each of a question's sets to its rows."""

    def __init__(self, classes: Classes) -> None:
        self.classes = classes

    def __missing__(self, cards: int) -> list[int]:
        self[cards] = rows = sorted(self.classes.within(cards))
        return rows

    def count(self, hands: Counts, cards: int) -> Counts:
        rows = self[cards]
        found: Counts = hands[rows[0]] if len(rows) == 1 else hands[rows].sum(0, dtype=hands.dtype)
        return found

    def has(self, hands: Counts, atom: AtLeast) -> Flags:
        # Clamped, as a threshold need not fit the array's small integers.
        return self.count(hands, atom.cards) > min(atom.need - 1, sum(self.classes.copies))

    def flags(self, cards: int) -> Flags:
        """Which rows are in a set, as a column."""
        inside = np.zeros((len(self.classes.copies), 1), bool)
        inside[self[cards]] = True
        return inside


def holds(condition: Condition, judge: Callable[[AtLeast], Flags], hands: int) -> Flags:
    if isinstance(condition, AtLeast):
        return judge(condition)
    if isinstance(condition, Not):
        return ~holds(condition.part, judge, hands)
    met: Counts = np.zeros(hands, np.int8 if len(condition.parts) < 127 else np.int32)
    for part in condition.parts:
        met += holds(part, judge, hands)
    return met >= min(condition.need, len(condition.parts) + 1)
