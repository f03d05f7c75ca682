"""What a question's cards can do, and what each turn has to spend on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from deckodds.game.ways import Way, sets_in
from deckodds.rules.game import Game


class Playable(NamedTuple):
    """Cards that are all played in the same ways, and the way that they are put in play."""

    cards: int
    ways: tuple[Way, ...]
    entering: Way | None = None


class UnderWay(NamedTuple):
    """A game's position: the turn, mana that is no card of the deck, and the cards face down.

    The last `in_play` cards of `Arrange.hand` are in play. With `turn` 0, none of this was given,
    and all is played in one turn after the draws. `mana` is None if it was not given.
    `commanders` is the set of those in play. With `hides`, the cards face down change the answer
    even if no card is played.
    """

    turn: int = 0
    mana: int | None = None
    in_play: int = 0
    prizes: int = 0
    commanders: int = 0
    hides: bool = False


@dataclass(frozen=True, eq=False)
class Casting:
    """`effects` names those that are switched on.

    `mana` is the game whose turns give mana of their own, if any. The cards `starting` are dealt
    first, and those that `redraw` can be used in place of a mulligan.
    """

    playable: tuple[Playable, ...]
    effects: tuple[str, ...] = ()
    mana: Game | None = None
    second: bool = False
    starting: int = 0
    redraw: int = 0
    lands: int = 0
    under_way: UnderWay | None = None

    @cached_property
    def sets(self) -> list[int]:
        """All the sets of cards that it tells apart."""
        own = [playable.cards for playable in self.playable]
        return [*own, *sets_in(self.playable), self.starting, self.redraw, self.lands]

    def mana_on(self, turn: int) -> int:
        game, start = self.mana, self.under_way
        if start is None:
            return game.mana_on(turn, self.second) if game else 0
        more = game.mana_per_turn * (turn - start.turn) if game else 0
        return (start.mana or 0) + more

    def most_mana(self) -> int | None:
        return self.mana.max_mana if self.mana else None
