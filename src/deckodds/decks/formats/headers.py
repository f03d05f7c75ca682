"""The lines that head a part of a list: `Sideboard`, `// Lands (25)`, `Pokémon: 13`."""

import re
from typing import NamedTuple

from deckodds.core.names import words
from deckodds.decks.formats.kinds import kind_called
from deckodds.decks.formats.zones import Zone, zone_headed, zone_written

_CARDS = {"card", "cards", "de", "cartes", "cartas", "karten", "carte"}
_TOTALS = (("total",), ("totale",), ("insgesamt",))
_LABEL = r"([^\W\d_][\w &/'’.+-]{0,40})"
_OWN = re.compile(rf"[/# ]*{_LABEL}(?:\([0-9]{{1,4}}(?: cards?)?\):?|:)", re.I)
_COMMENT = re.compile(rf"(?://|#+) ?{_LABEL}")
# "Runes (12/12)" gives the count, and then the most that the zone may hold.
_OUT_OF = re.compile(r"(?<=[0-9]) ?/ ?[0-9]+(?=\))")


class Header(NamedTuple):
    """It names a zone, a type of card, the user's own group, or with none of these the total."""

    zone: Zone | None = None
    kind: str | None = None
    tag: str | None = None
    stated: int | None = None

    @property
    def is_total(self) -> bool:
        return not (self.zone or self.kind or self.tag)


def header(text: str) -> Header | None:
    """
    >>> header("##Trainer Cards - 31")
    Header(zone=None, kind='trainer', tag='trainer', stated=31)
    >>> header("Card draw (8)").tag, header("SIDEBOARD:").zone.name, header("Sol Ring")
    ('card draw', 'sideboard', None)
    """
    if zone := zone_written(text):
        return Header(zone=zone)
    text = _OUT_OF.sub("", text)
    parts = [word for word in words(text) if word not in _CARDS]
    numbers = [word for word in parts if word.isascii() and word.isdigit()]
    label = tuple(word for word in parts if word not in numbers)
    if len(numbers) > 1:
        return None
    stated = int(numbers[0]) if numbers else None
    if zone := zone_headed(label):
        return Header(zone=zone, stated=stated)
    if kind := kind_called(" ".join(label)):
        return Header(kind=kind, tag=kind, stated=stated)
    if label in _TOTALS or (numbers and not label and _CARDS.intersection(words(text))):
        return Header(stated=stated)
    return own_header(text, stated)


def own_header(text: str, stated: int | None) -> Header | None:
    own = _OWN.fullmatch(text)
    return Header(tag=own[1].strip().lower(), stated=stated) if own else None


def comment_header(text: str) -> Header | None:
    """A comment of a few words, as Deckstats and Markdown head a group.

    >>> comment_header("//Card Draw").tag, comment_header("// cut these if you are on a budget")
    ('card draw', None)
    """
    found = _COMMENT.fullmatch(text)
    return Header(tag=found[1].lower()) if found and len(found[1].split()) <= 4 else None
