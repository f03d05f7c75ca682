"""Steps that make mana, or move cards in and out of play."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from deckodds.game import counts
from deckodds.game.board import PUT_IN_PLAY, Board, Permanent, holds, units_of
from deckodds.game.goal import ALWAYS, Zone
from deckodds.game.mana import Tap
from deckodds.game.state import Outcome, State, Step, Todo, Zones
from deckodds.game.ways import PLAIN, Ability, Mana, Way


@dataclass(frozen=True)
class Add(Step):
    """The colours are chosen at once, before any more cards are seen."""

    mana: Mana

    def apply(self, state: State, zones: Zones) -> Outcome:
        board, floating = state.board, zones.permanents.pools.floating
        choices: list[Outcome] = [
            state.with_board(board._replace(pool=board.pool.plus(floating(units))))
            for units in units_of(self.mana, board.in_play.cards)
        ]
        return choices if choices[1:] else choices[0]

    @property
    def adds(self) -> int:
        return len(self.mana.symbols)


@dataclass(frozen=True)
class Treasure(Step):
    cards: int
    mana: Mana
    each: int | None = None

    def apply(self, state: State, zones: Zones) -> Outcome:
        board = state.board
        times = 1 if self.each is None else counts.size(board.in_play.cards & self.each)
        one = zones.permanents.pools.sources(map(Tap, units_of(self.mana, 0)), lasts=True)
        return state.with_board(board._replace(pool=board.pool.plus(one * self.cards * times)))

    @property
    def adds(self) -> int:
        return self.cards


@dataclass(frozen=True)
class ExtraLand(Step):
    def apply(self, state: State, zones: Zones) -> Outcome:
        return state.with_board(state.board._replace(land_drops=state.board.land_drops + 1))

    @property
    def land_drops(self) -> int:
        return 1


@dataclass(frozen=True)
class Sacrifice(Step):
    """A cost: with too few such cards in play, the effect cannot be played."""

    cards: int
    among: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        todo = state.todo.rest
        if self.cards > 1:
            todo = todo.before(replace(self, cards=self.cards - 1))
        return [
            self._gone(state._replace(todo=todo, board=board), zones, permanent.card)
            for permanent in dict.fromkeys(state.board.in_play.permanents)
            if permanent.card & self.among
            for board in zones.permanents.left(state.board, permanent)
        ]

    def _gone(self, state: State, zones: Zones, card: int) -> State:
        return state

    @property
    def is_cost(self) -> bool:
        return True

    @property
    def uses_play(self) -> int:
        return self.among


@dataclass(frozen=True)
class Return(Sacrifice):
    def _gone(self, state: State, zones: Zones, card: int) -> State:
        if card & zones.formulas.outside * counts.FULL:
            return state
        board = state.board._replace(played=state.board.played - (card & zones.noted))
        return state._replace(hand=state.hand + card, board=board)

    @property
    def uses_hand(self) -> int:
        return self.among


@dataclass(frozen=True)
class CountCast(Step):
    """The goal counts a spell with a cost in cards only once that has been paid."""

    card: int

    def apply(self, state: State, zones: Zones) -> Outcome:
        return state.done()._replace(goal=zones.counted(state.goal, self.card, Zone.CAST))


@dataclass(frozen=True)
class Triggered(Step):
    """The player may use a permanent's ability now, or pass."""

    ability: Ability

    def apply(self, state: State, zones: Zones) -> Outcome:
        todo = state.todo.rest.before_all(self.ability.steps)
        boards = paid(self.ability, state, state.board) if allows(self.ability, state) else []
        return [*(state._replace(todo=todo, board=board) for board in boards), state.done()]

    @property
    def chooses(self) -> bool:
        return True


def allows(ability: Ability, state: State) -> bool:
    """Whether all but the price lets it be used now."""
    board = state.board
    if ability.barred & board.used or board.turn < ability.first_turn:
        return False
    if ability.last_turn is not None and board.turn > ability.last_turn:
        return False
    return ability.when == ALWAYS or holds(ability.when, state.cards())


def paid(ability: Ability, state: State, board: Board, spell: int = 0) -> list[Board]:
    """Each board that paying for it may leave. Only a `spell` is made cheaper."""
    price = ability.price
    if spell and price.generic and board.in_play.acting:
        discounts = (each for p in board.in_play.acting for each in p.lasting.discounts)
        less = sum(discount.generic for discount in discounts if discount.among & spell)
        price = price._replace(generic=max(0, price.generic - less))
    in_play, pool, turn, drops, used, played, aside = board
    used |= ability.marks
    return [
        Board(in_play, left, turn, drops, used, played, aside) for left in pool.paid(price, spell)
    ]


def triggered(todo: Todo, watching: tuple[Permanent, ...], event: str, card: int) -> Todo:
    for permanent in watching:
        for trigger in permanent.lasting.triggers:
            if trigger.event == event and trigger.among & card:
                todo = todo.before(Triggered(trigger.ability))
    return todo


def enters(state: State, zones: Zones, card: int, way: Way, tapped: bool = False) -> Board:
    board = state.board
    tapped = tapped or (way.tapped_from is not None and board.turn >= way.tapped_from)
    tapped = tapped or (way.tapped is not None and holds(way.tapped, state.cards()))
    return zones.permanents.entered(board, card, way, tapped)


def put_in_play(state: State, zones: Zones, cards: int, tapped: bool) -> Outcome:
    """A land still does what it does when played. Any other card only stays in play."""
    if cards and zones.returns:
        if state.board.used & PUT_IN_PLAY == PUT_IN_PLAY:
            return []
        state = state._replace(board=state.board._replace(used=state.board.used + 1))
    for card in _one_by_one(cards):
        way, todo = zones.entering.get(card, PLAIN), state.todo
        todo = triggered(todo, state.board.in_play.acting, "enters", card)
        if way.how == "land":
            todo = todo.before_all(way.ability.steps)
        board = enters(state, zones, card, way, tapped) if way.lasting else state.board
        state = state._replace(todo=todo, board=zones.played(board, card))
    return state


def _one_by_one(cards: int) -> Iterator[int]:
    for which in counts.present(cards):
        yield from [counts.one(which)] * counts.held(cards, which)
