"""A Pokémon card, from the record of pokemon-tcg-data or of TCGdex."""

import re
from dataclasses import replace

from deckodds.cards.records.fields import Json, name_of, numbers, text_of, with_reading
from deckodds.cards.table import Record
from deckodds.cards.text import pokemon as text
from deckodds.cards.text.reading import Reading
from deckodds.core.cards import ENERGY_LETTERS, STAGES, TRAINERS, Card

_RULE_BOXES = {"ex", "gx", "v", "vmax", "vstar", "v-union", "radiant", "break", "prism star"}
# How the ids of each series begin, the newest first. An id that is not here is newer still.
_SERIES = (
    "me", "[rz]?sv", "swsh|pgo|cel|fut", "sm|det", "xy|g1|dc", "bw|dv", "hgss|hsp|col", "pl|ru",
    "dp", "ex|pop|np|tk", "ecard|bp", "neo|si", "gym", "base",
)  # fmt: skip
# What lists call the sets of promotional cards.
_PROMOS = {"PR-SV": "SVP", "PR-SW": "SP", "PR-SM": "SMP", "PR-XY": "XYP", "PR-BLW": "BWP"}


def pokemon(card: Json) -> Record | None:
    """`types` holds only what printings of a card share, so that a name alone mostly settles it."""
    name, id = name_of(card["name"]), name_of(card["id"])
    kind = card["supertype"].lower().replace("é", "e")
    subtypes = {subtype.lower() for subtype in card.get("subtypes", ())}
    traits = subtypes - {"special", "pokémon tool"}
    keys = {name: 0}
    reading = Reading()
    if kind == "pokemon":
        types = STAGES & (subtypes | {"basic"} if "baby" in subtypes else subtypes)
        traits |= _of_pokemon(card, subtypes)
        abilities = [text_of(ability.get("text")) for ability in card.get("abilities", ())]
        before = None if "basic" in types else card.get("evolvesFrom")
        reading = text.pokemon("basic" in types, before and name_of(before), abilities)
    elif kind == "energy":
        types = frozenset({"basic energy" if "basic" in subtypes else "special energy"})
        traits.discard("basic")
        element = name.removeprefix("Basic ").removesuffix(" Energy")
        if "basic" in subtypes and element in ENERGY_LETTERS:
            traits.add(element.lower())
            for word in (element, f"{{{ENERGY_LETTERS[element]}}}"):
                keys |= {f"{word} Energy": _age(id), f"Basic {word} Energy": _age(id)}
        keys[name] = _age(id)
    else:
        types = frozenset(word for subtype in subtypes for word in subtype.split()) & TRAINERS
        reading = text.trainer(types, [text_of(rule) for rule in card.get("rules", ())])
        # A Trainer is played by its newest text. Lists leave out the person in its brackets.
        keys = dict.fromkeys([name, re.sub(r" \(.*\)$", "", name)], _age(id))
    found = Card(name, types=types | {kind}, traits=frozenset(traits - types))
    keys |= dict.fromkeys(_printings(card), 0)
    found = with_reading("pokemon", found, reading)
    if "sacrifice this" in (found.effect or ""):
        found = replace(found, unlike="it is not shuffled back in")
    if (found.effect or "").startswith("shuffle, look"):
        found = replace(found, unlike="it sees random cards, whatever was put on the bottom")
    return Record(id, found, keys)


def tcgdex(card: Json, code: str | None) -> Record | None:
    """`code` is what lists call the card's set."""
    name = name_of(card["name"])
    kinds = [card.get(field) for field in ("stage", "suffix", "trainerType")]
    subtypes = [re.sub(r"(?<=Stage)(?=\d)", " ", kind) for kind in kinds if kind]
    if card["category"] == "Energy":
        subtypes = ["Special" if card.get("energyType") == "Special" else "Basic"]
    # These stand only in the name.
    subtypes += re.findall(r"^Radiant(?= )|(?<= )ex$", name)
    if "ace spec" in card.get("rarity", "").lower():
        subtypes.append("ACE SPEC")
    renamed = {
        "supertype": card["category"],
        "subtypes": subtypes,
        "evolvesFrom": card.get("evolveFrom"),
        "abilities": [{"text": _elements(a.get("effect"))} for a in card.get("abilities", ())],
        "rules": [_elements(card.get("effect"))],
        "number": card["localId"],
        "set": {"ptcgoCode": code},
    }
    return pokemon({**card, **renamed})


def _elements(text: str | None) -> str:
    """TCGdex writes {R} for Fire."""
    text = text_of(text)
    for element, letter in ENERGY_LETTERS.items():
        text = text.replace(f"{{{letter}}}", element)
    return text


def _of_pokemon(card: Json, subtypes: set[str]) -> set[str]:
    traits = {element.lower() for element in card.get("types", ())} | numbers(hp=card.get("hp"))
    if subtypes & _RULE_BOXES:
        traits.add("rule box")
    if subtypes & {"stage 1", "stage 2", "vmax", "vstar", "break"} or (
        card.get("evolvesFrom") and "basic" not in subtypes
    ):
        traits.add("evolution")
    return traits


def _age(id: str) -> int:
    return next((age for age, start in enumerate(_SERIES, 1) if re.match(start, id)), 0)


def _printings(card: Json) -> list[str]:
    code = card.get("set", {}).get("ptcgoCode")
    if not code:
        return []
    number = name_of(str(card["number"]))
    if code not in _PROMOS:
        return [name_of(f"{code} {number}")]
    digits = number.lstrip("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    return [f"{code} {number}", f"{code} {digits}", f"{_PROMOS[code]} {digits}"]
