"""The flags of `deckodds event`."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.win_rates import WinRate


@dataclass(frozen=True, kw_only=True)
class EventRequest:
    """A run to so many wins or losses. The answer is the mean wins, or with prizes the net gain."""

    wins: Annotated[int | None, Flag("The run ends at this many wins.", int, "W")] = None
    losses: Annotated[int | None, Flag("The run ends at this many losses.", int, "L")] = None
    games: Annotated[int | None, Flag("The run ends after this many games.", int, "N")] = None
    win_rate: WinRate
    prizes: Annotated[
        str | Sequence[str | float | Fraction] | None,
        Flag("The prize for 0 wins, 1 win and so on: 50,100,250.", metavar="LIST"),
    ] = None
    entry: Annotated[
        str | float | Fraction | None, Flag("The entry fee, in the prizes' unit.", metavar="X")
    ] = None


COMMAND = Command(
    "event",
    EventRequest,
    (
        "deckodds event --wins 12 --losses 3 --win-rate 60%",
        "deckodds event --wins 7 --losses 3 --win-rate 55% --entry 1500"
        " --prizes 50,100,250,1000,1400,1600,1800,2200",
    ),
)
