"""The flags of `deckodds packs value`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.flags import BudgetFlag, SeedFlag
from deckodds.commands.shared.pack_flags import PackRequest


@dataclass(frozen=True, kw_only=True)
class ValueRequest(PackRequest):
    """What packs are worth in dust. The answer is the mean for one pack."""

    packs: Annotated[int, Flag("Give the spread for this many packs.", int, "N")] = 1
    bin_width: Annotated[
        int | None, Flag("Dust to a row of the distribution; 1 lists every total.", int, "N")
    ] = None
    explain: Annotated[bool, Flag("Show the weighted sum.", bool)] = False
    simulate: Annotated[
        int | None, Flag("Find the spread by opening the packs this many times.", int, "N")
    ] = None
    seed: SeedFlag = None
    budget: BudgetFlag = 1


COMMAND = Command(
    "packs value",
    ValueRequest,
    (
        "deckodds packs value --preset hearthstone --packs 40",
        'deckodds packs value --rates "common=80%, rare=20%" --dust 5,20 --explain',
    ),
)
