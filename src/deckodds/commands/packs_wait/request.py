"""The flags of `deckodds packs wait`."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.pack_flags import Amount, PresetFlag


@dataclass(frozen=True, kw_only=True)
class WaitRequest:
    """How many packs it takes to get a hit. The answer is the mean."""

    hit_rate: Annotated[
        str | float | Fraction | None,
        Flag("A pack's chance of a hit, before any pity.", metavar="RATE"),
    ] = None
    pity: Annotated[
        int | None, Flag("This pack since the last hit is one for certain.", int, "N")
    ] = None
    soft_pity: Annotated[
        str | Mapping[str, Amount] | None,
        Flag('The rate from each of these packs on: "30=10%, 35=25%".', metavar="LIST"),
    ] = None
    since_hit: Annotated[int, Flag("Packs opened since the last hit.", int, "N")] = 0
    hits: Annotated[int, Flag("Wait for this many packs with a hit.", int, "N")] = 1
    preset: PresetFlag = None
    rarity: Annotated[
        str | None, Flag("The preset's rarity to wait for. Default: its last.", metavar="NAME")
    ] = None
    new_set: Annotated[
        bool, Flag("No hit yet in this set, so the preset's first, shorter timer applies.", bool)
    ] = False


COMMAND = Command(
    "packs wait",
    WaitRequest,
    (
        "deckodds packs wait --hit-rate 5% --pity 40 --since-hit 30",
        "deckodds packs wait --preset hearthstone --hits 3",
    ),
)
