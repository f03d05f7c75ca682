"""A plan as a game: its deal, its turns and its deadlines, each as a step."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from deckodds.game import counts
from deckodds.game.board import Aside, Board, Permanents
from deckodds.game.formulas import TRUE, Formulas
from deckodds.game.goal import Zone
from deckodds.game.judge import Deadline, Judge
from deckodds.game.library import Library, Piles
from deckodds.game.mana import SNOW, Pools, Tap, Unit
from deckodds.game.moves import Cards, Moves
from deckodds.game.mulligan import Mulligan, Round
from deckodds.game.outcomes import FaceDown, Pick, Top
from deckodds.game.plan import Arrange, Check, Draw, Plan, Play
from deckodds.game.state import Outcome, State, Step, Todo, Zones, new_state
from deckodds.game.steps.board import Triggered
from deckodds.game.steps.deck import Shuffle
from deckodds.game.steps.top import DrawCards, Exile, Scry
from deckodds.game.ways import PLAIN

# What a fixed policy does with a round's hand: whether it is given up, what goes back if not, and
# whether that is left to the player. None leaves it all to the player.
KeepRule: TypeAlias = Callable[[int, int], tuple[bool, int, bool] | None]


class Rules:
    """The game that a plan describes. `end` is its last step, at which the goal is judged.

    To be `simulated`, cards are drawn one at a time and the whole hand is kept. With `few`, not
    every way to pay is offered.
    """

    def __init__(
        self, formulas: Formulas, plan: Plan, simulated: bool = False, few: bool = False
    ) -> None:
        self.plan = plan
        self.formulas = formulas
        self.casting = casting = plan.casting
        self.cards = cards = Cards(formulas, casting, plan.goal)
        classes = len(formulas.classes.copies)
        self.piles = Piles(formulas.budget, classes, -1 if cards.goal_reads[Zone.PRIZES] else 0)
        loose, discarded, evolving, boosted = cards.loose(), cards.reads(Zone.DISCARD), 0, 0
        for step in cards.steps:
            discarded |= step.recovers
        for way in cards.every_way:
            evolving |= way.evolves or 0
            for boost in way.lasting.boosts if way.lasting else ():
                boosted |= boost.among
        self.zones = Zones(
            formulas,
            self.piles,
            held=-1 if simulated else cards.playable | loose,
            loose=loose,
            noted=loose & cards.reads(Zone.HAND),
            discarded=discarded,
            singly=simulated,
            returns=any(step.uses_play and step.uses_hand for step in cards.steps),
            permanents=Permanents(Pools(few), cards.named_in_play(classes), evolving, boosted),
            entering=cards.entering,
        )
        self.moves = Moves(cards, self.zones)
        self.judge = Judge(self.zones, plan.goal)
        self.starting = formulas.deck & formulas.mask(casting.starting) if casting else 0
        self.redraw = formulas.mask(casting.redraw) if casting else 0
        self.end = Todo(Step(), None, len(plan.steps))
        self._first = (
            Todo(DrawCards(plan.draws), self.end, len(plan.steps)) if plan.draws else self.end
        )
        for at in range(len(plan.steps) - 1, 0, -1):
            self._first = self._with_step(at, self._first)
        self._board = self._first_board()

    def start(self, keep_rule: KeepRule | None = None) -> State:
        """The game before any card is dealt. With no `keep_rule`, the mulligan is the player's."""
        first, deck = self.plan.steps[0], self.formulas.deck
        if isinstance(first, Arrange):
            return self._arranged(first)
        if isinstance(first, Mulligan):
            rounds, taken = first.rounds, first.taken
        else:
            assert isinstance(first, Draw)
            rounds, taken = (Round(first.cards),), 0
        deal = None
        for number in range(len(rounds) - 1, taken - 1, -1):
            decide = Decide(self, rounds[number], number, keep_rule, deal)
            deal = Todo(Deal(rounds[number].deal, self.starting), Todo(decide, self._first, 0), 0)
        assert deal is not None
        library = Library((), deck)
        if isinstance(first, Mulligan) and first.opening:
            hand = counts.pack(first.opening)
            library = Library((), deck - hand, (), hand & self.piles.watched)
            return State(deal.rest, self.judge.goal, hand, library, self._board)
        return State(deal, self.judge.goal, 0, library, self._board)

    def begun(self, hand: int, library: Library, *steps: Step) -> State:
        """The game with this hand kept, and these steps to come before its first turn."""
        empty = new_state((self.end, self.judge.goal, 0, library, self._board, 0))
        return self.zones.to_hand(empty, self._first.before(*steps), hand, library)

    def kept(self, current: Round, hand: int, back: int, under: Library) -> State:
        """The game once a hand is kept, less the cards `back`."""
        draws, shuffle, scry = current.after(counts.size(back))
        steps: list[Step] = [DrawCards(draws)] if draws else []
        if shuffle:
            steps.append(Shuffle())
        if scry:
            steps.append(Scry(1))
        return self.begun(hand - back, self.piles.put(under, under=back), *steps)

    def useless(self) -> int:
        """The mask of cards that neither play nor the goal can use. 0 if some card may hurt."""
        if self.redraw or not self.judge.stays_met:
            return 0
        return ~(self.cards.playable | self.zones.loose | self.formulas.reads(self.judge.goal))

    def likelihood(self, hand: int) -> Fraction:
        """In a played game the only evidence is the sure Basic, which the hand dealt settles."""
        judged, formula = self.formulas.move(hand, Zone.HAND, -1), self.formulas.of
        cases = self.plan.evidence[0].cases
        return sum((p for case, p in cases if judged[formula(case)] == TRUE), Fraction(0))

    def untapped(self, board: Board, turn: int) -> Board:
        """The board as this turn begins."""
        assert self.casting is not None
        permanents = self.zones.permanents
        in_play, pool = permanents.untapped(board.in_play)
        mana, floating = self.casting.mana_on(turn), permanents.pools.floating
        if (most := self.casting.most_mana()) is not None and mana + pool.most > most:
            mana, pool = most, permanents.pools.empty
        # In Magic, only a game under way is given mana, whose colours nobody has said.
        unit = Unit(SNOW - 1 if self.casting.lands else 0)
        pool = pool.plus([*floating([unit] * mana), *(s for s in board.pool.sources if s.lasts)])
        always, _, later = board.aside
        return Board(in_play, pool, turn, 1, 0, board.played, Aside(always, later))

    def _first_board(self) -> Board:
        permanents, casting = self.zones.permanents, self.casting
        board = permanents.empty._replace(aside=Aside(self.formulas.outside))
        if casting is None:
            return board
        if casting.mana and casting.mana.coin and casting.second and not casting.under_way:
            coin = permanents.pools.sources([Tap((Unit(0),))], lasts=True)
            board = board._replace(pool=board.pool.plus(coin))
        return self.untapped(board, self.plan.turns[0])

    def _arranged(self, start: Arrange) -> State:
        zones, position = self.zones, self.casting and self.casting.under_way
        hand, gone, top, bottom = (sum(map(counts.one, cards)) for cards in start)
        on_top, under = tuple(map(counts.one, start.top)), tuple(map(counts.one, start.bottom))
        pile = self.formulas.deck - hand - gone - top - bottom
        library = Library(on_top, pile, under, (hand + gone) & self.piles.watched)
        if not position:
            return self.begun(hand, library)
        state = self.begun(hand, library, *[SetAside(position.prizes)] * bool(position.prizes))
        todo, goal, held, _, board, _ = state
        commanders = self.formulas.outside & self.formulas.mask(position.commanders)
        board = board._replace(aside=Aside(board.aside.always - commanders))
        from_deck = start.hand[len(start.hand) - position.in_play :]
        for card in map(counts.one, (*from_deck, *counts.present(commanders))):
            way = zones.entering.get(card, PLAIN)
            if way.lasting:
                board = zones.permanents.entered(board, card, way, True)
            elif way.how == "land":
                # A fetch land that is still in play has yet to be used.
                todo = todo.before(Triggered(way.ability))
            if way.how == "cast":
                goal = zones.counted(goal, card, Zone.CAST)
            if not card & commanders * counts.FULL:
                board, held = zones.played(board, card), held - (card & zones.held)
        board = self.untapped(board, self.plan.turns[0])
        return state._replace(todo=todo, goal=goal, hand=held, board=board)

    def _with_step(self, at: int, rest: Todo) -> Todo:
        step = self.plan.steps[at]
        if isinstance(step, Draw):
            taking = DrawCards if step.to is Zone.HAND else Exile
            return Todo(taking(step.cards), rest, at) if step.cards else rest
        if isinstance(step, Check):
            return Todo(Deadline(self.judge, step.turns), rest, at)
        assert isinstance(step, Play)
        return Todo(PlayCards(self, step.turn), rest, at) if step.turn else rest


@dataclass(frozen=True, eq=False)
class PlayCards(Step):
    """A turn's plays. It comes again after each, until the player ends the turn."""

    rules: Rules
    turn: int
    _untapped: dict[Board, Board] = field(default_factory=dict)

    def apply(self, state: State, zones: Zones) -> Outcome:
        moves = self.rules.moves
        return [*(moves.played(state, move) for move in moves.legal(state)), self.ended(state)]

    def ended(self, state: State) -> State:
        todo, goal, hand, library, board, discard = state
        if (after := self._untapped.get(board)) is None:
            after = self._untapped[board] = self.rules.untapped(board, self.turn + 1)
        return new_state((todo.rest, goal, hand, library, after, discard))


@dataclass(frozen=True)
class SetAside(Step):
    """Cards of the unknown part of the library turn out to lie face down."""

    cards: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        def left(rest: Library) -> State:
            return state.done()._replace(library=state.library._replace(pile=rest.pile))

        return FaceDown(Library((), state.library.pile), self.cards, left)

    @property
    def sees(self) -> int:
        return self.cards


@dataclass(frozen=True)
class Deal(Step):
    """A hand is dealt, the cards `starting` first. The goal does not count it until it is kept."""

    cards: int
    starting: int = 0

    def apply(self, state: State, zones: Zones) -> Outcome:
        def dealt(hand: int, under: Library) -> State:
            return State(state.todo.rest, state.goal, hand + self.starting, under, state.board)

        library = state.library
        if self.starting:
            assert isinstance(library.pile, int)
            seen = self.starting & zones.piles.watched
            library = library._replace(pile=library.pile - self.starting, seen=seen)
        return Top(library, self.cards - counts.size(self.starting), dealt)

    @property
    def sees(self) -> int:
        return self.cards


@dataclass(frozen=True, eq=False)
class Decide(Step):
    """A round of the mulligan: the hand is kept, or given up for the `next_deal`.

    A hand with a card that redraws may instead be exiled, once its cards are put back, for as many
    new ones. Those are decided on at the step `_again`, with none to put back.
    """

    rules: Rules
    round: Round
    number: int
    keep_rule: KeepRule | None
    next_deal: Todo | None
    _again: dict[int, Todo] = field(default_factory=dict)

    def apply(self, state: State, zones: Zones) -> Outcome:
        def keep(back: int) -> State:
            return self.rules.kept(self.round, state.hand, back, state.library)

        ruled = self.keep_rule(self.number, state.hand) if self.keep_rule else None
        again = [] if ruled and not ruled[0] else self.given_up(state, zones)
        if ruled and ruled[0]:
            return again if again[1:] else again[0]
        if ruled and not ruled[2]:
            return keep(ruled[1])
        return [*(Pick(state.hand, size, size, "away", keep) for size in self.round.back), *again]

    def given_up(self, state: State, zones: Zones) -> list[Outcome]:
        """What can be done in place of keeping."""

        def redraw(back: int) -> Outcome:
            if not (state.hand - back) & self.rules.redraw:
                return []
            cards = counts.size(state.hand - back)
            if cards not in self._again:
                kept = self.round._replace(deal=cards, back=(0,))
                decide = Decide(self.rules, kept, self.number, None, self.next_deal)
                self._again[cards] = Todo(Deal(cards), Todo(decide, state.todo.rest, 0), 0)
            library = zones.piles.put(state.library, under=back)
            return State(self._again[cards], state.goal, 0, library, state.board)

        options: list[Outcome] = []
        if state.hand & self.rules.redraw and not self.round.refill and self.rules.plan.mulligan:
            options.append(Pick(state.hand, self.round.back[0], self.round.back[0], "away", redraw))
        if self.next_deal:
            library = zones.piles.shuffled(zones.piles.put(state.library, under=state.hand))
            options.append(State(self.next_deal, state.goal, 0, library, state.board))
        return options

    @property
    def chooses(self) -> bool:
        return True
