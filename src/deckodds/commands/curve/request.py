"""The flags of `deckodds curve`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.commands.command import Command, Flag, Range
from deckodds.commands.shared.draw_flags import (
    OpeningFlag,
    PlayRequest,
    PolicyFlag,
    ShowGamesFlag,
    TakenFlag,
)


@dataclass(frozen=True, kw_only=True)
class CurveRequest(PlayRequest):
    """The chance of each drop on its turn. The answer is the chance of the whole curve."""

    costs: Annotated[
        Range | None, Flag("The costs to hit. Default: all from 1 up.", metavar="A-B")
    ] = None
    of: Annotated[
        str | None, Flag("Count only these cards: a tag, or type:minion.", metavar="SET")
    ] = None
    mulligan: PolicyFlag = None
    opening: OpeningFlag = None
    mulligans_taken: TakenFlag = None
    show_games: ShowGamesFlag = None


COMMAND = Command(
    "curve",
    CurveRequest,
    ("deckodds curve examples/hunter.txt --costs 1-4 --second",),
)
