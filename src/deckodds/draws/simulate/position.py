"""What one position comes to: what its goal lacks, and how that may come."""

from math import prod
from typing import NamedTuple

from deckodds.draws.simulate.digs_ahead import Schedule, Turn, lands_in_time, schedule
from deckodds.draws.simulate.mana_ahead import at_least, forecast, payable
from deckodds.draws.simulate.summaries import Ahead, Hand, Summaries, colours_of
from deckodds.draws.simulate.uses import Dig, either
from deckodds.game import counts
from deckodds.game.formulas import Atom
from deckodds.game.goal import Zone
from deckodds.game.mana import Price
from deckodds.game.state import State

# A card in hand counts for this much of what it will do, so that playing it is a gain.
_UNPLAYED = 0.85
# No missing card is hopeless, so that a lost game is still played toward the goal.
_FAINT = 0.002


class Prospects(NamedTuple):
    """What may be had by some turn: mana, cards seen in all and before that turn, and searches.

    `lands` has the land drops that are left, and `needed_lands` the chance of those in `_lacking`.
    """

    turns: int
    mana: tuple[int, ...]
    draws: float
    early: float
    searches: list[int]
    lands: list[int]
    needed_lands: float


class Position:
    """One state, and what its goal's parts come to."""

    slack = 0

    def __init__(self, summaries: Summaries, state: State, hidden: int, ahead: Ahead) -> None:
        self._summaries = summaries
        self._state = state
        self._ahead = ahead
        _, _, hand, (top, pile, _, _), board, _ = state
        assert isinstance(pile, int)
        self._pile = pile + hidden
        self._top = top
        self._hand = hand + board.aside.this_turn + board.aside.next_turn_too + board.aside.always
        self._table = summaries.table(board.in_play)
        self._lacking = summaries.needed.lacking(state.goal, board.in_play.cards)
        self._known: dict[tuple[int, int], tuple[Prospects, int, Hand]] = {}

    def progress(self) -> float:
        """Breaks ties toward more mana, more cards and a play that can be made now."""
        board, hand = self._state.board, self._summaries.hand(self._hand, self._table.tapped)
        payable_now = any(board.pool.paid(use.first_price) for use in hand.spells)
        dug = self._ahead.dig.cards if self._ahead.dig else 0
        colours = self._table.every_colour.bit_count()
        return (
            3 * self._table.income
            + 2 * len(self._table.ramp)
            + len(hand.lands)
            + len(hand.spells) / 2
            + dug
            + payable_now
            + colours
        )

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

    def _atom(self, atom: Atom, turns: int | None) -> float:
        need, mask, zone, turn = atom
        state, summaries, ahead = self._state, self._summaries, self._ahead
        due = ahead.due.get(turn) or ahead.due[None]
        if turns is not None and turns < due[0]:
            due = turns, ahead.draws[turns]
        prospects, cards, hand = self._known.get(due) or self._prospects(due)
        board = state.board
        for number, lacking in enumerate(self._lacking):
            if lacking.atom == atom:
                # They are judged together, as they share the land drops.
                return 1 if number else prospects.needed_lands
        if zone is Zone.HAND or zone is Zone.HELD:
            played = board.played if zone is Zone.HAND else 0
            known = (state.hand + played & summaries.rules.zones.loose) + cards - self._hand
            return self._found(need - counts.size(known & mask), mask, prospects)
        if zone is Zone.DISCARD:
            need -= counts.size(state.discard & mask)
            missing = need - counts.size(cards & mask)
            return 0.4**need * self._found(missing, mask, prospects) if need > 0 else 1
        if zone is not Zone.CAST and zone is not Zone.IN_PLAY:
            return 0.5
        if zone is Zone.IN_PLAY and (need := need - counts.size(board.in_play.cards & mask)) <= 0:
            return 1
        found = self._found(need - counts.size(cards & mask), mask, prospects)
        if zone is Zone.IN_PLAY and mask & summaries.uses.lands:
            prospects.lands[0] -= need
            return (
                found
                * 0.97**need
                * _FAINT ** (max(0, -prospects.lands[0]) > 0)
                / (1 + max(0, -prospects.lands[0]))
            )
        if stages := summaries.lower_stages(mask):
            found *= max(self._ready(*stage, turn, prospects) for stage in stages)
        costs = summaries.costs(mask)
        if not costs:
            return 0.5**need * found
        held = [cost for own, cost in costs if cards & own]
        cost = held[0] if held else costs[len(costs) // 2][1]
        paid = self._paid(cost, prospects, hand)
        if zone is Zone.CAST and (dearer := summaries.dearer_casts(state.goal, atom)):
            paid = self._paid_beside(cost, dearer, prospects, hand)
        if held and len(costs) > 1 and cost != costs[0][1]:
            cheaper = at_least(1, prospects.draws, self._share(costs[0][0]))
            paid += cheaper * max(0, self._paid(costs[0][1], prospects, hand) - paid)
        return found * paid * 0.97**need

    def _ready(self, lower: int, owed: int, turn: int, prospects: Prospects) -> float:
        """The chance that a lower stage is in play a turn earlier, and a card `owed` is at hand."""
        state = self._state
        chance = self._found(not self._hand & owed, owed, prospects) if owed else 1
        if prospects.turns:
            earlier = Atom(1, lower, Zone.IN_PLAY, turn)
            return chance * (self._atom(earlier, prospects.turns - 1) + _FAINT)
        permanents = state.board.in_play.permanents
        return chance * any(each.card & lower and not each.new for each in permanents)

    def _prospects(self, due: tuple[int, int]) -> tuple[Prospects, int, Hand]:
        summaries, ahead, table, board = (
            self._summaries,
            self._ahead,
            self._table,
            self._state.board,
        )
        turns, drawn = max(0, due[0]), due[1]
        dug = ahead.dig.cards if ahead.dig else 0.0
        known = min(len(self._top), int(drawn + dug + 0.5))
        cards = self._hand + sum(self._top[:known])
        drops = board.land_drops * (due[0] >= 0)
        missing, useless = self._lands_missing(cards, drops + turns) if self._lacking else ([], 0)
        hand, pool = summaries.hand(cards - useless, table.tapped), board.pool
        colours = table.every_colour | either(hand.colours) | summaries.colours(pool)
        spells = [u for u in hand.spells if all(s & colours for s in u.first_price.symbols)]
        may_add = drops and hand.lands
        ramp = [(u.ramp, bool(may_add or pool.paid(u.first_price))) for u in spells if u.ramp]
        ramp += [(each, True) for each in table.ramp]
        casting = summaries.rules.casting
        lasting = sum([source.lasts for source in pool.sources])
        given = [casting.mana_on(board.turn + n + 1) if casting else 0 for n in range(turns)]
        mana, spare, sure_spare = forecast(
            hand.lands,
            tuple(ramp),
            pool.most + ahead.ramp.now - (lasting if turns else 0),
            drops,
            table.income + ahead.ramp.income,
            (*given[:-1], given[-1] + lasting) if given else (),
            bool(dug or (ahead.draws and ahead.draws[0])),
        )
        last = 0 if summaries.rules.cards.goal_reads[Zone.CAST] and turns else mana[0]
        free = [*spare, last]
        if self._lacking:
            # A land that is still sought pays for nothing until the turn after it is due.
            due_before = range(len(missing) - turns - 1, len(missing))
            free = [n + max(0, due) for n, due in zip((*sure_spare, last), due_before, strict=True)]
        digs = (*table.digs, *[use.dig for use in spells if use.dig]) if due[0] >= 0 else ()
        plan = self._schedule(digs, free, hand, drops)
        searches = [ahead.dig.finds] * ahead.dig.found if ahead.dig else []
        for dig in (dig for turn in plan.digs for dig in turn) if digs else ():
            dug += _UNPLAYED * dig.cards
            searches += [dig.finds] * dig.found
        dug += 0.1 * sum([dig.cards + dig.found for dig in plan.unused]) + table.each_turn * turns
        draws = max(0.0, drawn + dug - known)
        draws *= summaries.further if turns or plan.spare[0] or not summaries.uses.lands else 1
        draws = round(draws * 8) / 8
        early = draws / 8
        if turns:
            # Ramp that is drawn helps only if there is the mana to play it.
            paid = sum(plan.spare[not (ahead.dig or ahead.draws[0]) : -1])
            early = round(max(0.0, draws - 0.8) * min(1, (1 + paid) / 5) * 8) / 8
        needed = 1.0
        if self._lacking:
            needed = self._lands_found(missing, plan, free, known, hand)
            needed *= 0.99 ** sum([each.lands for each in self._lacking])
        more_lands = ahead.ramp.income + sum([u.ramp.income for u in spells if u.ramp and u.dig])
        lands = [drops + turns + more_lands]
        self._known[due] = (
            Prospects(turns, mana, draws, early, searches, lands, needed),
            cards,
            hand,
        )
        return self._known[due]

    def _schedule(self, digs: tuple[Dig, ...], free: list[int], hand: Hand, drops: int) -> Schedule:
        if not digs:
            return Schedule(((),) * len(free), (), tuple(free))
        board = self._state.board
        now = self._summaries.colours(board.pool) | hand.land_colours * bool(drops)
        later = self._table.lasting_colours | hand.lasting_colours
        turns = [Turn(board.turn + n, mana, later) for n, mana in enumerate(free)]
        turns[0] = Turn(board.turn, free[0], now | self._ahead.colours, board.used)
        return schedule(digs, tuple(turns))

    def _lands_missing(self, cards: int, drops: int) -> tuple[list[int], int]:
        """A mask for each land that is still sought, and the lands that there is no drop for."""
        summaries, missing = self._summaries, []
        others = cards & summaries.needed.lands
        for atom, lands in self._lacking:
            drops -= lands
            for which in counts.present(others & atom.mask):
                held = min(lands, counts.held(others, which))
                others, lands = others - held * counts.one(which), lands - held
            missing += [atom.mask] * lands
        if drops < 0:
            return [0] * -drops + missing, others
        for card in summaries.colourful_lands if others and drops else ():
            played = min(drops, counts.size(others & card * counts.FULL))
            others, drops = others - played * card, drops - played
        return missing, others

    def _lands_found(
        self, missing: list[int], plan: Schedule, free: list[int], known: int, hand: Hand
    ) -> float:
        if not missing or not missing[0]:
            return _FAINT ** missing.count(0)
        summaries, ahead, size = self._summaries, self._ahead, counts.size(self._pile) or 1
        sought = either(missing)
        share = counts.size(self._pile & sought) / size
        kinds = len(set(missing))
        outs = [share * min(kinds, n + 1) / kinds for n in range(len(missing))]
        colours = self._table.every_colour | either(hand.colours)
        looks, before = [], known
        for number, digs in enumerate(plan.digs):
            # A card that is drawn may take the place of one in hand, or have what mana is left.
            due = min(len(free), max(number + 1, len(free) - len(missing) + 1))
            mana = sum(free[number:due]), sum(plan.spare[number:due])
            more, later = (summaries.help_in_deck(sought, min(n, 4), colours) for n in mana)
            drawn, before = max(0, ahead.draws[number] - before), max(before, ahead.draws[number])
            turn = [(1.0, round((more + later) / 2, 2))] * drawn
            for dig in [ahead.dig, *digs] if ahead.dig and not number else digs:
                turn += [(1.0, 0.98)] * dig.found if dig.finds & sought else []
                turn += [(dig.deepest(), round(later, 2))] * bool(dig.cards)
            looks.append(tuple(turn))
        return lands_in_time(tuple([round(out, 3) for out in outs]), tuple(looks))

    def _found(self, missing: int, mask: int, prospects: Prospects) -> float:
        """The chance to get so many more of these cards. Each search is used for one of them."""
        if missing <= 0:
            return 1
        finders = self._summaries.finders(mask)
        sure = 1.0
        left = counts.size(self._pile & mask)
        for finds in list(prospects.searches) if prospects.searches else ():
            if missing and left and finds & (mask | finders & self._pile):
                prospects.searches.remove(finds)
                missing, left, sure = missing - 1, left - 1, sure * (0.92 if finds & mask else 0.8)
        outs = left + 0.7 * counts.size(self._pile & finders) * bool(left)
        share = round(min(1.0, outs / (counts.size(self._pile) or 1)), 3)
        chance = at_least(missing, prospects.draws, share)
        return (
            sure * chance
            + (1 - sure) * chance * at_least(1, prospects.draws, share)
            + _FAINT**missing * (missing > 0) * (1 - chance)
        )

    def _paid(self, cost: Price, prospects: Prospects, hand: Hand) -> float:
        summaries, draws = self._summaries, prospects.draws
        size = cost.size - self.slack
        chance = payable(
            prospects.mana, size, draws, prospects.early, summaries.land_share, summaries.ramp_share
        )
        chance += _FAINT ** max(1, size - prospects.mana[0]) if size > prospects.mana[0] else 0
        if cost.symbols and not self.slack:
            own = self._table.colours if prospects.turns else colours_of(self._state.board.pool)
            drops = prospects.turns + self._state.board.land_drops
            others = len(hand.spells) + len(self._table.to_come) + (self._ahead.colours > 0)
            others += prospects.turns > 1
            for symbol in set(cost.symbols):
                missing = cost.symbols.count(symbol) - sum([bool(c & symbol) for c in own])
                if missing > 0:
                    to_come = (*hand.colours, *self._table.to_come)
                    held = sum([bool(colours & symbol) for colours in to_come])
                    # A land that enters tapped must be played before the last turn.
                    slow = sum([bool(colours & symbol) for colours in hand.tapped_colours])
                    held -= max(0, slow - (drops - 1 if prospects.turns else 0))
                    drawn = at_least(missing - held, draws, summaries.making(symbol))
                    searched = any(finds & summaries.uses.lands for finds in prospects.searches)
                    in_time = missing <= drops + others
                    chance *= 0.97**missing * in_time * max(drawn, 0.7 * searched) + 0.01
        return chance

    def _paid_beside(
        self, cost: Price, dearer: list[Price], prospects: Prospects, hand: Hand
    ) -> float:
        """On one turn with the dearer spells, or on an earlier turn of its own."""
        both = Price(
            sum([each.generic for each in (cost, *dearer)]),
            tuple([symbol for each in (cost, *dearer) for symbol in each.symbols]),
        )
        paid = self._paid(both, prospects, hand)
        if (turns := prospects.turns - len(dearer)) >= 0:
            due = turns, self._ahead.draws[turns]
            earlier, _, hand = self._known.get(due) or self._prospects(due)
            paid = max(paid, self._paid(cost, earlier, hand))
        return paid

    def _share(self, mask: int) -> float:
        return round(counts.size(self._pile & mask) / (counts.size(self._pile) or 1), 3)
