"""What a game's cards can still do at the most, judged by the properties of their steps."""

from collections.abc import Callable, Hashable

from deckodds.core import limits
from deckodds.game import counts
from deckodds.game.board import Board
from deckodds.game.formulas import FALSE, Atom
from deckodds.game.goal import Not, Zone
from deckodds.game.moves import Move
from deckodds.game.plan import Draw, Play
from deckodds.game.state import Todo
from deckodds.game.turn import Rules
from deckodds.game.ways import Lasting, Way, within

_NO_LIMIT = limits.DECK_CARDS**2


class Reach:
    """Its sets of cards are masks."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        plan, cards, zones = rules.plan, rules.cards, rules.zones
        self._ways = [(card, way) for card, ways in cards.ways.items() for way in ways]
        self.with_steps = self._cards(lambda way: bool(way.steps))
        self.diggers = self._cards(lambda way: any(s.sees > s.gains for s in way.steps))
        self._seers = self._cards(lambda way: any(step.sees for step in way.steps))
        self.searchers = self.with_steps & ~self._seers
        self.fetched = 0
        for step in cards.steps:
            self.fetched |= step.puts_in_play
        # Whether a card can act when it is neither in hand nor in the library.
        acts_later = any(way.abilities[1:] for way in cards.every_way)
        from_aside = rules.formulas.outside or any(s.prefers_library for s in cards.steps)
        shufflers = self._cards(lambda way: any(step.shuffles for step in way.steps))
        returning = self._cards(lambda way: way.how == "shuffle")
        self.shufflers = shufflers | returning
        if self.shufflers and (acts_later or from_aside or zones.discarded):
            self.shufflers = -1
        self._repeats = bool(returning) or any(
            (way.lasting and way.lasting.triggers) or any(a.repeats for a in way.abilities)
            for way in cards.every_way
        )
        self._repeats |= any(s.recovers or (s.uses_play and s.uses_hand) for s in cards.steps)
        self._more_drops = any(step.land_drops for step in cards.steps)
        turns = [at for at, step in enumerate(plan.steps) if isinstance(step, Play)]
        places = range(len(plan.steps) + 1)
        self._turns_after = [sum(turn > at for turn in turns) for at in places]
        self._last_turn = turns[-1] if turns else None
        self._draws = [
            plan.draws + sum(step.cards for step in plan.steps[at:] if isinstance(step, Draw))
            for at in places
        ]
        every = rules.formulas.deck + rules.formulas.outside
        uses = [(self._uses(card, way, every, len(turns)), card, way) for card, way in self._ways]
        dug = sum(n * max(step.sees, step.gains) for n, _, way in uses for step in way.steps)
        self.depth = [_NO_LIMIT if self._repeats else dug + draws for draws in self._draws]
        read = rules.formulas.reads(rules.judge.goal)
        # What effects give beyond the one card that each takes the place of.
        self._surplus = sum(
            n * max(0, sum(step.gains for step in way.steps) - 1 + bool(card & read))
            for n, card, way in uses
        )
        self._most_mana = sum(n * a.price.size for n, _, way in uses for a in way.abilities)
        self._find_lands()
        named = 0
        for cards_named in cards.sets:
            named |= cards_named
        self._named = named | zones.loose | (-1 if -1 in cards.in_play_sets else 0)
        self._kinds: dict[tuple[int, bool], int] = {}
        self._kind_numbers: dict[Hashable, int] = {}
        self._usable: dict[tuple[object, ...], int] = {}
        self._in_time: dict[tuple[int, int, int], int] = {}

    def _find_lands(self) -> None:
        """Plain lands do nothing but make mana, and nothing is lost by playing one."""
        rules = self._rules
        cards, loose = rules.cards, rules.zones.loose
        conditions = [part for part in within(cards.every_way) if isinstance(part, Not)]
        tapped_if = any(way.tapped is not None for way in cards.every_way)
        harmless = rules.judge.stays_met or not cards.goal_reads[Zone.IN_PLAY]
        watched = any(way.lasting and way.lasting.triggers for way in cards.every_way)
        boosted = any(way.lasting and way.lasting.boosts for way in cards.every_way)
        self._lands = self._cards(lambda way: way.uses_drop)
        others = self._cards(lambda way: way.how != "land" or bool(way.steps))
        self._plain = 0
        if harmless and not (conditions or tapped_if or watched or boosted):
            self._plain = self._lands & ~others & ~loose
        ways = {way for card, way in self._ways if card & self._lands}
        named = any(cards & self._lands for cards in cards.in_play_sets)
        self.lands_are_alike = len(ways) == 1 and self._plain == self._lands and not named
        # With such lands alone, more than would pay for everything at once are of no use.
        self._counts_lands = (
            self.lands_are_alike
            and not (self._repeats or self._more_drops or self.fetched)
            and all(way.tapped_from is None and not way.slow for way in ways)
            and not any(step.uses_play for step in cards.steps)
            and not any(a.price.symbols for way in cards.every_way for a in way.abilities)
            and all(w in ways or w.lasting in (None, Lasting()) for w in cards.every_way)
            and not cards.in_play_sets
        )

    def only_helps(self, move: Move) -> bool:
        """Whether this play is sure to be as good as ending the turn without it."""
        return bool(move.card & self._plain)

    def usable(self, todo: Todo, board: Board, reads: int) -> int:
        """The cards that may still be worth playing."""
        spent = board.used if todo.at == self._last_turn else 0
        drops = self._turns_after[todo.at] + board.land_drops + self._more_drops
        lands_help = bool(drops) and self._lands_wanted(board) > 0
        key = (spent, lands_help, reads)
        if key not in self._usable:
            self._usable[key] = sum(
                {
                    card * counts.FULL
                    for card, way in self._ways
                    if (lands_help or not way.uses_drop)
                    and not way.ability.barred & spent
                    and (card & (reads | self._named) or not way.does_nothing or way.uses_drop)
                }
            )
        return self._usable[key]

    def capped(self, hand: int, at: int, board: Board) -> int:
        """The hand with no more plain lands than can be of use."""
        if self._more_drops or not hand & self._plain:
            return hand
        most = min(self._turns_after[at] + board.land_drops, self._lands_wanted(board))
        for which in counts.present(hand & self._plain):
            hand -= max(0, counts.held(hand, which) - most) * counts.one(which)
        return hand

    def _lands_wanted(self, board: Board) -> int:
        if not self._counts_lands:
            return _NO_LIMIT
        return self._most_mana - self._rules.zones.permanents.untapped(board.in_play)[1].most

    def draws_no_more(self, todo: Todo, hand: int, board: Board) -> bool:
        """Whether only searches are left, and none for a card that could draw."""
        rules = self._rules
        if todo.at != self._last_turn or rules.judge.reads_deck or rules.cards.in_discard:
            return False
        cards = hand + sum(board.aside)
        steps = [s for card, way in self._ways if cards & card * counts.FULL for s in way.steps]
        steps += [s for p in board.in_play.acting for a in p.lasting.abilities for s in a.steps]
        while todo.resolving:
            steps.append(todo.step)
            todo = todo.rest
        found = 0
        for step in steps:
            if step.sees or hasattr(step, "ability"):
                return False
            if step.gains or step.uses_play:
                found |= getattr(step, "among", -1)
        return not found & self.with_steps & self.usable(todo, board, -1) and not (
            found & self.fetched & self.with_steps
        )

    def most_gained(self, at: int, hand: int, board: Board) -> int:
        """No more of the goal's cards than this can be had from here on."""
        if self._repeats or board.in_play.acting or board.aside[1:] != (0, 0):
            return _NO_LIMIT
        turns, cards = self._turns_after[at] + 1, hand + board.aside.always
        plays = sum(self._uses(card, way, cards, turns) for card, way in self._ways if way.steps)
        chances = self._draws[at] + plays
        return chances + self._surplus if chances else 0

    def in_time(self, goal: int, todo: Todo, board: Board) -> int:
        """The goal, less its parts that need more lands in play than there are land drops."""
        if self._more_drops or self.fetched or not self._rules.cards.goal_reads[Zone.IN_PLAY]:
            return goal
        drops = self._turns_after[todo.at] + board.land_drops
        return self._within(goal, drops, board.in_play.cards)

    def _within(self, goal: int, drops: int, in_play: int) -> int:
        key = (goal, drops, in_play)
        if key not in self._in_time:
            formulas = self._rules.formulas
            node = formulas.nodes[goal >> 1]
            parts = [goal] if isinstance(node, Atom) else []
            if goal & 1 and isinstance(node, frozenset):
                parts = [part ^ 1 for part in node]
            lacking = taken = 0
            only_lands = self._lands & ~self._cards(lambda way: not way.uses_drop)
            for atom in (formulas.nodes[part >> 1] for part in parts if not part & 1):
                is_lands = isinstance(atom, Atom) and not atom.mask & (taken | ~only_lands)
                if is_lands and isinstance(atom, Atom) and atom.zone is Zone.IN_PLAY:
                    lacking += max(0, atom.need - counts.size(in_play & atom.mask))
                    taken |= atom.mask
            self._in_time[key] = FALSE if lacking > drops else goal
        return self._in_time[key]

    def kind(self, card: int, usable: bool) -> int:
        """Cards of one kind are played alike, and no effect tells them apart."""
        if (card, usable) not in self._kinds:
            cards = self._rules.cards
            ways = cards.ways.get(card, ()) if usable else ()
            entering = cards.entering.get(card) if card & self.fetched else None
            sets = [*cards.sets, *cards.in_play_sets]
            kind = (ways, entering, *(bool(each & card) for each in sets))
            self._kinds[card, usable] = self._kind_numbers.setdefault(kind, len(self._kind_numbers))
        return self._kinds[card, usable]

    def _uses(self, card: int, way: Way, cards: int, turns: int) -> int:
        copies = counts.size(cards & card * counts.FULL)
        return min(copies, turns) if way.ability.marks & way.ability.barred else copies

    def _cards(self, test: Callable[[Way], bool]) -> int:
        return sum({card * counts.FULL for card, way in self._ways if test(way)})
