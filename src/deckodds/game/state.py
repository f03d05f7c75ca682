"""A moment of a game, the steps that move it on, and how cards pass between its zones."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias

from deckodds.game.board import Board, Permanents
from deckodds.game.formulas import Formulas
from deckodds.game.goal import Zone
from deckodds.game.library import Library, Piles
from deckodds.game.mana import Pools
from deckodds.game.outcomes import Pick, Reveal
from deckodds.game.ways import Way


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
        return new_state((self.todo.rest, *self[1:]))

    def with_board(self, board: Board) -> "State":
        """At its next step, with this board."""
        return new_state((self.todo.rest, self.goal, self.hand, self.library, board, self.discard))

    def cards(self) -> dict[Zone, int]:
        """What a card's condition can ask about."""
        _, _, hand, _, board, discard = self
        return {
            Zone.HAND: hand + board.played,
            Zone.HELD: hand,
            Zone.IN_PLAY: board.in_play.cards,
            Zone.DISCARD: discard,
        }


# In the hottest loops, since it takes half as long as calling the class.
new_state: Callable[[tuple[object, ...]], State] = partial(tuple.__new__, State)

# The next state, a choice among states or cards, or something that luck settles.
Outcome: TypeAlias = "State | list[Outcome] | Pick | Reveal"


@dataclass(frozen=True)
class Step:
    """One thing that happens. Its properties are all that pruning and the player know about it."""

    def apply(self, state: State, zones: "Zones") -> Outcome:
        raise NotImplementedError

    @property
    def sees(self) -> int:
        """How many cards it may take off the library without looking through it."""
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
    def forgets_order(self) -> bool:
        """Whether it does the same whatever is known of the library's order."""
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
    def prefers_library(self) -> bool:
        """Whether, because of it, a card can be of more use in the library than in hand."""
        return False

    @property
    def uses_hand(self) -> int:
        """The cards that it can move out of the hand or back into it, or that it counts there."""
        return 0

    @property
    def is_cost(self) -> bool:
        """Whether it may turn out not to be payable, which forbids the whole play."""
        return False

    @property
    def puts_in_play(self) -> int:
        """The cards that it can put in play."""
        return 0

    @property
    def uses_play(self) -> int:
        """The cards in play that it can move."""
        return 0

    @property
    def recovers(self) -> int:
        """The cards that it can take from the discard pile."""
        return 0

    @property
    def land_drops(self) -> int:
        """How many more lands it lets the player play from hand."""
        return 0

    @property
    def adds(self) -> int:
        """How much mana it adds, or the amount for each card that it counts."""
        return 0


class Todo:
    """The steps still to come, as a linked list. Equal lists are one object.

    `at` is the place in the plan. While an effect is `resolving`, its steps come first.
    """

    __slots__ = ("_before", "_known", "at", "resolving", "rest", "step")

    def __init__(self, step: Step, rest: "Todo | None", at: int, resolving: bool = False) -> None:
        self.step = step
        self.rest: Todo = rest or self
        self.at = at
        self.resolving = resolving
        self._before: dict[Step, Todo] = {}
        self._known: dict[int, tuple[object, Todo]] = {}

    def before(self, *steps: Step) -> "Todo":
        """This list with some steps in front."""
        todo = self
        for step in reversed(steps):
            if step not in todo._before:
                todo._before[step] = Todo(step, todo, self.at, resolving=True)
            todo = todo._before[step]
        return todo

    def before_all(self, steps: tuple[Step, ...]) -> "Todo":
        """The same, and quicker for a tuple that is given again and again."""
        if (found := self._known.get(id(steps))) is None:
            found = self._known[id(steps)] = steps, self.before(*steps)
        return found[1]


@dataclass
class Zones:
    """Moves cards, and tells the goal. Its sets of cards are masks.

    The goal counts a card as it reaches the hand, and only the cards `held` stay there. But cards
    that are `loose` can leave the hand again, so the goal looks for them when a count falls due: in
    hand, and among the cards played, which are `noted` for that. The discard pile keeps only
    the cards `discarded`. A card that is put in play is `entering` in that way.

    With `singly`, a step that takes several cards off the library takes them one at a time.
    With `returns`, some step takes a card from play back to the hand.
    """

    formulas: Formulas
    piles: Piles
    held: int = -1
    loose: int = -1
    noted: int = 0
    discarded: int = 0
    singly: bool = False
    returns: bool = False
    permanents: Permanents = field(default_factory=lambda: Permanents(Pools(), {}))
    entering: Mapping[int, Way] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._masks = self.formulas.masks
        self._sure = ~self.loose
        self._counted: dict[tuple[int, int, Zone], int] = {}

    def to_hand(self, state: State, todo: Todo, cards: int, library: Library) -> State:
        _, goal, hand, _, board, discard = state
        if cards & self._masks[goal >> 1]:
            goal = self.counted(goal, cards & self._sure, Zone.HAND)
        return new_state((todo, goal, hand + (cards & self.held), library, board, discard))

    def to_discard(self, state: State, cards: int) -> State:
        if not cards & self.discarded:
            return state
        return state._replace(discard=state.discard + (cards & self.discarded))

    def played(self, board: Board, card: int) -> Board:
        return board._replace(played=board.played + card) if card & self.noted else board

    def gained(self, goal: int, card: int) -> int:
        """What remains of the goal once a card is played that never was in hand."""
        return self.counted(goal, card & self._sure, Zone.HAND)

    def counted(self, goal: int, cards: int, zone: Zone) -> int:
        """What remains of the goal once these cards are in a zone for good."""
        cards &= self._masks[goal >> 1]
        if not cards:
            return goal
        key = (goal, cards, zone)
        if key not in self._counted:
            self._counted[key] = self.formulas.move(cards, zone)[goal]
        return self._counted[key]
