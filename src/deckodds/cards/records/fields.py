"""Checks on the fields of a service's record."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeAlias

from deckodds.cards.text.reading import Reading
from deckodds.core.cards import Card
from deckodds.rules.overrides import overridden

Json: TypeAlias = Mapping[str, Any]
# No card's text comes near this. A longer one is not read, which keeps the patterns quick.
_LONGEST_TEXT = 2_000


def name_of(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(value)
    return " ".join(value.encode().decode().split())


def text_of(value: object) -> str:
    if value is not None and (not isinstance(value, str) or len(value) > _LONGEST_TEXT):
        raise ValueError(value)
    return value or ""


def cost_of(value: float) -> int:
    if not 0 <= value < 2**32:
        raise ValueError(value)
    return int(value)


def numbers(**values: object) -> set[str]:
    """Traits such as "level 4". What is no whole number, such as an ATK of "?", gives none."""
    return {f"{word} {value}" for word, value in values.items() if str(value).isdecimal()}


def with_reading(game: str, card: Card, reading: Reading) -> Card:
    return overridden(game, replace(card, effect=reading.effect, reading=reading.reading))
