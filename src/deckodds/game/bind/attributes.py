"""Whether a card has a cost or a type: yes, no, or None where nobody has said.

A `type:` may ask for several things at once, joined by `&`. docs/cards.md lists what they can be.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from deckodds.core.cards import STAGES, TRAINERS, Card, Entry
from deckodds.core.names import stems, words
from deckodds.core.result import Assumption
from deckodds.language.syntax import Cost

# A card known only by its heading in a Pokémon list could be any of these.
_FINER = {
    "pokemon": {"".join(stems(stage)) for stage in (*STAGES, "stage", "evolution")},
    "trainer": TRAINERS,
    "energy": {"basicenergy", "specialenergy"},
}
_COLOURS = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green"}
_NOT_TRIBES = {"creature", "artifact", "enchantment", "land", "legendary", "snow"}
_NUMBERED = "cost|level|hp|atk|def|attack|health|power|toughness"
_RANGE = re.compile(rf"({_NUMBERED}) ?([0-9]{{1,9}})(?:-([0-9]{{1,9}}))?", re.I)


def needs(text: str) -> list[tuple[str, bool]]:
    """Each thing that a `type:` asks for, and whether the card must have it or lack it.

    >>> needs("creature&non-human"), needs("called Ash Blossom & Joyous Spring")
    ([('creature', True), ('human', False)], [('called Ash Blossom & Joyous Spring', True)])
    """
    parts = [part.strip() for part in re.split(r"(?<! )&|&(?! )", text)]
    lacking = [re.fullmatch(r"non[- ]?(.+)", part, re.I) for part in parts]
    return [(no[1], False) if no else (part, True) for part, no in zip(parts, lacking, strict=True)]


def costs(card: Card, wanted: Cost) -> bool | None:
    if card.cost is None:
        # A land has no cost, so `cost:0-2` means the cheap spells.
        return False if is_kind(card, "land") else None
    return wanted.low <= card.cost <= wanted.high


def has(card: Card, need: str) -> bool | None:
    if found := _RANGE.fullmatch(need):
        return _in_range(card, found[1].lower(), int(found[2]), int(found[3] or found[2]))
    if found := re.fullmatch(r"named[- ](.+)", need, re.I):
        return _is_named(card, found[1])
    if found := re.fullmatch(r"called[- ](.+)", need, re.I):
        return words(found[1]) in map(words, (card.name, *card.aliases))
    if (found := re.fullmatch(r"makes[- ]([wubrgc])", need, re.I)) and not card.effect:
        return None if card.makes is None else found[1].upper() in card.makes
    wanted = _squeezed(need)
    if wanted == "basic":
        return is_kind(card, wanted)
    if wanted in map(_squeezed, card.traits or ()):
        return True
    return None if wanted in map(_squeezed, card.maybe) else _has_type(card, wanted)


def is_kind(card: Card, kind: str) -> bool | None:
    """A "basic" is a basic land or a Basic Pokémon, never Basic Energy."""
    return False if kind == "basic" and _has_type(card, "energy") else _has_type(card, kind)


def colours(card: Card) -> str | None:
    """A Magic card's colours, as letters of WUBRG."""
    if card.traits is not None:
        return "".join(letter for letter, name in _COLOURS.items() if name in card.traits)
    if card.mana_cost:
        return "".join(letter for letter in _COLOURS if letter in card.mana_cost)
    return None


def commonest_tribe(entries: Iterable[Entry]) -> str | None:
    """The creature type that a player of this deck would choose."""
    copies: Counter[str] = Counter()
    for card, count in entries:
        if card.types and "creature" in card.types:
            copies.update(dict.fromkeys(sorted(card.types - _NOT_TRIBES), count))
    return max(copies, key=lambda tribe: copies[tribe], default=None)


def data_used(sources: tuple[str, ...]) -> Assumption:
    shown = ", ".join(sources[:3]) + (f" and {len(sources) - 3} more" if sources[3:] else "")
    return Assumption("card_data", sources, f"Card data: {shown}")


def _in_range(card: Card, what: str, low: int, high: int) -> bool | None:
    if what == "cost":
        # Here a land counts as 0, as it does for "mana value 2 or less".
        cost = 0 if card.cost is None and is_kind(card, "land") else card.cost
        return None if cost is None else low <= cost <= high
    if card.traits is None:
        return None
    values = [trait.partition(" ") for trait in card.traits | card.maybe]
    answers = {low <= int(value) <= high for word, _, value in values if word == what}
    return None if len(answers) > 1 else True in answers


def _is_named(card: Card, part: str) -> bool:
    """Capitals count if the text has any: a "HERO" is no "Heroic Challenger"."""
    treated_as = [trait[6:] for trait in card.traits or () if trait.startswith("named ")]
    names = [name.replace("’", "'") for name in (card.name, *card.aliases, *treated_as)]
    return any(
        part.lower() in name.lower() if part.islower() or name.islower() else part in name
        for name in names
    )


def _has_type(card: Card, wanted: str) -> bool | None:
    if card.types is None:
        # A Pokémon of unknown stage is still no Trainer and no Energy.
        others = {"trainer", "energy", *_FINER["trainer"], *_FINER["energy"]}
        is_known = "pokemon" in card.tags and (wanted == "pokemon" or wanted in others)
        return wanted == "pokemon" if is_known else None
    types = set(map(_squeezed, card.types))
    for heading, finer in _FINER.items():
        is_unsure = card.traits is None and types.isdisjoint(finer)
        if heading in types and wanted in finer and is_unsure:
            return None
    return wanted in types


@lru_cache(maxsize=4096)
def _squeezed(text: str) -> str:
    """So that type:stage1 finds "Stage 1", with no quotes."""
    return "".join(stems(text))
