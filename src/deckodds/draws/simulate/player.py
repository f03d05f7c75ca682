"""What the simulated players share: each picks the option that it values most."""

from deckodds.draws.mulligan.keep_rules import KeepRules
from deckodds.draws.simulate.shuffler import Shuffler
from deckodds.game.moves import Move
from deckodds.game.mulligan import Best
from deckodds.game.outcomes import Pick, Top
from deckodds.game.plan import Plan
from deckodds.game.state import Outcome, State
from deckodds.game.turn import Deal, Decide, PlayCards, Rules

# Values that differ by less are equal, and the first option is taken.
_SAME = 1e-9
# No scored game has this seed.
LEARNING = 2**32 - 1


class Chooser:
    """`hands` is how many it deals itself, to learn what a mulligan is worth."""

    hands = 1000
    # How many positions it has guessed at.
    work = 0

    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        self.rules = rules
        self._shuffler = shuffler
        self._start = rules.start(KeepRules.of(rules.plan))
        # What a mulligan is worth, by the round that it leads to.
        self.mulligans: dict[int, float] = {}

    def value(self, state: State, hidden: int) -> float | None:
        """The goal's chance as the player sees it. None for a play that might not be payable."""
        raise NotImplementedError

    def picks(self, pick: Pick, state: State) -> list[int]:
        return pick.options(self.rules.piles)

    def learn_mulligans(self) -> None:
        """From the last round to the first, on hands that no scored game is dealt."""
        rounds, todo = [], self._start.todo
        todo = todo.rest if isinstance(todo.step, Deal) else todo
        mulligan = self.rules.plan.mulligan
        is_open = mulligan and (isinstance(mulligan.policy, Best) or self.rules.redraw)
        while is_open and (deal := getattr(todo.step, "next_deal", None)):
            rounds.append(deal)
            todo = deal.rest
        self._shuffler.seed(LEARNING)
        library = self._start.library._replace(pile=self.rules.formulas.deck, seen=0)
        for depth, deal in reversed(list(enumerate(rounds))):
            state = self._start._replace(todo=deal, hand=0, library=library)
            top = deal.step.apply(state, self.rules.zones)
            assert isinstance(top, Top)
            known: dict[int, float] = {}
            values = []
            for _ in range(max(30, self.hands // 2**depth)):
                hand, under = self._shuffler.top(top.library, top.cards)
                if hand not in known:
                    dealt = top.then(hand, under)
                    outcome = dealt.todo.step.apply(dealt, self.rules.zones)
                    known[hand] = self.best(outcome, dealt, 0)[0] or 0
                values.append(known[hand])
            self.mulligans[deal.rest.step.number] = sum(values) / len(values)

    def opening(self, plan: Plan) -> float:
        """What it thinks of a plan's choice for the opening hand."""
        state = self.rules.start(KeepRules.of(plan))
        return self.best(state.todo.step.apply(state, self.rules.zones), state, 0)[0] or 0

    def choose(self, outcome: list[Outcome] | Pick, state: State, hidden: int) -> State | None:
        options = self._options(outcome, state)
        return options[0] if len(options) == 1 else self._best(options, hidden)[1]

    def plays(self, state: State, hidden: int) -> State:
        step, moves = state.todo.step, self.rules.moves
        assert isinstance(step, PlayCards)
        options = [moves.played(state, move) for move in self.worth_trying(state, hidden)]
        ended = step.ended(state)
        if not options:
            return ended
        passing = self.passing(state, ended)
        chosen = self._best([*options, passing], hidden)[1]
        return ended if chosen is None or chosen is passing else chosen

    def worth_trying(self, state: State, hidden: int) -> list[Move]:
        return self.rules.moves.legal(state)

    def passing(self, state: State, ended: State) -> State:
        """The state by which it values the end of the turn."""
        return ended

    def best(
        self, outcome: Outcome, state: State, hidden: int
    ) -> tuple[float | None, State | None]:
        return self._best(self._options(outcome, state), hidden)

    def _best(self, options: list[State], hidden: int) -> tuple[float | None, State | None]:
        most, chosen = None, None
        for option in options:
            if isinstance(option.todo.step, Deal):
                value: float | None = self.dealt_again(option)
            else:
                value = self.value(option, hidden)
            if value is not None and (most is None or value > most + _SAME):
                most, chosen = value, option
        return most, chosen

    def dealt_again(self, state: State) -> float:
        """A redraw from the first hand is taken to be halfway from a mulligan to a sure thing."""
        decide = state.todo.rest.step
        assert isinstance(decide, Decide)
        after = self.mulligans.get(decide.number + 1, 0)
        return self.mulligans.get(decide.number, after + (1 - after) * after / 2)

    def _options(self, outcome: Outcome, state: State) -> list[State]:
        if isinstance(outcome, State):
            return [outcome]
        if isinstance(outcome, Pick):
            outcome = list(map(outcome.then, self.picks(outcome, state)))
        assert isinstance(outcome, list)
        found = []
        for option in outcome:
            found += [option] if isinstance(option, State) else self._options(option, state)
        return found
