"""The flags of `deckodds damage`."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag
from deckodds.commands.shared.flags import BudgetFlag, ExactFlag


@dataclass(frozen=True)
class DamageRequest:
    """Will randomly split damage kill? The answer is the chance of --want.

    Each hit picks evenly among the living characters that you list.
    """

    hits: Annotated[
        int | None, Flag("How many hits. A preset has its own, and --chance can find it.", int)
    ] = None
    _: KW_ONLY
    minions: Annotated[
        int | str | Sequence[int | str] | None,
        Flag(
            "Enemy minions m1, m2... by health; 5s has Divine Shield, 5i is immune.", str, "1,2,3"
        ),
    ] = None
    hero: Annotated[int | str | None, Flag("The enemy hero's health.", metavar="HEALTH")] = None
    armor: Annotated[int, Flag("The enemy hero's armor.", int, "N")] = 0
    friendly: Annotated[
        int | str | Sequence[int | str] | None,
        Flag("Your minions f1, f2..., if they can be hit too.", metavar="1,2,3"),
    ] = None
    me: Annotated[
        int | str | None, Flag("Your health plus armor, if you can be hit too.", metavar="HEALTH")
    ] = None
    want: Annotated[
        str | None, Flag('Who should die: "hero or 2 minion". Default: clear.', metavar="GOAL")
    ] = None
    chance: Annotated[
        str | float | Fraction | None,
        Flag("Find the fewest hits that give --want this chance.", metavar="RATE"),
    ] = None
    preset: Annotated[
        str | PathLike[str] | None,
        Flag("A card, such as arcane-missiles, cthun or volcano.", metavar="NAME|FILE"),
    ] = None
    each: Annotated[int | None, Flag("The damage of one hit. Default: 1.", int, "N")] = None
    spell_damage: Annotated[
        int, Flag("Adds hits or, where each deals more than 1, damage to each.", int, "N")
    ] = 0
    hit_dead_hero: Annotated[bool, Flag("A hero at 0 health can still be hit.", bool)] = False
    exact: ExactFlag = False
    budget: BudgetFlag = 1


COMMAND = Command(
    "damage",
    DamageRequest,
    (
        "deckodds damage 12 --minions 6 --hero 30",
        'deckodds damage --preset mad-bomber --minions 1,3s --friendly 2 --want "m1 and no f1"',
        "deckodds damage --minions 2,4,5 --hero 9 --armor 3 --want hero --chance 90%",
    ),
)
