"""A Yu-Gi-Oh! card, from YGOPRODeck's record."""

import re
from dataclasses import replace

from deckodds.cards.records.fields import Json, name_of, numbers, text_of, with_reading
from deckodds.cards.table import Record, key
from deckodds.cards.text.yugioh import read
from deckodds.core.cards import EXTRA_DECK, Card

_TREATED_AS = re.compile(r"\(This card(?:'s name)? is (?:also )?always treated as ([^)]*)\)")
# The card cannot be activated unless all is found, but a search takes what there is.
_NEEDS_ITS_CARDS = re.compile(r"search \d|search [^;]*, (?:search|mill)|mill \d+, search")
_QUOTED = re.compile(r'"([^"]+)"')
# A name that no kind of card follows is one card's, not an archetype's.
_MENTIONED = re.compile(r'"([^"]+)"(?! (?:\w+[ /-]){0,3}?(?:[Mm]onster|[Cc]ard|Spell|Trap|Tuner))')


def ygoprodeck(card: Json) -> Record | None:
    name, id = name_of(card["name"]), str(int(card["id"]))
    types = _types(card)
    # A Pendulum Monster's text as a Spell is not read.
    text = text_of(card.get("monster_desc") or card["desc"]).rpartition("[ Monster Effect ]")[2]
    level = None if types & {"xyz", "link"} else card.get("level")
    traits = numbers(level=level, atk=card.get("atk"), **{"def": card.get("def")})
    for said in _TREATED_AS.findall(text):
        traits |= {f"named {other}" for other in _QUOTED.findall(said)}
    if 'is not treated as a "' in text.replace(" an ", " a "):
        traits.add("lookalike")
    if "normal" not in types:
        quoted = set(_QUOTED.findall(text)) & set(_MENTIONED.findall(text))
        # A name with quotes in it is found in pieces.
        others = quoted - {name, *name.split('"')}
        traits |= {f"mentions {key(other)}" for other in others}
    found = Card(name, types=types, traits=frozenset(traits))
    if types.isdisjoint(EXTRA_DECK):
        found = with_reading("yugioh", found, read(types, level, text.strip()))
    if _NEEDS_ITS_CARDS.search(found.effect or "") and not found.unlike and "dd up to" not in text:
        found = replace(found, unlike="it is played even if the deck lacks the cards to find")
    arts = [str(int(image["id"])) for image in card.get("card_images", ())]
    return Record(id, found, dict.fromkeys(arts, 1) | {name: 0, id: 0})


def _types(card: Json) -> frozenset[str]:
    kinds = {*card["type"].lower().split(), *map(str.lower, card.get("typeline", ()))} - {"card"}
    race = (card.get("race") or "").lower()
    if "monster" in kinds:
        # `type` calls a Tuner with an effect only "Tuner Monster".
        kinds |= {"effect", "normal"}.intersection(card.get("frameType", "").split("_"))
        kinds.add((card.get("attribute") or "").lower())
    elif race == "normal":
        race = f"normal {min(kinds)}"
    return frozenset({*kinds, race} - {""})
