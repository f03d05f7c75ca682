"""A Hearthstone card, from HearthstoneJSON's record."""

import re

from deckodds.cards.records.fields import Json, cost_of, name_of, numbers, with_reading
from deckodds.cards.table import Record
from deckodds.cards.text.hearthstone import KEYWORDS, TRIBES, quest, read
from deckodds.cards.text.reading import Reading
from deckodds.core.cards import Card

_WORDS = {"mechanical": "mech", "pet": "beast", "questline": "quest"}
_QUEST_TEXT = re.compile(r"(?:\[x\])?\s*<b>Quest(?:line)?:")


def hearthstone(card: Json) -> Record | None:
    if card.get("type", "ENCHANTMENT") == "ENCHANTMENT" or "name" not in card:
        return None
    names = card["name"] if isinstance(card["name"], dict) else {"enUS": card["name"]}
    text = card.get("text") or ""
    text = text.get("enUS", "") if isinstance(text, dict) else text
    mechanics = card.get("mechanics", ())
    kinds = [card["type"], *card.get("races", ()), card.get("race"), card.get("spellSchool")]
    kinds += {"QUEST", "QUESTLINE", "SECRET"}.intersection(mechanics)
    if _QUEST_TEXT.match(text):
        kinds.append("quest")
    types = {_WORDS.get(kind.lower(), kind.lower()) for kind in kinds if kind}
    if "all" in types:
        types = types - {"all"} | set(TRIBES)
    traits = {word for word in KEYWORDS if word.upper().replace(" ", "_") in mechanics}
    if card.get("rarity") == "LEGENDARY":
        traits.add("legendary")
    if "minion" in types:
        traits |= numbers(attack=card.get("attack"), health=card.get("health"))
    id = str(int(card["dbfId"]))
    keys = {id: 0}
    reading = Reading()
    if card.get("collectible") and card.get("set") != "HERO_SKINS":
        # The Classic format's copies keep the costs and types of 2014.
        keys |= dict.fromkeys(map(name_of, names.values()), int(card.get("set") == "VANILLA"))
        reading = read(card["type"].lower(), text, types)
    if "quest" in types:
        reading = quest(text)
    name = name_of(names.get("enUS") or next(iter(names.values()), None))
    found = Card(name, cost_of(card.get("cost", 0)), frozenset(types), traits=frozenset(traits))
    return Record(id, with_reading("hearthstone", found, reading), keys)
