"""The flags of `deckodds mana`."""

from dataclasses import KW_ONLY, dataclass
from os import PathLike
from typing import Annotated

from deckodds.commands.command import Command, Flag, Pairs, Texts, pairs
from deckodds.commands.shared.deck import CommanderFlag, LeaveOutFlag
from deckodds.commands.shared.draw_flags import MakesFlag, TappedFlag
from deckodds.commands.shared.flags import BothSeatsFlag, EffortRequest, TagFlag
from deckodds.core.cards import Deck
from deckodds.core.errors import LimitError, Place
from deckodds.language.costs import ManaCost, parse_cost

MOST_COSTS = 200


@dataclass(frozen=True)
class ManaRequest(EffortRequest):
    """Casting spells on curve. With a deck, the answer is the chance of its hardest spell, given
    enough lands. With none, it is the sources that a cost needs, or with --sources their chance.
    """

    deck: Annotated[
        Deck | str | PathLike[str] | None,
        Flag('A file, - for standard input, or an inline list: "12 Plains, 12 Island".'),
    ] = None
    _: KW_ONLY
    cost: Annotated[
        Texts | None, Flag("A mana cost, such as 1WW. Repeat it for more.", list, "COST")
    ] = None
    game: Annotated[
        str | PathLike[str] | None,
        Flag("magic, commander, or your own rules file. Default: magic.", metavar="NAME|FILE"),
    ] = None
    size: Annotated[int | None, Flag("Cards in the deck. Default: the game's.", int, "N")] = None
    lands: Annotated[
        int | None, Flag("With no deck: its lands. Default: 25 in every 60 cards.", int, "N")
    ] = None
    sources: Annotated[
        int | None, Flag("With no deck: give the chance with this many sources.", int, "N")
    ] = None
    tag: TagFlag = None
    leave_out: LeaveOutFlag = None
    commander: CommanderFlag = None
    makes: MakesFlag = None
    tapped: TappedFlag = None
    effect: Annotated[
        Pairs | None,
        Flag("Count ramp and draw too: a card's name, all, or an effect.", list, "EFFECT"),
    ] = None
    second: Annotated[bool, Flag("You go second.", bool)] = False
    both_seats: BothSeatsFlag = False

    def costs(self) -> list[tuple[ManaCost, Place]]:
        if len(texts := pairs(self.cost)) > MOST_COSTS:
            raise LimitError(f"at most {MOST_COSTS} costs can be asked about at once")
        places = [Place.whole(text, "--cost") for text in texts]
        return [(parse_cost(place), place) for place in places]


COMMAND = Command(
    "mana",
    ManaRequest,
    (
        "deckodds mana --cost 1WW --size 60 --lands 25",
        'deckodds mana "10 Plains, 10 Island, 4 Dual" --makes Dual=WU --cost 1WW --cost 2WU',
    ),
)
