"""What a position may come to by a later turn: its mana, the cards seen and the searches."""

from deckodds.draws.simulate.colours_ahead import short, unpaid
from deckodds.draws.simulate.digs_ahead import Schedule, Turn, lands_in_time, schedule
from deckodds.draws.simulate.mana_ahead import Forecast, at_least, forecast, payable
from deckodds.draws.simulate.needed_lands import Lacking
from deckodds.draws.simulate.summaries import Ahead, Summaries
from deckodds.draws.simulate.uses import Dig, either
from deckodds.game import counts
from deckodds.game.goal import Zone
from deckodds.game.mana import Price
from deckodds.game.state import State

# A card in hand counts for this much of what it will do, so that playing it is a gain.
_UNPLAYED = 0.85
# No missing card is hopeless, so that a lost game is still played toward the goal.
FAINT = 0.002


class ByTurn:
    """The turn is `due` after so many more turns and draws.

    `cards` are those that are sure to be at hand by then, and `draws` how many more may be seen.
    A goal's parts share its `searches` and its `land_drops`, so each takes what it uses.
    The land drops go first to the lands that are `lacking`: by default, those that the goal needs.
    """

    def __init__(
        self,
        summaries: Summaries,
        state: State,
        hidden: int,
        ahead: Ahead,
        due: tuple[int, int],
        lacking: list[Lacking] | None = None,
    ) -> None:
        _, goal, held, (top, pile, _, _), board, _ = state
        assert isinstance(pile, int)
        self._summaries, self._ahead, self._board = summaries, ahead, board
        self._pile = pile + hidden
        self._table = table = summaries.table(board.in_play)
        self.due = due
        self.turns = turns = max(0, due[0])
        self._drops = drops = board.land_drops * (due[0] >= 0)
        self._dug = ahead.dig.cards if ahead.dig else 0.0
        self._known = min(len(top), int(due[1] + self._dug + 0.5))
        self.at_hand = held + sum(board.aside)
        self.cards = self.at_hand + sum(top[: self._known])
        self.lacking = lacking or summaries.needed.lacking(goal, board.in_play.cards)
        self._missing, useless = self._lands_missing() if self.lacking else ([], 0)
        self._hand = hand = summaries.hand(self.cards - useless, table.tapped)
        colours = table.every_colour | hand.every_colour | summaries.colours(board.pool)
        self._spells = [u for u in hand.spells if all(s & colours for s in u.first_price.symbols)]
        self._mana = self._forecast()
        self._free = self._free_mana()
        digs = (*table.digs, *[use.dig for use in self._spells if use.dig]) if due[0] >= 0 else ()
        self._plan = self._schedule(digs)
        self.draws, self.searches = self._draws_and_searches(due[1])
        fetched = sum([use.ramp.income for use in self._spells if use.ramp and use.dig])
        self.land_drops = drops + turns + ahead.ramp.income + fetched

    def found(self, missing: int, mask: int) -> float:
        """The chance to get so many more of these cards. Each search is used for one of them."""
        if missing <= 0:
            return 1
        used = 0 if self.turns else self._board.used | either(d.once for d in self._plan.digs[0])
        finders, sure = self._summaries.finders(mask, used), 1.0
        left = counts.size(self._pile & mask)
        for finds in list(self.searches):
            if missing and left and finds & (mask | finders & self._pile):
                self.searches.remove(finds)
                missing, left, sure = missing - 1, left - 1, sure * (0.92 if finds & mask else 0.8)
        outs = left + 0.7 * counts.size(self._pile & finders) * bool(left)
        share = round(min(1.0, outs / (counts.size(self._pile) or 1)), 3)
        chance = at_least(missing, self.draws, share)
        return (
            sure * chance
            + (1 - sure) * chance * at_least(1, self.draws, share)
            + FAINT**missing * (missing > 0) * (1 - chance)
        )

    def drawn(self, mask: int) -> float:
        """The chance of one of these, with no search."""
        share = counts.size(self._pile & mask) / (counts.size(self._pile) or 1)
        return at_least(1, self.draws, round(share, 3))

    def paid(self, cost: Price) -> float:
        """The chance of the mana and the colours."""
        summaries, mana = self._summaries, self._mana.mana
        shares = summaries.land_share, summaries.ramp_share
        odds = cost.size, self.draws, self._draws_for_ramp(), *shares
        chance = payable(mana, *odds)
        if searched := min(self._lands_searched(), len(mana) - 1):
            chance += _UNPLAYED * (payable(mana[searched:], *odds) - chance)
        chance += FAINT ** (cost.size - mana[0]) if cost.size > mana[0] else 0
        return chance * self._colours_found(cost.symbols) if cost.symbols else chance

    def lands_played(self) -> float:
        """The chance of all the lands that are `lacking`, each in time for a land drop."""
        missing = self._missing
        chance = FAINT ** missing.count(0)
        if missing and missing[0]:
            sought = either(missing)
            share = counts.size(self._pile & sought) / (counts.size(self._pile) or 1)
            kinds = len(set(missing))
            outs = [round(share * min(kinds, n + 1) / kinds, 3) for n in range(len(missing))]
            chance = lands_in_time(tuple(outs), self._looks(sought))
        return chance * 0.99 ** sum([each.lands for each in self.lacking])

    def _forecast(self) -> Forecast:
        ahead, board, hand, turns = self._ahead, self._board, self._hand, self.turns
        may_add = self._drops and hand.lands
        ramp = [
            (use.ramp, bool(may_add or board.pool.paid(use.first_price)))
            for use in self._spells
            if use.ramp
        ]
        casting = self._summaries.rules.casting
        lasting = sum([source.lasts for source in board.pool.sources])
        given = [casting.mana_on(board.turn + n + 1) if casting else 0 for n in range(turns)]
        return forecast(
            hand.lands,
            (*ramp, *[(each, True) for each in self._table.ramp]),
            board.pool.most + ahead.ramp.now - (lasting if turns else 0),
            self._drops,
            self._table.income + ahead.ramp.income,
            (*given[:-1], given[-1] + lasting) if given else (),
            bool(self._dug or (ahead.draws and ahead.draws[0])),
        )

    def _free_mana(self) -> list[int]:
        """What each turn has for digs. A goal's spell takes all of the last turn's."""
        mana, spare, sure = self._mana
        last = 0 if self._summaries.rules.cards.goal_reads[Zone.CAST] and self.turns else mana[0]
        if not self.lacking:
            return [*spare, last]
        # A land that is still sought pays for nothing until the turn after it is due.
        found = range(len(self._missing) - self.turns - 1, len(self._missing))
        return [own + max(0, more) for own, more in zip((*sure, last), found, strict=True)]

    def _schedule(self, digs: tuple[Dig, ...]) -> Schedule:
        board, hand, free = self._board, self._hand, self._free
        if not digs:
            return Schedule(((),) * len(free), (), tuple(free))
        now = self._summaries.colours(board.pool) | hand.land_colours * bool(self._drops)
        later = self._table.lasting_colours | hand.lasting_colours
        turns = [Turn(board.turn + n, mana, later) for n, mana in enumerate(free)]
        turns[0] = Turn(board.turn, free[0], now | self._ahead.colours, board.used)
        return schedule(digs, tuple(turns))

    def _draws_and_searches(self, drawn: int) -> tuple[float, list[int]]:
        summaries, plan, resolving, dug = self._summaries, self._plan, self._ahead.dig, self._dug
        searches = [resolving.finds] * resolving.found if resolving else []
        for dig in [dig for turn in plan.digs for dig in turn]:
            dug += _UNPLAYED * dig.cards
            searches += [dig.finds] * dig.found
        unused = sum([dig.cards + dig.found for dig in plan.unused])
        dug += 0.1 * unused + self._table.each_turn * self.turns
        draws = max(0.0, drawn + dug - self._known)
        if self.turns or plan.spare[0] or not summaries.uses.lands:
            draws *= summaries.further
        # Few different values, so that the sums over them can be remembered.
        return round(draws * 8) / 8, searches

    def _lands_searched(self) -> int:
        """Those that will reach the hand by searches that no other part of the goal has taken."""
        if not self.searches:
            return 0
        digs = [self._ahead.dig, *[dig for turn in self._plan.digs for dig in turn]]
        return min(len(self.searches), sum([dig.lands for dig in digs if dig]))

    def _draws_for_ramp(self) -> float:
        """Ramp that is drawn helps only before the last turn, and with the mana to play it."""
        if not self.turns:
            return self.draws / 8
        first = 0 if self._ahead.dig or self._ahead.draws[0] else 1
        mana = sum(self._plan.spare[first:-1])
        return round(max(0.0, self.draws - 0.8) * min(1, (1 + mana) / 5) * 8) / 8

    def _colours_found(self, symbols: tuple[int, ...]) -> float:
        hand, table, summaries = self._hand, self._table, self._summaries
        pool = self._board.pool
        own = table.colours + summaries.kept_mana(pool) if self.turns else summaries.each_mana(pool)
        if not (missing := unpaid(symbols, own)):
            return 1
        sure = (*own, *hand.spell_colours, *table.to_come, self._ahead.colours)
        drops = self.turns + self._drops
        early = drops - 1 if self.turns else 0
        drawn, no_drop, outs, tapped_outs = short(
            symbols, sure, hand.sources, drops, early, summaries.sources(table.tapped)
        )
        outs += tapped_outs * max(0, 1 - 1 / (self.draws or 1)) * bool(self.turns)
        chance = at_least(drawn, self.draws, round(outs, 3))
        if drawn and any(finds & summaries.uses.lands for finds in self.searches):
            chance += 0.7 * (at_least(drawn - 1, self.draws, round(outs, 3)) - chance)
        if no_drop:
            chance *= at_least(no_drop, self._draws_for_ramp(), summaries.ramp_share)
        return 0.97**missing * chance + 0.01**missing

    def _lands_missing(self) -> tuple[list[int], int]:
        """A mask for each land that is still sought, and the lands that there is no drop for.

        The list starts with a 0 for each land drop that is short.
        """
        missing, drops = [], self._drops + self.turns
        others = self.cards & self._summaries.needed.lands
        for atom, lands in self.lacking:
            drops -= lands
            for which in counts.present(others & atom.mask):
                held = min(lands, counts.held(others, which))
                others, lands = others - held * counts.one(which), lands - held
            missing += [atom.mask] * lands
        if drops < 0:
            return [0] * -drops + missing, others
        for card in self._summaries.colourful_lands if others and drops else ():
            played = min(drops, counts.size(others & card * counts.FULL))
            others, drops = others - played * card, drops - played
        return missing, others

    def _looks(self, sought: int) -> tuple[tuple[tuple[float, float], ...], ...]:
        """Each turn's tries at a missing land, as `lands_in_time` takes them."""
        ahead, free, plan = self._ahead, self._free, self._plan
        colours = self._table.every_colour | self._hand.every_colour
        looks, before = [], self._known
        for number, digs in enumerate(plan.digs):
            # A card that is drawn may take the place of one in hand, or have what mana is left.
            due = min(len(free), max(number + 1, len(free) - len(self._missing) + 1))
            mana = sum(free[number:due]), sum(plan.spare[number:due])
            more, later = (self._summaries.help_in_deck(sought, min(n, 4), colours) for n in mana)
            drawn, before = max(0, ahead.draws[number] - before), max(before, ahead.draws[number])
            turn = [(1.0, round((more + later) / 2, 2))] * drawn
            for dig in [ahead.dig, *digs] if ahead.dig and not number else digs:
                turn += [(1.0, 0.98)] * dig.found if dig.finds & sought else []
                turn += [(dig.deepest(), round(later, 2))] * bool(dig.cards)
            looks.append(tuple(turn))
        return tuple(looks)
