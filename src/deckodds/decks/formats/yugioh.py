"""Yu-Gi-Oh!'s .ydk files and ydke:// links. They hold passcodes, which stand as the names."""

import base64
import re
import struct
from urllib.parse import unquote

from deckodds.core.cards import Card, Deck
from deckodds.core.errors import InputError
from deckodds.decks.formats.lines import line_place, tidy
from deckodds.decks.formats.listing import COMMENT, Listing, Row
from deckodds.decks.formats.zones import MAIN

_MARKS = {"#main": MAIN, "#extra": "extra deck", "!side": "sideboard", "#side": "sideboard"}
_PASSCODE = re.compile(r"([0-9]{1,10})(?: ?(?:#|--|//).*)?")
_SCHEME = re.compile("ydke(?:://|%3A%2F%2F)", re.I)
_WRAPPED = re.compile(r"[A-Za-z0-9+/=!%]+")


def by_passcode(digits: str) -> Card:
    """Files drop the zeros that a passcode begins with, but cards print them."""
    name = digits.lstrip("0") or "0"
    return Card(name, aliases=frozenset({name.zfill(8)} - {name}))


def is_ydk(lines: list[str]) -> bool:
    texts = [text for line in lines if (text := tidy(line))]
    marked = any(_mark(text) for text in texts)
    rest = [text for text in texts if text[0] not in "#!"]
    codes = sum(bool(_PASSCODE.fullmatch(text)) and (marked or 6 < len(text) < 10) for text in rest)
    return 2 * codes > len(rest) and (marked or codes > 1)


def _mark(text: str) -> str | None:
    return _MARKS.get(text.lower().replace(" ", "").removesuffix("deck"))


def read_ydk(lines: list[str]) -> Deck:
    listing = Listing()
    zone = MAIN
    for number, text in enumerate(map(tidy, lines), 1):
        if mark := _mark(text):
            zone = mark
        elif found := _PASSCODE.fullmatch(text):
            listing.add(Row(number, by_passcode(found[1]), 1, zone))
        elif text and not text.lower().startswith("#created"):
            listing.skip(number, text, COMMENT if text[0] == "#" else "not a passcode")
    listing.stated_size = listing.size()  # The format marks every zone.
    return listing.deck("Yu-Gi-Oh! .ydk", "yugioh")


def is_link(lines: list[str]) -> bool:
    return any(_SCHEME.search(line) and not line.startswith(("#", "//")) for line in lines)


def read_link(lines: list[str]) -> Deck:
    listing = Listing()
    pieces: list[str] = []
    start = closed = 0
    for number, text in enumerate(map(tidy, lines), 1):
        if found := _SCHEME.search(text):
            if start:
                raise InputError(
                    f"there are ydke:// links on line {start} and on line {number}",
                    "give one deck at a time",
                )
            start, text = number, text[found.end() :].partition(" ")[0]
        elif not (start and closed < 3 and _WRAPPED.fullmatch(text)):  # Mail wraps long lines.
            if text:
                listing.skip(number, text, "not part of the link")
            continue
        pieces.append(text)
        closed += unquote(text).count("!")
    parts = unquote("".join(pieces)).split("!")  # An address bar writes "!" as %21.
    try:
        if len(parts) < 4 or "ydke:" in parts[3].lower():
            raise ValueError
        zones = [list(struct.iter_unpack("<I", _decoded(part))) for part in parts[:3]]
    except (ValueError, struct.error):
        raise InputError(
            "this ydke:// link is cut short or damaged",
            'copy it again: it has three parts, each ending in "!"',
            line_place(start, lines[start - 1]),
        ) from None
    for zone, codes in zip((MAIN, "extra deck", "sideboard"), zones, strict=True):
        for (code,) in codes:
            listing.add(Row(0, by_passcode(str(code)), 1, zone))
    return listing.deck("ydke:// link", "yugioh")


def _decoded(part: str) -> bytes:
    return base64.b64decode(part + "=" * (-len(part) % 4), validate=True)
