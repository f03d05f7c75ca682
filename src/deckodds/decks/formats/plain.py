"""A list with a line for each card, in any game's style."""

from deckodds.core.cards import Deck
from deckodds.decks import guess_game
from deckodds.decks.formats import lorcana, magic, onepiece, pokemon, sections


def read(lines: list[str]) -> Deck:
    listing = sections.read(lines)
    if deck := onepiece.read(listing) or pokemon.read(listing):
        return deck
    if format := magic.strip_marks(listing):
        return guess_game.finish(listing, format, is_magic=True)
    return lorcana.read(listing) or guess_game.finish(
        listing, "list grouped by type" if listing.kinds else "plain list"
    )
