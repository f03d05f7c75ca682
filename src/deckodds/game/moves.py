"""The legal plays of a turn."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from deckodds.game import counts
from deckodds.game.board import Aside, Board, Permanent
from deckodds.game.casting import Casting
from deckodds.game.formulas import Formulas
from deckodds.game.goal import AtLeast, Condition, Zone, atoms
from deckodds.game.mana import ANY
from deckodds.game.state import State, Step, Todo, Zones, new_state
from deckodds.game.steps.board import CountCast, allows, enters, paid, triggered
from deckodds.game.steps.hand import Send
from deckodds.game.steps.top import ExileToPlay
from deckodds.game.ways import Ability, Way, own_sets, sets_in, with_sets, within


class Move(NamedTuple):
    """A legal play: the board once it is paid for, and the steps that then come first.

    It has no `way` if it is the ability of a card in play or in the discard pile. `card` leaves
    the hand, unless it was `aside`.
    """

    card: int
    way: Way | None
    ability: Ability
    board: Board
    todo: Todo
    aside: bool = False


class Cards:
    """A casting by class: the `ways` of each card, and masks of what is asked about where."""

    def __init__(self, formulas: Formulas, casting: Casting | None, goal: Condition) -> None:
        self.ways: dict[int, tuple[Way, ...]] = {}
        self.entering: dict[int, Way] = {}
        for playable in casting.playable if casting else ():
            _, ways, entering = with_sets(playable, formulas.mask)
            for card in map(counts.one, counts.present(formulas.mask(playable.cards))):
                self.ways |= {card: ways} if ways else {}
                self.entering |= {card: entering} if entering else {}
        every = [*(way for ways in self.ways.values() for way in ways), *self.entering.values()]
        self.every_way = every = list({id(way): way for way in every}.values())
        self.steps = [step for way in every for step in way.steps]
        self.sets = list(dict.fromkeys(sets_in(every)))
        self.in_discard = [
            (card, way.ability)
            for card, ways in self.ways.items()
            for way in ways
            if way.from_discard
        ]
        self.playable = sum(self.ways) * counts.FULL
        self.goal_reads = _by_zone(
            [a._replace(cards=formulas.mask(a.cards)) for a, _ in atoms(goal)]
        )
        counted = [part for part in within(every) if isinstance(part, AtLeast)]
        self.conditions_read = _by_zone(counted)
        self.in_play_sets = [
            *(formulas.mask(a.cards) for a, _ in atoms(goal) if a.zone is Zone.IN_PLAY),
            *(atom.cards for atom in counted if atom.zone is Zone.IN_PLAY),
            *(step.uses_play for step in self.steps),
            *(cards for part in within(every) for cards in asked_in_play(part)),
        ]

    def reads(self, zone: Zone) -> int:
        return self.goal_reads[zone] | self.conditions_read[zone]

    def loose(self) -> int:
        """The cards whose place in the hand matters for more than playing them."""
        loose = self.reads(Zone.HELD) | self.conditions_read[Zone.HAND]
        for step in self.steps:
            loose |= step.uses_hand
        for card, ways in self.ways.items():
            if any(way.how not in ("cast", "land") for way in ways):
                loose |= card * counts.FULL & self.goal_reads[Zone.HAND]
        # A card that arrives before a cost is paid must not settle the goal.
        return loose | (self.goal_reads[Zone.HAND] if self._gains_before_paying() else 0)

    def _gains_before_paying(self) -> bool:
        abilities = [ability for way in self.every_way for ability in way.abilities]
        if not any(ability.costs_cards for ability in abilities):
            return False
        triggers = [t for way in self.every_way if way.lasting for t in way.lasting.triggers]
        return (
            any(trigger.event == "cast" for trigger in triggers)
            or any(isinstance(step, ExileToPlay) for step in self.steps)
            or any(
                a.gains and b.is_cost for each in abilities for a, b in combinations(each.steps, 2)
            )
        )

    def named_in_play(self, classes: int) -> dict[int, int]:
        """For each card that is asked about in play, the first that is in all the same sets."""
        first: dict[tuple[object, ...], int] = {}
        named = {}
        returning = [step.uses_play for step in self.steps if step.uses_hand]
        for card in map(counts.one, range(classes)):
            sets = tuple(bool(cards & card) for cards in self.in_play_sets)
            own = card if any(cards & card for cards in returning) else 0
            if any(sets):
                named[card] = first.setdefault((own, *sets), card)
        return named


def asked_in_play(part: object) -> list[int]:
    """The sets whose cards in play this part of a way counts or changes."""
    sets = own_sets(part)
    is_boost = hasattr(part, "extra")
    found = [cards for name, cards in sets.items() if name in ("each", "evolves") or is_boost]
    return found + [ANY] * (getattr(part, "each", None) == ANY)


def _by_zone(counted: list[AtLeast]) -> dict[Zone, int]:
    found: dict[Zone, int] = defaultdict(int)
    for atom in counted:
        found[atom.zone] |= atom.cards
    return found


class Moves:
    def __init__(self, cards: Cards, zones: Zones) -> None:
        self._ways = cards.ways
        self._zones = zones
        read = cards.conditions_read
        self._hand_read = cards.playable | read[Zone.HAND] | read[Zone.HELD]
        self._plays_alone = not (read[Zone.HAND] | read[Zone.HELD] | read[Zone.DISCARD])
        self._in_discard = cards.in_discard
        self._plays_alone &= not cards.in_discard
        self._cast_read = cards.goal_reads[Zone.CAST]
        self._known: dict[tuple[object, ...], list[Move]] = {}
        self._of_card: dict[tuple[Todo, Board, int], list[Move]] = {}

    def legal(self, state: State) -> list[Move]:
        """The plays besides ending the turn. Lands come first."""
        todo, _, hand, _, board, discard = state
        key = (todo, board, hand & self._hand_read, discard)
        if (moves := self._known.get(key)) is None:
            moves = []
            for which in counts.present(hand & self._hand_read):
                moves += self.of_card(state, counts.one(which))
            moves.sort(key=lambda move: not (move.way and move.way.uses_drop))
            self._known[key] = moves = moves + self.of_card(state, 0)
        return moves

    def of_card(self, state: State, card: int) -> list[Move]:
        """The plays of a card in hand; or for 0, all those that need none."""
        key = (state.todo, state.board, card)
        if (moves := self._of_card.get(key)) is None:
            moves = list(self._from_hand(state, card) if card else self._others(state))
            if self._plays_alone:
                self._of_card[key] = moves
        return moves

    def played(self, state: State, move: Move) -> State:
        _, goal, hand, library, _, discard = state
        card, way, _, board, todo, aside = move
        if not aside:
            hand -= card
        elif not card & self._zones.formulas.outside * counts.FULL:
            goal = self._zones.gained(goal, card)
        if card & self._cast_read and way and way.how == "cast" and not way.ability.costs_cards:
            goal = self._zones.counted(goal, card, Zone.CAST)
        return new_state((todo, goal, hand, library, board, discard))

    def _from_hand(self, state: State, card: int) -> Iterator[Move]:
        for way in self._ways.get(card, ()):
            if not way.from_discard:
                yield from self._playing(state, card, way)

    def _others(self, state: State) -> Iterator[Move]:
        board = state.board
        # Of two such cards, the one that would be lost first is played.
        for place in (1, 2, 0) if any(board.aside) else ():
            for card in map(counts.one, counts.present(board.aside[place])):
                left = Aside(
                    *(cards - card * (at == place) for at, cards in enumerate(board.aside))
                )
                without = state._replace(board=board._replace(aside=left))
                for way in self._ways.get(card, ()):
                    if way.how in ("cast", "land"):
                        moves = self._playing(without, card, way)
                        yield from (move._replace(aside=True) for move in moves)
        for permanent in dict.fromkeys(board.in_play.acting):
            for ability, bit in permanent.left.items():
                yield from self._using(state, permanent, ability, bit)
        for card, ability in self._in_discard:
            if state.discard & card * counts.FULL and allows(ability, state):
                todo = state.todo.before_all(ability.steps)
                yield from (Move(0, None, ability, b, todo) for b in paid(ability, state, board))

    def _playing(self, state: State, card: int, way: Way) -> Iterator[Move]:
        zones, board, ability = self._zones, state.board, way.ability
        if ability.price.size > board.pool.most and not board.in_play.acting:
            return
        if (way.uses_drop and not board.land_drops) or not allows(ability, state):
            return
        if way.uses_drop:
            board = board._replace(land_drops=board.land_drops - 1)
        todo, watching = state.todo, board.in_play.acting
        if way.how in ("discard", "shuffle"):
            send = Send(card, "discard" if way.how == "discard" else "shuffle")
            steps: list[Step] = [send] if way.how == "shuffle" or card & zones.discarded else []
            # A traded card goes back only after its draw.
            order = [*ability.steps, *steps] if way.how == "shuffle" else [*steps, *ability.steps]
            todo = todo.before(*order)
        else:
            if card & self._cast_read and way.how == "cast" and ability.costs_cards:
                todo = todo.before(CountCast(card))
            if watching and (way.how == "land" or (way.lasting and way.how == "cast")):
                todo = triggered(todo, watching, "enters", card)
            if watching and way.how == "land":
                todo = triggered(todo, watching, "played", card)
            todo = todo.before_all(ability.steps)
        if way.how == "cast" and watching:
            todo = triggered(todo, watching, "cast", card)
        for start in [board] if way.evolves is None else self._evolved(board, way.evolves):
            for after in paid(ability, state, start, card if way.how == "cast" else 0):
                if way.lasting:
                    after = enters(state._replace(board=after), zones, card, way)
                if way.how in ("cast", "land"):
                    after = zones.played(after, card)
                yield Move(card, way, ability, after, todo)

    def _evolved(self, board: Board, among: int) -> list[Board]:
        ready = (p for p in dict.fromkeys(board.in_play.permanents) if not p.new)
        return [b for p in ready if p.card & among for b in self._zones.permanents.left(board, p)]

    def _using(self, state: State, permanent: Permanent, ability: Ability, bit: int) -> list[Move]:
        board = state.board
        if ability.price.size > board.pool.most or not allows(ability, state):
            return []
        todo = state.todo.before_all(ability.steps)
        return [
            Move(0, None, ability, after, todo)
            for used in self._zones.permanents.used(board, permanent, ability, bit)
            for after in paid(ability, state, used)
        ]
