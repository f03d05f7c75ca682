"""The simulated player for large decks. It judges the position that each play leaves."""

from functools import cache

from deckodds.draws.simulate.estimate import Estimate
from deckodds.draws.simulate.player import Chooser
from deckodds.draws.simulate.shuffler import Shuffler
from deckodds.game import counts
from deckodds.game.formulas import TRUE
from deckodds.game.goal import Zone
from deckodds.game.judge import Deadline
from deckodds.game.moves import Move
from deckodds.game.outcomes import Pick, WholeDeck
from deckodds.game.state import Outcome, State
from deckodds.game.steps.board import Add
from deckodds.game.steps.top import DrawCards
from deckodds.game.turn import PlayCards, Rules

# The states that it searches, at the most, for a sure way to meet the goal on this turn.
_MOST_SEARCHED = 120
# Less than this is only a tie that was broken.
_A_GAIN = 0.002


class Judging(Chooser):
    hands = 400

    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        super().__init__(rules, shuffler)
        self._estimate = Estimate(rules)
        uses = self._estimate.summaries.uses
        self._useful = uses.having("land", "ramp", "dig")
        self._wanted = cache(self._estimate.summaries.wanted)
        # The cards that may be of more use in hand than played as a land.
        spells = (c for c, use in uses.of.items() if use.cost is not None or use.dig)
        held = counts.FULL * sum(spells) | rules.cards.reads(Zone.HELD)
        self._worth_holding = held if rules.judge.stays_met else -1
        # The plays left of a sure way to meet the goal, the next one last.
        self._sure: list[tuple[State, State]] = []
        self._searched = 0

    def value(self, state: State, hidden: int) -> float | None:
        """Steps that leave nothing to luck are taken first."""
        self.work += 1
        rules = self.rules
        # A deadline for cards in the deck would tell which lie face down.
        may_judge = not (hidden and rules.judge.reads_deck)
        while state.goal > TRUE:
            step = state.todo.step
            if not (state.todo.resolving or (may_judge and isinstance(step, Deadline))):
                break
            if step.sees and not step.uses_hand:
                break
            outcome = self._settled(step.apply(state, rules.zones), hidden)
            if isinstance(outcome, list | Pick):
                return self.best(outcome, state, hidden)[0]
            if not isinstance(outcome, State):
                break
            state = outcome
        if isinstance(state.todo.step, PlayCards) and rules.judge.is_met(state):
            return 2
        return self._estimate.value(state, hidden)

    def plays(self, state: State, hidden: int) -> State:
        if self._sure and self._sure[-1][0] == state:
            return self._sure.pop()[1]
        self._sure = []
        legal = self.rules.moves.legal(state)
        if len(legal) > 1 and self._estimate.may_be_met_now(state, hidden):
            self._searched = 0
            if self._finds_sure_way(state, hidden, set()):
                return self._sure.pop()[1]
        if any(map(self._is_free_land, legal)):
            # It is never a mistake to make the land drop, and most plays can wait until after it.
            return self._land_or_dig(state, hidden) or super().plays(state, hidden)
        return super().plays(state, hidden)

    def _land_or_dig(self, state: State, hidden: int) -> State | None:
        """A dig goes before the land, unless the land would pay for something better."""
        moves, lands, digs = self.rules.moves, list[State](), list[State]()
        for move in filter(_before_land, moves.legal(state)):
            (lands if move.way and move.way.uses_drop else digs).append(moves.played(state, move))
        if len(lands) == 1 and not digs:
            return lands[0]
        (with_land, land), (with_dig, dig) = self._best(lands, hidden), self._best(digs, hidden)
        if land is None or with_dig is None or with_dig <= (with_land or 0):
            return land or dig
        ready = state.board.pool.most
        later = moves.legal(land) if isinstance(land.todo.step, PlayCards) else []
        dearer = [moves.played(land, move) for move in later if move.ability.price.size > ready]
        return land if (self._best(dearer, hidden)[0] or 0) > with_dig else dig

    def _is_free_land(self, move: Move) -> bool:
        is_land = move.way is not None and move.way.how == "land"
        return is_land and not (move.card & self._worth_holding or move.ability.costs_cards)

    def worth_trying(self, state: State, hidden: int) -> list[Move]:
        """Mana that will not last is made only if it is of use."""
        moves, found = self.rules.moves, []
        for move in moves.legal(state):
            steps = move.ability.steps
            if steps and not move.way and all(isinstance(step, Add) for step in steps):
                after = self.value(moves.played(state, move), hidden) or 0
                if after < (self.value(state, hidden) or 0) + _A_GAIN:
                    continue
            found.append(move)
        return found

    def passing(self, state: State, ended: State) -> State:
        """A guess from the same turn errs as those of the plays do, so they can be compared."""
        todo = ended.todo.rest if isinstance(ended.todo.step, Deadline) else ended.todo
        if not isinstance(todo.step, DrawCards):
            return ended
        board, pools = state.board, self.rules.zones.permanents.pools
        pool = pools.pool([source for source in board.pool.sources if source.lasts])
        aside = board.aside._replace(this_turn=0)
        return state._replace(board=board._replace(pool=pool, land_drops=0, used=-1, aside=aside))

    def choose(self, outcome: list[Outcome] | Pick, state: State, hidden: int) -> State | None:
        if self._sure and self._sure[-1][0] == state and not hidden:
            chosen = self._sure.pop()[1]
            if chosen in self._options(outcome, state):
                return chosen
        return super().choose(outcome, state, hidden)

    def picks(self, pick: Pick, state: State) -> list[int]:
        """Of many cards, only the most useful are tried as a gain, and the least as a loss."""
        cards, is_loss = pick.cards, pick.to == "away"
        kinds = counts.present(cards)
        if len(kinds) > 3 and (pick.most > 1 or len(kinds) > 6):
            reads = self._wanted(self.rules.formulas.reads(state.goal))
            finders = self._estimate.summaries.finders(reads)
            kinds.sort(
                key=lambda which: self._worth(which, state, reads, finders), reverse=not is_loss
            )
            spare = 4 if pick.most == 1 else 2
            cards &= sum(map(counts.field, kinds[: max(pick.most, pick.fewest) + spare]))
        fewest = pick.fewest
        if pick.to in ("hand", "found"):
            # It takes all that it may, or nothing.
            fewest = max(fewest, min(pick.most, counts.size(cards)))
        options = Pick(cards, fewest, pick.most, pick.to, pick.then).options(self.rules.piles)
        return options + [0] * (fewest > pick.fewest == 0)

    def _worth(self, which: int, state: State, reads: int, finders: int) -> float:
        card, summaries = counts.one(which), self._estimate.summaries
        use = summaries.uses.of.get(card)
        worth = 4.0 * bool(card & reads) + 2 * bool(card & finders) + bool(card & self._useful)
        if use and use.land:
            known = summaries.table(state.board.in_play).every_colour
            worth += (
                0.3 * (use.land.colours & ~known).bit_count() + 0.1 * use.land.colours.bit_count()
            )
            worth += 0.2 * use.land.is_ready
        return worth - 0.05 * counts.held(state.hand, which) * bool(card & reads)

    def _settled(self, outcome: Outcome, hidden: int) -> Outcome:
        """A search is planned as if no card were face down."""
        if not isinstance(outcome, WholeDeck):
            return outcome
        top, pile, bottom, _ = outcome.library
        assert isinstance(pile, int)
        shown: Outcome = outcome.then(sum(top) + pile + sum(bottom) + hidden)
        return shown

    def _finds_sure_way(self, state: State, hidden: int, seen: set[State]) -> bool:
        rules, step = self.rules, state.todo.step
        if state.goal == TRUE or (isinstance(step, PlayCards) and rules.judge.is_met(state)):
            return True
        if state in seen or state.goal < TRUE or step.sees or self._searched > _MOST_SEARCHED:
            return False
        seen.add(state)
        self._searched += 1
        self.work += 1
        outcome: Outcome
        if isinstance(step, PlayCards):
            moves = sorted(rules.moves.legal(state), key=self._order)
            outcome = [rules.moves.played(state, move) for move in moves]
        else:
            outcome = step.apply(state, rules.zones)
            if isinstance(outcome, WholeDeck) and hidden:
                return False
            outcome = self._settled(outcome, 0)
        if isinstance(outcome, State):
            return self._finds_sure_way(outcome, hidden, seen)
        for option in self._options(outcome, state) if isinstance(outcome, list | Pick) else ():
            if self._finds_sure_way(option, hidden, seen):
                self._sure.append((state, option))
                return True
        return False

    def _order(self, move: Move) -> tuple[bool, bool, int]:
        reads = self.rules.cards.goal_reads
        is_wanted = move.card & (reads[Zone.CAST] | reads[Zone.IN_PLAY])
        return not is_wanted, not (move.way and move.way.uses_drop), -move.board.pool.most


def _before_land(move: Move) -> bool:
    """A land itself, and what may show a better land or gain from it."""
    way = move.way
    if way and (way.uses_drop or (way.lasting and way.lasting.triggers)):
        return True
    steps = way.steps if way else move.ability.steps
    return any(step.sees or (step.gains and not step.puts_in_play) for step in steps)
