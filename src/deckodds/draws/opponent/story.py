"""A story of how an opponent plays, and what was seen of it. docs/opponent.md tells it."""

from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from deckodds.core.errors import Place
from deckodds.game.classes import Classes
from deckodds.game.goal import Condition, Observe
from deckodds.game.mulligan import Mulligan, Round
from deckodds.game.state import Step

Style: TypeAlias = Literal["holding", "random"]


class Deal(NamedTuple):
    """No mulligan. Only a hand with a `sure` Basic needs dealing apart from the draws."""

    hand: int = 0
    sure: Observe | None = None


class Swap(NamedTuple):
    """Cards were swapped, each kept at the rate of the set that holds it, or else at `other`."""

    round: Round
    tossed: int
    rates: tuple[tuple[int, Fraction], ...]
    other: Fraction


class ByPolicy(NamedTuple):
    """A fixed policy, which sees only its own `classes`, kept the hand of round `taken`.

    `back` cards then left that hand.
    """

    step: Mulligan
    classes: Classes
    taken: int
    back: int


Opening: TypeAlias = Deal | Swap | ByPolicy


class Moment(NamedTuple):
    """A turn, where the question counts in turns, and the cards seen by then."""

    seen: int
    turn: int | None = None

    def reaches(self, other: "Moment") -> bool:
        if self.turn is None or other.turn is None:
            return self.seen >= other.seen
        return self.turn >= other.turn


class Leave(NamedTuple):
    """Cards of one class left the hand: `chosen` and played, or discarded at random."""

    when: Moment
    label: str
    place: Place
    which: int
    copies: int
    chosen: bool
    steps: tuple[Step, ...] = ()


class Pass(NamedTuple):
    """With such a hand they would have acted at this rate, and they did not."""

    when: Moment
    label: str
    place: Place
    condition: Condition
    rate: Fraction


Event: TypeAlias = Leave | Pass


class Story(NamedTuple):
    """`pieces` are the cards that the goal mentions. `set_aside` cards lie face down, unseen."""

    copies: tuple[int, ...]
    classes: Classes
    goal: Condition
    pieces: int
    style: Style
    set_aside: int
    opening: Opening
    events: tuple[Event, ...]

    @property
    def dealt(self) -> int:
        """The cards that count as seen once the opening is over, however many were kept."""
        if isinstance(self.opening, ByPolicy):
            return self.opening.step.rounds[0].deal
        return self.opening.hand if isinstance(self.opening, Deal) else self.opening.round.deal

    @property
    def round(self) -> Round | None:
        """The round of the mulligan whose hand was kept."""
        if isinstance(self.opening, ByPolicy):
            return self.opening.step.rounds[self.opening.taken]
        return None if isinstance(self.opening, Deal) else self.opening.round

    @property
    def steps(self) -> list[Step]:
        return [step for event in self.events if isinstance(event, Leave) for step in event.steps]

    def sampled_from(self, event: Leave) -> int:
        """The cards in hand of which these were an even sample."""
        every = (1 << len(self.copies)) - 1
        if not event.chosen or self.style == "random":
            return every
        cards = self.classes.cards[event.which]
        return cards if cards & self.pieces else every & ~self.pieces
