"""The flags of `deckodds odds`."""

from dataclasses import dataclass
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag, Pairs
from deckodds.commands.shared.draw_flags import DrawRequest, ShowGamesFlag
from deckodds.core.cards import Deck


@dataclass(frozen=True, kw_only=True)
class OddsRequest(DrawRequest):
    """The exact chance of drawing a goal. For a range, the answer is the last row's."""

    swap: Annotated[
        Pairs | None, Flag('Compare with a change: "Tracking=Flare".', list, "OUT=IN")
    ] = None
    versus: Annotated[
        Deck | str | PathLike[str] | None, Flag("Compare with another deck.", metavar="DECK")
    ] = None
    explain: Annotated[bool, Flag("Show the working.", bool)] = False
    formula: Annotated[bool, Flag("Show the closed form in the cards seen.", bool)] = False
    show_games: ShowGamesFlag = None


COMMAND = Command(
    "odds",
    OddsRequest,
    (
        'deckodds odds examples/hunter.txt "Buzzard and Unleash" --turn 1-10',
        'deckodds odds "24 land" "3 land" --game magic --turn 3 --mulligan lands',
    ),
)
