"""The flags of `deckodds deck`."""

from dataclasses import dataclass

from deckodds.commands.command import Command
from deckodds.commands.shared.deck import DeckRequest


@dataclass(frozen=True)
class ReadRequest(DeckRequest):
    """Show how a deck list was read. The answer is the number of cards shuffled."""


COMMAND = Command("deck", ReadRequest, ("deckodds deck examples/hunter.txt",))
