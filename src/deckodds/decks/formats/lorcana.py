"""Lorcana's lists: `4 Name - Version`, or `4 Name, Version`."""

from dataclasses import replace

from deckodds.core.cards import Deck
from deckodds.core.names import is_basic_land, words
from deckodds.decks.formats.kinds import MAGIC
from deckodds.decks.formats.listing import Listing


def read(listing: Listing) -> Deck | None:
    rows = listing.zone()
    dashed = sum(" - " in row.card.name or " – " in row.card.name for row in rows)
    commas = sum(", " in row.card.name for row in rows)
    if dashed < 2 or 2 * (dashed + commas) <= len(rows) or _is_another_game(listing):
        return None
    names: dict[tuple[str, ...], str] = {}
    for row in listing.rows:
        row.card = replace(row.card, name=names.setdefault(words(row.card.name), row.card.name))
    return listing.deck("Lorcana", "lorcana")


def _is_another_game(listing: Listing) -> bool:
    # Yu-Gi-Oh! has such names too, but smaller decks and never four copies.
    return (
        (listing.size() < 60 and all(row.copies < 4 for row in listing.rows))
        or bool(listing.kinds & (MAGIC | {"monster", "trap"}))
        or any(
            row.zone in ("extra deck", "commander") or is_basic_land(row.card.name)
            for row in listing.rows
        )
    )
