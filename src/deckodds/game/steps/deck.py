"""Steps that reach the whole library: searches and shuffles."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from deckodds.game import counts
from deckodds.game.board import holds
from deckodds.game.goal import Condition
from deckodds.game.library import Library
from deckodds.game.mana import ANY
from deckodds.game.outcomes import FromSet, Pick, WholeDeck
from deckodds.game.state import Outcome, State, Step, Zones
from deckodds.game.steps.board import put_in_play


@dataclass(frozen=True)
class Shuffle(Step):
    def apply(self, state: State, zones: Zones) -> Outcome:
        return state.done()._replace(library=zones.piles.shuffled(state.library))

    @property
    def shuffles(self) -> bool:
        return True

    @property
    def forgets_order(self) -> bool:
        return True


@dataclass(frozen=True)
class MayShuffle(Step):
    def apply(self, state: State, zones: Zones) -> Outcome:
        return [state.done(), Shuffle().apply(state, zones)]

    @property
    def shuffles(self) -> bool:
        return True


@dataclass(frozen=True)
class _Find(Shuffle):
    """Up to so many cards of a set are picked from the library, which is then shuffled."""

    among: int
    cards: int = 1

    def apply(self, state: State, zones: Zones) -> Outcome:
        def shown(cards: int) -> Pick:
            def finish(taken: int) -> Outcome:
                seen = state.library.seen + (taken & zones.piles.watched)
                return self._found(state, zones, taken, Library((), cards - taken, (), seen))

            return Pick(cards & self.among, 0, self.cards, self._to, finish)

        return WholeDeck(state.library, shown)

    def _found(self, state: State, zones: Zones, taken: int, library: Library) -> Outcome:
        raise NotImplementedError

    @property
    def _to(self) -> Literal["hand", "found"]:
        return "found"

    @property
    def gains(self) -> int:
        return self.cards

    @property
    def chooses(self) -> bool:
        return True

    @property
    def prefers_library(self) -> bool:
        return self._to != "hand"


@dataclass(frozen=True)
class Search(_Find):
    to: Literal["hand", "top", "discard"] = "hand"

    def _found(self, state: State, zones: Zones, taken: int, library: Library) -> Outcome:
        if self.to == "hand":
            return zones.to_hand(state, state.todo.rest, taken, library)
        after = zones.to_hand(state, state.todo.rest, 0, library)
        return (
            zones.to_discard(after, taken) if self.to == "discard" else on_top(after, zones, taken)
        )

    @property
    def _to(self) -> Literal["hand", "found"]:
        return "hand" if self.to == "hand" else "found"


@dataclass(frozen=True)
class Fetch(_Find):
    """What it finds enters `tapped`, unless `when` holds."""

    tapped: bool = False
    when: Condition | None = None

    def _found(self, state: State, zones: Zones, taken: int, library: Library) -> Outcome:
        tapped = self.tapped and not (self.when and holds(self.when, state.cards()))
        after = state._replace(
            todo=state.todo.rest, goal=zones.gained(state.goal, taken), library=library
        )
        return put_in_play(after, zones, taken, tapped)

    @property
    def puts_in_play(self) -> int:
        return self.among


@dataclass(frozen=True)
class DrawFrom(Step):
    among: int = ANY
    cards: int = 1

    def apply(self, state: State, zones: Zones) -> Outcome:
        todo = state.todo.rest
        if self.cards > 1:
            todo = todo.before(replace(self, cards=self.cards - 1))
        return FromSet(state.library, self.among, partial(zones.to_hand, state, todo))

    @property
    def sees(self) -> int:
        return self.cards

    @property
    def gains(self) -> int:
        return self.cards

    @property
    def shuffles(self) -> bool:
        return True

    @property
    def prefers_library(self) -> bool:
        return True


def on_top(state: State, zones: Zones, cards: int) -> Outcome:
    """These cards go on top of the library, in the order that the player likes."""

    def next_down(card: int) -> Outcome:
        library = zones.piles.put(state.library, (card,))
        return on_top(state._replace(library=library), zones, cards - card)

    if not cards:
        return state
    return next_down(cards) if counts.size(cards) == 1 else Pick(cards, 1, 1, "top", next_down)
