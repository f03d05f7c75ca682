"""Magic's XML files: MTGO's .dek and Cockatrice's .cod."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from deckodds.core.cards import Card
from deckodds.core.errors import InputError
from deckodds.decks.formats.lines import tidy
from deckodds.decks.formats.listing import Listing, Row
from deckodds.decks.formats.zones import MAIN, zone_called
from deckodds.language.numbers import whole_number

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_START = re.compile(r"\s*<(?:[?!]|(?:\w+:)?(?:deck|cockatrice_deck|html)\b)", re.I)
_EXPORT = "export the deck again, or as plain text"


def looks_like(text: str) -> bool:
    text = text.strip()
    return bool(_START.match(text)) or (text[:1] == "<" and text[-1:] == ">" and "</" in text)


def read(text: str) -> Listing:
    root = _parse(text)
    if _tag(root) == "cockatrice_deck":
        return _cockatrice(root)
    if _tag(root) == "deck" and any(True for _ in _children(root, "cards")):
        return _mtgo(root)
    raise InputError(
        f"this XML holds <{_tag(root)[:60]}>, and is no deck from MTGO or Cockatrice",
        "export the deck as plain text",
    )


def _parse(text: str) -> "Element":
    from defusedxml import DefusedXmlException, ElementTree

    try:
        return ElementTree.fromstring(
            text.strip().encode(errors="replace").decode(), forbid_dtd=True
        )
    except DefusedXmlException:
        raise InputError(
            "XML with a DOCTYPE or entities is refused: no deck file needs them", _EXPORT
        ) from None
    except ElementTree.ParseError as error:
        line = error.position[0] + text[: len(text) - len(text.lstrip())].count("\n")
        cause = str(error).partition(":")[0]
        raise InputError(f"the XML is damaged at line {line}: {cause}", _EXPORT) from None


def _mtgo(root: "Element") -> Listing:
    listing = Listing(format="MTGO .dek", games={"magic"})
    nameless = False
    for card in map(_attributes, _children(root, "cards")):
        side = card.get("sideboard", "").lower() in ("true", "1")
        nameless |= not card.get("name")
        name = card.get("name") or card.get("catid")
        listing.add(_row(name, card.get("quantity"), "sideboard" if side else MAIN))
    if nameless:
        listing.warnings.append("Cards that the file gives no name go by their MTGO numbers.")
    return listing


def _cockatrice(root: "Element") -> Listing:
    listing = Listing(format="Cockatrice", games={"magic"})
    for title in _children(root, "deckname"):
        listing.title = tidy(title.text or "") or None
    for element in _children(root, "zone"):
        name = _attributes(element).get("name", "")
        if not (zone := zone_called(name)):
            raise InputError(f'a Cockatrice deck has no zone called "{name[:60]}"', _EXPORT)
        for card in map(_attributes, _children(element, "card")):
            listing.add(_row(card.get("name"), card.get("number"), zone))
    return listing


def _row(name: str | None, copies: str | None, zone: str) -> Row:
    if not name:
        raise InputError("a card in this XML has no name", _EXPORT)
    if not (copies and copies.isascii() and copies.isdigit()):
        raise InputError(f'"{name[:60]}" has no whole number of copies in this XML', _EXPORT)
    return Row(0, Card(name), whole_number(copies), zone)


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2].lower()


def _children(element: "Element", tag: str) -> Iterator["Element"]:
    return (child for child in element if _tag(child) == tag)


def _attributes(element: "Element") -> dict[str, str]:
    return {key.lower(): tidy(value) for key, value in element.attrib.items()}
