"""The flags of `deckodds report`."""

from dataclasses import dataclass
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag, Pairs
from deckodds.commands.shared.deck import DeckRequest
from deckodds.commands.shared.draw_flags import MakesFlag, TappedFlag
from deckodds.commands.shared.flags import BothSeatsFlag
from deckodds.core.cards import Deck


@dataclass(frozen=True, kw_only=True)
class ReportRequest(DeckRequest):
    """What a strong player checks first in a deck, and what to change. `deckodds DECK` does the
    same. The answer is the weakest point's chance.
    """

    second: Annotated[bool, Flag("Where a finding is for one seat, you go second.", bool)] = False
    both_seats: BothSeatsFlag = False
    quick: Annotated[bool, Flag("Only count: play no cards, and give no advice.", bool)] = False
    effect: Annotated[
        Pairs | None,
        Flag('What a card does, if it was not understood: "Dig: cost 1, draw 2".', list, "EFFECT"),
    ] = None
    makes: MakesFlag = None
    tapped: TappedFlag = None
    swap: Annotated[
        Pairs | None, Flag('Compare with a change: "1 Island=Mountain".', list, "OUT=IN")
    ] = None
    versus: Annotated[
        Deck | str | PathLike[str] | None, Flag("Compare with another deck.", metavar="DECK")
    ] = None


COMMAND = Command(
    "report",
    ReportRequest,
    (
        "deckodds report examples/hunter.txt",
        'deckodds report examples/hunter.txt --swap "Tracking=(2) Flare"',
    ),
    weighs_seats=True,
)
