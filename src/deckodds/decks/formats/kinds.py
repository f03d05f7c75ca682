"""The types of card that lists name, in headers and in a spreadsheet's column."""

from collections.abc import Iterable
from dataclasses import replace

from deckodds.core.cards import TRAINERS, Card
from deckodds.core.names import is_basic_land, words

MAGIC = {"land", "creature", "instant", "sorcery", "artifact", "enchantment", "planeswalker"}
_OTHERS = {"spell", "battle", "monster", "trap", "character", "event", "stage", "action", "song"}
_OTHERS |= {"location", "minion", "weapon", "pokemon", "trainer", "energy"}
_ALSO_CALLED = {
    "land": "basic lands, nonbasic lands, mana base, manabase",
    "sorcery": "sorceries",
    "spell": "other spells, noncreature spells, instants and sorceries, instants sorceries, "
    "instants and sorc",
    "trainer": "dresseur, entrenador, allenatore, treinador",
    "energy": "energies, energie, energia, basic energy, special energy",
    "tool": "pokemon tool, pokemon tools",
}
_KINDS = {name: kind for kind in MAGIC | TRAINERS | _OTHERS for name in (kind, kind + "s")}
_KINDS |= {name: kind for kind, names in _ALSO_CALLED.items() for name in names.split(", ")}
_STAGES = {"basic", "stage", "stage1", "stage2", "evolution", "vmax", "vstar"}


def kind_called(label: str) -> str | None:
    """
    >>> kind_called("sorceries"), kind_called("ramp")
    ('sorcery', None)
    """
    return _KINDS.get(label)


def typed(card: Card, kinds: Iterable[str]) -> Card:
    """The card with these types. Types without "basic" say that it is none, so that needs care."""
    types = set(kinds)
    if "energy" in types or words(card.name)[-1] == "energy":
        types.discard("basic")
    if types & TRAINERS:
        types.discard("pokemon")  # A Pokémon Tool is no Pokémon.
    if "land" in types and is_basic_land(card.name):
        types.add("basic")
    if "pokemon" in types and not types & _STAGES:
        return replace(card, types=None, tags=card.tags | {"pokemon"})
    return replace(card, types=frozenset(types) or None)
