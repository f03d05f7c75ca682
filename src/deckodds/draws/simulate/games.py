"""Plays simulated games on the kernel: a sample at each reveal, the player's choice elsewhere."""

import random
from collections.abc import Iterator
from typing import Any, Protocol

from deckodds.draws.mulligan.keep_rules import KeepRules
from deckodds.game import counts
from deckodds.game.formulas import TRUE
from deckodds.game.library import Library
from deckodds.game.outcomes import FaceDown, Pick, Reveal, Top
from deckodds.game.state import Outcome, State
from deckodds.game.turn import Deal, Rules

# A turn ends after this many plays, which stops a chain of free effects that has no end.
_MOST_PLAYS = 200


class Player(Protocol):
    def choose(self, options: list[State]) -> int:
        """Which of these states to go on from. It may not look at the shuffled cards."""


class Games:
    """Games of one plan. `work` counts their steps."""

    def __init__(self, rules: Rules, player: Player, rng: random.Random) -> None:
        self.work = 0
        self._rules = rules
        self._player = player
        self._rng = rng
        self._start = rules.start(KeepRules.of(rules.plan))
        self._choices: dict[tuple[object, ...], tuple[int, ...]] = {}

    def play(self) -> bool:
        """Play one game, and say whether it meets the goal."""
        rules, state, plays = self._rules, self._dealt(), 0
        while state.goal > TRUE and state.todo is not rules.end:
            self.work += 1
            outcome = state.todo.step.apply(state, rules.zones)
            plays = plays + 1 if state.todo.resolving or isinstance(outcome, list) else 0
            if plays > _MOST_PLAYS and isinstance(outcome, list):
                outcome = outcome[-1]
            while not isinstance(outcome, State | list | Pick):
                outcome = self._sample(outcome)
            if not isinstance(outcome, State):
                options = list(_options(outcome, rules))
                if not options:
                    return False
                outcome = options[self._player.choose(options) if options[1:] else 0]
            state = outcome
        return rules.judge.at_end(state) == 1

    def _dealt(self) -> State:
        """The first hand. With a sure Basic, each is taken as often as the game deals it."""
        state, rules, step = self._start, self._rules, self._rules.plan.mulligan
        if not isinstance(state.todo.step, Deal):
            return state
        deal = state.todo.step.apply(state, rules.zones)
        assert isinstance(deal, Top)
        if step and step.opening:
            hand = counts.pack(step.opening)
            library = Library((), rules.formulas.deck - hand, (), hand & rules.piles.watched)
            return state.done()._replace(hand=hand, library=library)
        while True:
            dealt = self._sample(deal)
            assert isinstance(dealt, State)
            if not rules.plan.evidence or self._rng.random() < rules.likelihood(dealt.hand):
                return dealt

    def _sample(self, reveal: Reveal) -> Any:
        top, pile, bottom, seen = reveal.library
        assert isinstance(pile, int)
        if not isinstance(reveal, Top | FaceDown):
            return reveal.then(sum(top) + pile + sum(bottom))
        cards = sum(top[: reveal.cards])
        for _ in range(reveal.cards - len(top)):
            if not pile and bottom:
                pile, bottom = bottom[0], bottom[1:]
            if not pile:
                break
            card = self._any_card(pile)
            cards, pile = cards + card, pile - card
        top = top[reveal.cards :]
        if isinstance(reveal, FaceDown):
            return reveal.then(Library(top, pile, bottom, seen))
        seen += cards & self._rules.piles.watched
        return reveal.then(cards, Library(top, pile, bottom, seen))

    def _any_card(self, pile: int) -> int:
        place, card = self._rng.randrange(counts.size(pile)), 1
        while place >= pile & counts.FULL:
            place, pile, card = (
                place - (pile & counts.FULL),
                pile >> counts.BITS,
                card << counts.BITS,
            )
        return card


def _options(outcome: Outcome, rules: Rules) -> Iterator[State]:
    if isinstance(outcome, State):
        yield outcome
    elif isinstance(outcome, Pick):
        for cards in outcome.options(rules.piles):
            yield from _options(outcome.then(cards), rules)
    else:
        assert isinstance(outcome, list)
        for option in outcome:
            yield from _options(option, rules)
