"""The flags of `deckodds cards`."""

from dataclasses import dataclass

from deckodds.commands.command import Command


@dataclass(frozen=True)
class CardsRequest:
    """Show the card data. The answer is the number of cards added to those built in."""


COMMAND = Command("cards", CardsRequest, ("deckodds cards",), local=True)
