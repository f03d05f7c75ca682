"""The flags of `deckodds cards`."""

from dataclasses import dataclass

from deckodds.commands.command import Command


@dataclass(frozen=True)
class CardsRequest:
    """Show the card data that is indexed. The answer is the number of cards."""


COMMAND = Command("cards", CardsRequest, ("deckodds cards",), local=True)
