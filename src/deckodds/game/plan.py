"""A plan: what happens to a shuffled deck, step by step, and what is asked of it."""

from typing import NamedTuple, TypeAlias

from deckodds.game.casting import Casting
from deckodds.game.classes import Classes
from deckodds.game.goal import Condition, Observe, Zone
from deckodds.game.mulligan import Mulligan


class Arrange(NamedTuple):
    """Start from a game under way. Each field lists cards by class, the first drawn first."""

    hand: tuple[int, ...]
    gone: tuple[int, ...]
    top: tuple[int, ...]
    bottom: tuple[int, ...]


class Draw(NamedTuple):
    """Move cards off the top of the deck."""

    cards: int
    to: Zone = Zone.HAND


class Check(NamedTuple):
    """Settle the counts that are judged at these turns."""

    turns: frozenset[int]


class Play(NamedTuple):
    """A turn's plays. Turn 0 has none, and only says that the game is one that is played."""

    casting: Casting
    turn: int


Step: TypeAlias = Arrange | Mulligan | Draw | Play | Check


class Plan(NamedTuple):
    """The goal's chance, given the evidence, after the steps and then `draws` more cards.

    That last run settles every count still open. It stands apart from the steps because one
    evaluation answers it for every length, and so for every row of a table.
    """

    classes: Classes
    goal: Condition
    evidence: tuple[Observe, ...]
    steps: tuple[Step, ...]
    draws: int

    @property
    def mulligan(self) -> Mulligan | None:
        return self.steps[0] if self.steps and isinstance(self.steps[0], Mulligan) else None

    @property
    def open_choices(self) -> list[str]:
        """What is chosen to suit the goal."""
        if not self.steps:
            return []
        found = self.mulligan.open_choices if self.mulligan else []
        return found + ["how to play the cards"] * bool(self.casting)

    @property
    def casting(self) -> Casting | None:
        return next((step.casting for step in self.steps if isinstance(step, Play)), None)

    @property
    def drawn(self) -> int:
        """The cards that its draws take off the deck. A mulligan's deal is not among them."""
        return self.draws + sum(step.cards for step in self.steps if isinstance(step, Draw))

    @property
    def turns(self) -> list[int]:
        """The turns on which cards are played."""
        return [step.turn for step in self.steps if isinstance(step, Play)]

    def by_rule(self) -> "Plan":
        """The plan with a stated rule in the place of the mulligan's open choices."""
        if self.mulligan and self.mulligan.open_choices:
            return self._replace(steps=(self.mulligan.by_rule(), *self.steps[1:]))
        return self
