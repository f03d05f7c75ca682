"""Marvel Snap's clipboard text, with a line `# (cost) Name` for each card, or its code alone."""

import base64
import re
from dataclasses import replace

from deckodds.core.cards import Card, Deck
from deckodds.core.errors import InputError
from deckodds.decks.formats import json_decks
from deckodds.decks.formats.lines import LONGEST, tidy
from deckodds.decks.formats.listing import Listing, Row

_CARD = re.compile(r"\\?# ?\(([0-9]{1,2})\) ?(\S.*)")
_CODE = re.compile(r"[A-Za-z0-9+/]{40,4000}={0,2}")
# The newer code holds each name without its vowels, and then the name's length.
_SHORT_NAMES = re.compile(r"\w+(?:,\w+){11}")
_RUN_TOGETHER = re.compile(r" (?=#)")


def is_clipboard(lines: list[str]) -> bool:
    texts = _texts(lines)
    cards = sum(bool(_CARD.fullmatch(text)) for _, text in texts)
    counted = sum(text[0].isdigit() for _, text in texts)
    return cards > max(1, counted) or any(_decoded(text) for _, text in texts)


def read(lines: list[str]) -> Deck:
    listing = Listing()
    code = None
    for number, text in _texts(lines):
        if len(text) <= LONGEST and (card := _CARD.fullmatch(text)):
            listing.add(Row(number, Card(card[2], int(card[1])), 1))
        elif _CODE.fullmatch(text):
            code = code or _decoded(text)
        elif not text.startswith(("#", "\\#")):
            listing.skip(number, text, "no cost and name")
    if listing.rows or not code:
        return listing.deck("Marvel Snap clipboard", "snap")
    if not code.startswith("{"):
        raise InputError(
            "this Marvel Snap code only abbreviates its cards' names",
            'give all that the game copies, with its lines such as "# (1) Iceman"',
        )
    return replace(json_decks.read(code), format=None).deck("Marvel Snap deck code", "snap")


def _texts(lines: list[str]) -> list[tuple[int, str]]:
    if len(lines) == 1:  # Pasted into a one-line box, the text loses its line breaks.
        return [(1, part) for part in _RUN_TOGETHER.split(tidy(lines[0])) if part]
    texts = (tidy(line).strip(",;") for line in lines)
    return [(number, text) for number, text in enumerate(texts, 1) if text]


def _decoded(text: str) -> str | None:
    """What a line says, if it is a deck code."""
    if not _CODE.fullmatch(text):
        return None
    try:
        held = base64.b64decode(text + "==").decode()
    except ValueError:
        return None
    return held if '"CardDefId"' in held or _SHORT_NAMES.fullmatch(held) else None
