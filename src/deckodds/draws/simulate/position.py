"""A guess at the chance of each part of a goal, in one position."""

from math import prod

from deckodds.draws.simulate.by_turn import FAINT, ByTurn
from deckodds.draws.simulate.needed_lands import LandSet
from deckodds.draws.simulate.summaries import Ahead, Summaries
from deckodds.game import counts
from deckodds.game.formulas import Atom
from deckodds.game.goal import Zone
from deckodds.game.mana import Price
from deckodds.game.state import State


class Position:
    """A `hopeful` one takes each spell to cost one mana less, of any colour."""

    def __init__(
        self, summaries: Summaries, state: State, hidden: int, ahead: Ahead, hopeful: bool = False
    ) -> None:
        self._summaries = summaries
        self._state = state
        self._hidden = hidden
        self._ahead = ahead
        self._hopeful = hopeful
        self._known: dict[tuple[int, int], ByTurn] = {}

    def progress(self) -> float:
        """Breaks ties toward more mana, more cards and a play that can be made now."""
        summaries, board = self._summaries, self._state.board
        table = summaries.table(board.in_play)
        hand = summaries.hand(self._state.hand + sum(board.aside), table.tapped)
        payable_now = any(board.pool.paid(use.first_price) for use in hand.spells)
        dug = 1 + self._ahead.dig.cards if self._ahead.dig else 0
        mana = 3 * table.income + 2 * len(table.ramp) + table.every_colour.bit_count()
        cards = len(hand.lands) + len(hand.spells) / 2 + 0.6 * len(table.digs) + dug
        return mana + cards + payable_now

    def chance(self, formula: int, turns: int | None) -> float:
        """By its deadlines, or after so many more `turns` if that is sooner."""
        node = self._summaries.rules.formulas.nodes[formula >> 1]
        if isinstance(node, Atom):
            chance = self._atom(node, turns)
        elif isinstance(node, frozenset):
            chance = 1 - prod([1 - self.chance(part, turns) for part in sorted(node)])
        else:
            met = [1.0]
            for part in node.parts:
                p = self.chance(part, turns)
                met = [a * (1 - p) + b * p for a, b in zip([*met, 0], [0, *met], strict=True)]
            chance = sum(met[node.need :])
        return 1 - chance if formula & 1 else chance

    def _by(self, turn: int, turns: int | None) -> ByTurn:
        ahead = self._ahead
        due = ahead.due.get(turn) or ahead.due[None]
        if turns is not None and turns < due[0]:
            due = turns, ahead.draws[turns]
        if due not in self._known:
            self._known[due] = ByTurn(self._summaries, self._state, self._hidden, ahead, due)
        return self._known[due]

    def _atom(self, atom: Atom, turns: int | None) -> float:
        need, mask, zone, turn = atom
        state, by = self._state, self._by(turn, turns)
        for number, lacking in enumerate(by.lacking):
            if lacking.atom == atom:
                # They are judged together, as they share the land drops.
                return 1 if number else by.lands_played()
        if zone is Zone.HAND or zone is Zone.HELD:
            played = state.board.played if zone is Zone.HAND else 0
            # The goal has counted the rest of the hand already.
            held = state.hand + played & self._summaries.rules.zones.loose
            return by.found(need - counts.size(held + by.cards - by.at_hand & mask), mask)
        if zone is Zone.DISCARD:
            need -= counts.size(state.discard & mask)
            missing = need - counts.size(by.cards & mask)
            return 0.4**need * by.found(missing, mask) if need > 0 else 1
        if zone is Zone.IN_PLAY:
            need -= counts.size(state.board.in_play.cards & mask)
            return self._played(atom, need, by) if need > 0 else 1
        return self._played(atom, need, by) if zone is Zone.CAST else 0.5

    def _played(self, atom: Atom, need: int, by: ByTurn) -> float:
        """Each card that is still to be played counts a little less than one that has been."""
        summaries, mask = self._summaries, atom.mask
        found = by.found(need - counts.size(by.cards & mask), mask)
        if atom.zone is Zone.IN_PLAY and mask & summaries.uses.lands:
            by.land_drops -= need
            short = max(0, -by.land_drops)
            return found * 0.97**need * (FAINT if short else 1) / (1 + short)
        if stages := summaries.lower_stages(mask):
            found *= max(self._can_evolve(*stage, atom.turn, by) for stage in stages)
        if not summaries.costs(mask):
            return 0.5**need * found
        return found * self._paid_for(atom, by) * 0.97**need

    def _can_evolve(self, lower: int, owed: int, turn: int, by: ByTurn) -> float:
        """The chance that a lower stage is in play a turn earlier, and a card `owed` is at hand."""
        chance = by.found(not by.at_hand & owed, owed) if owed else 1
        if by.turns:
            return chance * (self._atom(Atom(1, lower, Zone.IN_PLAY, turn), by.turns - 1) + FAINT)
        permanents = self._state.board.in_play.permanents
        return chance * any(each.card & lower and not each.new for each in permanents)

    def _paid_for(self, atom: Atom, by: ByTurn) -> float:
        costs = self._summaries.costs(atom.mask)
        held = [cost for own, cost in costs if by.cards & own]
        cost = held[0] if held else costs[len(costs) // 2][1]
        is_cast = atom.zone is Zone.CAST
        dearer = self._summaries.dearer_casts(self._state.goal, atom) if is_cast else []
        # It shares a turn with the dearer spells, or has an earlier turn of its own.
        paid = self._paid([cost, *dearer], by)
        if dearer and by.turns >= len(dearer):
            paid = max(paid, self._paid([cost], self._by(atom.turn, by.turns - len(dearer))))
        for lands in self._summaries.needed.sets if not dearer else ():
            paid += (1 - paid) * self._paid_by(lands, cost, by)
        cheapest, least = costs[0]
        if held and cost != least:
            paid += by.drawn(cheapest) * max(0, self._paid([least], by) - paid)
        return paid

    def _paid_by(self, lands: LandSet, cost: Price, by: ByTurn) -> float:
        """The chance to bring these lands together in time, if they would pay."""
        board = self._state.board
        if not (lacking := lands.lacking(board.in_play.cards)):
            return 0
        then = ByTurn(self._summaries, self._state, self._hidden, self._ahead, by.due, lacking)
        income = self._summaries.table(board.in_play).income if by.turns else board.pool.most
        others = income - len(lands.masks) + len(lacking)
        spare_drops = max(0, by.turns + board.land_drops - len(lacking))
        if (short := cost.size - lands.mana - others) > spare_drops:
            return 0
        colours = then.paid(Price(0, cost.symbols)) if cost.symbols else 1
        return then.lands_played() * colours * 0.7 ** max(0, short)

    def _paid(self, costs: list[Price], by: ByTurn) -> float:
        generic = sum([cost.generic for cost in costs])
        symbols = tuple([symbol for cost in costs for symbol in cost.symbols])
        if self._hopeful:
            return by.paid(Price(generic + len(symbols) - 1))
        return by.paid(Price(generic, symbols))
