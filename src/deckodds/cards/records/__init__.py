"""What is kept of a card, from each service's own record of it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from deckodds.cards.records.fields import Json
from deckodds.cards.records.hearthstone import hearthstone
from deckodds.cards.records.lorcana import lorcast
from deckodds.cards.records.magic import scryfall
from deckodds.cards.records.pokemon import pokemon
from deckodds.cards.records.yugioh import ygoprodeck
from deckodds.cards.table import Record

# What a record with a missing or strange field raises.
UNREADABLE = (AttributeError, LookupError, OverflowError, TypeError, ValueError)


class Format(NamedTuple):
    """`marks` are fields that only this service's cards have together."""

    name: str
    game: str
    marks: frozenset[str]
    read: Callable[[Json], Record | None]


FORMATS = (
    Format("Lorcast", "lorcana", frozenset({"name", "inkwell"}), lorcast),
    Format("Scryfall", "magic", frozenset({"name", "layout"}), scryfall),
    Format("HearthstoneJSON", "hearthstone", frozenset({"dbfId"}), hearthstone),
    Format("pokemon-tcg-data", "pokemon", frozenset({"id", "supertype"}), pokemon),
    Format("YGOPRODeck", "yugioh", frozenset({"id", "type", "desc"}), ygoprodeck),
)


def format_of(cards: Iterable[Any]) -> Format | None:
    fields = [set(card) for card in cards if isinstance(card, dict)]
    return next((f for f in FORMATS if any(f.marks <= card for card in fields)), None)
