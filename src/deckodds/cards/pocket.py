"""Pokémon TCG Pocket has no card data, but a Pokémon's stage is the same as in the paper game."""

import re
from collections.abc import Sequence
from dataclasses import replace

from deckodds.cards import table
from deckodds.cards.completing import completed
from deckodds.core.cards import Card, Consulted
from deckodds.core.errors import listed
from deckodds.core.names import words
from deckodds.rules.overrides import overridden

_STAGES = {"basic", "stage 1", "stage 2"}
# With fewer Pokémon known, a list may be in another language or be made of placeholders.
_FEWEST_KNOWN = 2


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
    return Consulted(known, sources, warnings, [])


def _namesakes(card: Card) -> list[Card]:
    """Only their types, since their text differs. They are of its species, if it is a Pokémon."""
    species = re.sub(r"^Mega |(?: [XY])? ex$", "", card.name, flags=re.I)
    found = table.built_in("pokemon").find([species]).get(species, [])
    kinds = {one.card.types or frozenset() for one in found}
    kinds = {types for types in kinds if types & _STAGES} or kinds
    # A few evolved Pokémon were also printed as Basics, and some fossils at two stages.
    kinds = {types for types in kinds if "basic" not in types} or kinds
    if len(kinds) > 1 and all("pokemon" in types for types in kinds):
        kinds = {frozenset({"pokemon", "evolution"})}
    return [Card(card.name, types=types, traits=frozenset()) for types in kinds]


def _may_be_pokemon(card: Card) -> bool:
    last = words(card.name)[-1]
    found = table.built_in("pokemon").find([last]).get(last, [])
    return last == "ex" or any("pokemon" in (one.card.types or ()) for one in found)
