"""Pokémon TCG Pocket has no card data, but a Pokémon's stage is the same as in the paper game."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from deckodds.cards import table
from deckodds.cards.completing import completed
from deckodds.cards.rare_candy import with_rare_candy
from deckodds.core.cards import Card, Consulted
from deckodds.core.errors import listed
from deckodds.core.names import words
from deckodds.rules.overrides import overridden

_STAGES = {"basic", "stage 1", "stage 2"}
# With fewer Pokémon known, a list may be in another language or be made of placeholders.
_FEWEST_KNOWN = 2
_EVOLVES = re.compile(r"^evolves from [^,;]+")


def consult(cards: Sequence[Card]) -> Consulted:
    known = [overridden("pocket", completed(card, _namesakes(card))) for card in cards]
    pokemon = [card for card in known if "pokemon" in (card.types or ())]
    others = [card for card in known if card.types is None and "pokemon" not in card.tags]
    others = [card for card in others if not _may_be_pokemon(card)]
    warnings: tuple[str, ...] = ()
    if others and len(pokemon) >= _FEWEST_KNOWN:
        trainer = frozenset({"trainer"})
        known = [replace(card, types=trainer) if card in others else card for card in known]
        names = listed((card.name for card in others), len(others))
        warnings = (f"Taken to be Trainers, as no Pokémon has such a name: {names}.",)
    sources = ("the paper game's cards of the same names",) if pokemon else ()
    return Consulted(with_rare_candy(known), sources, warnings, [])


def _namesakes(card: Card) -> list[Card]:
    """Only their types and what they evolve from, since the rest of their text differs."""
    species = re.sub(r"^Mega |(?: [XY])? ex$", "", card.name, flags=re.I)
    found = table.built_in("pokemon").find([species]).get(species, [])
    kinds = {one.card.types or frozenset() for one in found}
    kinds = {types for types in kinds if types & _STAGES} or kinds
    # A few evolved Pokémon were also printed as Basics, and some fossils at two stages.
    kinds = {types for types in kinds if "basic" not in types} or kinds
    if len(kinds) > 1 and all("pokemon" in types for types in kinds):
        kinds = {frozenset({"pokemon", "evolution"})}
    effects = (one.card.effect or "" for one in found if one.card.types in kinds)
    before = {said for effect in effects for said in _EVOLVES.findall(effect)}
    effect = before.pop() if len(before) == 1 else None
    reading: Literal["whole"] | None = "whole" if effect else None
    return [
        Card(card.name, types=types, traits=frozenset(), effect=effect, reading=reading)
        for types in kinds
    ]


def _may_be_pokemon(card: Card) -> bool:
    last = words(card.name)[-1]
    found = table.built_in("pokemon").find([last]).get(last, [])
    return last == "ex" or any("pokemon" in (one.card.types or ()) for one in found)
