"""A player's side of the table: what is in play, the mana, and what was used this turn."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from deckodds.game import counts
from deckodds.game.goal import ALWAYS, AtLeast, Condition, Not, Zone
from deckodds.game.mana import SNOW, Pool, Pools, Source, Tap, Unit
from deckodds.game.ways import Ability, Boost, Lasting, Makes, Mana, Way

_NUMBER, _RULE = attrgetter("number"), attrgetter("rule")
# The lowest bits of `Board.used`. Where cards can come back from play, they count the steps that
# have put some there this turn, and no more do once they are full. That ends a chain with no end.
PUT_IN_PLAY = 0b111


class Aside(NamedTuple):
    """Cards that can be played though they are not in hand, such as a commander."""

    always: int = 0
    this_turn: int = 0
    next_turn_too: int = 0


class Board(NamedTuple):
    """`used` holds the turn's `Ability.marks`, and `played` those played cards that are read."""

    in_play: "InPlay"
    pool: Pool
    turn: int = 0
    land_drops: int = 0
    used: int = 0
    played: int = 0
    aside: Aside = Aside()


class Permanent:
    """A card in play. Equal ones are one object, and `card` is 0 if nothing asks which it is.

    `spent` has a bit for each ability used. It is `new` until the next turn, if that can matter.
    Its `age` in turns is counted only while some abilities are `waiting` for it.
    """

    __slots__ = ("age", "card", "lasting", "left", "new", "number", "spent", "taps", "waiting")

    def __init__(
        self, number: int, lasting: Lasting, card: int, spent: int, new: bool, age: int
    ) -> None:
        self.age = age
        self.waiting = [ability for ability in lasting.used if ability.after > age]
        self.number = number
        self.lasting = lasting
        self.card = card
        self.spent = spent
        self.new = new
        self.taps = any(ability.taps for ability in lasting.abilities)
        # Each different ability that it can use now, with its bit.
        self.left = {
            ability: 1 << at
            for at, ability in reversed(list(enumerate(lasting.used)))
            if not (spent >> at & 1 or (new and ability.later) or ability.after > age)
        }


class InPlay:
    """All the permanents. Equal sets of them are one object."""

    __slots__ = ("acting", "cards", "next", "permanents")

    def __init__(self, permanents: tuple[Permanent, ...], acting: tuple[Permanent, ...]) -> None:
        self.permanents = permanents
        self.cards = sum([permanent.card for permanent in permanents])
        # Those that do more than make mana.
        self.acting = acting
        self.next: tuple[InPlay, Pool] | None = None


def holds(condition: Condition, cards: Mapping[Zone, int]) -> bool:
    """For a condition whose sets are masks."""
    if isinstance(condition, AtLeast):
        return counts.size(cards[condition.zone] & condition.cards) >= condition.need
    if isinstance(condition, Not):
        return not holds(condition.part, cards)
    return sum([holds(part, cards) for part in condition.parts]) >= condition.need


def units_of(mana: Mana, in_play: int) -> tuple[tuple[Unit, ...], ...]:
    """Each choice of colours for this mana."""
    return _units(mana, 1 if mana.each is None else counts.size(in_play & mana.each))


@lru_cache(maxsize=1024)
def _units(mana: Mana, times: int) -> tuple[tuple[Unit, ...], ...]:
    choices: set[tuple[Unit, ...]] = {()}
    for symbol in mana.symbols * times:
        colours = [1 << bit for bit in range(symbol.bit_length()) if symbol >> bit & 1] or [0]
        units = [Unit(colour | SNOW * mana.snow, mana.only) for colour in colours]
        choices = {tuple(sorted((*some, unit))) for some, unit in product(choices, units)}
    return tuple(sorted(choices))


class Permanents:
    """Moves cards in and out of play.

    `named` gives, for each card that something asks about in play, the card that stands for it.
    Only the cards of the mask `evolving` need to be known as new, and only those of `boosted`
    can be given more mana by another card.
    """

    def __init__(
        self, pools: Pools, named: Mapping[int, int], evolving: int = 0, boosted: int = 0
    ) -> None:
        self.pools = pools
        self._named = named
        self._evolving = evolving
        self._boosted = boosted
        # Hashing all that a card does is slow, so equal ones are made one, and known by id.
        self._lastings: dict[Lasting, Lasting] = {}
        self._same: dict[int, tuple[Lasting, Lasting]] = {}
        self._permanents: dict[tuple[int, ...], Permanent] = {}
        self._acting: set[Permanent] = set()
        self._in_play: dict[tuple[Permanent, ...], InPlay] = {}
        self._sources: dict[tuple[object, ...], list[list[Source]]] = {}
        self._rules: dict[tuple[Makes, ...], int] = {}
        self._rule_list: list[tuple[Makes, ...]] = [()]
        self._ruled: dict[tuple[object, ...], list[Source]] = {}
        self._raised: dict[tuple[Source, Permanent], list[Source]] = {}
        self.empty = Board(self._of(()), pools.empty)

    def entered(self, board: Board, card: int, way: Way, tapped: bool) -> Board:
        """The board once a card is in play. It has been paid for."""
        assert way.lasting is not None
        card = self._named.get(card, 0) if way.counts_in_play else 0
        new = self._permanent(way.lasting, card, 0, True)
        if not self._matters(new):
            return board
        in_play = self._of((*board.in_play.permanents, new))
        pool = board.pool
        if new.lasting.boosts:
            pool = self._with_boosts(pool, new, board.in_play, in_play)
        if not tapped and (new.lasting.sources or new.taps):
            groups = enumerate(self._sources_of(new, in_play))
            pool = pool.plus([s for at, group in groups if at not in way.slow for s in group])
        return Board(in_play, self._by_rule(pool, in_play), *board[2:])

    def left(self, board: Board, permanent: Permanent) -> list[Board]:
        """Each way that the board can be once this has left play, its mana taken first."""
        rest = self._without(board.in_play, permanent)
        theirs = [s for p in rest.permanents for g in self._sources_of(p, rest) for s in g]
        pools = [board.pool]
        for own in (s for group in self._sources_of(permanent, board.in_play) for s in group):
            untapped = [source for source in pools[0].sources if _alike(source, own)]
            # Of permanents that make the same mana, a tapped one goes.
            if len(untapped) > sum(_alike(source, own) for source in theirs):
                pools = [left for pool in pools for left in pool.floated(untapped[0])]
        return [Board(rest, pool, *board[2:]) for pool in pools]

    def used(self, board: Board, old: Permanent, ability: Ability, bit: int) -> list[Board]:
        """Each way that the board can be once the permanent has done its part of the cost."""
        own = next((source for source in board.pool.sources if source.owner is old), None)
        if ability.taps and not own:
            return []
        if ability.sacrifices and not ability.taps:
            return self.left(board, old)
        in_play, pool = self._without(board.in_play, old), board.pool
        if not ability.sacrifices:
            new = self._permanent(old.lasting, old.card, old.spent | bit, old.new, old.age)
            if self._matters(new):
                in_play = self._of((*in_play.permanents, new))
            if own and not ability.taps:
                pool = pool.plus(self.pools.sources(own.taps, new, own.rule, card=own.card))
        return [Board(in_play, pool.minus(own) if own else pool, *board[2:])]

    def untapped(self, in_play: InPlay) -> tuple[InPlay, Pool]:
        """The permanents as a turn begins, and their mana."""
        if in_play.next is None:
            rested = self._of(
                self._rested(p) if p.new or p.spent or p.waiting else p
                for p in in_play.permanents
                if not p.lasting.expires
            )
            groups = [group for p in rested.permanents for group in self._sources_of(p, rested)]
            pool = self.pools.pool([source for group in groups for source in group])
            in_play.next = rested, self._by_rule(pool, rested)
        return in_play.next

    def _rested(self, old: Permanent) -> Permanent:
        once = sum(1 << at for at, ability in enumerate(old.lasting.used) if not ability.repeats)
        age = old.age + bool(old.waiting)
        return self._permanent(old.lasting, old.card, old.spent & once, False, age)

    def _matters(self, permanent: Permanent) -> bool:
        return bool(permanent.card or permanent.lasting.sources or permanent in self._acting)

    def _without(self, in_play: InPlay, permanent: Permanent) -> InPlay:
        rest = list(in_play.permanents)
        rest.remove(permanent)
        return self._of(rest)

    def _permanent(
        self, lasting: Lasting, card: int, spent: int, new: bool, age: int = 0
    ) -> Permanent:
        if id(lasting) not in self._same:
            self._same[id(lasting)] = lasting, self._lastings.setdefault(lasting, lasting)
        lasting = self._same[id(lasting)][1]
        key = (id(lasting), card, spent, new, age)
        if key not in self._permanents:
            left = [a for at, a in enumerate(lasting.used) if a.repeats or not spent >> at & 1]
            waits = self._evolving | (0 if lasting.sources else self._boosted)
            if new and not (card & waits or any(ability.later for ability in left)):
                found = self._permanent(lasting, card, spent, False, age)
            else:
                found = Permanent(len(self._permanents), lasting, card, spent, new, age)
            if left or lasting.triggers or lasting.discounts or lasting.boosts:
                self._acting.add(found)
            self._permanents[key] = found
        return self._permanents[key]

    def _of(self, permanents: Iterable[Permanent]) -> InPlay:
        key = tuple(sorted(permanents, key=_NUMBER))
        if (found := self._in_play.get(key)) is None:
            acting = tuple([permanent for permanent in key if permanent in self._acting])
            found = self._in_play[key] = InPlay(key, acting)
        return found

    def _sources_of(self, permanent: Permanent, beside: InPlay) -> list[list[Source]]:
        """Its sources, as if nothing were in play where they depend on that."""
        # A creature that only a boost lets make mana has to wait a turn.
        card = 0 if permanent.new and not permanent.lasting.sources else permanent.card
        boosters = tuple([p for p in beside.acting if p.lasting.boosts]) if card else ()
        if (found := self._sources.get((permanent, boosters))) is None:
            boosts = [boost for p in boosters for boost in p.lasting.boosts if boost.among & card]
            groups = _boosted(permanent.lasting.sources, boosts)
            if permanent.taps and not groups:
                groups = [()]
            found = self._sources[permanent, boosters] = [
                self._source(group, None, 0)
                if at
                else self._source(
                    group, permanent if permanent.taps else None, card & self._boosted
                )
                for at, group in enumerate(groups)
            ]
        return found

    def _source(self, group: tuple[Makes, ...], owner: object, card: int) -> list[Source]:
        if all(makes.when == ALWAYS and makes.mana.each is None for makes in group):
            return self.pools.sources(_taps(group, 0), owner, card=card)
        if group not in self._rules:
            self._rules[group] = len(self._rule_list)
            self._rule_list.append(group)
        return self.pools.sources(_taps(group, 0), owner, self._rules[group], card=card)

    def _with_boosts(self, pool: Pool, booster: Permanent, before: InPlay, after: InPlay) -> Pool:
        """The pool once a card has entered that gives other permanents more mana."""
        sources = []
        for source in pool.sources:
            if (source, booster) not in self._raised:
                self._raised[source, booster] = self._boost(source, booster)
            sources += self._raised[source, booster]
        for old in before.permanents:
            if old.card & self._boosted and not old.new and not self._sources_of(old, before):
                sources += [source for group in self._sources_of(old, after) for source in group]
        return self.pools.pool(sources)

    def _boost(self, source: Source, booster: Permanent) -> list[Source]:
        if not (boosts := [b for b in booster.lasting.boosts if b.among & source.card]):
            return [source]
        group = tuple(map(_as_makes, source.taps))
        group = self._rule_list[source.rule] if isinstance(source.rule, int) else group
        (group,) = _boosted((group,), boosts) or [()]
        return self._source(group, source.owner, source.card)

    def _by_rule(self, pool: Pool, in_play: InPlay) -> Pool:
        """The pool with each source making what it does beside these cards."""
        if not self._rules or not any(map(_RULE, pool.sources)):
            return pool
        sources = []
        for source in pool.sources:
            key = (source.rule, source.owner, source.card, in_play.cards)
            if isinstance(source.rule, int) and key not in self._ruled:
                taps = _taps(self._rule_list[source.rule], in_play.cards)
                self._ruled[key] = self.pools.sources(
                    taps, source.owner, source.rule, card=source.card
                )
            sources += self._ruled[key] if source.rule else [source]
        return self.pools.pool(sources)


def _alike(source: Source, other: Source) -> bool:
    return source is other or bool(source.rule and source.rule == other.rule)


def _taps(group: tuple[Makes, ...], in_play: int) -> Iterator[Tap]:
    for makes in group:
        if holds(makes.when, {Zone.IN_PLAY: in_play}):
            yield from (Tap(units, makes.paying) for units in units_of(makes.mana, in_play))


def _as_makes(tap: Tap) -> Makes:
    snow = any(unit.colour & SNOW for unit in tap.units)
    symbols = tuple(unit.colour & ~SNOW for unit in tap.units)
    return Makes(Mana(symbols, None, tap.units[0].only, snow), tap.paying)


def _boosted(
    sources: tuple[tuple[Makes, ...], ...], boosts: list[Boost]
) -> list[tuple[Makes, ...]]:
    first, *others = sources or [()]
    first += tuple(Makes(boost.mana) for boost in boosts if not boost.extra)
    for extra in (boost.mana.symbols for boost in boosts if boost.extra):
        first = tuple(
            makes
            if makes.mana.each is not None
            else replace(makes, mana=replace(makes.mana, symbols=makes.mana.symbols + extra))
            for makes in first
        )
    return [first, *others] if first else []
