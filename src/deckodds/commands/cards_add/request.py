"""The flags of `deckodds cards add`."""

from dataclasses import dataclass
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag


@dataclass(frozen=True)
class AddRequest:
    """Index a bulk file of cards. The answer is the number of cards that it gave."""

    file: Annotated[
        str | PathLike[str],
        Flag("From Scryfall, HearthstoneJSON or YGOPRODeck; or pokemon-tcg-data's folder or zip."),
    ]


COMMAND = Command(
    "cards add", AddRequest, ("deckodds cards add oracle-cards.jsonl.gz",), local=True
)
