"""The lines that head a part of a list: `Sideboard`, `// Lands (25)`, `Pokémon: 13`."""

import re
from typing import NamedTuple

from deckodds.core.names import words
from deckodds.decks.formats.kinds import kind_called
from deckodds.decks.formats.listing import MAIN

_ZONE_NAMES = {
    MAIN: "deck, main, main deck, maindeck, mainboard, main board, decklist, deck list, "
    "mazo, mazzo, baralho, колода, デッキ, 덱",
    "sideboard": "sideboard, side board, side, side deck, sidedeck, sb, "
    "réserve, reserva, banquillo, сайдборд, サイドボード, 사이드보드",
    "commander": "commander, commanders, commandant, comandante, kommandeur, командир, 統率者",
    "companion": "companion, compagnon, compañero, compagno, companheiro, gefährte, 相棒",
    "leader": "leader",
    "extra deck": "extra, extra deck, extradeck",
    "maybeboard": "maybeboard, maybe board, maybe, considering",
    "tokens": "tokens",
}
_ZONES = {words(name): zone for zone, names in _ZONE_NAMES.items() for name in names.split(", ")}
_CARDS = {"card", "cards", "de", "cartes", "cartas", "karten", "carte"}
_TOTALS = (("total",), ("totale",), ("insgesamt",))
_OWN = re.compile(r"[/# ]*([^\W\d_][\w &/'’-]{0,40})(?:\([0-9]{1,4}\):?|:)")


class Header(NamedTuple):
    """It names a zone, a type of card, the user's own group, or with none of these the total."""

    zone: str | None = None
    kind: str | None = None
    tag: str | None = None
    stated: int | None = None

    @property
    def is_total(self) -> bool:
        return not (self.zone or self.kind or self.tag)


def zone_called(name: str) -> str | None:
    return _ZONES.get(words(name))


def header(text: str) -> Header | None:
    """
    >>> header("##Trainer Cards - 31")
    Header(zone=None, kind='trainer', tag='trainer', stated=31)
    >>> header("Card draw (8)").tag, header("SIDEBOARD:").zone, header("Sol Ring")
    ('card draw', 'sideboard', None)
    """
    parts = [word for word in words(text) if word not in _CARDS]
    numbers = [word for word in parts if word.isascii() and word.isdigit()]
    label = tuple(word for word in parts if word not in numbers)
    if len(numbers) > 1:
        return None
    stated = int(numbers[0]) if numbers else None
    if zone := _ZONES.get(label):
        return Header(zone=zone, stated=stated)
    if kind := kind_called(" ".join(label)):
        return Header(kind=kind, tag=kind, stated=stated)
    if label in _TOTALS or (numbers and not label and _CARDS.intersection(words(text))):
        return Header(stated=stated)
    if own := _OWN.fullmatch(text):
        return Header(tag=own[1].strip().lower(), stated=stated)
    return None
