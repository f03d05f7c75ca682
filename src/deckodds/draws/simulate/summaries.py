"""A hand, a table and the steps to come, each in the few numbers that a quick guess needs."""

from collections import defaultdict
from typing import NamedTuple

from deckodds.draws.simulate.colours_ahead import Source
from deckodds.draws.simulate.needed_lands import NeededLands, needed_counts
from deckodds.draws.simulate.uses import Dig, Land, Ramp, Use, Uses, either
from deckodds.game import counts
from deckodds.game.board import InPlay, holds
from deckodds.game.formulas import Atom
from deckodds.game.goal import ALWAYS, Zone
from deckodds.game.judge import Deadline
from deckodds.game.mana import ANY, Pool, Price
from deckodds.game.state import Step, Todo
from deckodds.game.steps.board import CountCast
from deckodds.game.steps.hand import Owed
from deckodds.game.steps.top import DrawCards
from deckodds.game.turn import PlayCards, Rules


class Ahead(NamedTuple):
    """The steps to come. For each deadline, `due` has the turns after this one and the draws.

    The cards `cast` count for the goal only once their costs are paid.
    """

    dig: Dig | None
    ramp: Ramp
    owed: tuple[tuple[int, int], ...]
    due: dict[int | None, tuple[int, int]]
    draws: tuple[int, ...]
    colours: int
    cast: int


class Hand(NamedTuple):
    """`spells` are the cards that ramp or dig. `sources` are the lands by their colours."""

    lands: tuple[Land, ...]
    spells: tuple[Use, ...]
    sources: tuple[Source, ...]
    spell_colours: tuple[int, ...]
    every_colour: int
    land_colours: int
    lasting_colours: int


class Table(NamedTuple):
    """The mana of a turn to come, each source's colours, and the digs and ramp in play.

    `to_come` has the colours that unused abilities bring, and `tapped` masks the lands that would
    enter tapped beside these cards.
    """

    income: int
    colours: tuple[int, ...]
    every_colour: int
    lasting_colours: int
    digs: tuple[Dig, ...]
    ramp: tuple[Ramp, ...]
    each_turn: float
    to_come: tuple[int, ...]
    tapped: int


class Summaries:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.uses = uses = Uses(rules)
        self.needed = NeededLands(rules)
        deck = rules.formulas.deck
        self._size = size = counts.size(deck)
        self.land_share = round(counts.size(deck & uses.lands) / size, 2)
        self.ramp_share = round(0.75 * counts.size(deck & uses.having("ramp")) / size, 2)
        # Cards that are drawn may draw more.
        digs = [(use.dig, counts.size(deck & card * counts.FULL)) for card, use in uses.of.items()]
        seen = sum(n * min(dig.cards, 3) / (1 + dig.price) for dig, n in digs if dig)
        self.further = 1 + min(0.7, 0.6 * seen / size)
        self._ahead: dict[Todo, Ahead] = {}
        self._used = uses.having("land", "ramp", "dig")
        self._sometimes_tapped = [
            (card * counts.FULL, ways[0].tapped)
            for card, ways in rules.cards.ways.items()
            if ways[0].tapped not in (None, ALWAYS) and all(way.tapped for way in ways)
        ]
        self._dearer: dict[tuple[int, Atom], list[Price]] = {}
        self._stages: dict[int, list[tuple[int, int]]] = {}
        self._hands: dict[tuple[int, int], Hand] = {}
        self._tables: dict[InPlay, Table] = {}
        self._finders: dict[tuple[int, int], int] = {}
        lands = [(use.land.colours.bit_count(), c) for c, use in uses.of.items() if use.land]
        self.colourful_lands = [card for _, card in sorted(lands, reverse=True)]
        self._colours: dict[Pool, tuple[int, ...]] = {}
        self._help: dict[tuple[int, int, int], float] = {}
        self._sources: dict[int, tuple[tuple[Source, float], ...]] = {}
        self._costs: dict[int, list[tuple[int, Price]]] = {}

    def hand(self, cards: int, tapped: int) -> Hand:
        cards &= self._used
        key = cards, tapped & cards
        if (found := self._hands.get(key)) is None:
            of = self.uses.of
            held = [
                use._replace(land=use.land._replace(is_ready=False))
                if use.land and tapped & counts.one(which)
                else use
                for which in counts.present(cards)
                if (use := of.get(counts.one(which)))
                for _ in range(counts.held(cards, which))
            ]
            lands = sorted(use.land for use in held if use.land)
            spells = [use for use in held if use.ramp or use.dig]
            spells.sort(key=lambda use: use.first_price.size)
            plain = tuple([Land(ready, mana, 0) for ready, mana, _ in lands])
            sources = tuple([Source(colours, ready) for ready, _, colours in lands if colours])
            made = [use.colours | (use.dig.makes if use.dig else 0) for use in spells]
            own = either(land.colours for land in lands)
            lasting = own | either(use.colours for use in spells if use.ramp)
            colours = tuple(filter(None, made))
            found = Hand(plain, tuple(spells), sources, colours, own | either(made), own, lasting)
            self._hands[key] = found
        return found

    def table(self, in_play: InPlay) -> Table:
        if (found := self._tables.get(in_play)) is None:
            rested, pool = self.rules.zones.permanents.untapped(in_play)
            colours, income = self.each_mana(pool), pool.most
            digs, ramp, each_turn, to_come = [], [], 0.0, list[int]()
            for permanent in rested.acting:
                income += len(permanent.lasting.discounts)
                each_turn += 0.4 * len(permanent.lasting.triggers)
                for ability in (*permanent.left, *permanent.waiting):
                    dig = self.uses.dig(ability.steps, ability)
                    if dig and ability.repeats:
                        each_turn += dig.cards / (1 + dig.price)
                    elif dig:
                        digs.append(dig)
                    price = ability.price.size + (ability.taps and bool(permanent.lasting.sources))
                    more, brought = self.uses.ramp(ability.steps, price)
                    to_come += [brought] * bool(brought)
                    if ability.repeats:
                        income += more.now > price or more.income > 0
                    elif more.now > price or more.income > 0:
                        lost = ability.sacrifices and bool(permanent.lasting.sources)
                        ramp.append(more._replace(income=more.income - lost))
            # An ability that is free on each turn may not have been used on this one yet.
            unused = (a for p in in_play.acting for a in p.left if a.repeats and not a.price.size)
            digs += filter(None, [self.uses.dig(ability.steps, ability) for ability in unused])
            cards = dict.fromkeys(Zone, 0) | {Zone.IN_PLAY: in_play.cards}
            found = Table(
                income,
                colours,
                either([*colours, *to_come]),
                either(colours),
                tuple(digs),
                tuple(ramp),
                each_turn,
                tuple(to_come),
                sum(mask for mask, when in self._sometimes_tapped if when and holds(when, cards)),
            )
            self._tables[in_play] = found
        return found

    def colours(self, pool: Pool) -> int:
        return either(self.each_mana(pool))

    def kept_mana(self, pool: Pool) -> tuple[int, ...]:
        """The colours of each mana that outlives the turn."""
        if not (lasting := [source for source in pool.sources if source.lasts]):
            return ()
        return self.each_mana(self.rules.zones.permanents.pools.pool(lasting))

    def each_mana(self, pool: Pool) -> tuple[int, ...]:
        """For each mana, the colours that it may be."""
        if pool not in self._colours:
            found = []
            for source in pool.sources:
                adding = (tap for tap in source.taps if len(tap.units) > tap.paying.size)
                units = (unit for tap in adding for unit in tap.units)
                usable = (u for u in units if u.only == ANY or u.only & self.uses.spells)
                colours = either(unit.colour for unit in usable)
                found += [colours] * max(1, source.most) * bool(colours)
            self._colours[pool] = tuple(found)
        return self._colours[pool]

    def dearer_casts(self, goal: int, atom: Atom) -> list[Price]:
        """The costs of the spells that the goal needs by the same turn, and that go after this."""
        if (goal, atom) not in self._dearer:
            casts = [
                (self.costs(each.mask)[0][1], each)
                for each in needed_counts(self.rules.formulas, goal)
                if each.zone is Zone.CAST and each.turn == atom.turn and self.costs(each.mask)
                for _ in range(min(each.need, 5))
            ]
            casts.sort(key=lambda cast: -cast[0].size)
            last = max([0, *(at for at, (_, each) in enumerate(casts) if each == atom)])
            self._dearer[goal, atom] = [cost for cost, _ in casts[:last]]
        return self._dearer[goal, atom]

    def lower_stages(self, mask: int) -> list[tuple[int, int]]:
        """If all of these evolve: for each way, the cards to evolve from, and any that it costs."""
        if mask not in self._stages:
            ways = [w for card, own in self.rules.cards.ways.items() if card & mask for w in own]
            stages = {
                (way.evolves, either(map(_card_owed, way.ability.steps)))
                for way in ways
                if way.evolves is not None
            }
            evolve = all(way.evolves is not None for way in ways if way.how == "cast")
            self._stages[mask] = sorted(stages) if evolve else []
        return self._stages[mask]

    def wanted(self, mask: int) -> int:
        """These cards, and those that they evolve from or with."""
        for _ in range(2):
            for card in map(counts.one, counts.present(mask)):
                mask |= either(lower | owed for lower, owed in self.lower_stages(card))
        return mask

    def finders(self, mask: int, used: int = 0) -> int:
        """The cards that can search for one of these, at once or through another search.

        Those that the `used` rules bar, such as a second Supporter, are left out.
        """
        if (mask, used) not in self._finders:
            found = 0
            for _ in range(2):
                digs = ((card, use.dig) for card, use in self.uses.of.items() if use.dig)
                free = ((card, dig) for card, dig in digs if not dig.once & used)
                found |= counts.FULL * sum(c for c, dig in free if dig.finds & (mask | found))
            self._finders[mask, used] = found & ~mask
        return self._finders[mask, used]

    def help_in_deck(self, mask: int, mana: int, colours: int) -> float:
        """The share of the deck that leads to one of these cards, for no more than this mana."""
        if (found := self._help.get((mask, mana, colours))) is None:
            deck, found = self.rules.formulas.deck, 0.0
            missed = 1 - counts.size(deck & mask) / self._size
            for card, use in self.uses.of.items():
                if (
                    (dig := use.dig)
                    and dig.upfront <= mana
                    and all(s & colours for s in dig.symbols)
                ):
                    finds = 1 if dig.finds & mask else 1 - missed ** dig.deepest()
                    found += finds * counts.size(deck & card * counts.FULL) / self._size
            self._help[mask, mana, colours] = found
        return found

    def sources(self, tapped: int) -> tuple[tuple[Source, float], ...]:
        """Each kind of land or ramp that makes colours, with its share of the deck."""
        if tapped not in self._sources:
            shares: dict[Source, float] = defaultdict(float)
            for card, use in self.uses.of.items():
                share = counts.size(self.rules.formulas.deck & card * counts.FULL) / self._size
                if use.land:
                    is_ready = use.land.is_ready and not card & tapped
                    shares[Source(use.land.colours, is_ready)] += share
                elif use.colours:
                    shares[Source(use.colours, False)] += share
            self._sources[tapped] = tuple(shares.items())
        return self._sources[tapped]

    def costs(self, mask: int) -> list[tuple[int, Price]]:
        """The mask and cost of each of these that can be cast, the cheapest first."""
        if mask not in self._costs:
            found = [
                (c * counts.FULL, u.cost) for c, u in self.uses.of.items() if c & mask and u.cost
            ]
            self._costs[mask] = sorted(found, key=lambda entry: entry[1].size)
        return self._costs[mask]

    def ahead(self, first: Todo) -> Ahead:
        if first in self._ahead:
            return self._ahead[first]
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
        cast = sum(step.card for step in steps if isinstance(step, CountCast))
        dig, (ramp, colours) = self.uses.dig(steps), self.uses.ramp(steps)
        self._ahead[first] = Ahead(dig, ramp, tuple(owed), due, tuple(draws), colours, cast)
        return self._ahead[first]


def _card_owed(step: Step) -> int:
    return step.among if isinstance(step, Owed) and step.among != ANY else 0
