"""The flags of `deckodds ladder`."""

from dataclasses import dataclass
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.flags import BudgetFlag
from deckodds.commands.shared.win_rates import WinRate
from deckodds.rules import loader

_SYSTEMS = ", ".join(loader.shipped("ladder"))


@dataclass(frozen=True, kw_only=True)
class LadderRequest:
    """How many games a ranked climb takes. The answer is the mean, or the chance --within N."""

    system: Annotated[
        str | PathLike[str],
        Flag(f"{_SYSTEMS}, or your own file. With no year: the newest.", metavar="NAME|FILE"),
    ]
    win_rate: WinRate
    start: Annotated[
        str | int | None, Flag('Your rank, as in "diamond 5". Default: the bottom.', metavar="RANK")
    ] = None
    finish: Annotated[
        str | int | None, Flag("The rank to reach. Default: the top.", metavar="RANK")
    ] = None
    stars: Annotated[int, Flag("Stars or steps that you have in your rank.", int, "N")] = 0
    streak: Annotated[int, Flag("Games that you have just won in a row.", int, "N")] = 0
    bonus: Annotated[int, Flag("Your star bonus now. Default: 1, which is none.", int, "X")] = 1
    within: Annotated[
        int | None, Flag("Give the chance of finishing within this many games.", int, "N")
    ] = None
    minutes: Annotated[float | None, Flag("Minutes a game, to show hours.", float, "M")] = None
    per_game: Annotated[bool, Flag("Give the long-run stars a game instead.", bool)] = False
    formula: Annotated[bool, Flag("Show the stars a game in terms of p.", bool)] = False
    budget: BudgetFlag = 1


COMMAND = Command(
    "ladder",
    LadderRequest,
    (
        "deckodds ladder --system hearthstone --win-rate 55% --bonus 10 --minutes 8",
        "deckodds ladder --system mtg-arena-limited --win-rate 60% --start gold --within 200",
        "deckodds ladder --system hearthstone-2014 --win-rate 50% --per-game --formula",
    ),
)
