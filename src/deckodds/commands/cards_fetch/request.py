"""The flags of `deckodds cards fetch`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.cards.places import BULK_GAMES
from deckodds.commands.command import Command, Flag


@dataclass(frozen=True)
class FetchRequest:
    """Download a game's public card data and index it. The answer is the number of cards."""

    game: Annotated[str, Flag(f"One of {', '.join(BULK_GAMES)}.")]


COMMAND = Command("cards fetch", FetchRequest, ("deckodds cards fetch magic",), local=True)
