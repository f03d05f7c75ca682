"""A plan as a game: its turns, and the plays that are legal in them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from deckodds.game import counts
from deckodds.game.board import Board
from deckodds.game.formulas import TRUE, Formulas
from deckodds.game.goal import Zone, atoms
from deckodds.game.judge import Deadline, Judge
from deckodds.game.library import Library, Piles
from deckodds.game.mulligan import Mulligan, Round
from deckodds.game.outcomes import Pick, Top
from deckodds.game.plan import Arrange, Check, Draw, Plan, Play
from deckodds.game.state import Outcome, State, Step, Todo, Zones
from deckodds.game.steps import DrawCards, Exile, Scry, Shuffle, by_class

# What a fixed policy does with a round's hand: whether it is given up, what goes back if not, and
# whether that is left to the player. None leaves it all to the player.
KeepRule: TypeAlias = Callable[[int, int], tuple[bool, int, bool] | None]


@dataclass(frozen=True, eq=False)
class Way:
    """One way to play a card. `once` is the bit of its once-per-turn group."""

    card: int
    is_land: bool = False
    cost: int = 0
    once: int = 0
    steps: tuple[Step, ...] = ()


class Move(NamedTuple):
    """A legal play: the board once it is paid for, and the steps that then come first."""

    way: Way
    board: Board
    todo: Todo


class Rules:
    """The game that a plan describes. `end` is its last step, at which the goal is judged."""

    def __init__(self, formulas: Formulas, plan: Plan, singly: bool = False) -> None:
        self.plan = plan
        self.formulas = formulas
        self.plays = [step for step in plan.steps if isinstance(step, Play)]
        self.ways = _ways(formulas, self.plays[0]) if self.plays else []
        self.steps = [step for way in self.ways for step in way.steps]
        prizes = any(atom.zone is Zone.PRIZES for atom, _ in atoms(plan.goal))
        self.piles = Piles(formulas.budget, len(formulas.classes.copies), -1 if prizes else 0)
        playable = sum({way.card * counts.FULL for way in self.ways})
        loose = any(step.uses_hand for step in self.steps)
        self.zones = Zones(formulas, self.piles, playable, loose, singly)
        self.judge = Judge(self.zones, plan.goal)
        self.end = Todo(Step(), None, len(plan.steps))
        self._first = (
            Todo(DrawCards(plan.draws), self.end, len(plan.steps)) if plan.draws else self.end
        )
        for at in range(len(plan.steps) - 1, 0, -1):
            self._first = self._with_step(at, self._first)
        self._board = Board()
        if self.plays:
            self._board = _untapped(self._board.changed(coin=self.plays[0].coin), self.plays[0])
        self._moves: dict[tuple[Todo, Board, int], list[Move]] = {}

    def start(self, keep_rule: KeepRule | None = None) -> State:
        """The game before any card is dealt. With no `keep_rule`, the mulligan is the player's."""
        first, deck = self.plan.steps[0], self.formulas.deck
        if isinstance(first, Arrange):
            hand, gone, top, bottom = (sum(map(counts.one, cards)) for cards in first)
            on_top, under = tuple(map(counts.one, first.top)), tuple(map(counts.one, first.bottom))
            seen = (hand + gone) & self.piles.watched
            return self.begun(hand, Library(on_top, deck - hand - gone - top - bottom, under, seen))
        if isinstance(first, Mulligan):
            rounds, taken = first.rounds, first.taken
        else:
            assert isinstance(first, Draw)
            rounds, taken = (Round(first.cards),), 0
        deal = None
        for number in range(len(rounds) - 1, taken - 1, -1):
            decide = Decide(self, rounds[number], number, keep_rule, deal)
            deal = Todo(Deal(rounds[number].deal), Todo(decide, self._first, 0), 0)
        assert deal is not None
        return State(deal, self.judge.goal, 0, Library((), deck), self._board)

    def begun(self, hand: int, library: Library, *steps: Step) -> State:
        """The game with this hand kept, and these steps to come before its first turn."""
        empty = State(self.end, self.judge.goal, 0, library, self._board)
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

    def likelihood(self, hand: int) -> Fraction:
        """In a played game the only evidence is the sure Basic, which the hand dealt settles."""
        judged, formula = self.formulas.move(hand, Zone.HAND, -1), self.formulas.of
        cases = self.plan.evidence[0].cases
        return sum((p for case, p in cases if judged[formula(case)] == TRUE), Fraction(0))

    def moves(self, state: State) -> list[Move]:
        """The legal plays, besides ending the turn."""
        todo, _, hand, _, board, _ = state
        key = (todo, board, hand)
        if key not in self._moves:
            self._moves[key] = [
                Move(way, after, todo.before(*way.steps))
                for way in self.ways
                if hand & way.card * counts.FULL
                for after in _paid(way, board)
            ]
        return self._moves[key]

    def played(self, state: State, move: Move) -> State:
        _, goal, hand, library, _, discard = state
        card = move.way.card
        if self.zones.loose:
            goal = self.zones.counted(goal, card, Zone.HAND)
        return State(move.todo, goal, hand - card, library, move.board, discard)

    def _with_step(self, at: int, rest: Todo) -> Todo:
        step = self.plan.steps[at]
        if isinstance(step, Draw):
            taking = DrawCards if step.to is Zone.HAND else Exile
            return Todo(taking(step.cards), rest, at) if step.cards else rest
        if isinstance(step, Check):
            return Todo(Deadline(self.judge, step.turns), rest, at)
        later = [play for play in self.plan.steps[at + 1 :] if isinstance(play, Play)]
        return Todo(PlayCards(self, later[0] if later else Play(())), rest, at)


@dataclass(frozen=True, eq=False)
class PlayCards(Step):
    """A turn's plays. It comes again after each, until the player ends the turn."""

    rules: Rules
    next_turn: Play
    _untapped: dict[Board, Board] = field(default_factory=dict)

    def apply(self, state: State, zones: Zones) -> Outcome:
        plays = [self.rules.played(state, move) for move in self.rules.moves(state)]
        return [*plays, self.ended(state)]

    def ended(self, state: State) -> State:
        todo, goal, hand, library, board, discard = state
        if board not in self._untapped:
            self._untapped[board] = _untapped(board, self.next_turn)
        return State(todo.rest, goal, hand, library, self._untapped[board], discard)


@dataclass(frozen=True)
class Deal(Step):
    """A hand is dealt. The goal does not count it until it is kept."""

    cards: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        def dealt(hand: int, under: Library) -> State:
            return State(state.todo.rest, state.goal, hand, under, state.board)

        return Top(state.library, self.cards, dealt)

    @property
    def sees(self) -> int:
        return self.cards


@dataclass(frozen=True, eq=False)
class Decide(Step):
    """A round of the mulligan: the hand is kept, or given up for the `next_deal`."""

    rules: Rules
    round: Round
    number: int
    keep_rule: KeepRule | None
    next_deal: Todo | None

    def apply(self, state: State, zones: Zones) -> Outcome:
        def keep(back: int) -> State:
            return self.rules.kept(self.round, state.hand, back, state.library)

        again = []
        if self.next_deal:
            library = zones.piles.shuffled(zones.piles.put(state.library, under=state.hand))
            again = [State(self.next_deal, state.goal, 0, library, state.board)]
        ruled = self.keep_rule(self.number, state.hand) if self.keep_rule else None
        if ruled:
            given_up, back, is_open = ruled
            if given_up or not is_open:
                return again[0] if given_up else keep(back)
            again = []
        return [*(Pick(state.hand, size, size, "away", keep) for size in self.round.back), *again]


def _ways(formulas: Formulas, play: Play) -> list[Way]:
    """Lands first, so that of equally good plays the land drop is made first."""
    lands = counts.present(formulas.mask(play.lands or 0))
    ways = [Way(counts.one(which), is_land=True) for which in lands]
    groups = list(dict.fromkeys(effect.once for effect in play.effects))
    for effect in play.effects:
        cost = 0 if play.mana is None else effect.cost
        once = 0 if effect.once is None else 1 << groups.index(effect.once)
        steps = tuple(by_class(step, formulas.mask) for step in effect.steps)
        for which in counts.present(formulas.mask(effect.cards)):
            ways.append(Way(counts.one(which), False, cost, once, steps))
    return ways


def _paid(way: Way, board: Board) -> list[Board]:
    if way.is_land:
        return [board.with_land()] if board.land_drops else []
    if way.once & board.used:
        return []
    return [after.changed(used=board.used | way.once) for after in board.paid(way.cost)]


def _untapped(board: Board, turn: Play) -> Board:
    return board.untapped(turn.mana or 0, int(turn.lands is not None))
