"""Effects written by hand, for staples that no sentence pattern should cover."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from deckodds.core.cards import Card
from deckodds.core.names import identity
from deckodds.rules.loader import parse_toml


class Override(NamedTuple):
    """`unlike` says where the effect departs from the card, and `part` that it covers only some.

    `tag` is one that, in a deck which has it, stands for the cards that the effect searches for.
    `unknown_cards` are those that the card shuffles into its deck as the game starts.
    """

    name: str
    effect: str | None = None
    unlike: str | None = None
    part: bool = False
    tag: str | None = None
    unknown_cards: int = 0


@cache
def overrides(game: str) -> dict[str, Override]:
    """By the identity of each card's name."""
    path = Path(__file__).parent / "effects" / f"{game}.toml"
    if not path.exists():
        return {}
    cards = parse_toml(path.read_text(encoding="utf-8"), path.name)["cards"]
    return {identity(name): Override(name, **card) for name, card in cards.items()}


def overridden(game: str, card: Card) -> Card:
    found = overrides(game).get(identity(card.name))
    if not found or not found.effect:
        return card
    return replace(
        card, effect=found.effect, reading="part" if found.part else "whole", unlike=found.unlike
    )
