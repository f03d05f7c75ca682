"""A Lorcana card, from Lorcast's record."""

from deckodds.cards.records.fields import Json, cost_of, name_of, text_of, with_reading
from deckodds.cards.table import Record, key
from deckodds.cards.text.lorcana import read
from deckodds.core.cards import Card


def lorcast(card: Json) -> Record | None:
    name = " - ".join(name_of(part) for part in (card["name"], card.get("version")) if part)
    kinds = frozenset(kind.lower() for kind in card["type"])
    types = kinds | {kind.lower() for kind in card.get("classifications") or ()}
    inks = card.get("inks") or [card.get("ink")]
    traits = frozenset(ink.lower() for ink in inks if ink)
    # "Named Elsa" is about the name without its version.
    traits |= {f"name {key(name_of(card['name']))}"}
    types |= {"inkable" if card["inkwell"] else "uninkable"}
    found = Card(name_of(name), cost_of(card["cost"]), types, traits=traits)
    found = with_reading("lorcana", found, read(name, kinds, text_of(card.get("text"))))
    return Record(name, found, {name: 0})
