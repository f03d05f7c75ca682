"""The lands that need no card data."""

import re
from dataclasses import replace

from deckodds.core.cards import Card

_COLOURS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
_EVERY_LAND = frozenset({"colorless", "mana", "permanent"})


def _lands() -> dict[str, Card]:
    lands = {"land": Card("land", types=frozenset({"land"}), traits=_EVERY_LAND)}
    for name, makes in (_COLOURS | {"Wastes": "C"}).items():
        types = frozenset({"basic", "land", *([name.lower()] if name in _COLOURS else [])})
        traits = _EVERY_LAND | ({"basic type"} if name in _COLOURS else set())
        lands[name.lower()] = Card(name, types=types, makes=makes, traits=traits)
        snowy = Card(f"Snow-Covered {name}", types=types | {"snow"}, makes=makes, traits=traits)
        lands[f"snow-covered {name.lower()}"] = lands[f"snow covered {name.lower()}"] = snowy
    return lands | {f"{name}s": card for name, card in lands.items()}


LANDS = _lands()


_TAPPED = re.compile(r"\benters(?: the battlefield)? tapped\b", re.I)
_CONDITION = re.compile(r"\b(?:unless|if|may)\b", re.I)
_SEARCH = re.compile(
    r"search your library for an? ([a-z ,]{1,80}?) card,? (?:and )?put (?:it|that card) "
    r"onto the battlefield( tapped)?",
    re.I,
)
_MANA = re.compile(r"\{(?!T\})")


def with_land_text(card: Card, text: str) -> Card:
    """A fetch land is one that is sacrificed, for no mana, to put a land into play.

    >>> text = "{T}, Sacrifice this land: Search your library for a basic Plains or Island card, "
    >>> card = with_land_text(Card("Vista"), text + "put it onto the battlefield tapped.")
    >>> sorted(card.fetches), card.tapped
    (['basic island', 'basic plains'], 'always')
    """
    for sentence in re.split(r"[.\n]", text):
        if _TAPPED.search(sentence) and card.tapped != "always":
            card = replace(card, tapped="sometimes" if _CONDITION.search(sentence) else "always")
    for line in text.split("\n"):
        found = _SEARCH.search(line)
        price = line[: found.start()] if found else ""
        if found and "sacrifice" in price.lower() and not _MANA.search(price):
            kinds = re.split(r",? or |, ", found[1].lower())
            if kinds[0].startswith("basic "):
                kinds = [f"basic {kind.removeprefix('basic ')}" for kind in kinds]
            tapped = "always" if found[2] else card.tapped
            card = replace(card, fetches=frozenset(kinds), tapped=tapped)
    return card
