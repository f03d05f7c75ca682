"""Makes states meet, by forgetting what can no longer matter, and skips choices that cannot win.

It knows a step only by the properties that the step declares.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from deckodds.game import counts
from deckodds.game.board import Board
from deckodds.game.formulas import TRUE
from deckodds.game.goal import Zone, atoms
from deckodds.game.library import Library, Pile, pile_of, size_of
from deckodds.game.outcomes import Pick
from deckodds.game.plan import Draw, Play
from deckodds.game.shortfall import Shortfall
from deckodds.game.state import Outcome, State, Todo, new_state
from deckodds.game.turn import PlayCards, Rules, Way

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_EMPTY = Library((), 0)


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

    Once nothing more can be drawn, `findable` masks the cards that a search may yet want.
    """

    goal: int
    hand: int
    merger: Merger
    findable: int | None


class Pruning:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._formulas = formulas = rules.formulas
        self._shortfall = Shortfall(formulas)
        self._loose = rules.zones.loose
        plan, ways = rules.plan, rules.ways
        self._sets = list({cards for step in rules.steps for cards in step.sets()})
        self._lands = self._cards(lambda way: way.is_land)
        self._spells = self._cards(lambda way: not way.is_land)
        self._seers = self._cards(lambda way: any(step.sees for step in way.steps))
        self._shufflers = self._cards(lambda way: any(step.shuffles for step in way.steps))
        self._diggers = self._cards(lambda way: any(s.sees > s.gains for s in way.steps))
        self.searchers = self._spells & ~self._seers
        self._harmless = not self._loose and all(
            helps and atom.zone is Zone.HAND for atom, helps in atoms(plan.goal)
        )
        turns = [at for at, step in enumerate(plan.steps) if isinstance(step, Play)]
        places = range(len(plan.steps) + 1)
        self._turns_after = [sum(turn > at for turn in turns) for at in places]
        self._last_turn = turns[-1] if turns else None
        self._draws = [
            plan.draws + sum(step.cards for step in plan.steps[at:] if isinstance(step, Draw))
            for at in places
        ]
        uses = [(self._uses(way, formulas.deck, len(turns)), way) for way in ways]
        self._most_mana = sum(n * way.cost for n, way in uses)
        self._dug = sum(n * max(s.sees, s.gains) for n, way in uses for s in way.steps)
        read = formulas.reads(rules.judge.goal)
        # What effects give beyond the one card that each takes the place of.
        self._surplus = sum(
            n * max(0, sum(step.gains for step in way.steps) - 1 + bool(way.card & read))
            for n, way in uses
        )
        self.is_quick = Remembered(self._is_quick)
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
        goal, hand, merger, findable = self._needs[todo, goal, hand, board, last_plays]
        top, pile, bottom, seen = library
        if goal <= TRUE:
            library = _EMPTY
        elif findable is not None and isinstance(pile, int):
            library = Library((), (sum(top) + pile + sum(bottom)) & findable)
        elif top or bottom or seen or not isinstance(pile, int):
            library = self._tidy_library(todo, hand, library, merger)
        elif pile & merger.moved:
            library = Library((), merger.cards(pile))
        return new_state((todo, goal, hand, library, board, discard))

    def outcome(self, state: State) -> Outcome:
        """What the state's step leads to, less plays that are never better than another."""
        step, rules = state.todo.step, self._rules
        if isinstance(step, PlayCards) and not self._loose:
            for move in rules.moves(state):
                if move.way.is_land and not move.way.card & self._spells:
                    # With nothing to discard it to, a plain land is no use but as a land.
                    return rules.played(state, move)
        return step.apply(state, rules.zones)

    def picks(self, pick: Pick, state: State) -> list[int]:
        """The picks that may be the best.

        Where no card in hand can hurt, any card is as good as a useless one that can be fetched
        wherever it can: its taker may play on as if the two had changed places. It is also as
        good as none, unless a later effect digs deeper, and so buries more, in the thinner deck.
        """
        todo = state.todo
        if pick.to != "hand" or pick.most != 1 or todo.rest.resolving or not self._harmless:
            return pick.options(self._rules.piles)
        live = self._needs[todo, state.goal, state.hand, state.board, False].merger.live
        # The top bit of each class that is present, without a loop over the classes.
        present = pick.cards + self._top_bits - (self._top_bits >> counts.BITS - 1) & self._top_bits
        if (present, live) not in self._picks:
            offered = [counts.one(which) for which in counts.present(pick.cards)]
            cards = [card for card in offered if card & live]
            for useless in offered:
                if not useless & live and not any(self._outdoes(card, useless) for card in cards):
                    cards.append(useless)
            none_too = not cards or live & self._diggers
            self._picks[present, live] = [*cards, 0] if none_too else cards
        return self._picks[present, live]

    def _outdoes(self, card: int, useless: int) -> bool:
        return all(cards & useless for cards in self._sets if cards & card)

    def _is_quick(self, todo: Todo) -> bool:
        """Whether a step costs less to take again than to look up."""
        step = todo.step
        if isinstance(step, PlayCards) or step.chooses or step.uses_hand:
            return False
        return step.sees <= (1 if todo.resolving else 0)

    def _find_needs(self, key: tuple[Todo, int, int, Board, bool]) -> Needs:
        todo, goal, hand, board, last_plays = key
        self._formulas.budget.spend(5)
        usable = self._usable(todo.at, board)
        if not todo.resolving and not self._loose:
            goal = self._shortfall.trimmed(goal, self._most_gained(todo.at, hand & usable))
        reads = self._formulas.reads(goal) if goal > TRUE else 0
        if self._loose:
            hand = self._mergers[reads, usable].cards(hand)
        else:
            hand = self._capped(self._mergers[0, usable].cards(hand & usable), todo.at, board)
        findable = None
        if last_plays or self._draws_no_more(todo, hand, usable):
            wanted = reads | usable if hand & usable & ~self._lands or todo.resolving else 0
            findable = -1 if self._loose and wanted else wanted
        return Needs(goal, hand, self._mergers[reads, usable], findable)

    def _usable(self, at: int, board: Board) -> int:
        """The cards that may still be worth playing."""
        spent = board.used if at == self._last_turn else 0
        drops = self._turns_after[at] + board.land_drops
        lands_help = drops and (board.lands < self._most_mana or self._loose)
        return self._cards(lambda way: bool(lands_help) if way.is_land else not way.once & spent)

    def _capped(self, hand: int, at: int, board: Board) -> int:
        """The hand with no more plain lands than can be of use."""
        most = min(self._turns_after[at] + board.land_drops, self._most_mana - board.lands)
        for which in counts.present(hand & self._lands & ~self._spells):
            hand -= max(0, counts.held(hand, which) - most) * counts.one(which)
        return hand

    def _draws_no_more(self, todo: Todo, hand: int, usable: int) -> bool:
        if todo.at != self._last_turn or self._rules.judge.reads_deck:
            return False
        steps = [s for way in self._rules.ways if hand & usable & _field(way) for s in way.steps]
        while todo.resolving:
            steps.append(todo.step)
            todo = todo.rest
        found = 0
        for step in steps:
            if step.sees:
                return False
            if step.gains:
                found |= step.sets()[0] if step.sets() else -1
        return not found & usable & self._spells

    def _most_gained(self, at: int, hand: int) -> int:
        """No more of the goal's cards than this can be had from here on."""
        turns = self._turns_after[at] + 1
        plays = sum(self._uses(way, hand, turns) for way in self._rules.ways if not way.is_land)
        chances = self._draws[at] + plays
        return chances + self._surplus if chances else 0

    def _uses(self, way: Way, cards: int, turns: int) -> int:
        copies = counts.size(cards & _field(way))
        return min(copies, turns) if way.once else copies

    def _merger(self, key: tuple[int, int]) -> Merger:
        reads, usable = key
        kinds = defaultdict(list)
        for which in reversed(counts.present(self._formulas.deck & ~reads)):
            card = counts.one(which)
            ways = [way for way in self._rules.ways if way.card == card and card & usable]
            plays = tuple((way.is_land, way.cost, way.once, way.steps) for way in ways)
            kinds[plays, *(bool(cards & card) for cards in self._sets)].append(which)
        return Merger(kinds.values(), reads | usable)

    def _tidy_library(self, todo: Todo, hand: int, library: Library, merger: Merger) -> Library:
        top, pile, bottom, seen = library
        if todo.step.shuffles and not todo.step.sees and isinstance(pile, int):
            # It ends in a shuffle, so the order that was known makes no difference.
            top, pile, bottom = (), sum(top) + pile + sum(bottom), ()
        if not isinstance(pile, int):
            self._formulas.budget.spend(3 + len(pile.pools))
        elif bottom and len(top) + size_of(pile) >= self._dug + self._draws[todo.at]:
            # Only a shuffle can bring these cards within reach.
            shuffles = (hand | pile | sum(top)) & self._shufflers or todo.resolving
            bottom = (sum(bottom),) if shuffles or self._rules.judge.reads_deck else ()
        if isinstance(pile, int) and not (pile | sum(top) | sum(bottom)) & merger.moved:
            return Library(top, pile, bottom, seen & merger.live)
        top, bottom = tuple(map(merger.cards, top)), tuple(map(merger.cards, bottom))
        return Library(top, merger.pile(pile), bottom, seen & merger.live)

    def _cards(self, test: Callable[[Way], bool]) -> int:
        return sum({_field(way) for way in self._rules.ways if test(way)})


def _field(way: Way) -> int:
    return way.card * counts.FULL
