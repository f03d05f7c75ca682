"""A player's side of the table. Each permanent is tapped on its own, and each mana spent singly."""

from functools import cache
from itertools import product
from typing import NamedTuple

from twins.card_text import GENERIC, Way, every, symbols

MAKES = (
    r"(or )?makes ((?:\d )?any|\S+)(?: paying (\S+))?(?: for each (\w+))?(?: only for (\w+))?"
    r"(?: if (.+?))?( from next turn)?"
)


class Permanent(NamedTuple):
    """`tapped` numbers its sources of mana that are, and `spent` its abilities that were used.

    A land that only fetches is there for its abilities, and has no `card`.
    """

    card: str
    way: Way
    tapped: tuple = ()
    spent: tuple = ()
    new: bool = True
    age: int = 0


class Seat(NamedTuple):
    """All that the player knows, besides the deck. A mana is its letter and what it may pay for.

    `played` cards still count for the goal. `history` has the turn's plays, each as the groups
    that it is of and those that it shuns. Cards `aside` come with the last turn to play them on.
    """

    hand: str = ""
    played: str = ""
    cast: str = ""
    discard: str = ""
    table: tuple = ()
    pool: tuple = ()
    treasures: tuple = ()
    aside: tuple = ()
    history: frozenset = frozenset()
    turn: int = 0
    drops: int = 0

    def plus(self, **more):
        return self._replace(**{k: _sorted(getattr(self, k) + new) for k, new in more.items()})

    def minus(self, **gone):
        return self._replace(**{k: _less(getattr(self, k), old) for k, old in gone.items()})

    def swap(self, old, new):
        return self.minus(table=(old,)).plus(table=(new,))

    @property
    def in_play(self):
        return "".join(permanent.card for permanent in self.table)

    def zones(self):
        return {
            "hand": "".join(sorted(self.hand + self.played)),
            "held": self.hand,
            "play": self.in_play,
            "discard": self.discard,
            "cast": self.cast,
        }


def _sorted(items):
    return "".join(sorted(items)) if isinstance(items, str) else tuple(sorted(items))


def _less(items, gone):
    left = list(items)
    for item in gone:
        left.remove(item)
    return "".join(left) if isinstance(items, str) else tuple(left)


@cache
def sources(way):
    """Each source of mana, as its ways to be tapped."""
    found = []
    for instead, *option in every(way.parts, MAKES):
        found += [] if instead else [[]]
        found[-1].append(option)
    return found


class Paying:
    """`colours` are those that can matter. Any other is spent as colourless mana would be."""

    def __init__(self, names, colours):
        self.names, self.colours = names, colours
        self._left, self._one_tap = cache(self._left), cache(self._one_tap)

    def made(self, seat, mana, each=None, only=None):
        """Each choice of colours."""
        times = len(self.names.having(seat.in_play, each)) if each else 1
        return {
            _sorted([(c if c in self.colours else "-", only or "any") for c in colours])
            for colours in product(*(mana * times))
        }

    def paid(self, seat, price, spell=""):
        """Each seat that may be left."""
        mana = Seat(table=seat.table, pool=seat.pool, treasures=seat.treasures)
        return [
            seat._replace(table=left.table, pool=left.pool, treasures=left.treasures)
            for left in self._left(mana, price, spell)
        ]

    def tappings(self, seat):
        """Each way to tap some sources ahead of need, as one does before losing a permanent."""
        return {seat}.union(*map(self.tappings, self._one_tap(seat)))

    def _left(self, seat, price, spell):
        """The first mana comes from the pool, or from a source that is tapped for it."""
        if not price:
            return {seat}
        return {
            left
            for ready in (seat, *self._one_tap(seat))
            for colour, only in set(ready.pool)
            if colour in price[0] or price[0] == GENERIC
            if only == "any" or self.names.having(spell, only)
            for left in self._left(ready.minus(pool=((colour, only),)), price[1:], spell)
        }

    def _one_tap(self, seat):
        found = set()
        for treasure in set(seat.treasures):
            less = seat.minus(treasures=(treasure,))
            found |= {less.plus(pool=mana) for mana in self.made(seat, (treasure,))}
        for permanent in set(seat.table):
            for number, options in enumerate(self._boosted(seat, permanent)):
                for mana, paying, each, only, when, extra in options:
                    if number in permanent.tapped:
                        continue
                    if when and not self.names.holds(when, lambda _: seat.zones(), "play"):
                        continue
                    made = self.made(seat, symbols(mana) + extra, each, only)
                    after = seat.swap(permanent, tap(permanent, number))
                    for left in self.paid(after, symbols(paying or "")):
                        found |= {left.plus(pool=units) for units in made}
        return found

    def _boosted(self, seat, permanent):
        def given(pattern):
            found = (fit for other in seat.table for fit in every(other.way.parts, pattern))
            return [mana for among, mana in found if self.names.having(permanent.card, among)]

        first, *others = [[o[:5] for o in options] for options in sources(permanent.way)] or [[]]
        if sources(permanent.way) or not permanent.new:
            first = first + [(mana, *[None] * 4) for mana in given(r"(.+) also make (.+)")]
        extra = sum(map(symbols, given(r"(.+) make extra (.+)")), ())
        return [[(*o, extra) for o in first], *([(*o, ()) for o in options] for options in others)]


def tap(permanent, number):
    return permanent._replace(tapped=_sorted((*permanent.tapped, number)))
