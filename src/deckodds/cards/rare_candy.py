"""Rare Candy has no effect of its own: it is a second way to play each Stage 2 of its deck."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards import table
from deckodds.core.cards import Card
from deckodds.core.names import words

_EVOLVES = re.compile(r"evolves from type:called-([\w-]+)")
_PAID = "discard 1 type:called-rare-candy"
_HOW = "it is a second way to play each Stage 2 whose effect is on"


def with_rare_candy(cards: Sequence[Card]) -> list[Card]:
    if not any(map(_is_candy, cards)):
        return list(cards)
    known = [_skipping(card) if "stage 2" in (card.types or ()) else card for card in cards]
    if not any(_PAID in (card.effect or "") for card in known):
        return known
    return [replace(c, reading="whole", unlike=_HOW) if _is_candy(c) else c for c in known]


def _is_candy(card: Card) -> bool:
    return ("rare", "candy") in map(words, (card.name, *card.aliases))


def _skipping(card: Card) -> Card:
    middle = _EVOLVES.match(card.effect or "")
    if not card.effect or not middle or _PAID in card.effect:
        return card
    found = table.built_in("pokemon").find([middle[1]]).get(middle[1], [])
    basics = {before[0] for one in found if (before := _EVOLVES.match(one.card.effect or ""))}
    if len(basics) != 1:
        return card
    skipping = card.effect.replace(middle[0], f"{basics.pop()}, {_PAID}")
    return replace(card, effect=f"{card.effect}; {skipping}")
