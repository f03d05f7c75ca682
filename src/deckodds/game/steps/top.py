"""Steps that take cards off the top of the library."""

from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Literal, assert_never

from deckodds.core import limits
from deckodds.game import counts
from deckodds.game.library import Library
from deckodds.game.mana import ANY
from deckodds.game.outcomes import FaceDown, Pick, Top
from deckodds.game.state import Outcome, State, Step, Todo, Zones


@dataclass(frozen=True)
class _OffTheTop(Step):
    cards: int

    @property
    def sees(self) -> int:
        return self.cards

    def _part(self, state: State, zones: Zones) -> tuple[int, Todo]:
        """How many cards to take now, and the steps that are left after that."""
        if zones.singly and self.cards > 1 and state.library.size():
            return 1, state.todo.rest.before_all(_one_fewer(self))
        return self.cards, state.todo.rest


@cache
def _one_fewer(step: _OffTheTop) -> tuple[Step]:
    return (replace(step, cards=step.cards - 1),)


@dataclass(frozen=True)
class DrawCards(_OffTheTop):
    each: int | None = None

    def apply(self, state: State, zones: Zones) -> Outcome:
        if self.each is not None:
            return _drawing(state, self.cards * counts.size(state.board.in_play.cards & self.each))
        cards, todo = self._part(state, zones)
        return Top(state.library, cards, partial(zones.to_hand, state, todo))

    @property
    def sees(self) -> int:
        return self.cards if self.each is None else limits.DECK_CARDS

    @property
    def gains(self) -> int:
        return self.sees


@dataclass(frozen=True)
class DrawTo(_OffTheTop):
    def apply(self, state: State, zones: Zones) -> Outcome:
        return _drawing(state, self.cards - counts.size(state.hand))

    @property
    def gains(self) -> int:
        return self.cards

    @property
    def uses_hand(self) -> int:
        return ANY


def _drawing(state: State, cards: int) -> State:
    rest = state.todo.rest
    return state._replace(todo=rest.before(DrawCards(cards)) if cards > 0 else rest)


@dataclass(frozen=True)
class Exile(_OffTheTop):
    def apply(self, state: State, zones: Zones) -> Outcome:
        return FaceDown(
            state.library, self.cards, partial(zones.to_hand, state, state.todo.rest, 0)
        )


@dataclass(frozen=True)
class Mill(_OffTheTop):
    def apply(self, state: State, zones: Zones) -> Outcome:
        count, todo = self._part(state, zones)

        def milled(cards: int, under: Library) -> State:
            return zones.to_discard(zones.to_hand(state, todo, 0, under), cards)

        return Top(state.library, count, milled)


@dataclass(frozen=True)
class ExileToPlay(_OffTheTop):
    later: bool = False

    def apply(self, state: State, zones: Zones) -> Outcome:
        count, todo = self._part(state, zones)

        def exiled(cards: int, under: Library) -> State:
            always, now, later = aside = state.board.aside
            cards &= zones.held
            now, later = (now, later + cards) if self.later else (now + cards, later)
            board = state.board._replace(aside=type(aside)(always, now, later))
            return state._replace(todo=todo, library=under, board=board)

        return Top(state.library, count, exiled)

    @property
    def gains(self) -> int:
        return self.cards

    @property
    def prefers_library(self) -> bool:
        return True


@dataclass(frozen=True)
class Scry(_OffTheTop):
    def apply(self, state: State, zones: Zones) -> Outcome:
        return Top(state.library, self.cards, partial(self._arrange, state, zones, ()))

    def _arrange(
        self, state: State, zones: Zones, top: tuple[int, ...], cards: int, under: Library
    ) -> Outcome:
        def next_on_top(card: int) -> Outcome:
            if card:
                return self._arrange(state, zones, (*top, card), cards - card, under)
            return self._finish(state, zones, top, cards, under)

        return Pick(cards, self._fewest_on_top, 1, "top", next_on_top) if cards else next_on_top(0)

    def _finish(
        self, state: State, zones: Zones, top: tuple[int, ...], rest: int, under: Library
    ) -> State:
        return zones.to_hand(state, state.todo.rest, 0, zones.piles.put(under, top, rest))

    @property
    def _fewest_on_top(self) -> int:
        return 0

    @property
    def chooses(self) -> bool:
        return True


@dataclass(frozen=True)
class Surveil(Scry):
    def _finish(
        self, state: State, zones: Zones, top: tuple[int, ...], rest: int, under: Library
    ) -> State:
        return zones.to_discard(super()._finish(state, zones, top, 0, under), rest)


@dataclass(frozen=True)
class Reorder(Scry):
    @property
    def _fewest_on_top(self) -> int:
        return 1


@dataclass(frozen=True)
class Look(_OffTheTop):
    take: int
    rest: Literal["discard", "bottom", "shuffle", "top", "exile"]
    among: int = ANY

    def apply(self, state: State, zones: Zones) -> Outcome:
        def shown(cards: int, under: Library) -> Pick:
            finish = partial(self._finish, state, zones, cards, under)
            return Pick(cards & self.among, 0, self.take, "hand", finish)

        rest_matters = self.rest == "top" or (self.rest == "discard" and zones.discarded)
        takes = self.among if self.take == 1 and not rest_matters else 0
        return Top(state.library, self.cards, shown, takes)

    def _finish(
        self, state: State, zones: Zones, cards: int, under: Library, taken: int
    ) -> Outcome:
        match self.rest:
            case "discard":
                state = zones.to_discard(state, cards - taken)
            case "bottom":
                under = zones.piles.put(under, under=cards - taken)
            case "shuffle":
                under = zones.piles.shuffled(zones.piles.put(under, under=cards - taken))
            case "top":
                state = zones.to_hand(state, state.todo, taken, under)
                return Reorder(self.cards)._arrange(state, zones, (), cards - taken, under)
            case "exile":
                pass
            case _:
                assert_never(self.rest)
        return zones.to_hand(state, state.todo.rest, taken, under)

    @property
    def gains(self) -> int:
        return self.take

    @property
    def shuffles(self) -> bool:
        return self.rest == "shuffle"

    @property
    def puts_back(self) -> bool:
        return self.rest not in ("discard", "exile")

    @property
    def chooses(self) -> bool:
        return True


@dataclass(frozen=True)
class DigUntil(Step):
    """A card at a time. Those `passed` so far wait to go to the bottom together."""

    among: int
    passed: int = 0

    def apply(self, state: State, zones: Zones) -> Outcome:
        def shown(card: int, under: Library) -> State:
            rest = state.todo.rest
            if card and not card & self.among:
                more = rest.before(replace(self, passed=self.passed + card))
                return zones.to_hand(state, more, 0, under)
            return zones.to_hand(state, rest, card, zones.piles.put(under, under=self.passed))

        return Top(state.library, 1, shown, until=self.among)

    @property
    def sees(self) -> int:
        return limits.DECK_CARDS

    @property
    def gains(self) -> int:
        return 1

    @property
    def prefers_library(self) -> bool:
        return True
