"""Hearthstone's deck codes: base64 around a run of varints.

The hearthstone package reads these too, but it puts no bound on a count or a varint, and importing
it takes longer than a simple question does. The tests hold this reader to its writer.
"""

import base64
from collections import Counter
from typing import NamedTuple

from deckodds.core import limits
from deckodds.core.errors import InputError, LimitError, Place

_VARINT_BYTES = 10


class Code(NamedTuple):
    """Copies by card id. Each sideboard belongs to one card of the deck."""

    cards: Counter[int]
    sideboards: dict[int, Counter[int]]

    @property
    def sideboard(self) -> Counter[int]:
        return sum(self.sideboards.values(), Counter())


class _Numbers:
    def __init__(self, text: str, place: Place) -> None:
        self.place = place
        text = text.rstrip("=")
        if len(text) % 4 == 1:
            raise self.damaged("is cut short")
        try:
            self.data = base64.b64decode(text + "=" * (-len(text) % 4), validate=True)
        except ValueError:
            raise self.damaged("holds a character that no code has") from None
        self.at = 0

    def damaged(self, how: str) -> InputError:
        return InputError(f"the deck code {how}", "copy the whole code again", self.place)

    def next(self) -> int:
        value = 0
        for shift in range(0, 7 * _VARINT_BYTES, 7):
            if self.at == len(self.data):
                raise self.damaged("is cut short")
            byte = self.data[self.at]
            self.at += 1
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise self.damaged("is damaged")

    def count(self) -> int:
        count = self.next()
        if count > limits.DECK_CARDS:
            raise LimitError(
                f"a deck holds at most {limits.DECK_CARDS:,} cards, and this code claims {count:,}",
                "copy the whole code again",
                self.place,
            )
        return count


def decode(text: str, place: Place) -> Code:
    numbers = _Numbers(text, place)
    if (numbers.next(), numbers.next()) != (0, 1):
        raise numbers.damaged("is not of version 1")
    numbers.next()  # The format (Wild, Standard) and the heroes change no odds.
    for _ in range(numbers.count()):
        numbers.next()
    code = Code(Counter(), {})
    _read_cards(numbers, code, owned=False)
    has_sideboard = numbers.next() if numbers.at < len(numbers.data) else 0
    if has_sideboard == 1:
        _read_cards(numbers, code, owned=True)
    # A code has no checksum: numbers left over are the only sign that a count was changed.
    if has_sideboard > 1 or any(numbers.data[numbers.at :]):
        raise numbers.damaged("is damaged")
    return code


def _read_cards(numbers: _Numbers, code: Code, *, owned: bool) -> None:
    for each in (1, 2, None):
        for _ in range(numbers.count()):
            card, copies = numbers.next(), each or numbers.count()
            if not card or not copies:
                raise numbers.damaged("is damaged")
            zone = code.sideboards.setdefault(numbers.next(), Counter()) if owned else code.cards
            zone[card] += copies
