"""Digimon's lists. Each card has a number such as `BT15-006`, before or after its name."""

import re
from itertools import combinations

from deckodds.core.cards import Deck
from deckodds.core.errors import listed
from deckodds.decks.formats.listing import (
    Listing,
    Row,
    copies_in,
    take_numbers,
    tell_namesakes_apart,
)

# A suffix such as _P1 marks other art for the same card. Untap writes (DCG) before the number.
NUMBER = re.compile(
    r"(?:\(DCG\) )?[(\[]?\b((?:BT|EX|RB|AD)[0-9]{1,2}-[0-9]{3}|ST[0-9]{1,2}-[0-9]{2}"
    r"|(?:P|LM)-[0-9]{3})(?:[_-]P[0-9]+|_\w+)?\b[)\]]?",
    re.I,
)
_DECK, _MOST_EGGS = 50, 5
_EGG_GROUPS = {"egg", "eggs", "lv.2", "lv2", "lv 2", "level 2"}


def read(listing: Listing) -> Deck | None:
    if not _is_digimon(listing):
        return None
    numbered = take_numbers(listing.rows, NUMBER)
    for row in listing.zone():
        if row.card.tags & _EGG_GROUPS:
            row.zone = "egg deck"
    if not listing.zone("egg deck"):
        _find_eggs(listing, numbered)
    tell_namesakes_apart(numbered)
    return listing.deck("Digimon", "digimon")


def _is_digimon(listing: Listing) -> bool:
    if "digimon" in listing.games or listing.zone("egg deck"):
        return True
    found = [number for row in listing.rows if (number := NUMBER.search(row.card.name))]
    # One Piece numbers its promos alike, and Dragon Ball its boosters.
    if 2 * len(found) <= len(listing.rows) or all(n[1].upper().startswith("P-") for n in found):
        return False
    names = "".join(number.string.replace(number[0], "") for number in found)
    return not names.strip() or "mon" in names.lower()


def _find_eggs(listing: Listing, numbered: list[tuple[Row, str]]) -> None:
    """A set's first numbers are its eggs, so they are those that bring the deck down to 50."""
    excess = listing.size() - _DECK
    if not 0 < excess <= _MOST_EGGS:
        return
    main = {id(row) for row in listing.zone()}
    early = [(row, number) for row, number in numbered if id(row) in main and _is_early(number)]
    # The EX sets have few eggs or none, so they are tried last.
    for rows in ([r for r, n in early if not n.startswith("EX")], [row for row, _ in early]):
        choices = [
            choice
            for size in range(1, excess + 1)
            for choice in combinations(rows[:12], size)
            if copies_in(choice) == excess
        ]
        if len(choices) == 1:
            names = listed(f"{row.copies} {row.card.name}" for row in choices[0])
            warning = (
                f"Taken by their numbers to be the Egg Deck, and not shuffled: {names}. "
                'Put the eggs under "Egg Deck", or name them with --leave-out.'
            )
            listing.set_aside(choices[0], "egg deck", warning)
            return


def _is_early(number: str) -> bool:
    prefix, _, place = number.partition("-")
    return prefix not in ("P", "LM") and int(place) <= (1 if prefix.startswith("ST") else 8)
