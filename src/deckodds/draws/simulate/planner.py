"""The simulated player for small decks. It plans in a simpler game, and follows that in the real.

In the simpler game every draw is from the whole list, so that a state holds no library.
"""

from math import comb
from operator import itemgetter, truediv

from deckodds.draws.best_play.search import Chance, Search
from deckodds.draws.simulate.player import Chooser
from deckodds.draws.simulate.short_hand import ShortHand
from deckodds.draws.simulate.shuffler import Shuffler
from deckodds.game import counts
from deckodds.game.formulas import TRUE
from deckodds.game.library import Library, exiled
from deckodds.game.moves import Move
from deckodds.game.outcomes import Pick, Reveal, Top
from deckodds.game.state import State, new_state
from deckodds.game.turn import Decide, PlayCards, Rules


class Planner(Chooser):
    """It raises OverBudget or RecursionError if even the simpler game is too large."""

    def __init__(self, rules: Rules, shuffler: Shuffler, most_spells: int | None = None) -> None:
        super().__init__(rules, shuffler)
        self._game = _SimplerGame(rules, most_spells)
        self._plays: dict[State, Move | None] = {}
        self._useless = rules.useless()

    def picks(self, pick: Pick, state: State) -> list[int]:
        """Cards of no use are the first to be put back."""
        spares = pick.cards & self._useless
        if not (spares and isinstance(state.todo.step, Decide)):
            return super().picks(pick, state)
        return list(self.rules.piles.parts.spares_first(pick.cards, spares, pick.most))

    def value(self, state: State, hidden: int) -> float | None:
        value: float | None = self._game.value(state, hidden)
        return value

    def plays(self, state: State, hidden: int) -> State:
        step, moves = state.todo.step, self.rules.moves
        assert isinstance(step, PlayCards)
        key = self._game.forgetting(state, hidden)
        move = self._plays.get(key, self)
        if move is self:
            chosen = super().plays(state, hidden)
            legal = moves.legal(state)
            self._plays[key] = next((m for m in legal if moves.played(state, m) == chosen), None)
            return chosen
        return moves.played(state, move) if isinstance(move, Move) else step.ended(state)


class _SimplerGame(Search):
    def __init__(self, rules: Rules, most_spells: int | None) -> None:
        super().__init__(rules, truediv)
        # Cards that cost nothing could draw themselves without end, so their copies are counted.
        self._counted = -1 if rules.judge.reads_deck else _free_cards(rules)
        self._others = rules.formulas.deck & ~self._counted
        self._held = rules.cards.playable | rules.zones.loose
        self._libraries: dict[tuple[tuple[int, ...], int], Library] = {}
        self._short_hand = ShortHand(rules, most_spells)
        self._whole = Library((), self._others)
        self._values: dict[State, Chance] = {}
        self._tidy = self._simpler

    def value(self, state: State, hidden: int = 0) -> Chance:
        if state.goal <= TRUE:
            return state.goal
        state = self.forgetting(state, hidden)
        if (value := self._values.get(state, self)) is self:
            self._budget.spend(1)
            value = self._values[state] = super().value(state)
        return value

    def forgetting(self, state: State, hidden: int) -> State:
        todo, goal, hand, (top, pile, bottom, _), board, discard = state
        if self._counted == -1:
            return state._replace(library=as_known(state.library, hidden))
        library = self._whole
        if self._counted or top:
            pile = pile if isinstance(pile, int) else pile.pools[0][0]
            key = top, pile + hidden + sum(bottom) & self._counted
            if key not in self._libraries:
                self._libraries[key] = Library(top, self._others + key[1])
            library = self._libraries[key]
        # Until the mulligan is over, the goal has not counted the hand.
        hand = hand & self._held if todo.at else hand
        return new_state((todo, goal, hand, library, board, discard))

    def _simpler(self, state: State) -> State:
        todo, goal, hand, library, board, discard = state
        if todo.at and self.rules.casting:
            goal, hand = self._short_hand.shortened(todo, goal, hand, board)
            state = new_state((todo, goal, hand, library, board, discard))
        return state if goal <= TRUE else self._pruning.tidy(state)

    def _mean(self, reveal: Reveal, state: State) -> Chance:
        if isinstance(reveal, Top) and not reveal.library.top:
            pile = reveal.library.pile
            if isinstance(pile, int) and reveal.takes and reveal.cards < counts.size(pile):
                return self._best_of(reveal, pile, state)
            if isinstance(pile, int) and pile & reveal.until:
                return self._best_of(reveal, pile & reveal.until, state)
        return super()._mean(reveal, state)

    def _best_of(self, look: Top, pile: int, state: State) -> Chance:
        """The cards are ranked, and each is taken when none that is better is seen."""
        whole = look.library.pile
        assert isinstance(whole, int)
        ranked = []
        for which in counts.present(pile & (look.takes or -1)):
            card = counts.one(which)
            value = self._worth(look.then(card, Library((), whole - card)), state)
            ranked.append((value, counts.held(pile, which)))
        nothing = self._worth(look.then(0, look.library), state) if look.takes else 0
        self._budget.spend(2 * len(ranked))
        if nothing is None or any(value is None for value, _ in ranked):
            return None
        left, chance = counts.size(pile), 0.0
        total = ways = comb(left, look.cards)
        for value, copies in sorted(ranked, key=itemgetter(0), reverse=True):
            left -= copies
            chance += value * (ways - (ways := comb(left, look.cards)))
        return (chance + nothing * ways) / total


def as_known(library: Library, hidden: int) -> Library:
    """The library as the player knows it, with the cards that left it unseen."""
    if not hidden or not isinstance(library.pile, int):
        return library
    unsure = exiled(Library((), library.pile + hidden), counts.size(hidden))
    return library._replace(pile=unsure.pile)


def _free_cards(rules: Rules) -> int:
    """Those that can be played again and again in a turn, since they use up no mana."""
    if not any(step.gains for step in rules.cards.steps):
        return 0
    free = 0
    for card, ways in rules.cards.ways.items():
        for way in ways:
            made = sum(step.adds + step.land_drops * way.uses_drop for step in way.steps)
            for at, group in enumerate(way.lasting.sources if way.lasting else ()):
                if at not in way.slow and not way.uses_drop:
                    made += max(len(makes.mana.symbols) - makes.paying.size for makes in group)
            is_limited = way.ability.marks & way.ability.barred or (way.uses_drop and not made)
            if not is_limited and made >= way.ability.price.size and (made or way.steps):
                free |= card * counts.FULL
    return free
