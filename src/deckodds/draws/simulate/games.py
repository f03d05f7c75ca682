"""Plays simulated games on the kernel: a sample at each reveal, the player's choice elsewhere."""

from collections.abc import Callable
from typing import Protocol

from deckodds.draws.mulligan.keep_rules import KeepRules
from deckodds.draws.simulate.shuffler import Shuffler
from deckodds.game.formulas import TRUE
from deckodds.game.outcomes import AtRandom, FaceDown, FromSet, Pick, Reveal, Top, WholeDeck
from deckodds.game.plan import Plan
from deckodds.game.state import Outcome, State
from deckodds.game.turn import Deal, PlayCards, Rules

# A turn ends after this many plays, which stops a chain of free effects that has no end.
_MOST_PLAYS = 100
# Games that reach a moment again skip the work that led there, while there is room to remember.
_MOST_MOMENTS = 150_000


class Player(Protocol):
    """It is shown the library as it truly is, and may use only its known top, and its other cards
    together with those `hidden`, which have left it face down.
    """

    def choose(self, outcome: "list[Outcome] | Pick", state: State, hidden: int) -> State | None:
        """The state to go on from, or None if there is no legal one."""

    def plays(self, state: State, hidden: int) -> State:
        """The state after the turn's next play, or after its end."""


class _Moment:
    """A reveal, and where each of its samples has led. `pile` is set for one card from a pile."""

    __slots__ = ("hidden", "next", "pile", "plays", "reveal", "state")

    def __init__(self, reveal: Reveal, state: State, hidden: int, plays: int) -> None:
        self.reveal = reveal
        self.state = state
        self.hidden = hidden
        self.plays = plays
        self.next: dict[object, _Moment | int] = {}
        self.pile = 0
        if isinstance(reveal, Top) and reveal.cards == 1 and not reveal.library.top:
            assert isinstance(reveal.library.pile, int)
            self.pile = reveal.library.pile


class Games:
    """Games of a `plan`, which is that of the rules but for a mulligan choice.

    `work` counts the steps that were taken afresh.
    `watch` is told of each state that a game passes through.
    """

    def __init__(
        self,
        rules: Rules,
        player: Player,
        shuffler: Shuffler,
        plan: Plan,
        watch: Callable[[State], None] | None = None,
    ) -> None:
        self.work = 0
        self._rules = rules
        self._player = player
        self._shuffler = shuffler
        self._watch = watch
        self._start = rules.start(KeepRules.of(plan))
        self._moments: dict[tuple[State, int, int], _Moment] = {}
        self._room = 0 if watch else _MOST_MOMENTS
        self._likelihoods: dict[int, float] = {}

    def play(self, seed: int) -> int:
        """1 if the goal is met, and else 0."""
        self._shuffler.seed(seed)
        at = self._moments.get((self._start, 0, 0)) or self._reach(self._start, self._start, 0, 0)
        card = self._shuffler.card
        while not isinstance(at, int):
            sample = card(at.pile) if at.pile else self._sample(at)
            following = at.next.get(sample)
            if following is None:
                following = self._after(at, sample)
                if self._room > 0:
                    at.next[sample] = following
                    self._room -= 1
            at = following
        return at

    def _sample(self, at: _Moment) -> object:
        reveal, shuffler = at.reveal, self._shuffler
        if isinstance(reveal, AtRandom):
            return shuffler.cards(reveal.cards, reveal.count)
        if isinstance(reveal, FromSet):
            sights, total = self._rules.piles.any_of(reveal.library, reveal.among)
            place = int(shuffler.random() * total)
            return next((c, rest) for c, ways, rest in sights if (place := place - ways) < 0)
        assert isinstance(reveal, Top | FaceDown)
        sample = shuffler.top(reveal.library, reveal.cards)
        while self._rules.plan.evidence and isinstance(at.state.todo.step, Deal):
            # With a sure Basic, each hand is taken as often as the game deals it.
            if sample[0] not in self._likelihoods:
                self._likelihoods[sample[0]] = float(self._rules.likelihood(sample[0]))
            if shuffler.random() < self._likelihoods[sample[0]]:
                break
            sample = shuffler.top(reveal.library, reveal.cards)
        return sample

    def _after(self, at: _Moment, sample: object) -> "_Moment | int":
        reveal, hidden = at.reveal, at.hidden
        if isinstance(reveal, AtRandom):
            assert isinstance(sample, int)
            return self._reach(reveal.then(sample), at.state, hidden, at.plays)
        assert not isinstance(reveal, WholeDeck)
        if isinstance(sample, int):
            sample = sample, reveal.library._replace(pile=at.pile - sample)
        assert isinstance(sample, tuple)
        cards, rest = sample
        if isinstance(reveal, FaceDown):
            return self._reach(reveal.then(rest), at.state, hidden + cards, at.plays)
        if isinstance(reveal, Top) and (watched := cards & self._rules.piles.watched):
            rest = rest._replace(seen=rest.seen + watched)
        return self._reach(reveal.then(cards, rest), at.state, hidden, at.plays)

    def _reach(self, outcome: Outcome, state: State, hidden: int, plays: int) -> "_Moment | int":
        """Play on from what a step has made of `state`, to the next reveal or the game's end."""
        rules = self._rules
        while True:
            self.work += 1
            if isinstance(outcome, WholeDeck):
                top, pile, bottom, _ = outcome.library
                assert isinstance(pile, int)
                outcome, hidden = outcome.then(sum(top) + pile + sum(bottom)), 0
            if isinstance(outcome, list | Pick):
                chosen = self._player.choose(outcome, state, hidden)
                if chosen is None:
                    return 0
                outcome = chosen
            if not isinstance(outcome, State):
                moment = _Moment(outcome, state, hidden, plays)
                if self._room > 0:
                    return self._moments.setdefault((state, hidden, plays), moment)
                return moment
            state, step = outcome, outcome.todo.step
            if self._watch:
                self._watch(state)
            if state.todo is rules.end or state.goal <= TRUE:
                return int(state.goal if state.goal <= TRUE else rules.judge.at_end(state))
            if not isinstance(step, PlayCards):
                plays *= state.todo.resolving
                outcome = step.apply(state, rules.zones)
            elif rules.judge.is_met(state):
                return 1
            else:
                plays += 1
                outcome = (
                    step.ended(state) if plays > _MOST_PLAYS else self._player.plays(state, hidden)
                )
