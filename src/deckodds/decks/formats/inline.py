"""A deck on one line: `2 Buzzard, 2 Unleash`."""

import re

from deckodds.core.cards import Deck, Entry, merged
from deckodds.core.errors import InputError, Place
from deckodds.decks.formats.lines import card_line, has_count_last, tidy

# Only a comma that a count follows, since names hold commas too.
_BREAK = re.compile(r",(?=\s*(?:[1-9][0-9]*|0)(?:[x×]|\s|,|$))", re.I)
_BREAK_AFTER_COUNT = re.compile(r"(?:(?<=[x×][0-9])|(?<=[x×][0-9]{2})|(?<=[x×][0-9]{3})),", re.I)
_SEMICOLON = re.compile(r";(?=\s*[0-9]+[x×]?\s)", re.I)
# A count inside a name, unless it is a part of it, as in "Stage 2 Pokémon".
_RUN_ON = re.compile(
    r"(?<!stage)(?<!level)(?<!rank)(?<!cost)(?<!turn) [1-9][0-9]?[x×]? [^\W\d]|, .* [x×][0-9]+$",
    re.I,
)
_START = re.compile(r"\s*[0-9]+[x×]?\s", re.I)


def looks_like(text: str) -> bool:
    return bool(_START.match(text)) or has_count_last(tidy(text))


def read(text: str) -> Deck:
    cards = merged(entries(text, "deck"))
    warnings = tuple(
        f'"{card.name[:200]}" is taken to be one card. If it is several, write each as "2 Name", '
        "with commas between them."
        for card, _ in cards
        if _RUN_ON.search(card.name[:200])
    )
    return Deck(cards, warnings=warnings[:3], sketch=True)


def holds_several(text: str) -> bool:
    return bool(_START.match(text) and (_BREAK.search(text) or _SEMICOLON.search(text)))


def entries(text: str, label: str) -> list[Entry]:
    if semicolon := _SEMICOLON.search(text):
        raise InputError(
            "the cards of an inline list are set apart by commas, not semicolons",
            'write it as in "2 Buzzard, 2 Unleash"',
            Place(text, *semicolon.span(), label),
        )
    found = []
    start = 0
    breaks = _BREAK_AFTER_COUNT if has_count_last(tidy(text)) else _BREAK
    for piece in breaks.split(text.rstrip(", \t")):
        place = Place(text, start + len(piece) - len(piece.lstrip()), start + len(piece), label)
        if not (entry := card_line(piece, place)):
            raise InputError(
                "each card of an inline list needs a count and a name",
                'write it as in "2 Buzzard, 2 Unleash"',
                place,
            )
        found.append(entry)
        start += len(piece) + 1
    return found
