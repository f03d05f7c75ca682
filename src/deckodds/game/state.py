"""A moment of a game, the steps that move it on, and how cards pass between its zones."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeAlias

from deckodds.game.board import Board
from deckodds.game.formulas import Formulas
from deckodds.game.goal import Zone
from deckodds.game.library import Library, Piles
from deckodds.game.outcomes import Pick, Reveal


class State(NamedTuple):
    """All that the player knows. Cards are counted by class, and `goal` is what remains of it.

    The hand and the discard pile hold only the cards that can still make a difference.
    """

    todo: "Todo"
    goal: int
    hand: int
    library: Library
    board: Board
    discard: int = 0

    def done(self) -> "State":
        """The same state, at its next step."""
        return State(self.todo.rest, *self[1:])


# In the hottest loops, since it takes half as long as calling the class.
new_state: Callable[[tuple[object, ...]], State] = partial(tuple.__new__, State)

# The next state, a choice among states or cards, or something that luck settles.
Outcome: TypeAlias = "State | list[Outcome] | Pick | Reveal"


@dataclass(frozen=True)
class Step:
    """One thing that happens. Its properties are all that pruning may know about it."""

    def apply(self, state: State, zones: "Zones") -> Outcome:
        raise NotImplementedError

    @property
    def sees(self) -> int:
        """How many cards it may take off the top of the library."""
        return 0

    @property
    def gains(self) -> int:
        """The most cards that it brings the player."""
        return 0

    @property
    def shuffles(self) -> bool:
        """Whether it can bring up cards from anywhere in the library."""
        return False

    @property
    def chooses(self) -> bool:
        """Whether the player picks among cards of the library."""
        return False

    @property
    def puts_back(self) -> bool:
        """Whether the cards that it shows, and that are not taken, stay in the library."""
        return self.chooses

    @property
    def uses_hand(self) -> bool:
        """Whether cards that have no effect of their own can leave the hand, or matter in it."""
        return False

    def sets(self) -> list[int]:
        """The sets of cards that it tells apart."""
        return []


class Todo:
    """The steps still to come, as a linked list. Equal lists are one object.

    `at` is the place in the plan. While an effect is `resolving`, its steps come first.
    """

    __slots__ = ("_before", "at", "resolving", "rest", "step")

    def __init__(self, step: Step, rest: "Todo | None", at: int, resolving: bool = False) -> None:
        self.step = step
        self.rest: Todo = rest or self
        self.at = at
        self.resolving = resolving
        self._before: dict[Step, Todo] = {}

    def before(self, *steps: Step) -> "Todo":
        """This list with some steps in front."""
        todo = self
        for step in reversed(steps):
            if step not in todo._before:
                todo._before[step] = Todo(step, todo, self.at, resolving=True)
            todo = todo._before[step]
        return todo


class Zones:
    """Moves cards, and tells the goal.

    The goal counts a card as it reaches the hand, and only the cards of the mask `held` stay
    there. Where cards can leave the hand again (`loose`), it counts a card once that is played,
    and looks at the rest of the hand when a count falls due.

    With `singly`, a step that takes several cards off the library takes them one at a time.
    """

    def __init__(
        self, formulas: Formulas, piles: Piles, held: int, loose: bool, singly: bool = False
    ) -> None:
        self.formulas = formulas
        self.piles = piles
        self.held = -1 if loose else held
        self.loose = loose
        self.singly = singly
        self._masks = formulas.masks
        self._counted: dict[tuple[int, int, Zone], int] = {}

    def to_hand(self, state: State, todo: Todo, cards: int, library: Library) -> State:
        _, goal, hand, _, board, discard = state
        if cards & self._masks[goal >> 1] and not self.loose:
            goal = self.counted(goal, cards, Zone.HAND)
        return new_state((todo, goal, hand + (cards & self.held), library, board, discard))

    def counted(self, goal: int, cards: int, zone: Zone) -> int:
        """What remains of the goal once these cards are in a zone for good."""
        cards &= self._masks[goal >> 1]
        if not cards:
            return goal
        key = (goal, cards, zone)
        if key not in self._counted:
            self._counted[key] = self.formulas.move(cards, zone)[goal]
        return self._counted[key]
