"""Pokémon's lists, from Live, Limitless, Online and Pocket: `4 Name SET number`."""

import re
from dataclasses import replace

from deckodds.core.cards import ENERGY_LETTERS, TRAINERS, Card, Deck
from deckodds.decks.formats.listing import Listing, tell_namesakes_apart

_PRINTING = re.compile(
    r"(?:^| )((?:[a-z][a-z0-9]{1,4}|P|PROMO)(?:-[a-z]{1,4})?|(?<=energy )[a-z]{0,4}energy)"
    r" ([a-z]{0,4}[0-9]{1,3}[a-z]?)(?: PH)?$",
    re.I,
)
_POCKET_SET = re.compile(r"[A-C][0-9][a-z]?|P(?:ROMO)?-[A-C]", re.I)
_ENERGY_ZONE = re.compile(r"energy ?: ?[a-z ,/&]+", re.I)
_COLOURS = {letter.lower(): colour for colour, letter in ENERGY_LETTERS.items()}
_BASIC_ENERGY = re.compile(
    rf"(?:basic )?(?:\{{([{''.join(_COLOURS)}])\}}|({'|'.join(_COLOURS.values())})) energy"
    r"(?: [0-9]+)?",
    re.I | re.A,
)


def read(listing: Listing) -> Deck | None:
    printed = [(row, found) for row in listing.rows if (found := _PRINTING.search(row.card.name))]
    most = len(listing.rows) // 2
    pocket = sum(bool(_POCKET_SET.fullmatch(found[1])) for _, found in printed) > most
    has_energy = any(_BASIC_ENERGY.match(row.card.name) for row in listing.rows)
    if not (pocket or listing.kinds & {"pokemon", "trainer"} or (has_energy and printed)):
        return None
    numbered = []
    for row, found in printed:
        number = f"{found[1].upper()} {found[2].upper().lstrip('0') or 0}"
        if name := found.string[: found.start()]:
            row.card = replace(row.card, name=name, aliases=frozenset([number]))
        else:
            row.card = replace(row.card, name=number)
        numbered.append((row, number))
    for row in listing.rows:
        row.card = _known(row.card)
    # Trainers and Energy of one name are one card. Pokémon of one name need not be.
    tell_namesakes_apart([(row, number) for row, number in numbered if row.card.types is None])
    if pocket or (listing.size() == 20 and not has_energy and not printed):
        _drop_energy_zone(listing)
        return listing.deck("Pokémon TCG Pocket", "pocket")
    return listing.deck("Pokémon TCG", "pokemon")


def _known(card: Card) -> Card:
    if found := _BASIC_ENERGY.fullmatch(card.name):
        name = f"{_COLOURS[found[1].lower()] if found[1] else found[2].title()} Energy"
        aliases = card.aliases | ({card.name} - {name})
        return replace(card, name=name, types=frozenset(["energy"]), aliases=aliases)
    if card.types and card.types & TRAINERS:
        return replace(card, types=card.types | {"trainer"}, tags=card.tags | {"trainer"})
    return card


def _drop_energy_zone(listing: Listing) -> None:
    """In Pocket, `Energy: Psychic` is a setting of the deck: no card, and no title."""
    listing.skipped = [line for line in listing.skipped if not _ENERGY_ZONE.fullmatch(line.text)]
    if listing.title and _ENERGY_ZONE.fullmatch(listing.title):
        listing.title = None
