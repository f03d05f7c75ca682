"""A quick guess at the goal's chance in any position: what it lacks, and how that may come."""

from math import prod
from typing import NamedTuple

from deckodds.draws.simulate.mana_ahead import at_least, forecast, payable
from deckodds.draws.simulate.uses import Dig, Land, Ramp, Use, Uses
from deckodds.game import counts
from deckodds.game.board import InPlay
from deckodds.game.formulas import TRUE, Atom
from deckodds.game.goal import Zone
from deckodds.game.judge import Deadline
from deckodds.game.mana import ANY, Pool, Price
from deckodds.game.state import State, Step, Todo
from deckodds.game.steps.hand import Owed
from deckodds.game.steps.top import DrawCards
from deckodds.game.turn import PlayCards, Rules

# A card in hand counts for this much of what it will do, so that playing it is a gain.
_UNPLAYED = 0.85
# No missing card is hopeless, so that a lost game is still played toward the goal.
_FAINT = 0.002


class Ahead(NamedTuple):
    """The steps to come. For each deadline, `due` has the turns after this one and the draws."""

    dig: Dig | None
    ramp: Ramp
    owed: tuple[tuple[int, int], ...]
    due: dict[int | None, tuple[int, int]]
    draws: tuple[int, ...]


class Hand(NamedTuple):
    """`spells` are the cards that ramp or dig, and `colours` what the lands and ramp make."""

    lands: tuple[Land, ...]
    spells: tuple[Use, ...]
    colours: tuple[int, ...]


class Table(NamedTuple):
    """The mana of a turn to come, each source's colours, and the digs that are in play."""

    income: int
    colours: tuple[int, ...]
    every_colour: int
    digs: tuple[Dig, ...]
    each_turn: float


class Estimate:
    """`early` lists turns before the last that the goal is wanted by too."""

    def __init__(self, rules: Rules, early: tuple[int, ...] = ()) -> None:
        self.rules = rules
        self.uses = uses = Uses(rules)
        self._early = early
        deck = rules.formulas.deck
        self._size = size = counts.size(deck)
        self.land_share = round(counts.size(deck & uses.lands) / size, 2)
        self.ramp_share = round(0.75 * counts.size(deck & uses.having("ramp")) / size, 2)
        # Cards that are drawn may draw more.
        digs = [(use.dig, counts.size(deck & card * counts.FULL)) for card, use in uses.of.items()]
        seen = sum(n * min(dig.cards, 3) / (1 + dig.price) for dig, n in digs if dig)
        self.further = 1 + min(0.7, 0.6 * seen / size)
        self._ahead: dict[Todo, Ahead] = {}
        self._hands: dict[int, Hand] = {}
        self._tables: dict[InPlay, Table] = {}
        self._finders: dict[int, int] = {}
        self._making: dict[int, float] = {}
        self._costs: dict[int, list[tuple[int, Price]]] = {}

    def value(self, state: State, hidden: int) -> float | None:
        """None for a play that might not be payable."""
        todo, goal, hand, _, board, _ = state
        if goal <= TRUE:
            return goal * 2
        ahead = self._ahead.get(todo) or self._find_ahead(todo)
        for cards, among in ahead.owed:
            if counts.size(hand & among) < cards:
                return None
        if todo is self.rules.end:
            return self._at_end(state, hidden)
        position = Position(self, state, hidden, ahead)
        value = position.chance(goal, None)
        later = [turn - board.turn for turn in self._early if turn >= board.turn]
        if later:
            # The soonest turns are those that a play can still change.
            some = later[: 3 : 1 + (len(later) > 3)] + later[4:5]
            value = (value + sum(position.chance(goal, turns) for turns in some) / len(some)) / 2
        return value + 1e-4 * position.progress()

    def may_be_met_now(self, state: State, hidden: int) -> bool:
        """Whether plays that leave nothing to luck might meet the goal on this turn."""
        ahead = self._ahead.get(state.todo) or self._find_ahead(state.todo)
        position = Position(self, state, hidden, ahead)
        position.slack = 1
        return position.chance(state.goal, 0) > 0.3

    def _at_end(self, state: State, hidden: int) -> float:
        if hidden and self.rules.judge.reads_deck:
            return 0.5
        return float(self.rules.judge.at_end(state)) * 2

    def hand(self, cards: int) -> Hand:
        if (found := self._hands.get(cards)) is None:
            of = self.uses.of
            held = [
                use
                for which in counts.present(cards)
                if (use := of.get(counts.one(which)))
                for _ in range(counts.held(cards, which))
            ]
            lands = sorted(use.land for use in held if use.land)
            spells = [use for use in held if use.ramp or use.dig]
            spells.sort(key=lambda use: use.first_price.size)
            colours = [land.colours for land in lands] + [use.colours for use in spells]
            plain = tuple([Land(ready, mana, 0) for ready, mana, _ in lands])
            found = self._hands[cards] = Hand(plain, tuple(spells), tuple(filter(None, colours)))
        return found

    def table(self, in_play: InPlay) -> Table:
        if (found := self._tables.get(in_play)) is None:
            rested, pool = self.rules.zones.permanents.untapped(in_play)
            colours, income = _colours(pool), pool.most
            digs, each_turn = [], 0.0
            for permanent in rested.acting:
                income += len(permanent.lasting.discounts)
                each_turn += 0.4 * len(permanent.lasting.triggers)
                for ability in permanent.left:
                    dig = self.uses.dig(ability.steps, ability)
                    if dig and ability.repeats:
                        each_turn += dig.cards / (1 + dig.price)
                    elif dig:
                        digs.append(dig)
                    more, brought = self.uses.ramp(ability.steps)
                    colours += (brought,) * bool(brought)
                    income += more.now > ability.price.size or (more.income > 0 and not dig)
            every = 0
            for mask in colours:
                every |= mask
            found = self._tables[in_play] = Table(income, colours, every, tuple(digs), each_turn)
        return found

    def finders(self, mask: int) -> int:
        """The cards that can search for one of these, at once or through another search."""
        if mask not in self._finders:
            found = 0
            for _ in range(2):
                digs = ((card, use.dig) for card, use in self.uses.of.items() if use.dig)
                found |= counts.FULL * sum(c for c, dig in digs if dig.finds & (mask | found))
            self._finders[mask] = found & ~mask
        return self._finders[mask]

    def making(self, symbol: int) -> float:
        """The share of the deck that makes such mana."""
        if symbol not in self._making:
            cards = sum(
                card
                for card, use in self.uses.of.items()
                if (use.colours | (use.land.colours if use.land else 0)) & symbol
            )
            copies = counts.size(self.rules.formulas.deck & cards * counts.FULL)
            self._making[symbol] = copies / self._size
        return self._making[symbol]

    def costs(self, mask: int) -> list[tuple[int, Price]]:
        """The mask and cost of each of these that can be cast, the cheapest first."""
        if mask not in self._costs:
            found = [
                (c * counts.FULL, u.cost) for c, u in self.uses.of.items() if c & mask and u.cost
            ]
            self._costs[mask] = sorted(found, key=lambda entry: entry[1].size)
        return self._costs[mask]

    def _find_ahead(self, first: Todo) -> Ahead:
        todo, owed, drawn = first, [], 0
        steps: list[Step] = []
        while todo.resolving:
            step = todo.step
            steps += step.ability.steps if hasattr(step, "ability") else [step]
            if isinstance(step, Owed):
                owed.append((step.cards - (drawn if step.among == ANY else 0), step.among))
            drawn += step.cards * (step.each is None) if isinstance(step, DrawCards) else 0
            todo = todo.rest
        due: dict[int | None, tuple[int, int]] = {}
        draws: list[int] = []
        drawn = 0
        while todo is not self.rules.end:
            if isinstance(todo.step, PlayCards):
                draws.append(drawn)
            elif isinstance(todo.step, Deadline):
                due |= dict.fromkeys(todo.step.turns, (len(draws) - 1, drawn))
            elif isinstance(todo.step, DrawCards):
                drawn += todo.step.cards
            todo = todo.rest
        due[None] = len(draws) - 1, drawn
        dig, (ramp, _) = self.uses.dig(steps), self.uses.ramp(steps)
        self._ahead[first] = Ahead(dig, ramp, tuple(owed), due, tuple(draws))
        return self._ahead[first]


class Outlook(NamedTuple):
    """What may be had by some turn: mana, cards seen in all and before that turn, and searches."""

    turns: int
    mana: tuple[int, ...]
    draws: float
    early: float
    searches: list[int]
    lands: list[int]


class Position:
    """One state, and what its goal's parts come to."""

    slack = 0

    def __init__(self, estimate: Estimate, state: State, hidden: int, ahead: Ahead) -> None:
        self._estimate = estimate
        self._state = state
        self._ahead = ahead
        _, _, hand, (top, pile, _, _), board, _ = state
        assert isinstance(pile, int)
        self._pile = pile + hidden
        self._top = top
        self._hand = hand + board.aside.this_turn + board.aside.next_turn_too + board.aside.always
        self._table = estimate.table(board.in_play)
        self._outlooks: dict[tuple[int, int], tuple[Outlook, int, Hand]] = {}

    def progress(self) -> float:
        """Breaks ties toward more mana, more cards and a play that can be made now."""
        board, hand = self._state.board, self._estimate.hand(self._hand)
        payable_now = any(board.pool.paid(use.first_price) for use in hand.spells)
        dug = self._ahead.dig.cards if self._ahead.dig else 0
        colours = self._table.every_colour.bit_count()
        return (
            3 * self._table.income
            + len(hand.lands)
            + len(hand.spells) / 2
            + dug
            + payable_now
            + colours
        )

    def chance(self, formula: int, turns: int | None) -> float:
        """By its deadlines, or after so many more `turns` if that is sooner."""
        node = self._estimate.rules.formulas.nodes[formula >> 1]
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
        state, estimate, ahead = self._state, self._estimate, self._ahead
        due = ahead.due.get(turn) or ahead.due[None]
        if turns is not None and turns < due[0]:
            due = turns, ahead.draws[turns]
        outlook, cards, hand = self._outlooks.get(due) or self._outlook(due)
        board = state.board
        if zone is Zone.HAND or zone is Zone.HELD:
            played = board.played if zone is Zone.HAND else 0
            known = (state.hand + played & estimate.rules.zones.loose) + cards - self._hand
            return self._found(need - counts.size(known & mask), mask, outlook)
        if zone is Zone.DISCARD:
            need -= counts.size(state.discard & mask)
            missing = need - counts.size(cards & mask)
            return 0.4**need * self._found(missing, mask, outlook) if need > 0 else 1
        if zone is not Zone.CAST and zone is not Zone.IN_PLAY:
            return 0.5
        if zone is Zone.IN_PLAY and (need := need - counts.size(board.in_play.cards & mask)) <= 0:
            return 1
        found = self._found(need - counts.size(cards & mask), mask, outlook)
        if zone is Zone.IN_PLAY and mask & estimate.uses.lands:
            outlook.lands[0] -= need
            return (
                found
                * 0.97**need
                * _FAINT ** (max(0, -outlook.lands[0]) > 0)
                / (1 + max(0, -outlook.lands[0]))
            )
        costs = estimate.costs(mask)
        if not costs:
            return 0.5**need * found
        held = [cost for own, cost in costs if cards & own]
        cost = held[0] if held else costs[len(costs) // 2][1]
        paid = self._paid(cost, outlook, hand)
        if held and len(costs) > 1 and cost != costs[0][1]:
            cheaper = at_least(1, outlook.draws, self._share(costs[0][0]))
            paid += cheaper * max(0, self._paid(costs[0][1], outlook, hand) - paid)
        return found * paid * 0.97**need

    def _outlook(self, due: tuple[int, int]) -> tuple[Outlook, int, Hand]:
        estimate, ahead, table, board = self._estimate, self._ahead, self._table, self._state.board
        turns, drawn = max(0, due[0]), due[1]
        dug = ahead.dig.cards if ahead.dig else 0.0
        known = min(len(self._top), int(drawn + dug + 0.5))
        cards = self._hand + sum(self._top[:known])
        hand, pool = estimate.hand(cards), board.pool
        colours = table.every_colour
        for mask in hand.colours:
            colours |= mask
        spells = [u for u in hand.spells if all(s & colours for s in u.first_price.symbols)]
        drops = board.land_drops * (due[0] >= 0)
        may_add = drops and hand.lands
        ramp = tuple(
            [(u.ramp, bool(may_add or pool.paid(u.first_price))) for u in spells if u.ramp]
        )
        casting = estimate.rules.casting
        lasting = sum([source.lasts for source in pool.sources])
        given = [casting.mana_on(board.turn + n + 1) if casting else 0 for n in range(turns)]
        mana, spare = forecast(
            hand.lands,
            ramp,
            pool.most + ahead.ramp.now - (lasting if turns else 0),
            drops,
            table.income + ahead.ramp.income,
            (*given[:-1], given[-1] + lasting) if given else (),
        )
        searches = [ahead.dig.finds] * ahead.dig.found if ahead.dig else []
        spare += 0 if estimate.rules.cards.goal_reads[Zone.CAST] and turns else mana[0]
        uses: dict[int, int] = {}
        digs = [*table.digs, *(use.dig for use in spells if use.dig)] if due[0] >= 0 else []
        for dig in sorted(digs, key=_searches_first) if digs[1:] else digs:
            chances = turns + (not dig.once & board.used and dig.first_turn <= board.turn)
            if dig.price <= spare and (not dig.once or uses.get(dig.once, 0) < chances):
                spare -= dig.price
                uses[dig.once] = uses.get(dig.once, 0) + 1
                dug += _UNPLAYED * dig.cards
                searches += [dig.finds] * dig.found
            else:
                dug += 0.1 * (dig.cards + dig.found)
        dug += table.each_turn * turns
        draws = max(0.0, drawn + dug - known)
        draws *= estimate.further if turns or spare or not estimate.uses.lands else 1
        draws = round(draws * 8) / 8
        early = max(0.0, draws - 0.8) if turns else draws / 8
        more_lands = ahead.ramp.income + sum([u.ramp.income for u in spells if u.ramp and u.dig])
        outlook = Outlook(turns, mana, draws, early, searches, [drops + turns + more_lands])
        self._outlooks[due] = outlook, cards, hand
        return outlook, cards, hand

    def _found(self, missing: int, mask: int, outlook: Outlook) -> float:
        """The chance to get so many more of these cards. Each search is used for one of them."""
        if missing <= 0:
            return 1
        finders = self._estimate.finders(mask)
        sure = 1.0
        left = counts.size(self._pile & mask)
        for finds in list(outlook.searches) if outlook.searches else ():
            if missing and left and finds & (mask | finders & self._pile):
                outlook.searches.remove(finds)
                missing, left, sure = missing - 1, left - 1, sure * (0.92 if finds & mask else 0.8)
        outs = left + 0.7 * counts.size(self._pile & finders) * bool(left)
        share = round(min(1.0, outs / (counts.size(self._pile) or 1)), 3)
        chance = at_least(missing, outlook.draws, share)
        return (
            sure * chance
            + (1 - sure) * chance * at_least(1, outlook.draws, share)
            + _FAINT**missing * (missing > 0) * (1 - chance)
        )

    def _paid(self, cost: Price, outlook: Outlook, hand: Hand) -> float:
        estimate, draws = self._estimate, outlook.draws
        size = cost.size - self.slack
        chance = payable(
            outlook.mana, size, draws, outlook.early, estimate.land_share, estimate.ramp_share
        )
        chance += _FAINT ** max(1, size - outlook.mana[0]) if size > outlook.mana[0] else 0
        if cost.symbols and not self.slack:
            own = self._table.colours if outlook.turns else _colours(self._state.board.pool)
            for symbol in set(cost.symbols):
                missing = cost.symbols.count(symbol) - sum([bool(c & symbol) for c in own])
                if missing > 0:
                    held = sum([bool(colours & symbol) for colours in hand.colours])
                    drawn = at_least(missing - held, draws, estimate.making(symbol))
                    searched = any(finds & estimate.uses.lands for finds in outlook.searches)
                    in_time = missing <= outlook.turns + self._state.board.land_drops + 1
                    chance *= 0.97**missing * in_time * max(drawn, 0.7 * searched) + 0.01
        return chance

    def _share(self, mask: int) -> float:
        return round(counts.size(self._pile & mask) / (counts.size(self._pile) or 1), 3)


def _searches_first(dig: Dig) -> tuple[bool, float]:
    return not dig.found, (dig.price + 0.1) / (dig.cards + 1)


def _colours(pool: Pool) -> tuple[int, ...]:
    """For each mana, the colours that it may be."""
    found = []
    for source in pool.sources:
        colours = 0
        for tap in source.taps:
            for unit in tap.units:
                colours |= unit.colour
        found += [colours] * max(1, source.most) * bool(colours)
    return tuple(found)
