"""The flags of `deckodds packs collect`."""

from dataclasses import dataclass
from typing import Annotated

from deckodds.commands.command import Command, Flag, Texts
from deckodds.commands.shared.flags import EffortRequest
from deckodds.commands.shared.pack_flags import (
    ByRarity,
    PackRequest,
)


def _list(help: str) -> Flag:
    return Flag(help, metavar="LIST")


@dataclass(frozen=True, kw_only=True)
class CollectRequest(EffortRequest, PackRequest):
    """The packs and the money that finish a set. The answer is the mean number of packs."""

    set: Annotated[ByRarity | None, _list('Cards of each rarity: "49,36,27,23".')] = None
    copies: Annotated[
        ByRarity | None, _list("Copies wanted of each card: one number, or one for each rarity.")
    ] = None
    owned: Annotated[
        ByRarity | None,
        _list('Cards you have in full, or cards x copies: "common=40, rare=10x2+15x1".'),
    ] = None
    craft: Annotated[
        ByRarity | None, _list("What a card of each rarity costs to craft, or none.")
    ] = None
    dust_owned: Annotated[int, Flag("Dust in hand.", int, "N")] = 0
    protection: Annotated[
        Texts | None, _list("The rarities with duplicate protection, or all, or none.")
    ] = None
    pity: Annotated[
        ByRarity | None, _list('Add timers to the rates, as "legendary=40"; or none.')
    ] = None
    since_hit: Annotated[
        ByRarity | None, _list('Packs since each timer\'s last hit: "legendary=12".')
    ] = None
    price: Annotated[float | None, Flag("What a pack costs.", float, "X")] = None


COMMAND = Command(
    "packs collect",
    CollectRequest,
    (
        'deckodds packs collect --preset hearthstone --owned "common=40, rare=10x2+15x1"',
        'deckodds packs collect --rates "common=100%" --pack-size 1 --set 10',
    ),
)
