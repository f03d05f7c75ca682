"""Joins what a list says of a card with what the card data says."""

import re
from dataclasses import replace
from typing import Any

from deckodds.core.cards import Card
from deckodds.core.names import stems

_NO_TEXT = "the card data lacks its text, which `deckodds cards lookup` may find"
_PRINTINGS_DIFFER = "cards of this name differ, and the list does not say which it means"


def completed(card: Card, options: list[Card]) -> Card:
    """The list wins, and the data adds only what every card that this could be agrees on."""
    if not options:
        return card
    types = card.types
    theirs = _agreed("types", options)
    # A heading such as "Creatures" says less than the data, and does not contradict it.
    if theirs and set(map(stems, types or ())) <= set(map(stems, theirs)):
        types = theirs
    filled = {
        field: _agreed(field, options)
        for field in ("cost", "makes", "mana_cost", "tapped", "fetches")
        if getattr(card, field) is None
    }
    if card.cost is not None and all(option.cost != card.cost for option in options):
        filled.pop("mana_cost", None)
    aliases = card.aliases | frozenset.intersection(*(option.aliases for option in options))
    card = replace(card, types=types, aliases=aliases, **filled)
    return _with_text(card, options) if card.traits is None else card


def _with_text(card: Card, options: list[Card]) -> Card:
    every = [option.traits for option in options if option.traits is not None]
    if len(every) < len(options):
        # The data lacks its text.
        return replace(card, reading="none", unlike=_NO_TEXT)
    traits = frozenset.intersection(*every)
    card = replace(card, traits=traits, maybe=frozenset.union(*every) - traits)
    readings = {(option.effect, option.reading, option.unlike) for option in options}
    if len(readings) > 1:
        # Cards of this name do different things, and the list does not say which it means.
        matters = any(option.reading and not _only_evolves(option) for option in options)
        shared = frozenset.intersection(*(_evolving(option) for option in options))
        card = replace(card, unlike=_PRINTINGS_DIFFER if matters else None)
        if shared:
            return replace(card, effect=min(shared), reading="part" if matters else "whole")
        return replace(card, reading="none" if matters else None)
    effect, reading, unlike = readings.pop()
    return replace(card, effect=effect, reading=reading, unlike=unlike)


def _evolving(card: Card) -> frozenset[str]:
    return frozenset(re.findall(r"^evolves from [^,;]+", card.effect or ""))


def _only_evolves(card: Card) -> bool:
    return card.reading == "whole" and card.effect in _evolving(card)


def _agreed(field: str, options: list[Card]) -> Any:
    values = {getattr(option, field) for option in options}
    return values.pop() if len(values) == 1 else None
