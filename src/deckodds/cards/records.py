"""What we keep of a card in each service's bulk file."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

from deckodds.cards.lands import with_land_text
from deckodds.cards.store import Record
from deckodds.core.cards import ENERGY_LETTERS, MODAL_LAND, STAGES, TRAINERS, Card

Json: TypeAlias = Mapping[str, Any]

_NOT_IN_DECKS = {"token", "double_faced_token", "emblem", "art_series", "front_card"}
_TRIBES = (
    "beast", "demon", "draenei", "dragon", "elemental", "mech",
    "murloc", "naga", "pirate", "quilboar", "totem", "undead",
)  # fmt: skip
_HEARTHSTONE_WORDS = {"mechanical": "mech", "pet": "beast", "questline": "quest"}
_QUEST_TEXT = re.compile(r"(?:\[x\])?\s*<b>Quest(?:line)?:")


def scryfall(card: Json) -> Record | None:
    """A card counts as its front face, as it does in hand; a split card as both halves."""
    layout, faces = card["layout"], card.get("card_faces") or [card]
    if layout in _NOT_IN_DECKS:
        return None
    front = {**card, **faces[0]}
    lines = [face["type_line"] for face in faces] if layout == "split" else [front["type_line"]]
    types = set(re.findall(r"[\w'-]+", " ".join(lines).lower())) - {"-"}
    if layout == "modal_dfc" and "land" not in types and "Land" in faces[-1]["type_line"].split():
        types.add(MODAL_LAND)
    makes = None
    if types & {"land", MODAL_LAND}:
        makes = "".join(letter for letter in "WUBRGC" if letter in card.get("produced_mana", ()))
    names = list(dict.fromkeys(_text(face["name"]) for face in faces))
    name = " // ".join(names)
    # Joke and playtest cards reuse real cards' names, and so do some back faces.
    rank = 2 * (card.get("set_type") in ("funny", "memorabilia"))
    keys = dict.fromkeys(names, rank + 1) | {name: rank}
    for other in (*(face.get("printed_name") for face in faces), front.get("flavor_name")):
        if other:
            keys.setdefault(_text(other), rank + 1)
    keys |= {str(card[id]): 0 for id in ("mtgo_id", "mtgo_foil_id") if card.get(id)}
    cost = None if "land" in types else _cost(card["cmc"] if "cmc" in card else front["cmc"])
    aliases = frozenset({name, *names}) if len(names) > 1 else frozenset()
    costs = [str(face.get("mana_cost") or "") for face in faces[: len(names)]]
    found = Card(name, cost, frozenset(types), frozenset(), aliases, makes, " // ".join(costs))
    if makes is not None:
        land = faces[-1] if MODAL_LAND in types else front
        found = with_land_text(found, str(land.get("oracle_text") or ""))
    return Record(_text(front.get("oracle_id", name)), found, keys)


def hearthstone(card: Json) -> Record | None:
    if card.get("type", "ENCHANTMENT") == "ENCHANTMENT" or "name" not in card:
        return None
    names = card["name"] if isinstance(card["name"], dict) else {"enUS": card["name"]}
    kinds = [card["type"], *card.get("races", ()), card.get("race"), card.get("spellSchool")]
    kinds += {"QUEST", "QUESTLINE", "SECRET"}.intersection(card.get("mechanics", ()))
    if isinstance(card.get("text"), str) and _QUEST_TEXT.match(card["text"]):
        kinds.append("quest")
    types = {_HEARTHSTONE_WORDS.get(kind.lower(), kind.lower()) for kind in kinds if kind}
    if "all" in types:
        types = types - {"all"} | set(_TRIBES)
    id = str(int(card["dbfId"]))
    keys = {id: 0}
    if card.get("collectible") and card.get("set") != "HERO_SKINS":
        # The Classic format's copies keep the costs and types of 2014.
        keys |= dict.fromkeys(map(_text, names.values()), int(card.get("set") == "VANILLA"))
    name = _text(names.get("enUS") or next(iter(names.values()), None))
    return Record(id, Card(name, _cost(card.get("cost", 0)), frozenset(types)), keys)


def ygoprodeck(card: Json) -> Record | None:
    kinds = [*card["type"].split(), card.get("race"), card.get("attribute")]
    types = frozenset(kind.lower() for kind in kinds if kind) - {"card"}
    name, id = _text(card["name"]), str(int(card["id"]))
    arts = [str(int(image["id"])) for image in card.get("card_images", ())]
    return Record(id, Card(name, types=types), dict.fromkeys(arts, 1) | {name: 0, id: 0})


def pokemon(card: Json) -> Record | None:
    """Only what printings of a card share is kept, so that a name alone mostly settles it."""
    name, id = _text(card["name"]), _text(card["id"])
    kind = card["supertype"].lower().replace("é", "e")
    subtypes = {subtype.lower() for subtype in card.get("subtypes", ())}
    keys = [name]
    if kind == "pokemon":
        types = STAGES & (subtypes | {"basic"} if "baby" in subtypes else subtypes)
    elif kind == "energy":
        types = frozenset({"basic energy" if "basic" in subtypes else "special energy"})
        element = name.removeprefix("Basic ").removesuffix(" Energy")
        if "basic" in subtypes and element in ENERGY_LETTERS:
            keys += _energy_names(element, f"{{{ENERGY_LETTERS[element]}}}")
    else:
        types = frozenset(word for subtype in subtypes for word in subtype.split()) & TRAINERS
    if code := card.get("set", {}).get("ptcgoCode"):
        keys.append(_text(f"{code} {card['number']}"))
    return Record(id, Card(name, types=types | {kind}), dict.fromkeys(keys, 0))


def _energy_names(*elements: str) -> Iterable[str]:
    return (f"{basic}{element} Energy" for element in elements for basic in ("", "Basic "))


def _text(value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        raise ValueError(value)
    return " ".join(value.encode().decode().split())


def _cost(value: float) -> int:
    if not 0 <= value < 2**32:
        raise ValueError(value)
    return int(value)


class Format(NamedTuple):
    """`marks` are fields that only this service's cards have together."""

    name: str
    game: str
    marks: frozenset[str]
    read: Callable[[Json], Record | None]


FORMATS = (
    Format("Scryfall", "magic", frozenset({"name", "layout"}), scryfall),
    Format("HearthstoneJSON", "hearthstone", frozenset({"dbfId"}), hearthstone),
    Format("pokemon-tcg-data", "pokemon", frozenset({"id", "supertype"}), pokemon),
    Format("YGOPRODeck", "yugioh", frozenset({"id", "type", "desc"}), ygoprodeck),
)
