"""Riftbound's lists. The Legend, the Chosen Champion, battlefields and runes are not shuffled."""

import re
from dataclasses import replace
from itertools import groupby

from deckodds.core.cards import Card, Deck
from deckodds.core.errors import listed
from deckodds.core.names import words
from deckodds.decks.formats.listing import Listing, Row, blocks_of, copies_in, take_numbers
from deckodds.decks.formats.zones import MAIN, zones_of

_NUMBER = re.compile(
    r"(?:\([^()]*\) )?[(\[]([A-Z]{3}[- ]R?[0-9]{2,3})[a-z*]?(?:[-/]\w{1,3})?[)\]]$", re.I
)
_RUNE = re.compile(r"(?:fury|calm|mind|body|chaos|order) rune(?: [(\[].*)?", re.I)
# Tabletop Simulator's form: each copy's number and art, with spaces between them.
_CODE = re.compile(r"([A-Z]{3}-R?[0-9]{2,3})[a-z]?-[0-9]", re.I)
_DECK = 39
_IN_ORDER = (("legend", 1), ("champion", 1), (MAIN, _DECK), ("battlefields", 3), ("runes", 12))


def is_codes(text: str) -> bool:
    codes = text.split(maxsplit=200)
    return len(codes) > 1 and all(map(_CODE.fullmatch, codes))


def read_codes(text: str) -> Deck:
    numbers = [found[1].upper() for found in _CODE.finditer(text)]
    zones = [zone for zone, size in _IN_ORDER for _ in range(size)]
    if len(numbers) < len(zones):
        zones = [MAIN] * len(numbers)  # Only a whole deck's order tells the zones.
    zones += ["sideboard"] * (len(numbers) - len(zones))
    listing = Listing()
    for number, zone in zip(numbers, zones, strict=True):
        listing.add(Row(0, Card(number), 1, zone))
    return listing.deck("Riftbound card numbers", "riftbound")


def read(listing: Listing) -> Deck | None:
    runes = [row for row in listing.zone() if _RUNE.fullmatch(row.card.name)]
    headed = {row.zone for row in listing.rows} & zones_of("riftbound")
    if not headed and copies_in(runes) < 6:
        return None
    take_numbers(listing.rows, _NUMBER)
    if runes and not headed:
        _place_by_order(listing, runes)
    for row in runes:
        row.zone = "runes"
    _choose_one_champion(listing)
    return listing.deck("Riftbound", "riftbound")


def _place_by_order(listing: Listing, runes: list[Row]) -> None:
    """Piltover Archive writes the zones in the order of `_IN_ORDER`, and then the sideboard."""
    rows = listing.zone()
    runs = [list(run) for _, run in groupby(rows, key=runes.__contains__)]
    above, below = runs[0], [row for run in runs[2:] for row in run]
    outside = [*above[:2], *above[-3:]]
    if len(runs) > 3 or len(above) < 6 or copies_in(outside) != 5:
        return
    blocks = [copies_in(block) for block in blocks_of(above)]
    if len(blocks) != 4 or (*blocks[:2], blocks[3]) != (1, 1, 3):
        if copies_in(above) != _DECK + 5:
            return
        warning = (
            "Taken by their places to be the Legend, the Chosen Champion and the battlefields, "
            f"and not shuffled: {listed((row.card.name for row in outside), 5)}."
        )
        listing.set_aside(outside, "battlefields", warning)
    for row, zone in zip(outside, ["legend", "champion", *["battlefields"] * 3], strict=True):
        row.zone = zone
    for row in below:
        row.zone = "sideboard"


def _choose_one_champion(listing: Listing) -> None:
    """One copy starts outside the deck, and some sites count it among the deck's 40."""
    chosen = listing.zone("champion")
    if chosen and chosen[0].copies > 1:
        listing.rows.append(replace(chosen[0], copies=chosen[0].copies - 1, zone=MAIN))
        chosen[0].copies = 1
    if listing.size() != _DECK + 1:
        return
    if chosen:
        copies = [row for row in listing.zone() if row.card.name == chosen[0].card.name]
    else:
        # The Chosen Champion has the Legend's first name, as "Jinx, Rebel" has.
        legends = {words(row.card.name)[0] for row in listing.zone("legend")}
        copies = [row for row in listing.zone() if words(row.card.name)[0] in legends]
    if len(copies) != 1:
        return
    [row] = copies
    warning = f"One {row.card.name} of the 40 is taken to be the Chosen Champion, and not shuffled."
    row.copies -= 1
    listing.rows = [other for other in listing.rows if other.copies and other not in chosen]
    listing.rows.append(replace(row, copies=1))
    listing.set_aside(listing.rows[-1:], "champion", warning)
