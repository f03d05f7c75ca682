"""The flags of `deckodds games`."""

from dataclasses import dataclass

from deckodds.commands.command import Command


@dataclass(frozen=True)
class GamesRequest:
    """List the games, with the first player's hand and draws. The answer is how many there are."""


COMMAND = Command("games", GamesRequest, ("deckodds games",))
