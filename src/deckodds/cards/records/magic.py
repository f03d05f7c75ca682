"""A Magic card, from Scryfall's record."""

import re
from dataclasses import replace

from deckodds.cards.lands import with_land_text
from deckodds.cards.records.fields import Json, cost_of, name_of, numbers, text_of, with_reading
from deckodds.cards.table import Record
from deckodds.cards.text.magic.card import Printed, read
from deckodds.cards.text.magic.sets import BASIC_TYPES, COLOURS
from deckodds.core.cards import MODAL_LAND, Card

_NOT_IN_DECKS = {"token", "double_faced_token", "emblem", "art_series", "front_card"}
_PERMANENTS = {"land", "creature", "artifact", "enchantment", "planeswalker", "battle"}
_MANA_ABILITY = re.compile(r'^[^"\n]*: Add ', re.M)
_MADE = re.compile(r"(?:makes|tap this, add) (any|\S+\})(?![^,;]* if type:\S*makes-)")
_GROWS = re.compile(
    r"enters? [^.]*with [^.]*\+1/\+1 counter|enter[^.]* as a copy of|enters?, it becomes"
    r"|^(?:Modular|Graft|Sunburst)|gets \+\d+/\+\d+ (?:for each|as long as)",
    re.M,
)
# In play, such a card may be smaller than printed, or no creature at all.
_SHRINKS = re.compile(r"enters? [^.]*with [^.]*-1/-1 counter|isn't a creature|gets -\S+ for each")


def scryfall(card: Json) -> Record | None:
    """A card counts as its front face, as it does in hand; a split card as both halves."""
    layout, faces = card["layout"], card.get("card_faces") or [card]
    if layout in _NOT_IN_DECKS:
        return None
    front = {**card, **faces[0]}
    names = list(dict.fromkeys(name_of(face["name"]) for face in faces))
    name = " // ".join(names)
    printed = [
        _printed(face if face is not faces[0] else {**face, "type_line": front["type_line"]})
        for face in faces[: len(names)]
    ]
    types = (
        set().union(*(face.types for face in printed))
        if layout == "split"
        else set(printed[0].types)
    )
    if layout == "modal_dfc" and "land" not in types and "land" in printed[-1].types:
        types.add(MODAL_LAND)
    value = 0 if "land" in types else cost_of(card["cmc"] if "cmc" in card else front["cmc"])
    # The second face of this layout is never cast from hand.
    costs = [face.cost if at == 0 or layout != "prepare" else "" for at, face in enumerate(printed)]
    found = Card(
        name,
        cost=None if "land" in types else value,
        types=frozenset(types),
        aliases=frozenset({name, *names}) if len(names) > 1 else frozenset(),
        mana_cost=" // ".join(costs),
    )
    found = with_reading("magic", found, read(printed, layout, value))
    found = replace(found, unlike=found.unlike or _departure(found, printed))
    if types & {"land", MODAL_LAND}:
        found = _as_land(found, card, printed[-1] if MODAL_LAND in types else printed[0])
    found = replace(found, traits=_traits(found, front, printed[0].text))
    return Record(name_of(front.get("oracle_id", name)), found, _keys(card, names))


def _departure(found: Card, faces: list[Printed]) -> str | None:
    """Where the effect language cannot say what the card does, and allows a little more."""
    effect, text = found.effect or "", "\n".join(face.text for face in faces)
    if "only for" in effect and re.search(r"Spend this mana only [^.]* of the chosen type", text):
        return "its creature type is taken to fit each spell"
    if effect and "saga" in faces[0].types:
        return "its chapters may wait, and it stays in play after the last"
    if re.search(r"(?:extra|add) \{C\}", effect) and "{C}" not in text:
        return "its mana is taken to be colourless"
    if "if type:land&makes-" in effect and "Untap" in text:
        return "the land's mana is taken to have no cost or restriction"
    if "its cost" in effect or "cost {" in effect:
        shuffles = r"hand and graveyard into|Shuffle [^.]* into its owner's library"
        return "no used card is shuffled back in" if re.search(shuffles, text) else None
    return None


def _printed(face: Json) -> Printed:
    types = frozenset(re.findall(r"[\w'-]+", face.get("type_line", "").lower())) - {"-"}
    cost, text = text_of(face.get("mana_cost")), text_of(face.get("oracle_text"))
    return Printed(name_of(face["name"]), types, cost, text)


def _keys(card: Json, names: list[str]) -> dict[str, int]:
    # Joke and playtest cards reuse real cards' names, and so do some back faces.
    rank = 2 * (card.get("set_type") in ("funny", "memorabilia"))
    keys = dict.fromkeys(names, rank + 1) | {" // ".join(names): rank}
    for face in (card, *card.get("card_faces", ())):
        for other in filter(None, (face.get("printed_name"), face.get("flavor_name"))):
            keys.setdefault(name_of(other), rank + 1)
    return keys | {str(card[id]): 0 for id in ("mtgo_id", "mtgo_foil_id") if card.get(id)}


def _as_land(found: Card, card: Json, face: Printed) -> Card:
    made = set(card.get("produced_mana", ())) or _letters(found.effect)
    found = replace(found, makes="".join(letter for letter in "WUBRGC" if letter in made))
    found = with_land_text(found, face.text)
    # A record with no text says only what the land makes.
    if not face.text and found.effect == "when played":
        return replace(found, effect=None, reading=None)
    return found


def _letters(effect: str | None) -> set[str]:
    """What an effect makes whatever else is in play."""
    made = _MADE.findall(effect or "")
    return set(re.findall("[WUBRGC]", "".join(made).replace("any", "WUBRG")))


def _traits(found: Card, front: Json, text: str) -> frozenset[str]:
    types = found.types or frozenset()
    colours = [name for letter, name in COLOURS.items() if letter in front.get("colors", ())]
    traits = {*colours, ("colorless", "monocolored", "multicolored")[min(len(colours), 2)]}
    has_basic_type = "land" in types and not types.isdisjoint(BASIC_TYPES.values())
    holds = {
        "permanent": not types.isdisjoint(_PERMANENTS),
        "historic": not types.isdisjoint({"artifact", "legendary", "saga"}),
        "basic type": has_basic_type,
        "grows": "creature" in types and bool(_GROWS.search(text)),
        "mana": has_basic_type or bool(_MANA_ABILITY.search(text)),
    }
    traits |= {trait for trait, has in holds.items() if has}
    if "creature" in types and not _SHRINKS.search(text):
        traits |= numbers(power=front.get("power"), toughness=front.get("toughness"))
    if "land" in types:
        # A land that is played in one of several ways makes only what they all do.
        ways = [way for way in (found.effect or "").split("; ") if way.startswith("when played")]
        made = set.intersection(*map(_letters, ways)) if ways else set(found.makes or "")
        traits |= {f"makes {letter.lower()}" for letter in made}
    return frozenset(traits)
