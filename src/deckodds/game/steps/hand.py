"""Steps that move cards out of the hand, or back into it."""

from dataclasses import dataclass, replace
from typing import Literal

from deckodds.game import counts
from deckodds.game.mana import ANY
from deckodds.game.outcomes import AtRandom, Pick
from deckodds.game.state import Outcome, State, Step, Zones
from deckodds.game.steps.board import put_in_play
from deckodds.game.steps.deck import on_top
from deckodds.game.ways import Lasting, Makes, Mana, Way

Where = Literal["discard", "exile", "bottom", "shuffle"]


def sent(state: State, zones: Zones, cards: int, to: Where) -> State:
    """The state once these cards, which have left the hand, are there."""
    if to == "discard":
        return zones.to_discard(state, cards)
    if to == "exile":
        return state
    library = zones.piles.put(state.library, under=cards)
    return state._replace(library=zones.piles.shuffled(library) if to == "shuffle" else library)


def _less(state: State, cards: int) -> State:
    return state._replace(todo=state.todo.rest, hand=state.hand - cards)


@dataclass(frozen=True)
class _UsesHand(Step):
    @property
    def uses_hand(self) -> int:
        return getattr(self, "among", ANY)


@dataclass(frozen=True)
class Owed(_UsesHand):
    """A cost in cards. The effect cannot be played unless it is sure to be paid."""

    cards: int
    among: int = ANY

    @property
    def is_cost(self) -> bool:
        return True


@dataclass(frozen=True)
class FromHand(Owed):
    to: Where = "discard"

    def apply(self, state: State, zones: Zones) -> Outcome:
        def finish(cards: int) -> State:
            return sent(_less(state, cards), zones, cards, self.to)

        return Pick(state.hand & self.among, self.cards, self.cards, "away", finish)


@dataclass(frozen=True)
class PutBack(Owed):
    def apply(self, state: State, zones: Zones) -> Outcome:
        def finish(cards: int) -> Outcome:
            return on_top(_less(state, cards), zones, cards)

        return Pick(state.hand, self.cards, self.cards, "away", finish)


@dataclass(frozen=True)
class DiscardAtRandom(_UsesHand):
    cards: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        def finish(cards: int) -> State:
            return zones.to_discard(_less(state, cards), cards)

        return AtRandom(state.hand, min(self.cards, counts.size(state.hand)), finish)


@dataclass(frozen=True)
class WholeHand(_UsesHand):
    to: Where

    def apply(self, state: State, zones: Zones) -> Outcome:
        return sent(_less(state, state.hand), zones, state.hand, self.to)

    @property
    def shuffles(self) -> bool:
        return self.to == "shuffle"


@dataclass(frozen=True)
class Send(Step):
    """The card that was played for this effect goes there. `card` is one card, and no set."""

    card: int
    to: Where

    def apply(self, state: State, zones: Zones) -> Outcome:
        return sent(state.done(), zones, self.card, self.to)

    @property
    def shuffles(self) -> bool:
        return self.to == "shuffle"


@dataclass(frozen=True)
class PutInPlay(_UsesHand):
    cards: int
    among: int
    tapped: bool = False

    def apply(self, state: State, zones: Zones) -> Outcome:
        def finish(cards: int) -> Outcome:
            return put_in_play(_less(state, cards), zones, cards, self.tapped)

        return Pick(state.hand & self.among, 0, self.cards, "found", finish)

    @property
    def puts_in_play(self) -> int:
        return self.among

    @property
    def land_drops(self) -> int:
        return self.cards


@dataclass(frozen=True)
class Recover(_UsesHand):
    cards: int
    among: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        def finish(cards: int) -> State:
            after = zones.to_hand(state, state.todo.rest, cards, state.library)
            return after._replace(discard=state.discard - cards)

        return Pick(state.discard & self.among, 0, self.cards, "found", finish)

    @property
    def gains(self) -> int:
        return self.cards

    @property
    def recovers(self) -> int:
        return self.among


@dataclass(frozen=True)
class ExileFromDiscard(Step):
    """A cost: with too few such cards in the discard pile, the effect cannot be played."""

    cards: int
    among: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        todo = state.todo.rest
        if self.cards > 1:
            todo = todo.before(replace(self, cards=self.cards - 1))
        return [
            state._replace(todo=todo, discard=state.discard - counts.one(which))
            for which in counts.present(state.discard & self.among)
        ]

    @property
    def is_cost(self) -> bool:
        return True

    @property
    def recovers(self) -> int:
        return self.among


@dataclass(frozen=True)
class Imprinted:
    among: int
    mana: Mana


@dataclass(frozen=True)
class Imprint(_UsesHand):
    """A card of the set may be exiled from hand, for a source of its `colours`."""

    among: int
    colours: tuple[Imprinted, ...] = ()

    def apply(self, state: State, zones: Zones) -> Outcome:
        def finish(card: int) -> State:
            after = _less(state, card)
            if not (makes := tuple(Makes(c.mana) for c in self.colours if c.among & card)):
                return after
            way = Way(lasting=Lasting((makes,)))
            return after._replace(board=zones.permanents.entered(state.board, 0, way, False))

        return Pick(state.hand & self.among, 0, 1, "away", finish)

    @property
    def adds(self) -> int:
        return 1
