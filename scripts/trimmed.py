"""Trimmed copies of card data, put back in the shape that each service gives.

They are JSON Lines with only some of the fields: Scryfall's, where `layout` and `card_faces` may
be missing; YGOJSON's, with the English name and text; and pokemon-tcg-data's, with the set's code
as `set`. Lorcast's need no change.
"""

from itertools import zip_longest

_RACES = {
    "wingedbeast": "Winged Beast",
    "beastwarrior": "Beast-Warrior",
    "seaserpent": "Sea Serpent",
    "divinebeast": "Divine-Beast",
    "creatorgod": "Creator God",
    "quickplay": "Quick-Play",
}


def restored(card: dict) -> dict:
    if "passcodes" in card:
        return _ygojson(card)
    if "supertype" in card and not isinstance(card.get("set", {}), dict):
        return card | {"set": {"ptcgoCode": card["set"]}}
    if "type_line" in card and "object" not in card:
        return _scryfall(card)
    return card


def _scryfall(card: dict) -> dict:
    card = {"layout": "normal", "cmc": 0} | card
    if " // " not in card["name"] or "card_faces" in card:
        return card
    fields = (card.get(field, "").split(" // ") for field in ("name", "type_line", "mana_cost"))
    faces = [
        {"name": name, "type_line": line, "mana_cost": cost}
        for name, line, cost in zip_longest(*fields, fillvalue="")
    ]
    line = card["type_line"]
    if "Adventure" in line or "Omen" in line:
        layout = "adventure"
    else:
        layout = "split" if faces[-1]["mana_cost"] else "transform"
    return card | {"layout": layout, "card_faces": faces, "lacks_text": True}


def _ygojson(card: dict) -> dict:
    frames = card.get("monsterCardTypes", [])
    kinds = [*frames, *card.get("classifications", []), *card.get("abilities", [])]
    # Some Tuners, Spirits and Geminis are not marked as having an effect, though they have one.
    if card["cardType"] == "monster" and "normal" not in kinds and set(frames) <= {"pendulum"}:
        kinds.append("effect")
    race = card.get("type") or card.get("subcategory")
    return card | {
        "id": card["passcodes"][0],
        "type": " ".join([*kinds, card["cardType"]]),
        "race": _RACES.get(race, race),
        "desc": card["text"],
        "card_images": [{"id": passcode} for passcode in card["passcodes"]],
    }
