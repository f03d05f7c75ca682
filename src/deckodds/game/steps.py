"""The steps that effects are made of. language/effects.py says how each is written."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, assert_never

from deckodds.game.library import Library
from deckodds.game.outcomes import FaceDown, Pick, Top, WholeDeck
from deckodds.game.state import Outcome, State, Step, Todo, Zones

ANY = -1


@dataclass(frozen=True)
class _OffTheTop(Step):
    cards: int

    @property
    def sees(self) -> int:
        return self.cards

    def _part(self, state: State, zones: Zones) -> tuple[int, Todo]:
        """How many cards to take now, and the steps that are left after that."""
        if zones.singly and self.cards > 1 and state.library.size():
            return 1, state.todo.rest.before(replace(self, cards=self.cards - 1))
        return self.cards, state.todo.rest


@dataclass(frozen=True)
class _FromSet(Step):
    among: int

    def sets(self) -> list[int]:
        return [] if self.among == ANY else [self.among]


@dataclass(frozen=True)
class DrawCards(_OffTheTop):
    def apply(self, state: State, zones: Zones) -> Outcome:
        cards, todo = self._part(state, zones)
        return Top(state.library, cards, partial(zones.to_hand, state, todo))

    @property
    def gains(self) -> int:
        return self.cards


@dataclass(frozen=True)
class Exile(_OffTheTop):
    def apply(self, state: State, zones: Zones) -> Outcome:
        cards, todo = self._part(state, zones)
        return FaceDown(state.library, cards, partial(zones.to_hand, state, todo, 0))


@dataclass(frozen=True)
class Scry(_OffTheTop):
    def apply(self, state: State, zones: Zones) -> Outcome:
        def arrange(top: tuple[int, ...], cards: int, under: Library) -> Outcome:
            def next_on_top(card: int) -> Outcome:
                if card:
                    return arrange((*top, card), cards - card, under)
                return zones.to_hand(state, state.todo.rest, 0, zones.piles.put(under, top, cards))

            return Pick(cards, 0, 1, "top", next_on_top) if cards else next_on_top(0)

        return Top(state.library, self.cards, partial(arrange, ()))

    @property
    def chooses(self) -> bool:
        return True


@dataclass(frozen=True)
class Look(_OffTheTop, _FromSet):
    take: int
    rest: Literal["discard", "bottom", "shuffle"]

    def apply(self, state: State, zones: Zones) -> Outcome:
        def shown(cards: int, under: Library) -> Pick:
            finish = partial(self._finish, state, zones, cards, under)
            return Pick(cards & self.among, 0, self.take, "hand", finish)

        takes = self.among if self.take == 1 else 0
        return Top(state.library, self.cards, shown, takes)

    def _finish(self, state: State, zones: Zones, cards: int, under: Library, taken: int) -> State:
        match self.rest:
            case "discard":
                library = under
            case "bottom":
                library = zones.piles.put(under, under=cards - taken)
            case "shuffle":
                library = zones.piles.shuffled(zones.piles.put(under, under=cards - taken))
            case _:
                assert_never(self.rest)
        return zones.to_hand(state, state.todo.rest, taken, library)

    @property
    def gains(self) -> int:
        return self.take

    @property
    def shuffles(self) -> bool:
        return self.rest == "shuffle"

    @property
    def puts_back(self) -> bool:
        return self.rest != "discard"

    @property
    def chooses(self) -> bool:
        return True


@dataclass(frozen=True)
class Search(_FromSet):
    def apply(self, state: State, zones: Zones) -> Outcome:
        def shown(cards: int) -> Pick:
            def finish(taken: int) -> State:
                seen = state.library.seen + (taken & zones.piles.watched)
                library = Library((), cards - taken, (), seen)
                return zones.to_hand(state, state.todo.rest, taken, library)

            return Pick(cards & self.among, 0, 1, "hand", finish)

        return WholeDeck(state.library, shown)

    @property
    def gains(self) -> int:
        return 1

    @property
    def shuffles(self) -> bool:
        return True

    @property
    def chooses(self) -> bool:
        return True


@dataclass(frozen=True)
class Shuffle(Step):
    def apply(self, state: State, zones: Zones) -> Outcome:
        return state.done()._replace(library=zones.piles.shuffled(state.library))

    @property
    def shuffles(self) -> bool:
        return True


@dataclass(frozen=True)
class Discard(Step):
    cards: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        def finish(cards: int) -> State:
            return state.done()._replace(hand=state.hand - cards)

        return Pick(state.hand, self.cards, self.cards, "away", finish)

    @property
    def uses_hand(self) -> bool:
        return True


def by_class(step: Step, mask: Callable[[int], int]) -> Step:
    """The step with its sets of cards turned into masks of classes."""
    if isinstance(step, _FromSet) and step.among != ANY:
        return replace(step, among=mask(step.among))
    return step


# Each class under the name that the grammar gives it.
STEPS: dict[str, type[Step]] = {
    "draw": DrawCards,
    "look": Look,
    "search": Search,
    "scry": Scry,
    "exile": Exile,
    "discard": Discard,
}
