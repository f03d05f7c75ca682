"""The flags of `deckodds lineup`."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import Annotated, TypeAlias

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.flags import BudgetFlag

Rows: TypeAlias = Sequence[Sequence[str | float | Fraction]]


@dataclass(frozen=True, kw_only=True)
class LineupRequest:
    """A match between two lineups of decks: your chance, what to ban and what to pick first.

    Both sides know every matchup and play their best.
    """

    matchups: Annotated[
        str | PathLike[str] | Rows,
        Flag(
            'Your win rates, a row for each of your decks: "60%, 45%; 35%, 70%", or a CSV file.',
            metavar="TABLE|FILE",
        ),
    ]
    format: Annotated[str, Flag("conquest or last-hero. Default: conquest.", metavar="NAME")] = (
        "conquest"
    )
    bans: Annotated[int, Flag("How many decks each side bans. Default: 0.", int, "N")] = 0
    exact: Annotated[bool, Flag("Past the budget, refuse instead of rounding.", bool)] = False
    budget: BudgetFlag = 1


COMMAND = Command(
    "lineup",
    LineupRequest,
    (
        'deckodds lineup --matchups "60%, 45%; 35%, 70%" --format conquest',
        "deckodds lineup --matchups examples/matchups.csv --format last-hero --bans 1",
    ),
)
