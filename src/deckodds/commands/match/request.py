"""The flags of `deckodds match`."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, TypeAlias

from deckodds.commands.command import Command, Flag

Rates: TypeAlias = str | float | Fraction | Sequence[str | float | Fraction]


@dataclass(frozen=True, kw_only=True)
class MatchRequest:
    """The chance to win a match of several games, and of each score."""

    best_of: Annotated[int, Flag("The most games in the match. Default: 3.", int, "N")] = 3
    win_rate: Annotated[
        Rates | None,
        Flag("Your chance to win a game: 55%. Or one for each game: 40%,55%.", metavar="P"),
    ] = None
    on_play: Annotated[Rates | None, Flag("Your chance in a game that you start.", metavar="P")] = (
        None
    )
    on_draw: Annotated[
        Rates | None, Flag("Your chance in a game that they start.", metavar="P")
    ] = None
    first: Annotated[bool, Flag("You start game 1. Default: a toss.", bool)] = False
    second: Annotated[bool, Flag("They start game 1.", bool)] = False


COMMAND = Command(
    "match",
    MatchRequest,
    (
        "deckodds match --best-of 3 --win-rate 60%",
        "deckodds match --best-of 3 --win-rate 40%,55%",
        "deckodds match --best-of 5 --on-play 60% --on-draw 45% --second",
    ),
)
