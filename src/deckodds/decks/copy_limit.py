"""How many copies of a card a deck may hold."""

from deckodds.core.cards import Card, Deck
from deckodds.core.names import is_basic_land, stems
from deckodds.rules.game import Game

# In an inline list these names stand for many different cards.
_GROUPS = {("land",), ("basic",), ("energy",), ("other",)}


def copy_limit(card: Card, deck: Deck, game: Game | None) -> int | None:
    """None if there is no limit. Give the card with its card data, which has its types."""
    if game is None or game.max_copies is None or deck.size in game.any_copies_at_sizes:
        return None
    kinds = {*(card.types or ()), *(card.traits or ())}
    if is_basic_land(card.name) or {"basic", "land"} <= kinds:
        kinds.add("basic land")
    if stems(card.name) in _GROUPS or kinds.intersection(game.any_copies_of):
        return None
    if any(each.name == card.name and copies > game.max_copies for each, copies in deck.cards):
        # It is a card that allows any number, or a name for several cards.
        return None
    return 1 if kinds.intersection(game.one_copy_of) else game.max_copies
