"""The flags of `deckodds swiss`."""

from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.flags import EffortRequest


@dataclass(frozen=True, kw_only=True)
class _Event:
    players: Annotated[int | None, Flag("The size of the field, with you.", int, "N")] = None
    rounds: Annotated[
        int | None, Flag("Swiss rounds in all. Default: the usual number.", int, "R")
    ] = None
    top: Annotated[int | None, Flag("The places in the cut. Default: 8.", int, "K")] = None
    win_rate: Annotated[
        str | float | Fraction | None,
        Flag("Your chance to win a match: 55%, 0.55 or 11/20. Default: 50%.", metavar="P"),
    ] = None
    record: Annotated[
        str | None, Flag("Your wins, losses and any draws so far: 4-1 or 3-1-1.", metavar="W-L")
    ] = None
    need: Annotated[
        str | None, Flag('The chance of this or better: 6-3, X-2 or "18 points".', metavar="W-L")
    ] = None
    draw_rate: Annotated[
        str | float | Fraction | None,
        Flag("The share of all matches that are drawn. It is simulated.", metavar="P"),
    ] = None
    standings: Annotated[
        str | PathLike[str] | None,
        Flag("Can you draw in? The standings as a site shows them.", metavar="TEXT|FILE"),
    ] = None
    me: Annotated[
        str | None, Flag('You in the standings: a name, 5th or "12 points".', metavar="WHO")
    ] = None
    opponent: Annotated[
        str | None, Flag("Your opponent in the standings, if you know.", metavar="WHO")
    ] = None
    rounds_left: Annotated[
        int | None, Flag("The rounds to play after the standings: 1 or 2.", int, "N")
    ] = None
    scoring: Annotated[
        str | None,
        Flag("The standings' points for a win and a draw. Default: 3,1.", metavar="WIN,DRAW"),
    ] = None


# Fields are listed from the last base to the first, so the event's lead the help.
@dataclass(frozen=True, kw_only=True)
class SwissRequest(EffortRequest, _Event):
    """The chance to make the cut of a Swiss tournament, and whether you can draw in."""


COMMAND = Command(
    "swiss",
    SwissRequest,
    (
        "deckodds swiss --players 64 --top 8 --win-rate 55% --record 4-1",
        "deckodds swiss --need 6-3 --win-rate 55%",
        'deckodds swiss --standings examples/standings.txt --me "Player E" --top 8',
    ),
)
