"""The flags of `deckodds cards lookup`."""

from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.core.cards import Deck


@dataclass(frozen=True)
class LookupRequest:
    """Ask the game's service for a deck's unknown cards. The answer is the number found."""

    deck: Annotated[
        Deck | str | PathLike[str], Flag("A file, - for standard input, or an inline list.")
    ]
    _: KW_ONLY
    game: Annotated[
        str | PathLike[str] | None,
        Flag("magic, yugioh, pokemon or lorcana. Default: guessed.", metavar="NAME"),
    ] = None


COMMAND = Command("cards lookup", LookupRequest, ("deckodds cards lookup deck.txt",), local=True)
