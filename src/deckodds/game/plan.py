"""A plan: what happens to a shuffled deck, step by step, and what is asked of it."""

from typing import NamedTuple, TypeAlias

from deckodds.game.classes import Classes
from deckodds.game.goal import Condition, Observe, Zone
from deckodds.game.mulligan import Mulligan
from deckodds.game.state import Step as EffectStep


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


class Effect(NamedTuple):
    """What each card of a set does. Effects with the same `once` share one use a turn."""

    name: str
    cards: int
    cost: int
    once: str | None
    steps: tuple[EffectStep, ...]

    @property
    def sets(self) -> list[int]:
        return [self.cards, *(cards for step in self.steps for cards in step.sets())]


class Play(NamedTuple):
    """A turn's effects, with this `mana` (None if they are free) or that of the `lands` played."""

    effects: tuple[Effect, ...]
    mana: int | None = None
    lands: int | None = None
    coin: bool = False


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
        played = any(isinstance(step, Play) for step in self.steps)
        return found + ["how to play effects"] * played

    @property
    def effects(self) -> tuple[Effect, ...]:
        return next((step.effects for step in self.steps if isinstance(step, Play)), ())

    def with_effects(self, first: int) -> "Plan":
        """The plan with only its first few effects."""
        if first:
            steps = [
                s._replace(effects=s.effects[:first]) if isinstance(s, Play) else s
                for s in self.steps
            ]
            return self._replace(steps=tuple(steps))
        steps, draws = [step for step in self.steps if not isinstance(step, Play)], self.draws
        while steps and isinstance(last := steps[-1], Draw) and last.to is Zone.HAND:
            steps, draws = steps[:-1], draws + last.cards
        return self._replace(steps=tuple(steps), draws=draws)

    def by_rule(self) -> "Plan":
        """The plan with a stated rule in the place of the mulligan's open choices."""
        if self.mulligan and self.mulligan.open_choices:
            return self._replace(steps=(self.mulligan.by_rule(), *self.steps[1:]))
        return self
