"""What a deck's cards do by their own text."""

from dataclasses import replace

from deckodds.cards.names import from_any_game
from deckodds.core.cards import Card
from deckodds.core.names import identity
from deckodds.game.bind.index import CardIndex
from deckodds.rules.overrides import overrides


def with_effect(index: CardIndex, number: int, *, by_name: bool = False) -> Card:
    """The card with its `effect`, `reading` and `unlike`.

    `by_name` says that the user asked for this card's effect. Then, if the deck's game has no card
    data, any game's card of that name will do.
    """
    index.consult(quick=not by_name)
    card, data = index.cards[number], index.deck.data
    if by_name and not card.effect and not (data and data.game):
        card = from_any_game(card)
    for name in (card.name, *card.aliases):
        found = overrides("yugioh").get(identity(name))
        if found and found.tag and card.effect and index.is_whole_name(found.tag):
            unlike = f"the tag {found.tag} stands for the cards that it can find"
            return replace(card, effect=f"search {found.tag}", unlike=unlike)
    return card
