"""Mana that is ready to be spent, and every sensible way to pay a price from it."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

# As a set of cards: any card at all.
ANY = -1
# A colour is a bit, in this order. Snow is the last. A colour that no price asks for is 0.
LETTERS = "WUBRGCS"
SNOW = 1 << LETTERS.index("S")


def colours_of(letters: str) -> int:
    return sum(1 << LETTERS.index(letter) for letter in set(letters))


class Price(NamedTuple):
    """Generic mana, and for each other symbol the colours that pay it."""

    generic: int = 0
    symbols: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return self.generic + len(self.symbols)


FREE = Price()


class Unit(NamedTuple):
    """One mana. It pays only for the spells of the mask `only`."""

    colour: int
    only: int = ANY

    def does_for(self, other: "Unit") -> bool:
        return not (other.colour & ~self.colour or other.only & ~self.only)


class Tap(NamedTuple):
    """One way to use a source: the mana that it gives, and what must be paid first."""

    units: tuple[Unit, ...]
    paying: Price = FREE


class Source:
    """Something untapped, which gives one of its `taps`. Equal sources are one object.

    `owner` is the permanent, if that can be tapped for something else. `rule` is set where the
    taps depend on what is in play. One that `lasts`, as a Treasure does, outlives the turn.
    `card` is set where another card can boost it.
    """

    __slots__ = ("card", "is_single", "lasts", "most", "number", "owner", "rule", "taps")

    def __init__(
        self,
        number: int,
        taps: tuple[Tap, ...],
        owner: object,
        rule: object,
        lasts: bool,
        card: int,
    ) -> None:
        self.card = card
        self.number = number
        self.taps = taps
        self.owner = owner
        self.rule = rule
        self.lasts = lasts
        self.most = max([0, *(len(tap.units) - tap.paying.size for tap in taps)])
        self.is_single = all(len(tap.units) == 1 and not tap.paying.size for tap in taps)

    def outdoes(self, other: "Source") -> bool:
        """Whether it is never a mistake to spend the other in place of one mana of this."""
        if other is self or other.owner or other.rule or other.lasts > self.lasts:
            return False
        if not other.is_single or other.card not in (0, self.card):
            return False
        wanted = [tap.units[0] for tap in other.taps]
        if self.is_single:
            return all(any(tap.units[0].does_for(unit) for tap in self.taps) for unit in wanted)
        (units, paying), *others = self.taps
        return not (others or paying.size or self.card) and all(
            u.does_for(w) for u in units for w in wanted
        )


_NUMBER = attrgetter("number")


class Pools:
    """The table of a game's sources and pools.

    With `few`, a payment gives only the two that leave the most, which may miss the best.
    """

    def __init__(self, few: bool = False) -> None:
        self.few = few
        # The spells that some mana is kept for.
        self.favoured = 0
        self._sources: dict[tuple[object, ...], Source] = {}
        self._pools: dict[tuple[Source, ...], Pool] = {}
        self.empty = self.pool(())

    def pool(self, sources: Iterable[Source]) -> "Pool":
        key = tuple(sorted(sources, key=_NUMBER))
        if (pool := self._pools.get(key)) is None:
            pool = self._pools[key] = Pool(self, key)
        return pool

    def sources(
        self,
        taps: Iterable[Tap],
        owner: object = None,
        rule: object = None,
        lasts: bool = False,
        card: int = 0,
    ) -> list[Source]:
        """A source that leaves no choice is as good as its mana, which is simpler to spend."""
        useful = _useful(taps)
        if not (owner or rule or lasts or card):
            if not useful:
                return []
            if len(useful) == 1 and not useful[0].paying.size:
                return self.floating(useful[0].units)
        return [self._source(useful, owner, rule, lasts, card)]

    def floating(self, units: Iterable[Unit]) -> list[Source]:
        return [self._source((Tap((unit,)),), None, None, False, 0) for unit in units]

    def _source(
        self, taps: tuple[Tap, ...], owner: object, rule: object, lasts: bool, card: int
    ) -> Source:
        key = (taps, owner, rule, lasts, card)
        if (source := self._sources.get(key)) is None:
            source = self._sources[key] = Source(len(self._sources), *key)
            for unit in (unit for tap in taps for unit in tap.units if unit.only != ANY):
                self.favoured |= unit.only
        return source


def _useful(taps: Iterable[Tap]) -> tuple[Tap, ...]:
    """The taps that no other one betters."""

    def betters(tap: Tap, other: Tap) -> bool:
        if tap == other or tap.paying.size or len(tap.units) < len(other.units):
            return False
        return all(map(Unit.does_for, tap.units[::-1], other.units[::-1]))

    every = sorted({Tap(tuple(sorted(tap.units)), tap.paying) for tap in taps if tap.units})
    return tuple(tap for tap in every if not any(betters(other, tap) for other in every))


class Pool:
    """The sources that are left this turn. Equal pools are one object. `most` is all their mana."""

    __slots__ = ("_known", "_table", "most", "sources")

    def __init__(self, table: Pools, sources: tuple[Source, ...]) -> None:
        self._table = table
        self.sources = sources
        self.most = sum([source.most for source in sources])
        self._known: dict[tuple[object, ...], tuple[Pool, ...]] = {}

    def plus(self, sources: Iterable[Source]) -> "Pool":
        return self._table.pool((*self.sources, *sources)) if sources else self

    def minus(self, source: Source) -> "Pool":
        at = self.sources.index(source)
        return self._table.pool(self.sources[:at] + self.sources[at + 1 :])

    def floated(self, source: Source) -> list["Pool"]:
        """Each way to take its mana from a source that is about to leave play."""
        rest, floating = self.minus(source), self._table.floating
        return [rest.plus(floating(t.units)) for t in source.taps if not t.paying.size] or [rest]

    def paid(self, price: Price, spell: int = 0) -> tuple["Pool", ...]:
        """What may be left once the price is paid, less what is sure to be worse."""
        generic, symbols = price
        if not (generic or symbols):
            return (self,)
        if generic + len(symbols) > self.most:
            return ()
        key = (price, spell & self._table.favoured)
        if (found := self._known.get(key)) is None:
            rest = Price(generic, symbols[1:]) if symbols else Price(generic - 1)
            pools = self._spent(symbols[0] if symbols else 0, key[1])
            found = tuple({left: 0 for pool in pools for left in pool.paid(rest, spell)})
            if self._table.few and len(found) > 2:
                found = tuple(sorted(found, key=Pool._worth, reverse=True)[:2])
            self._known[key] = found
        return found

    def _spent(self, symbol: int, spell: int) -> tuple["Pool", ...]:
        """What one mana of these colours, or of any if 0, may leave."""
        if (found := self._known.get((symbol, spell))) is None:
            found = self._known[symbol, spell] = tuple(dict.fromkeys(self._spend(symbol, spell)))
        return found

    def _spend(self, symbol: int, spell: int) -> Iterator["Pool"]:
        fitting: dict[Source, list[tuple[Tap, int]]] = {}
        for source in dict.fromkeys(self.sources):
            for tap in source.taps:
                for at, (colour, only) in enumerate(tap.units):
                    if (colour & symbol or not symbol) and (only == ANY or only & spell):
                        fitting.setdefault(source, []).append((tap, at))
        for source, ways in fitting.items():
            if any(map(source.outdoes, fitting)):
                continue
            rest = self.minus(source)
            for (units, paying), at in ways:
                spare = self._table.floating(units[:at] + units[at + 1 :])
                yield from (left.plus(spare) for left in rest.paid(paying))

    def _worth(self) -> tuple[int, ...]:
        colours = [{u.colour for tap in s.taps for u in tap.units} for s in self.sources]
        lasting = sum(source.lasts for source in self.sources)
        return self.most, lasting, len(set().union(*colours) - {0}), sum(map(len, colours))
