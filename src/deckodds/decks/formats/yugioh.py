"""Yu-Gi-Oh!'s .ydk files and ydke:// links. They hold passcodes, which stand as the names.

A list of names may have no headers, and then the cards' types show where its deck ends.
"""

import base64
import re
import struct
from urllib.parse import unquote

from deckodds.cards.table import built_in
from deckodds.core.cards import EXTRA_DECK, Card, Deck
from deckodds.core.digits import counted
from deckodds.core.errors import InputError
from deckodds.decks.formats.lines import line_place, tidy
from deckodds.decks.formats.listing import COMMENT, Listing, Row, copies_in
from deckodds.decks.formats.zones import MAIN

_MARKS = {"#main": MAIN, "#extra": "extra deck", "!side": "sideboard", "#side": "sideboard"}
_PASSCODE = re.compile(r"([0-9]{1,10})(?: ?(?:#|--|//).*)?")
_SCHEME = re.compile("ydke(?::|%3A)(?:/|%2F){2}", re.I)
_SMALLEST_DECK, _MOST_BESIDE = 40, 15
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


def find_extra_deck(listing: Listing) -> None:
    """Lists give the deck, then the Extra Deck, then the Side Deck."""
    rows = listing.zone()
    found = built_in("yugioh").find(row.card.name for row in rows)
    types = {name: options[0].card.types or frozenset() for name, options in found.items()}
    # None for a card that is too new to be known.
    is_extra = [
        not EXTRA_DECK.isdisjoint(types[row.card.name]) if row.card.name in types else None
        for row in rows
    ]
    if True not in is_extra:
        return
    start = end = is_extra.index(True)
    while start and not rows[start].after_gap and is_extra[start - 1] is None:
        start -= 1
    if not rows[start].after_gap:
        start = end
    while end < len(rows) and copies_in(rows[start : end + 1]) <= _MOST_BESIDE:
        if is_extra[end] is False or (rows[end].after_gap and not is_extra[end]):
            break
        end += 1
    extra, side = rows[start:end], rows[end:]
    if not extra or copies_in(rows[:start]) < _SMALLEST_DECK or copies_in(side) > _MOST_BESIDE:
        return
    for row in extra:
        row.zone = "extra deck"
    if side:
        warning = (
            f"Taken to be the Side Deck, and not shuffled: the {counted(copies_in(side), 'card')} "
            f'after the Extra Deck, from {side[0].card.name} on. Head them "Side" or "Main" to say.'
        )
        listing.set_aside(side, "sideboard", warning)


def _decoded(part: str) -> bytes:
    return base64.b64decode(part + "=" * (-len(part) % 4), validate=True)
