"""Turns the parts of an effect's text into the ways that a card can be played."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, Literal

from deckodds.core.cards import MODAL_LAND, Card
from deckodds.core.errors import InputError, Place
from deckodds.game.bind import attributes
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.castable import faces
from deckodds.game.bind.effects import Effect, is_land_way
from deckodds.game.bind.once import Limits
from deckodds.game.bind.roles import each_card_once
from deckodds.game.goal import ALWAYS, ROW, AtLeast, Condition, Some, Zone, all_of, any_of, negated
from deckodds.game.mana import ANY, FREE, Price, colours_of
from deckodds.game.state import Step
from deckodds.game.steps import STEPS
from deckodds.game.steps.board import Add
from deckodds.game.steps.deck import Fetch
from deckodds.game.steps.hand import ExileFromDiscard, Imprinted
from deckodds.game.steps.top import DrawCards
from deckodds.game.ways import Ability, Boost, Discount, Lasting, Makes, Mana, Trigger, Way
from deckodds.language import syntax
from deckodds.language.costs import ManaCost
from deckodds.language.effects import LATER, Part

_EVENTS: dict[str, Literal["cast", "enters", "played"]] = {
    "on cast": "cast",
    "on entering": "enters",
    "on playing": "played",
}
_LASTING = ("makes", "discount", "also make", "make extra")
_ZONES = {"held": Zone.HELD, "play": Zone.IN_PLAY, "discard": Zone.DISCARD}
_NOT_PERMANENTS = {"instant", "sorcery", "spell", "action", "item", "supporter"}
_PERMANENTS = {"creature", "artifact", "enchantment", "planeswalker", "character"}


class WayBinder:
    """Binds one card's ways. `prizes` is how many are left, if the game has any."""

    def __init__(self, cards: AllCards, number: int, limits: Limits, prizes: int | None) -> None:
        self._cards = cards
        self._number = number
        self.card = cards.card(number)
        self._limits = limits
        self._prizes = prizes
        self._written = False

    def ways(self, effect: Effect, parts: tuple[Part, ...], land: Way | None = None) -> list[Way]:
        """One for each way to pay its cost. `land` is how it is played if the text does not say."""
        self._written = effect.written
        starts = [0, *(at for at, part in enumerate(parts) if part.name in LATER), len(parts)]
        head, *later = (parts[a:b] for a, b in pairwise(starts))
        self._check(head, later)
        named = {part.name: dict(part.fields) for part in head}
        this = {dict(part.fields)["to"] for part in head if part.name == "this"}
        how: Any = next(
            iter(this - {"tap", "sacrifice"}), "discard" if "cycling" in named else "cast"
        )
        unpaid = "makes" in named and not named.keys() & {"cost", "its cost"}
        if is_land_way(head) or (land and unpaid):
            how = "land"
        if "from discard" in named:
            gone = ExileFromDiscard(1, 1 << self._number)
            first = [replace(one, steps=(gone, *one.steps)) for one in self._abilities(head)]
            return [Way("exile", ability, from_discard=True) for ability in first]
        groups, slow = self._sources([part for part in parts if part.name == "makes"])
        first = self._abilities(head)
        fetches = any(isinstance(step, Fetch) for step in first[0].steps) if first else False
        if how == "land" and land and land.lasting and not (groups or fetches) and effect.written:
            groups = land.lasting.sources
        lasting = self._lasting(groups, parts, later)
        lasting = replace(lasting, expires="expires" in named)
        stays = how in ("cast", "land") and "sacrifice" not in this
        # A suspended card waits in exile, and is not in play.
        waits = how == "exile" and bool(later)
        counts = (
            stays
            and (how == "land" or self.is_permanent)
            and not (how == "land" and fetches and not groups)
        )
        way = Way(
            how,
            lasting=lasting if waits or (stays and (counts or lasting != Lasting())) else None,
            slow=slow,
            evolves=self._set(named["evolves"]["among"]) if "evolves" in named else None,
            counts_in_play=counts,
        )
        return [replace(self._tapped(way, head), ability=ability) for ability in first]

    def plain(self, parts: Sequence[Part], free: bool) -> list[Way]:
        """How it is cast for no effect, by the rules and cost among these parts of its text.

        There is no such way if its cost is not known, unless casting is `free`.
        """
        kept = [part for part in parts if part.name in ("cost", "evolves")]
        if not any(part.name == "cost" for part in kept):
            if self.card.cost is None and not faces(self.card) and not (free or parts):
                return []
            kept.append(Part("its cost", (), Place.whole(self.card.name)))
        return self.ways(Effect(self.card.name, 0, (), ""), tuple(kept))

    def mana(self, symbols: Sequence[str], each: int | None = None, only: int = ANY) -> Mana:
        return Mana(tuple(map(colours_of, symbols)), each, only, "snow" in (self.card.types or ()))

    @property
    def is_permanent(self) -> bool:
        types = self.card.types or frozenset()
        return MODAL_LAND not in types and (
            types.isdisjoint(_NOT_PERMANENTS) or not types.isdisjoint(_PERMANENTS)
        )

    def _check(self, head: tuple[Part, ...], later: list[tuple[Part, ...]]) -> None:
        for parts in (head, *later) if self._written else ():
            for names in (("cost", "its cost", "cycling", *LATER), ("once",)):
                if twice := [part for part in parts if part.name in names][1:]:
                    raise InputError("this condition is given twice", "keep one", twice[0].place)
            if parts is not head and (odd := [part for part in parts if part.name in _LASTING]):
                hint = f'put it before "{parts[0].place.text}", or write "add" for mana made once'
                raise InputError("this part belongs to the card itself", hint, odd[0].place)
            own = [part for part in parts if part.name in ("from discard", "expires")]
            if own and (parts is not head or (later and own[0].name == "from discard")):
                hint = 'give the later ability a way of its own, after a ";"'
                raise InputError("this part goes with no later ability", hint, own[0].place)
            idle = {"once", "not with", "first", "if", "turns", *LATER}
            if (
                parts
                and all(part.name in idle for part in parts)
                and (parts is not head or not later)
            ):
                end = parts[-1].place
                at_end = end._replace(start=end.end, end=end.end + 1)
                raise InputError("this effect does nothing", 'add a step, such as "draw 1"', at_end)

    def _abilities(self, parts: Sequence[Part]) -> list[Ability]:
        """One for each way to pay."""
        prices, ability = [FREE], Ability()
        steps: list[Step] = []
        for name, pairs, place in parts:
            fields = dict(pairs)
            if name in STEPS or name == "prizes":
                steps.append(self._step(name, fields, place))
            elif name == "its cost":
                prices = self._own_prices(place)
            elif name in ("cost", "cycling", *LATER):
                prices = _prices(fields.get("cost", 0))
                steps += [DrawCards(1)] * (name == "cycling")
                ability = replace(ability, repeats=name == "each turn", later="later" in fields)
                ability = replace(ability, after=fields.get("after", 0))
            elif name == "if":
                when = all_of([ability.when, self._condition(fields["when"], Zone.HAND)])
                ability = replace(ability, when=when)
            elif name == "turns":
                ability = replace(ability, **{f"{key}_turn": turn for key, turn in pairs})
            elif name == "this" and parts[0].name in LATER and fields["to"] == "tap":
                ability = replace(ability, taps=True)
            elif name == "this" and parts[0].name in LATER:
                ability = replace(ability, sacrifices=True)
        ability = self._limits.on(replace(ability, steps=tuple(steps)), self._number, parts)
        return [replace(ability, price=price) for price in prices]

    def _own_prices(self, place: Place) -> list[Price]:
        card = self.card
        if costs := faces(card):
            return _prices(next(iter(costs.values())))
        if card.cost is None and self._written:
            hint = 'write the cost instead, as in "cost {1}{G}"'
            raise InputError(f"the cost of {card.name} is not known", hint, place)
        return _prices(card.cost or 0)

    def _step(self, name: str, fields: dict[str, Any], place: Place) -> Step:
        if name == "prizes":
            if self._prizes is None:
                raise InputError("there are no prize cards here", 'write "draw 6"', place)
            return DrawCards(self._prizes)
        if "among" in fields:
            # A search or a look for a type that the deck lacks is only warned of.
            wanted = fields["among"]
            fields["among"] = self._set(wanted, strict=name not in ("Search", "Look"))
            if name in ("Sacrifice", "Return"):
                fields["among"] = self._cards.in_play(fields["among"])
        if "when" in fields:
            fields["when"] = self._condition(fields["when"], Zone.IN_PLAY)
        if name == "Add":
            return Add(replace(self._mana(fields), snow=False))
        if "each" in fields:
            fields["each"] = self._cards.in_play(self._set(fields["each"]))
        if name == "Treasure":
            fields["mana"] = Mana((colours_of("WUBRG"),))
        if name == "Imprint":
            fields["colours"] = tuple(map(self._imprinted, "WUBRG"))
        return STEPS[name](**fields)

    def _imprinted(self, letter: str) -> Imprinted:
        every = enumerate(self._cards.index.cards)
        cards = sum(1 << n for n, card in every if letter in (attributes.colours(card) or ""))
        return Imprinted(cards, self.mana([letter]))

    def _mana(self, fields: dict[str, Any]) -> Mana:
        each = self._cards.in_play(self._set(fields["each"])) if "each" in fields else None
        return self.mana(
            fields["mana"], each, self._set(fields["only"]) if "only" in fields else ANY
        )

    def _sources(self, parts: list[Part]) -> tuple[tuple[tuple[Makes, ...], ...], tuple[int, ...]]:
        """Each source's ways to be tapped, and the numbers of those that wait a turn."""
        groups: list[list[Makes]] = []
        slow = set()
        for fields in (dict(part.fields) for part in parts):
            if "instead" not in fields or not groups:
                groups.append([])
            when = self._condition(fields["when"], None) if "when" in fields else ALWAYS
            prices = _prices(fields.get("cost", 0))
            groups[-1] += [Makes(self._mana(fields), price, when) for price in prices]
            slow |= {len(groups) - 1} if "later" in fields else set()
        return tuple(map(tuple, groups)), tuple(sorted(slow))

    def _lasting(
        self,
        sources: tuple[tuple[Makes, ...], ...],
        parts: tuple[Part, ...],
        later: list[tuple[Part, ...]],
    ) -> Lasting:
        used, triggers, discounts, boosts = [], [], [], []
        for own in later:
            # Of the ways to pay for such an ability, the cheapest is used.
            ability = self._abilities(own)[0]
            if own[0].name in ("then", "each turn"):
                used.append(ability)
            else:
                event = _EVENTS[own[0].name]
                triggers.append(Trigger(event, self._set(dict(own[0].fields)["among"]), ability))
        for name, fields in ((part.name, dict(part.fields)) for part in parts):
            if name == "discount":
                discounts.append(Discount(fields["cards"], self._set(fields["among"])))
            elif name in ("also make", "make extra"):
                among = self._cards.in_play(self._set(fields["among"]))
                boosts.append(Boost(among, self.mana(fields["mana"]), name == "make extra"))
        return Lasting(sources, tuple(used), tuple(triggers), tuple(discounts), tuple(boosts))

    def _tapped(self, way: Way, head: tuple[Part, ...]) -> Way:
        told = self._written and self.card.tapped == "always"
        way = replace(way, tapped=ALWAYS) if told else way
        for fields in (dict(part.fields) for part in head if part.name == "tapped"):
            if "first" in fields:
                way = replace(way, tapped_from=fields["first"])
            else:
                when = self._condition(fields["when"], Zone.IN_PLAY) if fields else ALWAYS
                way = replace(way, tapped=negated(when) if "unless" in fields else when)
        return way

    def _set(self, wanted: syntax.CardSet, strict: bool = True) -> int:
        if not self._written or self._cards.is_any(wanted):
            return self._cards.matching(wanted)
        cards = self._cards.find(wanted)
        index = self._cards.index
        if not (cards or strict) and isinstance(wanted, syntax.Name):
            index.warnings.append(f"No card in this deck matches {wanted.place.text}.")
        if strict and not cards and not index.deck.elsewhere:
            hint = 'name cards that it has, as in "A + B", or tag them with --tag'
            raise InputError(
                f'no card in this deck matches "{wanted.place.text}"', hint, wanted.place
            )
        return cards

    def _condition(self, node: syntax.Goal, plain: Zone | None) -> Condition:
        """A count that names no zone is of the zone `plain`. With None, all must be in play."""
        if isinstance(node, syntax.All | syntax.Any):
            parts = [self._condition(part, plain) for part in node.parts]
            return all_of(parts) if isinstance(node, syntax.All) else any_of(parts)
        if isinstance(node, syntax.Not):
            return negated(self._condition(node.part, plain))
        zones = (
            {"play": Zone.IN_PLAY, "hand": Zone.IN_PLAY}
            if plain is None
            else _ZONES | {"hand": plain}
        )
        if isinstance(node, syntax.Separate) and plain is Zone.HAND:
            roles = [(self._set(role.cards), role.fewest) for role in node.roles]
            return each_card_once(roles, ROW, node.place)
        if not isinstance(node, syntax.Count) or node.zone not in zones:
            where = "in play" if plain is None else "in hand, in play or in discard"
            hint = 'write it as in "if 2 land in play"'
            raise InputError(f"this condition can only count cards {where}", hint, node.place)
        cards, zone = self._set(node.cards), zones[node.zone]
        cards = self._cards.in_play(cards) if zone is Zone.IN_PLAY else cards

        def at_least(need: int) -> Condition:
            if not node.different:
                return AtLeast(need, cards, zone)
            names = (n for n in self._cards.numbers() if cards >> n & 1)
            return Some(need, tuple(AtLeast(1, 1 << number, zone) for number in names))

        enough = [at_least(node.fewest)] if node.fewest else []
        too_many = [] if node.most is None else [at_least(node.most + 1)]
        return all_of([*enough, *map(negated, too_many)])


def _prices(cost: int | ManaCost) -> list[Price]:
    if isinstance(cost, int):
        return [Price(cost)]
    return [
        Price(generic, tuple(sorted(colours_of(s) for s, n in symbols for _ in range(n))))
        for generic, symbols in cost.payments()
    ]


def default_land(binder: WayBinder, finds: int) -> Way:
    """A land with no text of its own. It makes any colour if nobody has said which."""
    card: Card = binder.card
    tapped = ALWAYS if card.tapped == "always" else None
    if card.fetches:
        return Way(
            "land", Ability(steps=(Fetch(finds, tapped=bool(tapped)),)), counts_in_play=False
        )
    letters = "WUBRGC" if card.makes is None else card.makes
    sources = ((Makes(binder.mana([letters])),),) if letters else ()
    return Way("land", lasting=Lasting(sources), tapped=tapped)
