"""What each card is good for, in a few numbers, as a player would sum it up."""

from collections.abc import Iterable
from typing import NamedTuple

from deckodds.game import counts
from deckodds.game.goal import ALWAYS, Zone
from deckodds.game.mana import ANY, FREE, Price
from deckodds.game.state import Step
from deckodds.game.steps.board import Add, Sacrifice, Treasure
from deckodds.game.steps.deck import Search
from deckodds.game.steps.hand import Imprint, Owed, WholeHand
from deckodds.game.steps.top import Exile, Mill
from deckodds.game.turn import Rules
from deckodds.game.ways import Ability, Lasting, Way

# No step is counted as seeing more cards than this.
_DEEPEST = 7


class Land(NamedTuple):
    """Tapped ones sort first."""

    is_ready: bool
    mana: int
    colours: int


class Ramp(NamedTuple):
    """For `price` mana: some `now`, and an `income` on each later turn."""

    price: int
    now: int
    income: int


class Dig(NamedTuple):
    """For `price` mana it sees some `cards`, and `finds` so many `found` cards of a mask.

    Digs with the same `once` share one use a turn. The part `cast` of the price may be paid on an
    earlier turn. `upfront` is the price before any mana comes back, of the colours that it `makes`.
    So many of the cards found can be `lands` for the hand.
    """

    price: int
    cards: float
    finds: int = 0
    found: int = 0
    once: int = 0
    first_turn: int = 0
    symbols: tuple[int, ...] = ()
    cast: int = 0
    upfront: int = 0
    makes: int = 0
    lands: int = 0

    def deepest(self) -> float:
        """The cards that it sees when only one is sought, for which a look is as good as a draw."""
        return self.cards * (1.35 if self.cards > 2 else 1)

    def in_play(self) -> "Dig":
        return self._replace(
            price=max(0, self.price - self.cast), upfront=self.upfront - self.cast, cast=0
        )


class Use(NamedTuple):
    """`cost` is the cheapest way to cast it, and `colours` are those that its ramp brings."""

    land: Land | None = None
    ramp: Ramp | None = None
    dig: Dig | None = None
    cost: Price | None = None
    first_price: Price = FREE
    colours: int = 0


class Uses:
    def __init__(self, rules: Rules) -> None:
        self._cards = rules.cards
        # Mana that is kept for some spells counts only if the goal names one.
        self.spells = rules.cards.goal_reads[Zone.CAST] | rules.cards.goal_reads[Zone.IN_PLAY]
        self.lands = sum(
            card * counts.FULL
            for card, ways in rules.cards.ways.items()
            if any(way.uses_drop for way in ways)
        )
        self.of = {card: self._use(ways) for card, ways in rules.cards.ways.items()}

    def having(self, *uses: str) -> int:
        """The mask of the cards that have any of these uses."""
        cards = (card for card, use in self.of.items() if any(getattr(use, u) for u in uses))
        return sum(cards) * counts.FULL

    def dig(self, steps: Iterable[Step], ability: Ability = Ability()) -> Dig | None:  # noqa: B008
        cards, finds, count, lands, steps = 0.0, 0, 0, 0, tuple(steps)
        for step in steps:
            among = getattr(step, "among", ANY)
            if isinstance(step, Search) and step.to == "discard":
                cards += 0.1
            elif step.gains and (not step.sees or (among != ANY and not step.chooses)):
                finds, count = finds | among, count + step.gains
                lands += step.gains * bool(among & self.lands and not step.puts_in_play)
            elif isinstance(step, Exile | Mill):
                cards += 0.01
            elif step.chooses:
                cards += min(step.sees, _DEEPEST) * (0.7 if step.gains else 0.5)
            elif isinstance(step, Owed | WholeHand):
                cards -= 0.3 * getattr(step, "cards", 6)
            else:
                cards += min(step.gains, _DEEPEST)
        if cards <= 0 and not finds:
            return None
        once = ability.marks & ability.barred
        size, adding = ability.price.size, [s for s in steps if isinstance(s, Add | Treasure)]
        return Dig(
            max(0, size - sum(step.adds for step in adding)),
            max(cards, 0),
            finds,
            count,
            once,
            ability.first_turn,
            ability.price.symbols,
            upfront=size,
            makes=either(symbol for step in adding for symbol in step.mana.symbols),
            lands=lands,
        )

    def ramp(self, steps: Iterable[Step], price: int = 0) -> tuple[Ramp, int]:
        """With the colours that it brings."""
        now = income = colours = 0
        for step in steps:
            if isinstance(step, Add | Treasure | Imprint):
                now += step.adds
                income += isinstance(step, Imprint)
                for symbol in step.mana.symbols if isinstance(step, Add | Treasure) else ():
                    colours |= symbol
            elif step.puts_in_play & self.lands and step.gains:
                found = self._found(step.puts_in_play)
                income += step.gains * bool(found)
                now += step.gains * (not getattr(step, "tapped", False) and bool(found))
                for land in found:
                    colours |= land.colours
            elif isinstance(step, Sacrifice) and step.among & self.lands:
                income -= step.cards
        return Ramp(price, now, income), colours

    def _found(self, among: int) -> list[Land]:
        ways = (way for card, way in self._cards.entering.items() if card & among)
        return [_land(way, self.spells) for way in ways if way.how == "land" and way.lasting]

    def _use(self, ways: tuple[Way, ...]) -> Use:
        lands, ramps, colours = [], [], 0
        digs: list[Dig] = []
        for way in ways:
            later = way.lasting.used if way.lasting else ()
            price = way.ability.price.size
            ramp, brought = self.ramp(way.ability.steps, price)
            own = _land(way, self.spells)
            if way.uses_drop:
                is_ready = own.is_ready if own.mana else ramp.now > 0
                mana = max(own.mana + ramp.income, any(self.ramp(a.steps)[0].now for a in later))
                lands.append(Land(is_ready, mana, own.colours | brought))
            else:
                now, income = ramp.now + own.mana * own.is_ready, ramp.income + own.mana
                income += len(way.lasting.discounts + way.lasting.boosts) if way.lasting else 0
                for ability in (a for a in later if a.sacrifices):
                    more, more_colours = self.ramp(ability.steps)
                    brought |= more_colours
                    if more.income > 0 or more.now > ability.price.size:
                        price += ability.price.size
                        now, income = now + more.now, income + more.income
                for ability in (a for a in later if a.repeats and not a.taps):
                    income += self.ramp(ability.steps)[0].now > ability.price.size
                colours |= own.colours | brought
                ramps += [Ramp(price, now, income)] * (income > 0 or now > price)
            # A card that evolves is seldom in play in time to dig.
            digs += filter(None, [self._dig_of(way, later)] if way.evolves is None else [])
        prices = [way.ability.price for way in ways if way.how == "cast"]
        useful = [way.ability.price for way in ways if not way.uses_drop and not way.does_nothing]
        return Use(
            Land(max(lands).is_ready, max(lands).mana, either(x.colours for x in lands))
            if lands
            else None,
            min(ramps, default=None),
            max(digs, key=lambda dig: (dig.found, dig.cards / (dig.price + 1)), default=None),
            min(prices, key=lambda price: price.size, default=None),
            min(useful, key=lambda price: price.size, default=FREE),
            colours,
        )

    def _dig_of(self, way: Way, later: tuple[Ability, ...]) -> Dig | None:
        """Lands that it puts in play count as ramp, and not as cards found."""
        used = [way.ability, *[ability for ability in later if self.dig(ability.steps)][:1]]
        dig = self.dig([step for ability in used for step in ability.steps], way.ability)
        if dig is None or (way.uses_drop and dig.finds and not used[1:]):
            return None
        refund = sum(step.adds for ability in used for step in ability.steps)
        size = sum(ability.price.size for ability in used)
        cast = way.ability.price.size * bool(used[1:])
        return dig._replace(price=max(0, size - refund), upfront=size, cast=cast)


def _land(way: Way, spells: int) -> Land:
    """The mana that it makes on each turn."""
    mana = colours = 0
    for group in (way.lasting or Lasting()).sources:
        usable = [m for m in group if m.mana.only == ANY or m.mana.only & spells]
        sure = [m for m in usable if m.when == ALWAYS and not m.mana.each]
        mana += max([0, *(len(makes.mana.symbols) - makes.paying.size for makes in sure)])
        # A filter that adds no mana gives its colours only at a cost.
        adding = [m for m in usable if len(m.mana.symbols) > m.paying.size]
        colours |= either(symbol for makes in adding for symbol in makes.mana.symbols)
    return Land(way.tapped != ALWAYS and not way.slow, mana, colours)


def either(masks: Iterable[int]) -> int:
    found = 0
    for mask in masks:
        found |= mask
    return found
