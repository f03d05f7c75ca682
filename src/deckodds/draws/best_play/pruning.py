"""Makes states meet, by forgetting what can no longer matter, and skips choices that cannot win.

It knows a step only by the properties that the step declares.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from deckodds.draws.best_play.reach import Reach
from deckodds.game import counts
from deckodds.game.board import Board
from deckodds.game.formulas import TRUE
from deckodds.game.goal import Zone
from deckodds.game.library import Library, Pile, pile_of
from deckodds.game.outcomes import Pick
from deckodds.game.shortfall import Shortfall
from deckodds.game.state import Outcome, State, Todo, new_state
from deckodds.game.turn import PlayCards, Rules

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_EMPTY = Library((), 0)
_new_library: Callable[[tuple[object, ...]], Library] = partial(tuple.__new__, Library)


class Remembered(dict[K, V]):
    """A function's values, which are quicker to look up than `functools.cache`'s."""

    def __init__(self, function: Callable[[K], V]) -> None:
        self._function = function

    def __missing__(self, key: K) -> V:
        self[key] = value = self._function(key)
        return value


class Merger:
    """Turns cards that nothing tells apart any more into the first class of their kind."""

    def __init__(self, kinds: Iterable[list[int]], live: int) -> None:
        self.live = live
        self._into = [
            (sum(map(counts.field, kind[1:])), counts.one(kind[0])) for kind in kinds if kind[1:]
        ]
        self.moved = sum(mask for mask, _ in self._into)

    def cards(self, cards: int) -> int:
        moving = cards & self.moved
        if not moving:
            return cards
        cards -= moving
        for mask, first in self._into:
            cards += (moving & mask) % counts.FULL * first
        return cards

    def pile(self, pile: Pile) -> Pile:
        if isinstance(pile, int):
            return self.cards(pile)
        pools: dict[int, int] = defaultdict(int)
        for pool, weight in pile.pools:
            pools[self.cards(pool)] += weight
        return pile_of(pile.size, pools)


class Needs(NamedTuple):
    """What still matters in a state, as far as that does not depend on its library.

    Once nothing more can be drawn, `findable` masks the cards that a search may yet want. No card
    can be reached that lies `depth` or more cards down, unless the library is shuffled.
    """

    goal: int
    hand: int
    discard: int
    merger: Merger
    findable: int | None
    depth: int


class Pruning:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._formulas = formulas = rules.formulas
        self._shortfall = Shortfall(formulas)
        self._loose = rules.zones.loose
        self.reach = reach = Reach(rules)
        cards = rules.cards
        # The cards that the goal tells apart even after they have reached the hand.
        self._told_apart = self._loose
        for zone in (Zone.CAST, Zone.IN_PLAY, Zone.DISCARD):
            self._told_apart |= cards.goal_reads[zone]
        self._recovered = cards.conditions_read[Zone.DISCARD]
        for step in cards.steps:
            self._recovered |= step.recovers
        self._harmless = (
            rules.judge.stays_met
            and not (self._loose or rules.zones.discarded or reach.fetched)
            and not any(step.prefers_library for step in cards.steps)
        )
        self.is_quick = Remembered(self._is_quick)
        self._forgets_order: dict[Todo, bool] = Remembered(lambda todo: todo.step.forgets_order)
        self._needs = Remembered(self._find_needs)
        self._mergers = Remembered(self._merger)
        self._picks: dict[tuple[int, int], list[int]] = {}
        self._top_bits = counts.pack([1 << counts.BITS - 1] * len(formulas.classes.copies))

    def tidy(self, state: State, last_plays: bool = False) -> State:
        """An equally good state that more games reach. With `last_plays`, no draw is to come."""
        todo, goal, hand, library, board, discard = state
        if not todo.at:
            # The mulligan is not over, so the goal has not counted the hand yet.
            return state
        needs = self._needs[todo, goal, hand, board, discard, last_plays]
        goal, hand, discard, merger, findable, depth = needs
        top, pile, bottom, seen = library
        if goal <= TRUE:
            library = _EMPTY
        elif findable is not None and isinstance(pile, int):
            library = Library((), (sum(top) + pile + sum(bottom)) & findable)
        elif top or bottom or seen or not isinstance(pile, int):
            library = self._tidy_library(todo, hand, library, merger, depth)
        elif pile & merger.moved:
            library = Library((), merger.cards(pile))
        return new_state((todo, goal, hand, library, board, discard))

    def outcome(self, state: State) -> Outcome:
        """What the state's step leads to, less plays that are never better than another."""
        step, rules = state.todo.step, self._rules
        if not isinstance(step, PlayCards):
            return step.apply(state, rules.zones)
        moves, played = rules.moves.legal(state), rules.moves.played
        if not moves:
            return step.ended(state)
        # Lands come first.
        has_land = moves[0].way is not None and moves[0].way.uses_drop
        if has_land and self.reach.lands_are_alike and self.reach.only_helps(moves[0]):
            return played(state, moves[0])
        options: list[Outcome] = []
        for move in moves:
            # A search is the likeliest to make the goal sure, which spares trying the rest.
            at = 0 if move.card & self.reach.searchers else len(options)
            options.insert(at, played(state, move))
        if not (has_land and any(map(self.reach.only_helps, moves))):
            options.append(step.ended(state))
        return options

    def picks(self, pick: Pick, state: State) -> list[int]:
        """The picks that may be the best.

        Where no card in hand can hurt, any card is as good as a useless one that can be fetched
        wherever it can: its taker may play on as if the two had changed places. It is also as
        good as none, unless a later effect digs deeper, and so buries more, in the thinner deck.
        """
        todo, goal, hand, _, board, discard = state
        if pick.to != "hand" or pick.most != 1 or todo.rest.resolving or not self._harmless:
            return pick.options(self._rules.piles)
        live = self._needs[todo, goal, hand, board, discard, False].merger.live
        # The top bit of each class that is present, without a loop over the classes.
        present = pick.cards + self._top_bits - (self._top_bits >> counts.BITS - 1) & self._top_bits
        if (present, live) not in self._picks:
            offered = [counts.one(which) for which in counts.present(pick.cards)]
            cards = [card for card in offered if card & live]
            for useless in offered:
                if not useless & live and not any(self._outdoes(card, useless) for card in cards):
                    cards.append(useless)
            none_too = not cards or live & self.reach.diggers
            self._picks[present, live] = [*cards, 0] if none_too else cards
        return self._picks[present, live]

    def _outdoes(self, card: int, useless: int) -> bool:
        return all(cards & useless for cards in self._rules.cards.sets if cards & card)

    def _is_quick(self, todo: Todo) -> bool:
        """Whether a step costs less to take again than to look up."""
        step = todo.step
        if isinstance(step, PlayCards) or step.chooses or step.uses_hand:
            return False
        return step.sees <= (1 if todo.resolving else 0)

    def _find_needs(self, key: tuple[Todo, int, int, Board, int, bool]) -> Needs:
        todo, goal, hand, board, discard, last_plays = key
        formulas, reach = self._formulas, self.reach
        formulas.budget.spend(5)
        if self._rules.judge.is_met(State(todo, goal, hand, _EMPTY, board, discard)):
            goal = TRUE
        usable = reach.usable(todo, board, formulas.reads(goal))
        if not todo.resolving and goal > TRUE:
            gained = reach.most_gained(todo.at, hand & usable, board)
            gained += counts.size((hand + board.played) & self._loose & formulas.reads(goal))
            goal = self._shortfall.trimmed(goal, gained)
            goal = reach.in_time(goal, todo, board)
        reads = formulas.reads(goal) if goal > TRUE else 0
        hand = self._mergers[reads & self._told_apart, usable].cards(hand & (usable | self._loose))
        hand = reach.capped(hand, todo.at, board)
        merger = self._mergers[reads, usable]
        findable = None
        if last_plays or reach.draws_no_more(todo, hand & usable, board):
            may_search = hand & usable & reach.with_steps or todo.resolving or board.in_play.acting
            may_search = may_search or (discard if self._rules.cards.in_discard else 0)
            wanted = reads | usable | reach.fetched if may_search or any(board.aside) else 0
            findable = -1 if wanted and (self._loose or self._recovered) else wanted
        discard = merger.cards(discard & (reads | self._recovered)) if discard else 0
        return Needs(goal, hand, discard, merger, findable, reach.depth[todo.at])

    def _merger(self, key: tuple[int, int]) -> Merger:
        reads, usable = key
        kinds = defaultdict(list)
        for which in reversed(counts.present(self._formulas.deck & ~reads)):
            card = counts.one(which)
            kinds[self.reach.kind(card, bool(card & usable))].append(which)
        return Merger(kinds.values(), reads | usable)

    def _tidy_library(
        self, todo: Todo, hand: int, library: Library, merger: Merger, depth: int
    ) -> Library:
        top, pile, bottom, seen = library
        if not isinstance(pile, int):
            self._formulas.budget.spend(3 + len(pile.pools))
            top, bottom = tuple(map(merger.cards, top)), tuple(map(merger.cards, bottom))
            return Library(top, merger.pile(pile), bottom, seen & merger.live)
        above, below = sum(top) if top else 0, sum(bottom)
        if self._forgets_order[todo]:
            top, pile, bottom, above, below = (), above + pile + below, (), 0, 0
        elif bottom and len(top) + pile % counts.FULL >= depth:
            # Only a shuffle can bring these cards within reach.
            shufflers = self.reach.shufflers
            shuffles = shufflers < 0 or (hand | pile | above) & shufflers or todo.resolving
            bottom = (below,) if shuffles or self._rules.judge.reads_deck else ()
        if moved := merger.moved:
            top = tuple(map(merger.cards, top)) if above & moved else top
            bottom = tuple(map(merger.cards, bottom)) if below & moved else bottom
            pile = merger.cards(pile) if pile & moved else pile
        return _new_library((top, pile, bottom, seen & merger.live))
